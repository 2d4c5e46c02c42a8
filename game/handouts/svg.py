"""An encounter's map as a picture, with coordinates and a key."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from html import escape
from math import ceil
from typing import NamedTuple

from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.hexes.grid import Cell, Grid
from game.colours import BRASS, FADED, FRAME, PAPER, SOOT
from game.handouts import hex_art as art
from game.handouts.hex_art import HIGH, RADIUS, WIDE, Point, put, text
from game.handouts.spread import Spread, Unit
from game.handouts.terrain_notes import gist
from game.wording import capital

MARGIN, TOP = 52, 112
KEY_COLUMN, KEY_ROW = 290, 42
MOST_NUMBERED = 5000
"""A map of more hexes has coordinates only along its edges."""

_FONT = "'DejaVu Sans', 'Segoe UI', Helvetica, Arial, sans-serif"
_LEFT = 'text-anchor="start"'
_HEADING = f'{_LEFT} font-family="Georgia, \'DejaVu Serif\', serif" font-weight="bold"'

KeyEntry = tuple[str, str, str]
"""A picture, its name, and a remark."""
Section = tuple[str, list[KeyEntry]]


class Pins(NamedTuple):
    """Pictures to lay over a map's hexes, and their part of its key."""

    placed: Sequence[tuple[Cell, str]] = ()
    key: Sequence[Section] = ()


def hex_map(
    library: Library, encounter: Encounter, *, secrets: bool = False, pins: Pins | None = None
) -> str:
    """With `secrets` it also shows hidden things, the foes and later waves."""
    spread, (placed, key) = Spread(library, encounter, secrets=secrets), pins or Pins()
    names = [library.templates[name].name for name in encounter.templates]
    facts = dict.fromkeys([*spread.circumstances, *names, *["For the GM only"] * secrets])
    board = [*_board(spread), *(put(centre_of(spread.grid, cell), pin) for cell, pin in placed)]
    return sheet(spread.title, facts, spread.grid, board, [*key, *_key_sections(spread)])


def sheet(
    title: str, facts: Iterable[str], grid: Grid, board: Iterable[str], sections: list[Section]
) -> str:
    """A whole picture: a heading, the shapes of a grid, and a key."""
    across = (grid.columns + 0.5) * WIDE
    width = ceil(max(across, 2 * KEY_COLUMN) + 2 * MARGIN)
    bottom = TOP + (grid.rows - 1) * HIGH + 2 * RADIUS
    key, height = _key(sections, width, bottom + 50)
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONT}" text-anchor="middle">',
            f"<title>{escape(''.join(filter(str.isprintable, title)))}</title>",
            art.DEFINITIONS,
            f'<rect width="{width}" height="{height}" fill="{SOOT}"/>',
            f'<rect x="8" y="8" width="{width - 16}" height="{height - 16}" rx="6" fill="none" '
            f'stroke="{FRAME}" stroke-width="2"/>',
            text(_cut(title, width // 20), 26, BRASS, (MARGIN, 44), _HEADING),
            text(_cut(" · ".join(facts), width // 9), 14, PAPER, (MARGIN, 73), _LEFT),
            put(((width - across + WIDE) / 2, TOP + RADIUS), "\n".join(board)),
            *key,
            "</svg>\n",
        )
    )


def centre_of(grid: Grid, cell: Cell) -> Point:
    column, row = grid.position(cell)
    return (column + row % 2 / 2) * WIDE, row * HIGH


def _board(spread: Spread) -> Iterator[str]:
    grid, library = spread.grid, spread.library
    stacks = {cell: spread.stack(cell) for cell in grid.cells}
    clear = {cell for cell, stack in stacks.items() if not art.is_wall(stack[0])}
    is_numbered, exits = len(stacks) <= MOST_NUMBERED, set(spread.unmarked_exits)
    centre = partial(centre_of, grid)

    for cell, stack in stacks.items():
        buried = clear.isdisjoint(grid.neighbours(cell))
        shapes = [art.terrain(kind, buried=buried) for kind in stack]
        shapes.insert(1, art.way_out() * (cell in exits))
        if is_numbered and cell in clear and not stack[1:] and not stack[0].drop:
            number = "{},{}".format(*grid.position(cell))
            shapes.append(text(number, 6.5, PAPER, (0, 9), 'opacity="0.4"'))
        yield put(centre(cell), *shapes)

    edges = []
    for cell in sorted(clear):
        x, y = centre(cell)
        for way, near in enumerate(grid.neighbours(cell)):
            if near in stacks and near not in clear:
                (x1, y1), (x2, y2) = art.CORNERS[way], art.CORNERS[(way + 1) % 6]
                edges.append(f"M{x + x1:.1f},{y + y1:.1f} {x + x2:.1f},{y + y2:.1f}")
    yield f'<path d="{"".join(edges)}" stroke="{SOOT}" stroke-width="3" stroke-linecap="round"/>'

    for cell, name in spread.map.hidden.items():
        yield put(centre(cell), art.secret(library.terrain[name]))
    for unit in spread.units:
        yield from (put(centre(cell), _token(unit)) for cell in unit.cells)
    for column in range(grid.columns):
        yield text(str(column), 11, FADED, (column * WIDE, -RADIUS - 10))
        x, y = centre(grid.cell(column, grid.rows - 1))
        yield text(str(column), 11, FADED, (x, y + RADIUS + 10))
    for row in range(grid.rows):
        for x in (-WIDE / 2 - 14, grid.columns * WIDE + 14):
            yield text(str(row), 11, FADED, (x, row * HIGH))


def _key(sections: list[Section], width: int, top: float) -> tuple[list[str], int]:
    """The key's shapes, and the height of the whole picture."""
    columns, shapes = (width - 2 * MARGIN) // KEY_COLUMN, []
    for heading, entries in sections:
        if not entries:
            continue
        shapes.append(text(_cut(heading, 50), 15, BRASS, (MARGIN, top), _HEADING))
        for index, (picture, name, remark) in enumerate(entries):
            row, column = divmod(index, columns)
            words = text(_cut(capital(name), 30), 14, PAPER, (28, -7 * bool(remark)), _LEFT)
            words += text(remark, 11, FADED, (28, 9), _LEFT) * bool(remark)
            place = MARGIN + WIDE / 2 + column * KEY_COLUMN, top + 36 + row * KEY_ROW
            shapes.append(put(place, picture, words))
        top += 38 + ceil(len(entries) / columns) * KEY_ROW
    return shapes, ceil(top + 4)


def _key_sections(spread: Spread) -> Iterator[Section]:
    for side in (0, 1):
        units = (unit for unit in spread.units if unit.side == side)
        yield spread.side_name(side), [(_token(one), one.label, _about(one)) for one in units]
    terrain = spread.library.terrain
    secrets = (terrain[name] for name in sorted(set(spread.map.hidden.values())))
    yield "Hidden", [(art.secret(kind), kind.name, "") for kind in secrets]
    kinds = {kind.id: kind for cell in spread.grid.cells for kind in spread.stack(cell)}
    in_order = sorted(kinds.values(), key=lambda kind: (kind.layer != "ground", kind.name))
    entries = [(art.terrain(kind), kind.name, gist(kind)) for kind in in_order]
    yield "Terrain", entries + [(art.way_out(), "way out", "")] * bool(spread.unmarked_exits)


def _token(unit: Unit) -> str:
    return art.token(unit.mark, unit.side, leader=unit.troop.leader, arrives=unit.troop.arrives)


def _about(unit: Unit) -> str:
    role = "in command" if unit.troop.leader else unit.creature.calling or unit.creature.role
    due = f", after round {unit.troop.arrives}" * bool(unit.troop.arrives)
    return _cut(role, 20) + due


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"
