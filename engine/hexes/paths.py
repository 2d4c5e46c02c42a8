"""Distance fields from tcod, the steps that descend them, and how far a walker can get."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from tcod.path import CustomGraph, Pathfinder

from engine.hexes.grid import Cell, Grid
from engine.hexes.zones import Zone, room_for, zone_of, zone_where

UNREACHABLE = 1_000_000
_EDGES = np.array([[0, 1, 1], [1, 0, 1], [1, 1, 0]], dtype=np.int32)
_NARROW = 4
_SHORT_WAY = 12
_FAR = 20


class Paths:
    """Ways across one unchanging map of entry costs, where 0 cannot be entered."""

    def __init__(self, grid: Grid, costs: bytes) -> None:
        self.grid = grid
        self.costs = costs
        self._array = np.frombuffer(costs, dtype=np.uint8)
        zones = room_for(grid.size)
        self.field = lru_cache(room_for(8 * grid.size))(self._field)
        self.near = lru_cache(zones)(self._near)
        self._way = lru_cache(zones)(self._find_way)
        self.beyond = lru_cache(zones)(self._beyond)
        self._range = lru_cache(zones)(self._flood_for)

    def spread(self, goals: Iterable[Cell], blocked: Iterable[Cell] = ()) -> Sequence[int]:
        """Every cell's distance from the nearest goal."""
        costs = self._array.copy()
        costs[list(blocked)] = 0
        # `dijkstra2d` would be shorter, but it leaks 32 kB at every call.
        graph = CustomGraph(self.grid.shape)
        graph.add_edges(edge_map=_EDGES, cost=costs.reshape(self.grid.shape))
        finder = Pathfinder(graph)
        distances = finder.distance.reshape(-1)
        distances[list(goals)] = 0
        finder.rebuild_frontier()
        finder.resolve()
        return np.minimum(distances, UNREACHABLE).data

    def _field(self, goal: Cell) -> Sequence[int]:
        """Every cell's distance from a goal, which may itself be solid."""
        return self.spread([goal])

    def _near(self, goal: Cell, distance: int) -> Zone:
        """The cells within a distance of a goal."""
        return zone_where(np.asarray(self.field(goal)) <= distance)

    def route(self, start: Cell, goal: Cell, blocked: Zone = 0) -> list[Cell]:
        """The cells after `start` up to `goal`, round any that are blocked; empty if none."""
        path, crossed = self._way(start, goal)
        return self._trace(start, goal, blocked) if crossed & blocked else path.copy()

    def reach(self, start: Cell, budget: int, dearest: int, blocked: Zone = 0) -> Zone:
        """Where a budget can take a walker who enters no cell that costs more than `dearest`."""
        zone = self._range(start, budget, dearest)
        return self._flood_for(start, budget, dearest, blocked) if zone & blocked else zone

    def _beyond(self, start: Cell, budget: int, dearest: int) -> Zone:
        """The cells that such a walker cannot get beside."""
        return self.grid.zone & ~self.grid.grow(self._range(start, budget, dearest))

    def descend(self, field: Sequence[int], start: Cell, aim: Cell | None = None) -> list[Cell]:
        """Steps downhill to a goal. Ties go to the step that points most nearly at `aim`."""
        path: list[Cell] = []
        here, grid = start, self.grid
        while field[here]:
            steps = grid.steps if aim is None else grid.steps_toward(here, aim)
            best = min([here + step for step in steps], key=field.__getitem__)
            if field[best] >= field[here]:
                return []
            path.append(best)
            here = best
        return path

    @cached_property
    def narrows(self) -> Zone:
        """Doorways and passages: cells whose few open sides are not all together."""
        ring = np.array([np.roll(self._array > 0, -step) for step in self.grid.steps])
        arcs = (ring & ~np.roll(ring, 1, axis=0)).sum(axis=0)
        return zone_where((arcs > 1) & (ring.sum(axis=0) <= _NARROW))

    def _find_way(self, start: Cell, goal: Cell) -> tuple[list[Cell], Zone]:
        if self.grid.distance(start, goal) <= _SHORT_WAY:
            path = self._trace(start, goal, 0)
        else:
            path = self.descend(self.field(goal), start, goal)
        return path, zone_of(path[:-1])

    @cached_property
    def _grades(self) -> dict[int, Zone]:
        return {cost: zone_where(self._array == cost) for cost in sorted(set(self.costs) - {0})}

    def _flood(
        self, start: Cell, budget: int, dearest: int, blocked: Zone = 0, goal: Zone = 0
    ) -> list[Zone]:
        """The cells within a cost of 0, 1, 2 and so on, until a budget or a goal is reached."""
        grow, reached = self.grid.grow, 1 << start
        easy = self._grades.get(1, 0) & ~blocked
        near = self.grid.around(start, budget) & ~blocked if budget < _FAR else ~blocked
        rough = [
            (c, z) for c, zone in self._grades.items() if 1 < c <= dearest and (z := zone & near)
        ]
        layers, edges = [reached], []
        for spent in range(1, budget + 1):
            if goal and (
                reached & goal or (spent > dearest + 1 and reached == layers[-dearest - 1])
            ):
                break
            edges.append(edge := grow(reached))
            reached |= edge & easy
            for cost, zone in rough:
                if cost <= spent:
                    reached |= edges[-cost] & zone
            layers.append(reached)
        return layers

    def _flood_for(self, start: Cell, budget: int, dearest: int, blocked: Zone = 0) -> Zone:
        return self._flood(start, budget, dearest, blocked)[-1]

    def _trace(self, start: Cell, goal: Cell, blocked: Zone) -> list[Cell]:
        """For a short way, or a way round, a flood is ten times as quick as a whole field."""
        grid, beside = self.grid, self.grid.around(goal, 1)
        layers = self._flood(start, UNREACHABLE, max(self._grades), blocked | 1 << goal, beside)
        if start == goal or not layers[-1] & beside:
            return []
        path, here, spent = [goal], goal, len(layers) - 1
        while spent > 0:
            layer = layers[spent]
            for step in grid.steps_toward(here, start):
                if layer >> here + step & 1:
                    break
            path.append(here := here + step)
            spent -= self.costs[here]
        return path[::-1]


@lru_cache(maxsize=8)
def paths_over(grid: Grid, costs: bytes) -> Paths:
    """Fights on one map share what has been worked out."""
    return Paths(grid, costs)
