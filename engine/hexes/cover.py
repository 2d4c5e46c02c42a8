"""Who has what beside them, toward whom."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.hexes.grid import Cell, Grid, offsets_within, ways_toward
from engine.hexes.sight import SIGHT_RADIUS
from engine.hexes.zones import Zone, room_for, zone_where

Offsets = NDArray[np.intp]


class Cover:
    """For one unchanging map of levels. Cover counts in the one or two hexes toward an attacker."""

    def __init__(self, grid: Grid, levels: bytes) -> None:
        self._grid = grid
        self._levels = np.frombuffer(levels, dtype=np.uint8)
        self._dq, dr, ways = _table()
        self._offsets = dr * grid.stride + self._dq
        self._steps = np.array(grid.steps)[ways]
        self.of = lru_cache(room_for(grid.size))(self._of)
        self.against = lru_cache(room_for(grid.size))(self._against)

    def _of(self, target: Cell) -> bytes:
        """The cover that a target has from each cell in sight of it."""
        return self._spread(target, self._levels[target + self._steps]).tobytes()

    def _against(self, origin: Cell) -> Zone:
        """The cells that have some cover from one."""
        screens = origin + self._offsets - self._steps
        return zone_where(self._spread(origin, self._levels.take(screens, mode="clip")) > 0)

    def _spread(self, centre: Cell, pairs: NDArray[np.uint8]) -> NDArray[np.uint8]:
        grid = self._grid
        cells, q = centre + self._offsets, centre % grid.stride + self._dq
        is_real = (q >= 0) & (q < grid.stride) & (cells >= 0) & (cells < grid.size)
        levels = np.zeros(grid.size, dtype=np.uint8)
        levels[cells[is_real]] = np.maximum(*pairs)[is_real]
        return levels


@lru_cache(maxsize=8)
def cover_over(grid: Grid, levels: bytes) -> Cover:
    return Cover(grid, levels)


@cache
def _table() -> tuple[Offsets, Offsets, Offsets]:
    """Each offset that is too far for a blow, and the two ways (or one, twice) that lead to it."""
    far = offsets_within(SIGHT_RADIUS)[7:]
    ways = [ways_toward(dq, dr) for dq, dr in far]
    dq, dr = np.array(far).T
    return dq, dr, np.array([(way[0], way[-1]) for way in ways]).T
