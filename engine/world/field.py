"""A map as the rules meet it: what blocks, what covers, what is lit and how far things are."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from engine.entries.places import Terrain
from engine.hexes.grid import Cell, grid_of
from engine.hexes.paths import Paths
from engine.hexes.zones import cells_in
from engine.world import lie
from engine.world.lie import HAZARD_DETOUR, Lie, Measures, lie_of
from engine.world.maps import Map
from engine.world.optics import SMOKE, WALL

UNKNOWN_COST = 2
"""The party plans as if unseen hexes were open, and a little worse than those that it knows."""
_MOST_COST = 200
_VEILS: dict[str, int] = {}


class Field:
    """All changes to terrain go through `lay` and `clear`, which keep these caches true."""

    def __init__(self, plan: Map, terrain: Mapping[str, Terrain]) -> None:
        self.map = plan
        self.grid = grid_of(plan.columns, plan.rows)
        self._terrain = terrain
        self.kinds = [terrain[name] if name else None for name in plan.palette]
        self._known: Paths | None = None
        layers = bytes(plan.ground), bytes(plan.features), bytes(plan.overlays)
        self._measures = [bytearray(one) for one in _survey(_Palette(self.kinds), *layers)]
        self.cost, self.wary_cost, self.opaque, self.cover, _, self._nature, _ = self._measures
        """A cost is the movement to enter. A closed door counts as open, and 0 is impassable."""
        self._measured: dict[tuple[int, int, int], tuple[int, ...]] = {}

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
        return bool(self._nature[cell] & lie.WET)

    def is_open(self, cell: Cell) -> bool:
        """Someone could be standing here."""
        return self.cost[cell] > 0 and not self._nature[cell] & lie.DOOR

    def is_hazard(self, cell: Cell) -> bool:
        return self.wary_cost[cell] >= HAZARD_DETOUR

    def cover_from(self, origin: Cell, target: Cell) -> int:
        """The best cover that the target has beside it, toward the origin."""
        return self.lie.spot(target).cover[origin]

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
    def lie(self) -> Lie:
        return lie_of(
            self.grid, Measures(*map(bytes, self._measures)), self.map.light, self.map.haze
        )

    @property
    def paths(self) -> Paths:
        return self.lie.paths(lie.Gait())

    @property
    def lamplight(self) -> dict[Cell, float]:
        return self.lie.optics.lamplight

    def sight(self, origin: Cell) -> frozenset[Cell]:
        """Every cell that is in line of one, however dark."""
        return _listed(self.lie.optics.sight(origin))

    def in_line(self, origin: Cell, cell: Cell) -> bool:
        return bool(self.lie.optics.sight(origin) >> cell & 1)

    def view(self, origin: Cell, night_vision: bool) -> frozenset[Cell]:
        """Every cell that can be made out from one, through the gloom and haze."""
        return _listed(self.lie.view(origin, night_vision))

    def remember(self, cells: Iterable[Cell]) -> None:
        plan, costs = self.map, self.wary_cost
        for cell in cells:
            plan.remembered[cell] = plan.overlays[cell] or plan.features[cell] or plan.ground[cell]
            plan.remembered_costs[cell] = costs[cell] + 1

    def known_paths(self, unknown: int = UNKNOWN_COST) -> Paths:
        """Ways across the map as the party remembers it."""
        costs = self.map.remembered_costs.translate(bytes([unknown, *range(255)]))
        for cell in _listed(~self.grid.zone & (1 << self.grid.size) - 1):
            costs[cell] = 0
        if self._known is None or self._known.costs != costs:
            self._known = Paths(self.grid, bytes(costs))
        return self._known

    def is_lit(self, cell: Cell) -> bool:
        return bool(self.lie.optics.lit >> cell & 1)

    def _put(self, cell: Cell, layer: str, index: int) -> None:
        plan = self.map
        {"ground": plan.ground, "feature": plan.features}.get(layer, plan.overlays)[cell] = index
        (plan.timers if layer == "overlay" else plan.damage).pop(cell, None)
        stack = plan.ground[cell], plan.features[cell], plan.overlays[cell]
        if stack not in self._measured:
            self._measured[stack] = _measure(self.stack(cell))
        for measure, value in zip(self._measures, self._measured[stack], strict=True):
            measure[cell] = value
        self.__dict__.pop("lie", None)


class _Palette:
    """Kinds of terrain as a key. They are compared by identity, which is quicker than by value."""

    def __init__(self, kinds: list[Terrain | None]) -> None:
        self.kinds, self._ids = tuple(kinds), tuple(map(id, kinds))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Palette) and self._ids == other._ids


@lru_cache(maxsize=4)
def _survey(palette: _Palette, ground: bytes, features: bytes, overlays: bytes) -> Measures:
    stacks = list(zip(ground, features, overlays, strict=True))
    measured = {
        stack: _measure([kind for index in stack if (kind := palette.kinds[index])])
        for stack in set(stacks)
    }
    return Measures(*map(bytes, zip(*map(measured.__getitem__, stacks), strict=True)))


def _measure(stack: list[Terrain]) -> tuple[int, ...]:
    """One cell's `Measures`."""
    if not stack:
        return 0, 0, WALL, 0, 0, 0, 0
    top, passable = stack[-1], all(map(entry_cost, stack))
    is_smoky = top.layer == "overlay" and top.opaque
    is_veiled = top.layer == "overlay" and top.conceals
    features = [kind for kind in stack if kind.layer == "feature"]
    nature = (
        lie.WET * any(kind.wet for kind in stack)
        | lie.DOOR * any(kind.is_door for kind in features)
        | lie.PIT * (not features and any(kind.drop for kind in stack))
        | lie.VOLATILE * any(kind.structure and kind.on_end for kind in features)
        | lie.SPREADING * (top.layer == "overlay" and top.spreads != "no")
    )
    return (
        min(_MOST_COST, max(map(entry_cost, stack))) * passable,
        min(_MOST_COST, max(map(_wary_cost, stack))) * passable,
        SMOKE if is_smoky else WALL * any(kind.opaque for kind in stack),
        min(255, max(kind.cover for kind in stack)),
        min(255, max(kind.light for kind in stack)),
        nature,
        _VEILS.setdefault(top.name, len(_VEILS) % 255 + 1) if is_veiled else 0,
    )


@lru_cache(maxsize=64)
def _listed(zone: int) -> frozenset[Cell]:
    return frozenset(cells_in(zone))


def entry_cost(kind: Terrain) -> int:
    return 0 if kind.drop else 1 if kind.is_door else kind.cost


def _wary_cost(kind: Terrain) -> int:
    """The cost of entering, as someone who is choosing a path weighs it."""
    cost = entry_cost(kind)
    return cost + HAZARD_DETOUR if cost and kind.is_hazard else cost
