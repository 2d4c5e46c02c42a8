"""Cover, which counts in the one or two hexes that lie toward an attacker."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.hexes.grid import Cell, Grid, offsets_within, ways_toward
from engine.hexes.sight import SIGHT_RADIUS
from engine.hexes.zones import Zone, room_for, zone_with

_PAIRS = [(), *((first, second) for first in range(6) for second in range(6))]
"""The ways that lead to a cell, by a code. A single way is there twice."""


class Bearings:
    """For each cell of one grid, the ways that lead from it to the cells that it could see."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._codes = lru_cache(room_for(grid.size))(self._find_codes)
        self._wedges = lru_cache(room_for(grid.size))(self._find_wedges)

    def cover_of(self, target: Cell, beside: tuple[int, ...]) -> bytes:
        """The cover that a target has from each cell, given the level in each way."""
        levels = [max((beside[way] for way in pair), default=0) for pair in _PAIRS]
        return self._codes(target).translate(bytes(levels).ljust(256))

    def sheltered_from(self, origin: Cell, screens: Zone) -> Zone:
        """The cells that have one of the screens beside them, toward the origin."""
        zone = 0
        for step, wedge in zip(self._grid.steps, self._wedges(origin), strict=True):
            zone |= wedge & (screens << step if step > 0 else screens >> -step)
        return zone

    def _find_codes(self, centre: Cell) -> bytes:
        grid, (dq, dr, codes) = self._grid, _table()
        cells, q = centre + dr * grid.stride + dq, centre % grid.stride + dq
        is_real = (q >= 0) & (q < grid.stride) & (cells >= 0) & (cells < grid.size)
        row = np.zeros(grid.size, dtype=np.uint8)
        row[cells[is_real]] = codes[is_real]
        return row.tobytes()

    def _find_wedges(self, centre: Cell) -> list[Zone]:
        return [zone_with(self._codes(centre), _leading(way)) for way in range(6)]


@lru_cache(maxsize=4)
def bearings_on(grid: Grid) -> Bearings:
    return Bearings(grid)


@cache
def _leading(way: int) -> frozenset[int]:
    return frozenset(code for code, pair in enumerate(_PAIRS) if way in pair)


@cache
def _table() -> NDArray[np.intp]:
    """Each axial offset that is too far for a blow, and the code of the ways that lead to it."""
    far = [(dq, dr, ways_toward(dq, dr)) for dq, dr in offsets_within(SIGHT_RADIUS)[7:]]
    return np.array([(dq, dr, _PAIRS.index((ways[0], ways[-1]))) for dq, dr, ways in far]).T
