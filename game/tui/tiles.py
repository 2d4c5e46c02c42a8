"""How each hex looks: its terrain under the light, whoever stands there, and any highlight."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.entries.places import Terrain
from engine.hexes.grid import NOWHERE, Cell
from engine.play.view import Figure, Outlook, Route
from game import colours
from game.colours import SOOT


class Tile(NamedTuple):
    paint: str
    ink: str = SOOT
    face: str = ""
    """One or two characters."""
    caption: str = ""
    bold: bool = False


class Highlights(NamedTuple):
    target: Cell = NOWHERE
    cursor: Cell = NOWHERE
    route: Route | None = None
    area: tuple[Cell, ...] = ()
    line: tuple[Cell, ...] = ()


BLANK = Tile(SOOT)
_SHADES = (1.0, 0.91, 0.83)
_AMBIENT = (0.42, 0.58, 0.78, 0.98)
_LANTERN_REACH = 7
_LEVELS = 12
"""Light falls off in this many steps, so that most hexes keep their look from turn to turn."""
_FIGURES = {
    "you": ("#7a6414", "#fff3a0"),
    "friend": ("#14505e", "#8fe8ff"),
    "foe": ("#7a1d1a", "#ffb3a8"),
    "unseen": ("#7a1d1a", "#ffb3a8"),
}
_TARGET = ("#c22f24", "#ffffff")


@lru_cache(maxsize=8192)
def mix(first: str, second: str, share: float) -> str:
    """The colour that is `share` of the way from the first to the second, or beyond."""
    pairs = ((int(first[i : i + 2], 16), int(second[i : i + 2], 16)) for i in (1, 3, 5))
    return "#" + "".join(f"{max(0, min(255, round(a + (b - a) * share))):02x}" for a, b in pairs)


@lru_cache(maxsize=8192)
def _lit(glyph: str, ink: str, paint: str, shade: int, level: int) -> Tile:
    light = level / _LEVELS
    warm = mix(paint, "#ffb84d", max(0.0, light - 0.85) * 0.3)
    return Tile(mix(SOOT, warm, light * _SHADES[shade]), mix(SOOT, ink, 0.35 + 0.65 * light), glyph)


@lru_cache(maxsize=1024)
def _remembered(glyph: str, solid: bool, is_floor: bool, shade: int) -> Tile:
    """Cold and grey; and without colour, its floors are bare and its walls are faint."""
    paint = mix(SOOT, "#414659" if solid else "#1b1d27", _SHADES[shade])
    return Tile(paint, "#4f566e" if glyph == "#" else "#8a92ad", " " if is_floor else glyph)


def terrain_tiles(now: Outlook) -> dict[Cell, Tile]:
    chart = now.chart
    grid, kinds, here = chart.grid, chart.kinds, now.you.cell
    stride, ambient = grid.stride, _AMBIENT[min(chart.light, 3)]
    tiles = {}
    for cell in grid.cells:
        kind = kinds[chart.remembered[cell]]
        if kind is None:
            continue
        shade = (cell % stride - cell // stride) % 3
        ground = kinds[chart.beneath.get(cell, 0)]
        if ground is None:
            tiles[cell] = _remembered(
                kind.glyph, kind.opaque and not kind.cost, _is_bare(kind), shade
            )
            continue
        lantern = max(0.0, 1 - grid.distance(here, cell) / _LANTERN_REACH)
        light = ambient + max(0.45 * lantern, 0.55 * chart.lamplight.get(cell, 0.0))
        level = round(_LEVELS * min(1.15, max(light, 1.0 if kind.light else 0.0)))
        tiles[cell] = _lit(kind.glyph, kind.ink, kind.paint or ground.paint or SOOT, shade, level)
    for cell in chart.loot:
        tiles[cell] = tiles[cell]._replace(face="!", ink="#ffe066", bold=True)
    for cell in chart.goals:
        tile = tiles.get(cell, Tile(SOOT, face="?"))
        if cell not in chart.beneath:
            tiles[cell] = tile._replace(paint="#4a2a63", ink=colours.GOAL, bold=True)
    return tiles


def _is_bare(kind: Terrain) -> bool:
    return (
        kind.layer == "ground"
        and kind.cost == 1
        and not (kind.is_exit or kind.is_hazard or kind.drop)
    )


def highlighted(terrain: Mapping[Cell, Tile], now: Outlook, marks: Highlights) -> dict[Cell, Tile]:
    tiles = dict(terrain)

    def tint(cell: Cell, colour: str, share: float) -> Tile:
        tile = tiles.get(cell, BLANK)
        tiles[cell] = tile._replace(paint=mix(tile.paint, colour, share))
        return tiles[cell]

    for cell in marks.line:
        tile, kind = tint(cell, "#ffffff", 0.1), now.chart.kinds[now.chart.remembered[cell]]
        if kind and _is_bare(kind) and cell not in now.chart.loot:
            tiles[cell] = tile._replace(face="•", ink="#ffe08a")
    if route := marks.route:
        for index, cell in enumerate(route.cells):
            danger = route.dangers.get(cell)
            colour = colours.FOE if danger else colours.GOOD
            tile = tint(cell, colour, 0.35 if index < route.affordable else 0.12)
            face = "×" if danger else "•" if index < route.affordable else "∘"
            tiles[cell] = tile if danger == "hazard" else tile._replace(face=face, ink=colour)
    for figure in sorted((*now.others, now.you), key=lambda one: one.status == "up"):
        tiles[figure.cell] = _figure_tile(figure, tiles.get(figure.cell, BLANK), now, marks)
    for cell in marks.area:
        tint(cell, colours.WARNING, 0.35)
    if marks.cursor != NOWHERE:
        tile = tint(marks.cursor, "#ffffff", 0.35)
        tiles[marks.cursor] = tile._replace(face=(tile.face or " ")[0] + "◂", ink="#ffffff")
    return tiles


def _figure_tile(figure: Figure, under: Tile, now: Outlook, marks: Highlights) -> Tile:
    paint, ink = _FIGURES[figure.who.stance]
    if figure.status != "up" and figure.who.stance == "foe":
        is_loot = figure.cell in now.chart.loot
        return under if is_loot else under._replace(face="%", ink="#b5564c")
    if figure.status != "up":
        return Tile(mix(paint, SOOT, 0.5), ink, f"{figure.glyph}_")
    mark = " " if figure.aware else "?"
    if figure.cell == marks.target:
        (paint, ink), mark = _TARGET, "◂" if figure.aware else "?"
    filled = round(4 * figure.vigour + 0.49)
    return Tile(paint, ink, figure.glyph + mark, "━" * filled + "╌" * (4 - filled), bold=True)
