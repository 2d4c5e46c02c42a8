"""How each hex looks: its terrain under the light, whoever stands there, and any highlight."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from engine.entries.places import Terrain
from engine.hexes.grid import NOWHERE, Cell, Grid
from engine.play.view import Figure, Outlook, Route
from game import colours
from game.colours import SOOT, mix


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
_LANTERN_REACH = 5
_LEVELS = 12
"""Light falls off in this many steps, so that most hexes keep their look from turn to turn."""
FIGURES = {
    "you": ("#7a6414", "#fff3a0"),
    "friend": ("#14505e", "#8fe8ff"),
    "foe": ("#7a1d1a", "#ffb3a8"),
    "unseen": ("#7a1d1a", "#ffb3a8"),
}
_TARGET = ("#c22f24", "#ffffff")
_PARTY = Tile("#7fe9ff", SOOT, "@", bold=True)
"""In the region, where gold is the colour of settlements."""


def lighting(light: int, lamplight: Mapping[Cell, float]) -> tuple[float, dict[Cell, float]]:
    """The brightness away from lamps, and that of each hex near one."""
    ambient = _AMBIENT[min(light, 3)]
    return ambient, {cell: ambient + 0.55 * bright for cell, bright in lamplight.items()}


def lit_tile(top: Terrain, ground: Terrain, shade: int, brightness: float) -> Tile:
    level = round(_LEVELS * min(1.15, 1.0 if top.light else brightness))
    return _lit(top.glyph, top.ink, top.paint or ground.paint or SOOT, shade, level)


@lru_cache(maxsize=8192)
def _lit(glyph: str, ink: str, paint: str, shade: int, level: int) -> Tile:
    light = level / _LEVELS
    warm = mix(paint, "#ffb84d", max(0.0, light - 0.85) * 0.3)
    return Tile(mix(SOOT, warm, light * _SHADES[shade]), mix(SOOT, ink, 0.35 + 0.65 * light), glyph)


@cache
def _remembered(kind: Terrain) -> tuple[Tile, ...]:
    """Cold and grey, in each shade. Without colour, it is its bare floors that mark it out."""
    paint = "#414659" if kind.opaque and not kind.cost else "#1b1d27"
    ink = "#4f566e" if kind.layer == "ground" and kind.opaque else "#8a92ad"
    face = " " if is_bare(kind) else kind.glyph
    return tuple(Tile(mix(SOOT, paint, shade), ink, face) for shade in _SHADES)


@cache
def shades_of(grid: Grid) -> list[int]:
    """No two neighbours share a shade."""
    return [(cell % grid.stride - cell // grid.stride) % 3 for cell in range(grid.size)]


def terrain_tiles(now: Outlook) -> dict[Cell, Tile]:
    chart = now.chart
    grid, kinds, here = chart.grid, chart.kinds, now.you.cell
    shades, seen = shades_of(grid), chart.remembered
    cold = [_remembered(kind) if kind else () for kind in kinds]
    tiles = {cell: cold[seen[cell]][shades[cell]] for cell in grid.cells if seen[cell]}
    ambient, glow = lighting(chart.light, chart.lamplight)
    for cell in grid.disc(here, _LANTERN_REACH - 1):
        lantern = ambient + 0.45 * (1 - grid.distance(here, cell) / _LANTERN_REACH)
        glow[cell] = max(lantern, glow.get(cell, 0.0))
    for cell, index in chart.beneath.items():
        kind, ground = kinds[seen[cell]], kinds[index]
        if kind and ground:
            tiles[cell] = lit_tile(kind, ground, shades[cell], glow.get(cell, ambient))
    for cell in chart.loot:
        tiles[cell] = tiles[cell]._replace(face="!", ink="#ffe066", bold=True)
    for cell in chart.goals:
        tile = tiles.get(cell, Tile(SOOT, face="?"))
        if cell not in chart.beneath:
            tiles[cell] = tile._replace(paint="#4a2a63", ink=colours.GOAL, bold=True)
    return tiles


def is_bare(kind: Terrain) -> bool:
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
        if kind and is_bare(kind) and cell not in now.chart.loot:
            tiles[cell] = tile._replace(face="•", ink="#ffe08a")
    if route := marks.route:
        for index, cell in enumerate(route.cells):
            danger = route.dangers.get(cell)
            colour = colours.FOE if danger else colours.GOOD
            tile = tint(cell, colour, 0.35 if index < route.affordable else 0.12)
            face = "×" if danger else "•" if index < route.affordable else "∘"
            is_kept = danger == "hazard" or (now.is_outside and tile.bold)
            tiles[cell] = tile if is_kept else tile._replace(face=face, ink=colour)
    for figure in reversed(now.everyone) if not now.is_outside else ():
        tiles[figure.cell] = _figure_tile(figure, tiles.get(figure.cell, BLANK), now, marks)
    if now.is_outside:
        tiles[now.you.cell] = _PARTY
    for cell in marks.area:
        tint(cell, colours.WARNING, 0.35)
    if marks.cursor != NOWHERE:
        tile = tint(marks.cursor, "#ffffff", 0.35)
        tiles[marks.cursor] = tile._replace(face=(tile.face or " ")[0] + "◂", ink="#ffffff")
    return tiles


def _figure_tile(figure: Figure, under: Tile, now: Outlook, marks: Highlights) -> Tile:
    paint, ink = FIGURES[figure.who.stance]
    if figure.status == "dead" or (figure.status != "up" and figure.who.stance == "foe"):
        is_loot = figure.cell in now.chart.loot
        return under if is_loot else under._replace(face="%", ink="#b5564c")
    if figure.status != "up":
        return Tile(mix(paint, SOOT, 0.5), ink, f"{figure.glyph}_")
    mark = " " if figure.aware else "?"
    if figure.cell == marks.target:
        (paint, ink), mark = _TARGET, "◂" if figure.aware else "?"
    elif figure is now.you and not now.is_played:
        paint, ink, mark = mix(paint, "#ffffff", 0.3), "#ffffff", "*"
    filled = round(4 * figure.vigour + 0.49)
    return Tile(paint, ink, figure.glyph + mark, "━" * filled + "╌" * (4 - filled), bold=True)
