"""A region as travellers meet it: how slow each hex is, and what has been seen of it."""

from collections.abc import Iterable

from engine.entries.library import Library
from engine.entries.regions import Land, Sign
from engine.hexes.grid import Cell, grid_of
from engine.hexes.paths import Paths, paths_over
from engine.world.region import Region

PLAIN = 10
"""What a hex of open country costs."""
_UNSEEN = 13
_LAST_RESORT = 200


class Countryside:
    def __init__(self, library: Library, region: Region) -> None:
        self.region, self.map = region, region.map
        self.grid = grid_of(region.map.columns, region.map.rows)
        self.kinds = [library.lands[name] if name else None for name in region.map.palette]

    def stack(self, cell: Cell) -> list[Land]:
        """What is in a hex, topmost first."""
        layers = self.map.features, self.map.overlays, self.map.ground
        return [kind for layer in layers if (kind := self.kinds[layer[cell]])]

    def ground(self, cell: Cell) -> Land:
        return self.stack(cell)[-1]

    def tract(self, cell: Cell) -> str:
        return self.map.area_names[self.map.areas[cell]] or self.ground(cell).name

    def is_road(self, cell: Cell) -> bool:
        return bool(self.map.overlays[cell])

    def cost(self, cell: Cell) -> int:
        """In tenths of a hex of open country; 0 cannot be entered."""
        if cell not in self.grid.inside:
            return 0
        way = self.kinds[self.map.overlays[cell]] or self.ground(cell)
        return round(PLAIN * way.slowness)

    def paths(self) -> Paths:
        return paths_over(self.grid, bytes(map(self.cost, range(self.grid.size))))

    def known_paths(self, avoiding: Iterable[Cell] = ()) -> Paths:
        """Ways as the party would plan them, guessing at what is under the fog."""
        costs, seen = bytearray(self.grid.size), self.map.remembered
        for cell in self.grid.cells:
            costs[cell] = self.map.remembered_costs[cell] if seen[cell] else _UNSEEN
        for cell in avoiding:
            costs[cell] = _LAST_RESORT
        return paths_over(self.grid, bytes(costs))

    def remember(self, cells: Iterable[Cell]) -> None:
        plan = self.map
        for cell in cells:
            if cell in self.grid.inside:
                top = plan.features[cell] or plan.overlays[cell] or plan.ground[cell]
                plan.remembered[cell], plan.remembered_costs[cell] = top, self.cost(cell)

    def mark(self, cell: Cell, sign: Sign) -> None:
        """Puts a place on the party's map."""
        signs = (n for n, kind in enumerate(self.kinds) if kind and kind.part == sign)
        self.map.features[cell] = next(signs)
        self.remember([cell])
