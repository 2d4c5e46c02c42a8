"""An encounter's map, and where each combatant stands on it."""

from typing import NamedTuple

from engine.dice.stream import Dice
from engine.entries.encounters import OPEN_FIELD, Encounter
from engine.entries.library import Library
from engine.generate.canvas import COLUMNS, ROWS
from engine.generate.sites import SiteBuilder
from engine.hexes.grid import Cell, grid_of
from engine.world.field import Field
from engine.world.state import Map


class Battlefield(NamedTuple):
    map: Map
    places: tuple[list[Cell], list[Cell]]
    """For each side, a cell for each of its creatures, troop by troop."""


def lay_out(library: Library, encounter: Encounter) -> Battlefield:
    dice = Dice(encounter.seed, "battlefield")
    site = library.sites.get(encounter.map.kind) or dice.choice(list(library.sites.values()))
    builder = SiteBuilder(library, site, dice)
    builder.furnish()
    builder.apply(encounter.templates)
    field = Field(builder.map, library.terrain)
    grid = grid_of(COLUMNS, ROWS)
    if encounter.map.kind == OPEN_FIELD:
        for cell in grid.cells:
            field.clear(cell, "feature")
            field.clear(cell, "overlay")
            field.lay(cell, site.floor)
    free = [cell for cell in grid.cells if field.is_open(cell) and not field.is_hazard(cell)]

    def room(cell: Cell) -> int:
        return sum(field.is_open(near) and near in field.sight(cell) for near in grid.disc(cell, 3))

    first = max(dice.shuffled(free)[:12], key=room)
    depth, view = field.paths.field(first), field.sight(first)
    second = min(free, key=lambda c: (abs(depth[c] - encounter.distance), c not in view, -room(c)))
    places: tuple[list[Cell], list[Cell]] = [], []
    for team, anchor, cells in zip(encounter.sides, (first, second), places, strict=True):
        cells += sorted(free, key=field.paths.field(anchor).__getitem__)[: team.size]
        free = [cell for cell in free if cell not in cells]
    return Battlefield(builder.map, places)
