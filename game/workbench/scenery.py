"""Changes to an encounter's map and scene templates."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from engine.effects.scenery import Hide, Scatter
from engine.entries.encounters import Encounter, Ground, Position
from engine.entries.library import Library
from engine.generate.battlefields import drawn
from engine.generate.drawings import check_shape, hex_in, painted
from engine.generate.grounds import survey_of
from engine.generate.marks import FLOOR, WALL, Hex, key_of
from engine.hexes.grid import Cell
from engine.simulate.variations import with_troops
from game.workbench.layout import Layout


def brushed(layout: Layout, cells: Iterable[Cell], paint: Hex) -> Encounter:
    """Nothing solid is painted over a creature. A secret door brings its wall with it."""
    library, encounter = layout.library, _as_drawing(layout)
    ground = encounter.map
    is_door = bool(paint.hidden) and library.terrain[paint.hidden].is_door
    wall = key_of(library, ground)[WALL].stack
    for cell in cells:
        stack = paint.stack or (wall if is_door and layout.field.cost[cell] else ())
        kinds = [library.terrain[name] for name in stack]
        if cell in layout.pieces and any(kind.is_door or not kind.cost for kind in kinds):
            continue
        ground = _laid(library, ground, layout.grid.position(cell), Hex(stack, paint.hidden))
    return layout.encounter if ground == encounter.map else replace(encounter, map=ground)


def bare_floor(layout: Layout) -> Hex:
    return key_of(layout.library, _as_drawing(layout).map)[FLOOR]


def beneath(layout: Layout, cell: Cell) -> Hex:
    """A hex without its secret, or else without the topmost thing in it."""
    stack, hidden = hex_in(layout.field.map, cell)
    return Hex(stack) if hidden else Hex(stack[:-1]) if stack[1:] else bare_floor(layout)


def resized(layout: Layout, columns: int, rows: int) -> Encounter:
    """It grows or is cut at the right and the bottom."""
    encounter = _as_drawing(layout)
    lines = [*encounter.map.rows, *[""] * rows][:rows]
    drawing = tuple(line.ljust(columns, FLOOR)[:columns] for line in lines)
    check_shape(drawing)
    lost = {p.position for p in layout.pieces.values() if p.position[0] >= columns}
    lost |= {p.position for p in layout.pieces.values() if p.position[1] >= rows}
    return _displaced(replace(encounter, map=replace(encounter.map, rows=drawing)), lost)


def templated(layout: Layout, templates: Sequence[str]) -> Encounter:
    """Whoever a template would bury or burn steps aside."""
    encounter, old = replace(layout.encounter, templates=tuple(templates)), layout.field
    new = survey_of(layout.library, encounter).field
    harmed = (
        piece.position
        for cell, piece in layout.pieces.items()
        if not new.is_open(cell) or new.is_hazard(cell) > old.is_hazard(cell)
    )
    return _displaced(encounter, set(harmed))


def leavings(layout: Layout, templates: Iterable[str]) -> list[str]:
    """The terrain of some templates that has become part of the drawing."""
    plan, library = layout.field.map, layout.library
    present = {*plan.palette, *plan.hidden.values()}
    effects = (
        effect
        for template in templates
        if template in layout.encounter.map.shows
        for effect in library.templates[template].effects
    )
    laid = (effect.terrain for effect in effects if isinstance(effect, Scatter | Hide))
    return [name for name in dict.fromkeys(laid) if name in present]


def swept(layout: Layout, templates: Collection[str]) -> Encounter:
    """Without some templates, nor any terrain of their kinds, wherever it came from."""
    library, encounter = layout.library, _as_drawing(layout)
    names, ground, floor = leavings(layout, templates), encounter.map, bare_floor(layout).stack
    for cell in layout.grid.cells:
        stack, hidden = hex_in(layout.field.map, cell)
        if any(name in names for name in (*stack, hidden)):
            base = floor if stack[0] in names else stack[:1]
            kept = (*base, *(name for name in stack[1:] if name not in names))
            left = Hex(kept, hidden * (hidden not in names))
            ground = _laid(library, ground, layout.grid.position(cell), left)
    shows = tuple(template for template in ground.shows if template not in templates)
    others = tuple(template for template in encounter.templates if template not in templates)
    return replace(encounter, templates=others, map=replace(ground, shows=shows))


def _as_drawing(layout: Layout) -> Encounter:
    encounter = layout.encounter
    is_drawn = encounter.map.rows and set(encounter.templates) <= set(encounter.map.shows)
    return encounter if is_drawn else drawn(layout.library, encounter)


def _laid(library: Library, ground: Ground, position: Position, paint: Hex) -> Ground:
    for name in paint.stack:
        ground = painted(library, ground, position, name)
    return painted(library, ground, position, paint.hidden, hidden=True) if paint.hidden else ground


def _displaced(encounter: Encounter, places: Collection[Position]) -> Encounter:
    for side, team in enumerate(encounter.sides):
        troops = [replace(t, at=tuple(at for at in t.at if at not in places)) for t in team.troops]
        encounter = with_troops(encounter, side, troops)
    return encounter
