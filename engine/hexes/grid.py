"""A rectangle of pointy-topped hexes, each named by one integer.

A cell is an index into a flat axial array. The array has a margin all round, so every hex of the
map has six neighbours and nobody needs to test for the edge.
"""

from functools import cache, lru_cache
from math import atan2, pi, sqrt

import numpy as np

from engine.hexes.zones import Zone, room_for, zone_of, zone_where

Cell = int
NOWHERE: Cell = -1
MOST_HEXES_ACROSS = 500

DIRECTIONS = ("east", "north-east", "north-west", "west", "south-west", "south-east")
_AXIAL = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
_COMPASS = (
    "east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"
)  # fmt: skip


class Grid:
    """Columns and rows count as on the screen, where odd rows sit half a hex to the right."""

    def __init__(self, columns: int, rows: int) -> None:
        if not (0 < columns <= MOST_HEXES_ACROSS and 0 < rows <= MOST_HEXES_ACROSS):
            raise ValueError(f"A map may be at most {MOST_HEXES_ACROSS} hexes across.")
        self.columns, self.rows = columns, rows
        self._slant = (rows - 1) // 2
        self.stride = columns + self._slant + 2
        self.shape = (rows + 2, self.stride)
        self.size = (rows + 2) * self.stride
        self.steps = tuple(dq + dr * self.stride for dq, dr in _AXIAL)
        self.cells = tuple(self.cell(x, y) for y in range(rows) for x in range(columns))
        self.inside = frozenset(self.cells)
        flags = np.zeros(self.size, dtype=np.bool_)
        flags[list(self.cells)] = True
        self.zone = zone_where(flags)
        self._r, self._q = np.divmod(np.arange(self.size, dtype=np.int32), self.stride)
        self.distances = lru_cache(room_for(self.size))(self._distances)
        self.around = lru_cache(room_for(self.size // 4))(self._around)
        self._ranked_steps = lru_cache(4000)(self._rank_steps)
        self.cone = lru_cache(room_for(self.size // 4))(self._cone)

    def cell(self, column: int, row: int) -> Cell:
        return (row + 1) * self.stride + column - row // 2 + self._slant + 1

    def position(self, cell: Cell) -> tuple[int, int]:
        """The column and row of a cell."""
        row, q = divmod(cell - self.stride, self.stride)
        return q + row // 2 - self._slant - 1, row

    def find(self, column: int, row: int) -> Cell | None:
        """The cell at a column and row, if that is on the map."""
        on_map = 0 <= column < self.columns and 0 <= row < self.rows
        return self.cell(column, row) if on_map else None

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [cell + step for step in self.steps]

    def straight(self, cell: Cell, *, upward: bool) -> tuple[Cell, Cell]:
        """The two neighbours above or below. Taking the first each time keeps to one column."""
        east, west = (self.steps[1], self.steps[2]) if upward else (self.steps[5], self.steps[4])
        on_odd_row = self.position(cell)[1] % 2
        return (cell + west, cell + east) if on_odd_row else (cell + east, cell + west)

    def delta(self, start: Cell, end: Cell) -> tuple[int, int]:
        stride = self.stride
        return end % stride - start % stride, end // stride - start // stride

    def distance(self, start: Cell, end: Cell) -> int:
        stride = self.stride
        dq = end % stride - start % stride
        dr = end // stride - start // stride
        return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1

    def _distances(self, cell: Cell) -> bytes:
        """Every cell's distance from one, up to 255."""
        dq, dr = self._q - cell % self.stride, self._r - cell // self.stride
        return bytes(np.minimum((abs(dq) + abs(dr) + abs(dq + dr)) >> 1, 255).astype(np.uint8))

    def _around(self, centre: Cell, radius: int) -> Zone:
        """The map's cells within a radius."""
        distances = np.frombuffer(self.distances(centre), dtype=np.uint8)
        return zone_where(distances <= min(radius, 255)) & self.zone

    def grow(self, zone: Zone) -> Zone:
        """A zone and all that is beside it."""
        east, west = zone | zone << 1, zone | zone >> 1
        return east | west | east >> self.stride | west << self.stride

    def disc(self, centre: Cell, radius: int) -> list[Cell]:
        """The map's cells within a radius, nearest first."""
        r, q = divmod(centre, self.stride)
        near = (
            (r + dr) * self.stride + q + dq
            for dq, dr in offsets_within(radius)
            if 0 <= q + dq < self.stride
        )
        return [cell for cell in near if cell in self.inside]

    def facing(self, start: Cell, end: Cell) -> list[Cell]:
        """The one or two neighbours of `start` that lie toward `end`, the truer first."""
        return [start + self.steps[way] for way in ways_toward(*self.delta(start, end))]

    def steps_toward(self, start: Cell, end: Cell) -> tuple[int, ...]:
        """All six steps from `start`, beginning with those that lead most nearly to `end`."""
        stride = self.stride
        return self._ranked_steps(end % stride - start % stride, end // stride - start // stride)

    def _rank_steps(self, dq: int, dr: int) -> tuple[int, ...]:
        return tuple(self.steps[way] for way in _ranked_ways(dq, dr))

    def _cone(self, apex: Cell, aim: Cell, length: int) -> Zone:
        """The cells within 15 degrees of the line from `apex` through `aim`."""
        r, q = divmod(apex, self.stride)
        offsets = _cone_offsets(self.delta(apex, aim), length)
        cells = ((r + dr) * self.stride + q + dq for dq, dr in offsets if 0 <= q + dq < self.stride)
        return zone_of(cell for cell in cells if cell in self.inside)

    def line(self, start: Cell, end: Cell, nudge: float = 1e-6) -> list[Cell]:
        """The cells after `start`, up to `end`. Along an edge, the nudge's sign picks a side."""
        dq, dr = self.delta(start, end)
        length = self.distance(start, end)
        cells = []
        for along in range(1, length + 1):
            # Equal nudges would slide along one kind of edge, and never leave it.
            q, r = _round(dq * along / length + nudge, dr * along / length + 2 * nudge)
            cells.append(start + q + r * self.stride)
        return cells

    def bearing(self, start: Cell, end: Cell) -> str:
        dq, dr = self.delta(start, end)
        angle = atan2(-dr * sqrt(3) / 2, dq + dr / 2)
        return _COMPASS[round(angle / (pi / 4)) % 8]


@cache
def grid_of(columns: int, rows: int) -> Grid:
    return Grid(columns, rows)


def ring(radius: int) -> list[tuple[int, int]]:
    """The axial offsets at one distance, anticlockwise from the east."""
    return [
        (
            _AXIAL[side][0] * radius + _AXIAL[(side + 2) % 6][0] * along,
            _AXIAL[side][1] * radius + _AXIAL[(side + 2) % 6][1] * along,
        )
        for side in range(6)
        for along in range(radius)
    ]


@cache
def offsets_within(radius: int) -> tuple[tuple[int, int], ...]:
    return ((0, 0), *(offset for distance in range(1, radius + 1) for offset in ring(distance)))


def _dot(a: tuple[int, int], b: tuple[int, int]) -> int:
    return a[0] * b[0] + a[1] * b[1] + (a[0] + a[1]) * (b[0] + b[1])


def _within(a: tuple[int, int], b: tuple[int, int], cosine_squared: int) -> bool:
    """Compares the angle in whole numbers (percent), so that no platform rounds it differently."""
    dot = _dot(a, b)
    return dot > 0 and 100 * dot * dot > cosine_squared * _dot(a, a) * _dot(b, b)


@cache
def _cone_offsets(aim: tuple[int, int], length: int) -> list[tuple[int, int]]:
    return [offset for offset in offsets_within(length) if _within(aim, offset, cosine_squared=93)]


def _ranked_ways(dq: int, dr: int) -> list[int]:
    return sorted(range(6), key=lambda way: -_dot(_AXIAL[way], (dq, dr)))


@cache
def ways_toward(dq: int, dr: int) -> tuple[int, ...]:
    best = _ranked_ways(dq, dr)[:2]
    return tuple(way for way in best if _within(_AXIAL[way], (dq, dr), cosine_squared=57))


def _round(q: float, r: float) -> tuple[int, int]:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    if off_r > off_s:
        return whole_q, -whole_q - whole_s
    return whole_q, whole_r
