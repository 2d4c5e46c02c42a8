"""Distance fields from tcod, and the steps that descend them."""

from collections.abc import Iterable, Sequence

import numpy as np
from tcod.path import dijkstra2d

from engine.hexes.grid import Cell, Grid

UNREACHABLE = 1_000_000
_EDGES = np.array([[0, 1, 1], [1, 0, 1], [1, 1, 0]], dtype=np.int32)


class Paths:
    """Ways across one unchanging map of entry costs, where 0 cannot be entered."""

    def __init__(self, grid: Grid, costs: bytes) -> None:
        self._grid = grid
        self.costs = costs
        self._array = np.frombuffer(costs, dtype=np.uint8).reshape(grid.shape)
        self._fields: dict[Cell, list[int]] = {}

    def field(self, goal: Cell) -> list[int]:
        """Every cell's distance from a goal, which may itself be solid."""
        known = self._fields.get(goal)
        if known is None:
            known = self._fields[goal] = self.spread([goal])
        return known

    def spread(self, goals: Iterable[Cell], blocked: Iterable[Cell] = ()) -> list[int]:
        """Every cell's distance from the nearest goal."""
        costs = self._array.copy()
        costs.ravel()[list(blocked)] = 0
        distances = np.full(self._grid.shape, UNREACHABLE, dtype=np.int32)
        distances.ravel()[list(goals)] = 0
        dijkstra2d(distances, costs, edge_map=_EDGES, out=distances)
        flat: list[int] = distances.ravel().tolist()
        return flat

    def route(self, start: Cell, goal: Cell, blocked: frozenset[Cell] = frozenset()) -> list[Cell]:
        """The cells after `start` up to `goal`, round any that are blocked; empty if none."""
        path = self.descend(self.field(goal), start, goal)
        if blocked.isdisjoint(path[:-1]):
            return path
        return self.descend(self.spread([goal], blocked - {goal}), start, goal)

    def descend(self, field: Sequence[int], start: Cell, aim: Cell | None = None) -> list[Cell]:
        """Steps downhill to a goal. Ties go to the step that points most nearly at `aim`."""
        path: list[Cell] = []
        here, steps = start, self._grid.steps
        while field[here]:
            best = min([here + step for step in steps], key=field.__getitem__)
            if field[best] >= field[here]:
                return []
            if aim is not None:
                straight = self._grid.facing(here, aim)
                best = next((cell for cell in straight if field[cell] == field[best]), best)
            path.append(best)
            here = best
        return path
