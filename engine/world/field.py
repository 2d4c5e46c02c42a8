"""A map as the rules meet it: what blocks, what covers, what is lit and how far things are."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from engine.entries.places import Terrain
from engine.hexes.grid import Cell, grid_of
from engine.hexes.paths import Paths
from engine.hexes.sight import Sight
from engine.world.state import Map

HAZARD_DETOUR = 8
"""How many hexes out of the way a walker goes to avoid a hazard."""

UNKNOWN_COST = 2
"""The party plans as if unseen hexes were open, and a little worse than those that it knows."""
_MOST_COST = 200

GLOOM_REACH = (5, 9)
"""How far an unlit hex can be made out, in the dark and in dim light."""


class Field:
    """All changes to terrain go through `lay` and `clear`, which keep these caches true."""

    def __init__(self, plan: Map, terrain: Mapping[str, Terrain]) -> None:
        self.map = plan
        self.grid = grid_of(plan.columns, plan.rows)
        self._terrain = terrain
        self.kinds = [terrain[name] if name else None for name in plan.palette]
        self._layers = {"ground": plan.ground, "feature": plan.features, "overlay": plan.overlays}
        size = self.grid.size
        self.cost = [0] * size
        """Movement to enter each cell. A closed door counts as open, and 0 cannot be entered."""
        self.wary_cost = [0] * size
        self.opaque = [True] * size
        self.cover = [0] * size
        self.glow = [0] * size
        self._views: dict[tuple[Cell, bool], frozenset[Cell]] = {}
        self._known: Paths | None = None
        self._off_map = [cell for cell in range(size) if cell not in self.grid.inside]
        self._measures: dict[tuple[int, int, int], tuple[int, int, bool, int, int]] = {}
        for cell in self.grid.cells:
            self._measure(cell)

    def stack(self, cell: Cell) -> list[Terrain]:
        """What is in a cell, from the ground up."""
        plan, kinds = self.map, self.kinds
        found = kinds[plan.ground[cell]], kinds[plan.features[cell]], kinds[plan.overlays[cell]]
        return [kind for kind in found if kind]

    def top(self, cell: Cell) -> int:
        """The palette index of the topmost terrain."""
        return self.map.overlays[cell] or self.map.features[cell] or self.map.ground[cell]

    def feature(self, cell: Cell) -> Terrain | None:
        return self.kinds[self.map.features[cell]]

    def overlay(self, cell: Cell) -> Terrain | None:
        return self.kinds[self.map.overlays[cell]]

    def drop(self, cell: Cell) -> int:
        return max((kind.drop for kind in self.stack(cell)), default=0)

    def is_wet(self, cell: Cell) -> bool:
        return any(kind.wet for kind in self.stack(cell))

    def is_open(self, cell: Cell) -> bool:
        """Someone could be standing here."""
        feature = self.feature(cell)
        return self.cost[cell] > 0 and not (feature and feature.is_door)

    def is_hazard(self, cell: Cell) -> bool:
        return self.wary_cost[cell] >= HAZARD_DETOUR

    def cover_from(self, origin: Cell, target: Cell) -> int:
        """The best cover that the target has beside it, toward the origin."""
        best = 0
        for cell in self.grid.facing(target, origin):
            if cell != origin and self.cover[cell] > best:
                best = self.cover[cell]
        return best

    def area_name(self, cell: Cell) -> str:
        return self.map.area_names[self.map.areas[cell]]

    def lay(self, cell: Cell, terrain: str) -> None:
        if terrain not in self.map.palette:
            self.map.palette.append(terrain)
            self.kinds.append(self._terrain[terrain])
        self._put(cell, self._terrain[terrain].layer, self.map.palette.index(terrain))

    def clear(self, cell: Cell, layer: str) -> None:
        self._put(cell, layer, 0)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.grid, self.opaque)

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.grid, bytes(self.wary_cost))

    @cached_property
    def lamplight(self) -> dict[Cell, float]:
        """The cells that lamps and fires reach, with a brightness from 0 to 1."""
        light: dict[Cell, float] = {}
        for lamp, reach in enumerate(self.glow):
            if reach:
                view = self.sight(lamp)
                for cell in self.grid.disc(lamp, reach):
                    if cell in view:
                        bright = 1 - self.grid.distance(lamp, cell) / (reach + 1)
                        light[cell] = max(light.get(cell, 0.0), bright)
        return light

    def view(self, origin: Cell, night_vision: bool) -> frozenset[Cell]:
        """Every cell that can be made out from one, through the gloom and haze."""
        view = self._views.get((origin, night_vision))
        if view is None:
            view = self.sight(origin) & self.grid.inside
            view = view.difference(self._glimpsed(origin, view))
            if self.map.haze:
                view = view.intersection(self.grid.disc(origin, self.map.haze))
            if self.map.light < 2 and not night_vision:
                near = self.grid.disc(origin, GLOOM_REACH[self.map.light])
                view = view.intersection(near) | view.intersection(self.lamplight)
            self._views[origin, night_vision] = view
        return view

    def remember(self, cells: Iterable[Cell]) -> None:
        plan, costs = self.map, self.wary_cost
        for cell in cells:
            plan.remembered[cell] = plan.overlays[cell] or plan.features[cell] or plan.ground[cell]
            plan.remembered_costs[cell] = costs[cell] + 1

    def known_paths(self, unknown: int = UNKNOWN_COST) -> Paths:
        """Ways across the map as the party remembers it."""
        costs = self.map.remembered_costs.translate(bytes([unknown, *range(255)]))
        for cell in self._off_map:
            costs[cell] = 0
        if self._known is None or self._known.costs != costs:
            self._known = Paths(self.grid, bytes(costs))
        return self._known

    def is_lit(self, cell: Cell) -> bool:
        return self.map.light >= 2 or cell in self.lamplight

    def _glimpsed(self, origin: Cell, view: frozenset[Cell]) -> list[Cell]:
        """Smoke that is only partly seen. Whoever stands in it could not see back."""
        overlays, opaque = self.map.overlays, self.opaque
        return [c for c in view if overlays[c] and opaque[c] and origin not in self.sight(c)]

    def _put(self, cell: Cell, layer: str, index: int) -> None:
        before = self.opaque[cell], self.wary_cost[cell], self.glow[cell]
        self._layers[layer][cell] = index
        if layer == "overlay":
            self.map.timers.pop(cell, None)
        else:
            self.map.damage.pop(cell, None)
        self._measure(cell)
        if before[0] != self.opaque[cell]:
            self.__dict__.pop("sight", None)
        if before[1] != self.wary_cost[cell]:
            self.__dict__.pop("paths", None)
        if (before[0], before[2]) != (self.opaque[cell], self.glow[cell]):
            self.__dict__.pop("lamplight", None)
            self._views = {}
        elif layer == "overlay" and self.opaque[cell]:
            self._views = {}

    def _measure(self, cell: Cell) -> None:
        plan = self.map
        key = plan.ground[cell], plan.features[cell], plan.overlays[cell]
        measures = self._measures.get(key)
        if measures is None:
            stack = self.stack(cell)
            costs = [entry_cost(kind) for kind in stack]
            passable = bool(stack) and all(costs)
            measures = self._measures[key] = (
                max(costs) if passable else 0,
                min(_MOST_COST, max(map(_wary_cost, stack))) if passable else 0,
                not stack or any(kind.opaque for kind in stack),
                max((kind.cover for kind in stack), default=0),
                max((kind.light for kind in stack), default=0),
            )
        (
            self.cost[cell],
            self.wary_cost[cell],
            self.opaque[cell],
            self.cover[cell],
            self.glow[cell],
        ) = measures


def entry_cost(kind: Terrain) -> int:
    return 0 if kind.drop else 1 if kind.is_door else kind.cost


def _wary_cost(kind: Terrain) -> int:
    """The cost of entering, as someone who is choosing a path weighs it."""
    cost = entry_cost(kind)
    return cost + HAZARD_DETOUR if cost and kind.is_hazard else cost
