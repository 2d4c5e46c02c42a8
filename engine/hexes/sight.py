"""Hex sight from tcod's square shadowcasting.

Run on an axial array, tcod sees through hex walls. But a hex sextant, like a square octant, has
d + 1 cells at distance d. So the six sextants are laid into six consecutive octants of a square,
the other two are left opaque, and the result is read back.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov

from engine.hexes.grid import Cell, Grid, ring

SIGHT_RADIUS = 16
"""The method matches the usual hex line up to radius 21, and errs beyond."""

_SIDE = 2 * SIGHT_RADIUS + 1
_CORNERS = ((1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1))


class Sight:
    """What can be seen from each cell of one unchanging map. Partly seen walls are included."""

    def __init__(self, grid: Grid, opaque: Sequence[bool]) -> None:
        self._stride = grid.stride
        clear = ~np.array(opaque, dtype=np.bool_).reshape(grid.shape)
        self._clear = np.pad(clear, SIGHT_RADIUS).ravel()
        self._wide = grid.stride + 2 * SIGHT_RADIUS
        self._squares, dq, dr = _layout()
        self._padded_offsets = (dr + SIGHT_RADIUS) * self._wide + dq + SIGHT_RADIUS
        self._offsets = dr * grid.stride + dq
        self._views: dict[Cell, frozenset[Cell]] = {}

    def __call__(self, origin: Cell) -> frozenset[Cell]:
        view = self._views.get(origin)
        if view is None:
            r, q = divmod(origin, self._stride)
            square = np.zeros(_SIDE * _SIDE, dtype=np.bool_)
            square[self._squares] = self._clear[self._padded_offsets + (r * self._wide + q)]
            seen = compute_fov(
                square.reshape(_SIDE, _SIDE),
                (SIGHT_RADIUS, SIGHT_RADIUS),
                radius=0,
                algorithm=FOV_SYMMETRIC_SHADOWCAST,
            )
            view = frozenset((self._offsets[seen.ravel()[self._squares]] + origin).tolist())
            self._views[origin] = view
        return view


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
