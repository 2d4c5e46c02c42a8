"""Where each hex falls on the screen at each zoom. Hexes are drawn with half blocks."""

from functools import cache
from itertools import groupby
from typing import NamedTuple

from engine.hexes.grid import NOWHERE, Cell, Grid

FACE, CAPTION, PLAIN = range(3)


class Zoom(NamedTuple):
    name: str
    width: int
    height: int
    """Text rows from one row of hexes to the next."""
    outline: tuple[int, ...]
    """A hex's width in each half-row. The last ones interlock with the next row's first."""
    face: int
    """The text row that holds the glyph."""


ZOOMS = (
    Zoom("far", 2, 1, (2, 2), 0),
    Zoom("middle", 4, 2, (2, 4, 4, 4, 2), 1),
    Zoom("near", 8, 3, (2, 6, 8, 8, 8, 8, 6, 2), 1),
)


class Run(NamedTuple):
    """Neighbouring characters of one text row that show the same two hexes."""

    left: int
    width: int
    upper: Cell
    lower: Cell
    part: int


class Sheet(NamedTuple):
    width: int
    rows: tuple[tuple[Run, ...], ...]

    def cell_at(self, x: int, y: int) -> Cell:
        runs = self.rows[y] if 0 <= y < len(self.rows) else ()
        return next((run.lower for run in runs if 0 <= x - run.left < run.width), NOWHERE)


def centre(grid: Grid, zoom: Zoom, cell: Cell) -> tuple[int, int]:
    column, row = grid.position(cell)
    return column * zoom.width + (1 + row % 2) * zoom.width // 2, row * zoom.height + zoom.face


@cache
def lay_out(grid: Grid, zoom: Zoom) -> Sheet:
    width = grid.columns * zoom.width + zoom.width // 2
    halves = [[NOWHERE] * width for _ in range(2 * (grid.rows * zoom.height + zoom.face))]
    for cell in grid.cells:
        x, y = centre(grid, zoom, cell)
        for down, across in enumerate(zoom.outline):
            halves[2 * (y - zoom.face) + down][x - across // 2 : x + across // 2] = [cell] * across
    rows = []
    for y in range(len(halves) // 2):
        runs, left = [], 0
        below_face = y % zoom.height - zoom.face
        for (upper, lower), group in groupby(zip(halves[2 * y], halves[2 * y + 1], strict=True)):
            across = len(list(group))
            whole = upper == lower != NOWHERE and across == zoom.width
            part = (FACE, CAPTION)[below_face] if whole and below_face >= 0 else PLAIN
            runs.append(Run(left, across, upper, lower, part))
            left += across
        rows.append(tuple(runs))
    return Sheet(width, tuple(rows))
