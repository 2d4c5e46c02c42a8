"""Hex sight from tcod's square shadowcasting.

Run on an axial array, tcod sees through hex walls. But a hex sextant, like a square octant, has
d + 1 cells at distance d. So the six sextants are laid into six consecutive octants of a square,
the other two are left opaque, and the result is read back.
"""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov

from engine.hexes.grid import Cell, Grid, ring
from engine.hexes.zones import Zone, room_for, zone_where, zone_with

SIGHT_RADIUS = 16
"""The method matches the usual hex line up to radius 21, and errs beyond."""

_VIEWS_KEPT = 20
_SIDE = 2 * SIGHT_RADIUS + 1
_CORNERS = ((1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1))


class Sight:
    """What can be seen from each cell of one unchanging map. Partly seen walls are included."""

    def __init__(self, grid: Grid, opaque: bytes) -> None:
        self._grid, self._opaque = grid, opaque
        self._walls = zone_with(opaque, range(1, 256))

    def __call__(self, origin: Cell) -> Zone:
        """A view from an earlier state of the map still holds if only unseen walls have gone."""
        earlier, walls = _views_on(self._grid)(origin), self._walls
        near = walls & self._grid.around(origin, SIGHT_RADIUS)
        for before, view in earlier:
            if not (before ^ walls) & (view | near):
                return view
        view = self._cast(origin)
        earlier[:] = (walls, view), *earlier[: _VIEWS_KEPT - 1]
        return view

    def _cast(self, origin: Cell) -> Zone:
        grid, (squares, dq, dr) = self._grid, _layout()
        cells = origin + dr * grid.stride + dq
        walls = np.frombuffer(self._opaque, dtype=np.uint8).take(cells, mode="clip")
        square = np.zeros(_SIDE * _SIDE, dtype=np.bool_)
        # The margin is opaque, so nothing is seen where the offsets wrap round.
        square[squares] = walls == 0
        seen = compute_fov(
            square.reshape(_SIDE, _SIDE),
            (SIGHT_RADIUS, SIGHT_RADIUS),
            radius=0,
            algorithm=FOV_SYMMETRIC_SHADOWCAST,
        )
        flags = np.zeros(grid.size, dtype=np.bool_)
        flags[cells[seen.ravel()[squares]]] = True
        return zone_where(flags)


@lru_cache(maxsize=4)
def _views_on(grid: Grid) -> Callable[[Cell], list[tuple[Zone, Zone]]]:
    """For each cell, its latest views and the walls that each was cast among."""
    return lru_cache(room_for(grid.size))(lambda _: [])


@cache
def _layout() -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """For each used cell of the square: its index, and the axial offset that it stands for."""
    rows = [(SIGHT_RADIUS * _SIDE + SIGHT_RADIUS, 0, 0)]
    for distance in range(1, SIGHT_RADIUS + 1):
        hexes = ring(distance)
        # The eastern spoke borders the first sextant and the last, so it is laid twice.
        for index, (dq, dr) in enumerate([*hexes, hexes[0]]):
            octant, along = divmod(index, distance)
            (x, y), (next_x, next_y) = _CORNERS[octant], _CORNERS[min(octant + 1, 6)]
            x, y = x * distance + (next_x - x) * along, y * distance + (next_y - y) * along
            rows.append(((y + SIGHT_RADIUS) * _SIDE + x + SIGHT_RADIUS, dq, dr))
    table = np.array(rows, dtype=np.intp)
    return table[:, 0].copy(), table[:, 1].copy(), table[:, 2].copy()
