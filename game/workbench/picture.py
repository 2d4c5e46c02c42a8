"""How each hex looks in the lab, where nothing is hidden."""

from collections import Counter
from collections.abc import Mapping

from engine.entries.encounters import Troop
from engine.hexes.grid import Cell
from engine.hexes.zones import cells_in, zone_of
from game.colours import GOAL, SOOT, mix
from game.lab.cast import troop_name
from game.tui.tiles import FIGURES, Tile, lighting, lit_tile, shades_of
from game.workbench.layout import Layout
from game.workbench.tools import Brush, Hand, Lifted, Stamp

HEAT = ("#4a2a6b", "#a3306b", "#e8502e", "#ffa62b", "#fff2a8")
"""From the fewest falls to the most. Each is lighter than the last, for a screen with no colour."""
HOTTEST = 9
_BURIED = 0.22
"""The brightness of solid ground that borders no open hex."""
_SECRET = "#4a2a63"
_RANKS = (1.25, 1.0, 0.8)
"""Those who stand side by side differ in shade, or they would run together."""
_WHITE = "#ffffff"


def ground_tiles(layout: Layout) -> dict[Cell, Tile]:
    field, grid, plan = layout.field, layout.grid, layout.field.map
    kinds, shades = field.kinds, shades_of(grid)
    ambient, glow = lighting(plan.light, field.lamplight)
    exposed = set(cells_in(grid.grow(zone_of(c for c in grid.cells if not field.opaque[c]))))
    looks: dict[tuple[int, int, int, float], Tile] = {}
    tiles = {}
    for cell in grid.cells:
        brightness = glow.get(cell, ambient) if cell in exposed else _BURIED
        look = field.top(cell), plan.ground[cell], shades[cell], brightness
        if look not in looks:
            top, ground = kinds[look[0]], kinds[look[1]]
            assert top and ground
            tile = lit_tile(top, ground, shades[cell], brightness)
            looks[look] = tile if cell in exposed else tile._replace(face="")
        tiles[cell] = looks[look]
    for cell, secret in plan.hidden.items():
        glyph = layout.library.terrain[secret].glyph
        tiles[cell] = Tile(mix(tiles[cell].paint, _SECRET, 0.6), GOAL, f"{glyph}?", bold=True)
    return tiles


def heated(ground: Mapping[Cell, Tile], falls: Counter[Cell]) -> dict[Cell, Tile]:
    """Each hex where heroes fall has a digit, with 9 for the worst."""
    tiles = {
        cell: tile._replace(paint=mix(tile.paint, SOOT, 0.45)) for cell, tile in ground.items()
    }
    most = max(falls.values(), default=1)
    for cell, times in falls.items():
        level = round(HOTTEST * times / most)
        if level:
            paint = heat_colour(level)
            tiles[cell] = Tile(paint, SOOT if level > 4 else _WHITE, str(level), bold=True)
        else:
            tiles[cell] = tiles[cell]._replace(paint=mix(tiles[cell].paint, HEAT[0], 0.4))
    return tiles


def heat_colour(level: int) -> str:
    index, share = divmod((level - 1) * (len(HEAT) - 1) / (HOTTEST - 1), 1)
    return mix(HEAT[int(index)], HEAT[min(int(index) + 1, len(HEAT) - 1)], share)


def peopled(ground: Mapping[Cell, Tile], hand: Hand, *, is_heated: bool) -> dict[Cell, Tile]:
    """With the creatures, the cursor, and a glimpse of what using the tool would do."""
    tiles, layout, cursor = dict(ground), hand.bench.layout, hand.cursor
    shades = shades_of(layout.grid)
    for cell, piece in layout.pieces.items():
        under = ground[cell]
        if is_heated and under.face.isdecimal():
            tiles[cell] = under._replace(face=piece.mark + under.face)
        else:
            tile = _figure(piece.side, piece.troop, piece.mark)
            tiles[cell] = tile._replace(paint=mix(SOOT, tile.paint, _RANKS[shades[cell]]))
    match hand.tool:
        case Brush(paint):
            kind = layout.library.terrain[paint.hidden or paint.stack[-1]]
            for cell in hand.footprint:
                tile = tiles[cell]._replace(paint=mix(tiles[cell].paint, _WHITE, 0.15))
                is_taken = cell in layout.pieces
                tiles[cell] = tile if is_taken else tile._replace(face=kind.glyph, ink=kind.ink)
        case Stamp(side, troop) if layout.is_free(cursor):
            letter = troop_name(layout.library, troop)[0]
            tiles[cursor] = _figure(side, troop, letter.lower() if side else letter.upper())
        case Lifted(cell) if layout.is_free(cursor):
            tiles[cursor] = tiles[cell]
            tiles[cell] = ground[cell]._replace(face="∘", ink=tiles[cell].ink)
    tile = tiles[cursor]
    face = (tile.face or " ")[0] + "◂"
    tiles[cursor] = Tile(mix(tile.paint, _WHITE, 0.35), _WHITE, face, bold=True)
    return tiles


def badge(troop: Troop) -> str:
    """What follows a letter: the round after which it comes, or a leader's star."""
    if troop.arrives:
        return str(troop.arrives) if troop.arrives < 10 else "+"
    return "*" if troop.leader else " "


def _figure(side: int, troop: Troop, mark: str) -> Tile:
    paint, ink = FIGURES["foe" if side else "friend"]
    faded = mix(paint, SOOT, 0.5 * bool(troop.arrives))
    return Tile(faded, ink, mark + badge(troop), bold=not troop.arrives)
