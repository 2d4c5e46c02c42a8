"""From a drawing to a map and back, and the changes that an editor makes to one."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from engine.entries.encounters import Ground, Position
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.dressing import lay
from engine.generate.marks import FLOOR, Hex, key_of, new_mark
from engine.hexes.grid import MOST_HEXES_ACROSS, Cell, grid_of
from engine.world.maps import Map


def bare_ground(columns: int, rows: int, kind: str = "") -> Ground:
    return Ground(kind=kind, rows=(FLOOR * columns,) * rows)


def spaced(rows: Iterable[Iterable[str]]) -> list[str]:
    """Rows as text in which the marks sit as hexes do."""
    return [" " * (number % 2) + " ".join(row) for number, row in enumerate(rows)]


def check_shape(rows: tuple[str, ...]) -> None:
    if max(len(rows), *map(len, rows)) > MOST_HEXES_ACROSS:
        size = f"{MOST_HEXES_ACROSS}×{MOST_HEXES_ACROSS}"
        raise BrasshexError(f"map: A map may be at most {size} hexes.")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows):
        if len(row) != width or not row:
            raise BrasshexError(
                f"map: Row {number} (the top is 0) has {len(row)} hexes, and others have {width}."
                f" Every hex needs a mark: '{FLOOR}' is floor."
            )


def map_from(library: Library, ground: Ground) -> Map:
    """The terrain and secrets of a drawing."""
    check_shape(ground.rows)
    grid, key = grid_of(len(ground.rows[0]), len(ground.rows)), key_of(library, ground)
    plan = Map.blank(grid)
    for cell, mark in zip(grid.cells, "".join(ground.rows), strict=True):
        if mark not in key:
            column, row = grid.position(cell)
            raise BrasshexError(
                f"map: '{mark}' at [{column}, {row}] is not in the legend, and is no troop's mark."
                f" These are known: {' '.join(key)}"
            )
        for name in key[mark].stack:
            lay(plan, cell, library.terrain[name])
        if key[mark].hidden:
            plan.hidden[cell] = key[mark].hidden
    return plan


def hex_in(plan: Map, cell: Cell) -> Hex:
    indices = plan.ground[cell], plan.features[cell], plan.overlays[cell]
    return Hex(tuple(plan.palette[index] for index in indices if index), plan.hidden.get(cell, ""))


def drawing_of(library: Library, plan: Map, kind: str = "") -> Ground:
    """A map as marks. The legend holds only what is not usual for that kind of site."""
    hexes = [hex_in(plan, cell) for cell in grid_of(plan.columns, plan.rows).cells]
    commonest = [meaning for meaning, _ in Counter(hexes).most_common()]
    ground = Ground(kind=kind)
    usual = {meaning: mark for mark, meaning in key_of(library, ground).items()}
    marks = {meaning: usual[meaning] for meaning in commonest if meaning in usual}
    for meaning in commonest:
        if meaning not in marks:
            marks[meaning] = new_mark(library, meaning, marks.values())
            ground = _defined(library, ground, marks[meaning], meaning)
    text = "".join(marks[meaning] for meaning in hexes)
    rows = (text[start : start + plan.columns] for start in range(0, len(text), plan.columns))
    return replace(ground, rows=tuple(rows))


def hex_at(library: Library, ground: Ground, position: Position) -> Hex:
    column, row = position
    if not (0 <= row < len(ground.rows) and 0 <= column < len(ground.rows[row])):
        raise BrasshexError(f"[{column}, {row}] is off the map.")
    return key_of(library, ground)[ground.rows[row][column]]


def painted(
    library: Library, ground: Ground, position: Position, terrain: str, *, hidden: bool = False
) -> Ground:
    """Ground replaces all that is in a hex. Anything else goes on it, or on floor if it is solid.

    With `hidden`, the hex looks as it did, and holds the terrain as a secret.
    """
    old, kind = hex_at(library, ground, position), library.terrain[terrain]
    if hidden:
        return _marked(library, ground, position, Hex(old.stack, terrain))
    if kind.layer == "ground":
        return _marked(library, ground, position, Hex((terrain,)))
    base = library.terrain[old.stack[0]]
    kept = old.stack if base.cost and not base.drop else key_of(library, ground)[FLOOR].stack
    return _marked(library, ground, position, Hex(stacked(library, (*kept, terrain))))


def stacked(library: Library, names: Iterable[str]) -> tuple[str, ...]:
    """From the ground up. Of two on one layer, the later stays."""
    layers = {library.terrain[name].layer: name for name in names}
    return tuple(layers[layer] for layer in ("ground", "feature", "overlay") if layer in layers)


def _marked(library: Library, ground: Ground, position: Position, meaning: Hex) -> Ground:
    (column, row), rows = position, list(ground.rows)
    mark = next((mark for mark, one in key_of(library, ground).items() if one == meaning), "")
    if not mark:
        mark = new_mark(library, meaning, {*"".join(rows), *ground.legend, *ground.hidden})
        ground = _defined(library, ground, mark, meaning)
    old = rows[row][column]
    rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    if old == FLOOR or any(old in marks for marks in rows):
        return replace(ground, rows=tuple(rows))
    legend = {mark: stack for mark, stack in ground.legend.items() if mark != old}
    secrets = {mark: secret for mark, secret in ground.hidden.items() if mark != old}
    return replace(ground, rows=tuple(rows), legend=legend, hidden=secrets)


def _defined(library: Library, ground: Ground, mark: str, meaning: Hex) -> Ground:
    stack = meaning.stack
    if stack[1:] and stack[0] == key_of(library, ground)[FLOOR].stack[0]:
        stack = stack[1:]
    secrets = ground.hidden | ({mark: meaning.hidden} if meaning.hidden else {})
    return replace(ground, legend=ground.legend | {mark: stack}, hidden=secrets)
