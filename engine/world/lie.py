"""The lie of the land while its terrain stays as it is: all that is worked out from a map.

Fights on one map share it, and find it again when the same doors have been opened.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.hexes.cover import cover_over
from engine.hexes.grid import Cell, Grid
from engine.hexes.paths import Paths, paths_over
from engine.hexes.zones import Zone, room_for, zone_of, zone_where
from engine.world.optics import optics_of

HAZARD_DETOUR = 8
"""How many hexes out of the way a walker goes to avoid a hazard."""

WET, VEILED, LIT, DOOR, PIT, VOLATILE, SPREADING = (1 << bit for bit in range(7))
"""A cell's nature. VOLATILE does something when broken, and a PIT is an unfenced drop."""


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


class Spot:
    """What bears on an attack at one cell."""

    __slots__ = ("beside", "brinks", "cover", "distances", "exposed_to", "nature")

    def __init__(self, lie: "Lie", cell: Cell) -> None:
        self.distances = lie.grid.distances(cell)
        self.cover = lie.cover.of(cell)
        """From each other cell."""
        self.beside = lie.grid.around(cell, 1) ^ 1 << cell
        self.exposed_to = zone_where(np.frombuffer(self.cover, dtype=np.uint8) == 0)
        perils = lie.perils & self.beside
        self.brinks = zone_of(cell - step for step in lie.grid.steps if perils >> cell + step & 1)
        """The hexes from which someone here could be shoved into peril."""
        nature = lie.measures.nature[cell] & (WET | VEILED) | LIT * (lie.optics.lit >> cell & 1)
        self.nature = nature, lie.measures.opaque[cell]


class Lie:
    def __init__(self, grid: Grid, measures: Measures, light: int, haze: int) -> None:
        self.grid, self.measures = grid, measures
        self.optics = optics_of(grid, measures.opaque, measures.glow, light, haze)
        self.view, self.seen_from = self.optics.view, self.optics.seen_from
        self.cover = cover_over(grid, measures.cover)
        self.spot = lru_cache(room_for(grid.size))(self._spot)
        self.costs = lru_cache(None)(self._costs)
        self.paths = lru_cache(None)(self._paths)

    @cached_property
    def hazards(self) -> Zone:
        return zone_where(np.frombuffer(self.measures.wary_cost, dtype=np.uint8) >= HAZARD_DETOUR)

    @cached_property
    def eventful(self) -> Zone:
        """Where something may happen to a walker."""
        return self.hazards | self.where(DOOR)

    @cached_property
    def perils(self) -> Zone:
        """Where nobody wants to be pushed."""
        return self.hazards | self.where(PIT)

    @cached_property
    def wet(self) -> Zone:
        return self.where(WET)

    @cached_property
    def volatile(self) -> Zone:
        return self.where(VOLATILE)

    @cached_property
    def spreading(self) -> Zone:
        return self.where(SPREADING)

    def where(self, nature: int) -> Zone:
        return zone_where(np.frombuffer(self.measures.nature, dtype=np.uint8) & nature > 0)

    def _spot(self, cell: Cell) -> Spot:
        return Spot(self, cell)

    def _costs(self, gait: Gait) -> bytes:
        """The movement that each cell takes from someone."""
        cost, *_, nature = (np.frombuffer(one, dtype=np.uint8) for one in self.measures)
        skims = np.where(nature & WET, gait.over_water, gait.over_rough)
        return np.where(skims, np.minimum(cost, 1), cost).tobytes()

    def _paths(self, gait: Gait) -> Paths:
        """The same, as someone who is choosing a path weighs it."""
        cost, wary, *_ = (np.frombuffer(one, dtype=np.uint8) for one in self.measures)
        own = np.frombuffer(self.costs(gait), dtype=np.uint8)
        return paths_over(self.grid, (wary - cost + own).tobytes())


@lru_cache(maxsize=16)
def lie_of(grid: Grid, measures: Measures, light: int, haze: int) -> Lie:
    return Lie(grid, measures, light, haze)
