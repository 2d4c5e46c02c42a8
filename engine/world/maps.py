"""A map as it is saved: of a site, or of a region."""

from engine.hexes.grid import Cell, Grid
from engine.world.actors import State


class Map(State, kw_only=True):
    """Terrain in layers, one byte a cell. A byte indexes the palette, and 0 is nothing."""

    columns: int
    rows: int
    palette: list[str]
    ground: bytearray
    features: bytearray
    overlays: bytearray
    areas: bytearray
    area_names: list[str]
    remembered: bytearray
    """The topmost terrain of each cell, as the party last saw it."""
    remembered_costs: bytearray
    """What each cell then cost to cross, plus one; 0 has never been seen."""
    light: int = 2
    haze: int = 0
    exits: list[Cell] = []
    """The first is the party's way in, and the last is the farthest from it."""
    litter: dict[Cell, dict[str, int]] = {}
    hidden: dict[Cell, str] = {}
    searched: list[Cell] = []
    """Secrets that the party has had its passing chance to notice."""
    damage: dict[Cell, int] = {}
    timers: dict[Cell, int] = {}
    """When each passing overlay runs out."""

    @classmethod
    def blank(cls, grid: Grid) -> Map:
        return cls(
            columns=grid.columns,
            rows=grid.rows,
            palette=[""],
            ground=bytearray(grid.size),
            features=bytearray(grid.size),
            overlays=bytearray(grid.size),
            areas=bytearray(grid.size),
            area_names=[""],
            remembered=bytearray(grid.size),
            remembered_costs=bytearray(grid.size),
        )
