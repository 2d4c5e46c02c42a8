"""The lie of the land while its terrain stays as it is: all that is worked out from a map.

Fights on one map share it, and find it again when the same doors have been opened. What is local
is kept by its own surroundings, so that a change elsewhere on the map costs little.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from engine.hexes.cover import bearings_on
from engine.hexes.grid import Cell, Grid
from engine.hexes.paths import Paths, paths_over
from engine.hexes.zones import Zone, room_for, zone_of, zone_with
from engine.world.optics import Optics

HAZARD_DETOUR = 8
"""How many hexes out of the way a walker goes to avoid a hazard."""

WET, DOOR, PIT, VOLATILE, SPREADING = (1 << bit for bit in range(5))
"""A cell's nature. VOLATILE does something when broken, and a PIT is an unfenced drop."""
_HAVING = {bit: frozenset(n for n in range(256) if n & bit) for bit in (1, 2, 4, 8, 16)}


class Gait(NamedTuple):
    """What someone crosses as if it were plain ground."""

    over_rough: bool = False
    over_water: bool = False


class Measures(NamedTuple):
    """One byte for each cell."""

    cost: bytes
    wary_cost: bytes
    opaque: bytes
    cover: bytes
    glow: bytes
    nature: bytes
    veil: bytes
    """A number for each kind of overlay that conceals."""


class Spot:
    """What bears on an attack at one cell. `nature` is a key for its own state and light."""

    __slots__ = ("beside", "brinks", "cover", "distances", "exposed_to", "nature")

    def __init__(
        self, grid: Grid, cell: Cell, screens: tuple[int, ...], perils: Zone, nature: int
    ) -> None:
        self.nature, self.distances = nature, grid.distances(cell)
        self.beside = grid.around(cell, 1) & ~(1 << cell)
        self.cover = bearings_on(grid).cover_of(cell, screens)
        """From each other cell."""
        self.exposed_to = zone_with(self.cover, range(1))
        self.brinks = zone_of(cell - step for step in grid.steps if perils >> cell + step & 1)
        """The hexes from which someone here could be shoved into peril."""


class Lie:
    def __init__(self, grid: Grid, measures: Measures, light: int, haze: int) -> None:
        self.grid, self.measures, self._light = grid, measures, min(light, 2)
        self.optics = Optics(grid, measures.opaque, measures.glow, light, haze)
        self.view, self.seen_from = self.optics.view, self.optics.seen_from
        self.spot = lru_cache(room_for(grid.size))(self._spot)
        self.beyond_fire = lru_cache(room_for(grid.size))(self._beyond_fire)
        self.costs = lru_cache(None)(partial(_costs, measures.cost, measures.nature))
        """The movement that each cell takes from someone."""
        self.paths = lru_cache(None)(self._paths)
        self.hazards = zone_with(measures.wary_cost, range(HAZARD_DETOUR, 256))
        self.eventful = self.hazards | self._where(DOOR)
        """Where something may happen to a walker."""
        self.perils = self.hazards | self._where(PIT)
        """Where nobody wants to be pushed."""
        self.volatile, self.spreading = self._where(VOLATILE), self._where(SPREADING)
        self.footing = zone_with(measures.wary_cost, range(1, HAZARD_DETOUR)) & ~self.eventful
        """Where it is safe to be put."""
        self._screens = zone_with(measures.cover, range(1, 256))

    @cached_property
    def wet(self) -> Zone:
        return self._where(WET)

    def _beyond_fire(self, cell: Cell, hexes: int, night_vision: bool) -> tuple[Zone, Zone]:
        """Where someone in a cell has no shot, and where it has no clear shot."""
        grid = self.grid
        hidden = grid.zone & ~(self.view(cell, night_vision) & grid.around(cell, hexes))
        return hidden, hidden | bearings_on(grid).sheltered_from(cell, self._screens)

    def _where(self, nature: int) -> Zone:
        return zone_with(self.measures.nature, _HAVING[nature])

    def _spot(self, cell: Cell) -> Spot:
        grid, measures = self.grid, self.measures
        screens = tuple([measures.cover[cell + step] for step in grid.steps])
        nature = measures.nature[cell] & WET | (self.optics.lit >> cell & 1) << 1 | self._light << 2
        nature |= measures.opaque[cell] << 4 | measures.veil[cell] << 6
        return _spots_on(grid)(cell, screens, self.perils & grid.around(cell, 1), nature)

    def _paths(self, gait: Gait) -> Paths:
        """Costs as someone who is choosing a path weighs them."""
        cost, wary = (np.frombuffer(one, dtype=np.uint8) for one in self.measures[:2])
        own = np.frombuffer(self.costs(gait), dtype=np.uint8)
        return paths_over(self.grid, (wary - cost + own).tobytes())


@lru_cache(maxsize=24)
def lie_of(grid: Grid, measures: Measures, light: int, haze: int) -> Lie:
    return Lie(grid, measures, light, haze)


@lru_cache(maxsize=4)
def _spots_on(grid: Grid) -> Callable[[Cell, tuple[int, ...], Zone, int], Spot]:
    return lru_cache(room_for(2 * grid.size))(partial(Spot, grid))


def _costs(cost: bytes, nature: bytes, gait: Gait) -> bytes:
    if not any(gait):
        return cost
    costs, natures = np.frombuffer(cost, dtype=np.uint8), np.frombuffer(nature, dtype=np.uint8)
    skims = np.where(natures & WET, gait.over_water, gait.over_rough)
    return np.where(skims, np.minimum(costs, 1), costs).tobytes()
