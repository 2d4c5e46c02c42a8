"""The lie of the land: where one can stand on a map, and where two sides would best meet."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from engine.dice.stream import Dice
from engine.generate.canvas import regions
from engine.hexes.grid import Cell
from engine.hexes.paths import UNREACHABLE, Paths
from engine.world.field import Field
from engine.world.lie import HAZARD_DETOUR

USUAL_DISTANCE = 10
SPOTS_TRIED = 8
ROOM_ENOUGH = 14
"""Of the 19 hexes within two, as many as a party needs to spread out."""
COVER_ENOUGH = 4
SIGHT_WORTH = 8
"""What a view of the other side counts for, in hexes of room."""


class Survey:
    """Nothing here depends on who is fighting."""

    def __init__(self, field: Field, seed: str, ends: tuple[Cell, Cell] | None = None) -> None:
        """`ends` is where the sides should face each other; with none, the seed chooses."""
        self.field, self.grid, self._seed, self._ends = field, field.grid, seed, ends
        self.safe = [
            cell
            for cell in self.grid.cells
            if field.is_open(cell) and not field.is_hazard(cell) and cell not in field.map.hidden
        ]
        self._is_safe = frozenset(self.safe)
        steps = bytearray(self.grid.size)
        for cell in self.grid.cells:
            if field.cost[cell]:
                steps[cell] = 1 + HAZARD_DETOUR * field.is_hazard(cell)
        self.foot = Paths(self.grid, bytes(steps))
        """Distances in hexes walked, whatever the going, and round hazards."""
        self._merits: dict[Cell, int] = {}

    def anchors(self, distance: int) -> tuple[Cell, Cell]:
        """Where each side's foremost stands. One of the two stays put as the distance changes."""
        fixed, toward = self._axis
        other = self.opposite([fixed], distance, toward)
        if self.foot.field(fixed)[other] < distance:
            fixed = self.opposite([other], distance, fixed)
        is_swapped = not self._ends and Dice(self._seed, "ends").chance(0.5)
        return (other, fixed) if is_swapped else (fixed, other)

    def opposite(self, cells: Sequence[Cell], distance: int, toward: Cell | None = None) -> Cell:
        """The best spot at a distance from the nearest of some cells, or as near that as may be."""
        away = self.foot.spread(cells) if cells[1:] else self.foot.field(cells[0])
        misses = {c: abs(away[c] - distance) for c in self.safe if 0 < away[c] < UNREACHABLE}
        least = min(misses.values(), default=0)
        views = [self.field.sight(cell) for cell in cells]

        def worth(cell: Cell) -> int:
            if toward is None:
                return self._merit(cell) + SIGHT_WORTH * any(cell in view for view in views)
            astray = self.foot.field(toward)[cell]
            return -astray if self._ends else self._merit(cell) - SIGHT_WORTH * astray

        spots = (cell for cell, miss in misses.items() if miss == least)
        return max(spots, key=worth, default=cells[0])

    @cached_property
    def _axis(self) -> tuple[Cell, Cell]:
        """Two spots in sight of each other, with room and cover at both and as much at each."""
        walkable = {cell for cell in self.grid.cells if self.field.cost[cell]}
        region = regions(self.grid.steps, walkable)
        largest = Counter(region[cell] for cell in self.safe).most_common(1)[0][0]
        spots = [cell for cell in self.safe if region[cell] == largest]
        if self._ends:
            west, east = self._ends
            return min(spots, key=lambda cell: self.grid.distance(cell, west)), east
        dice = Dice(self._seed, "meeting")
        tried = sorted((dice.choice(spots) for _ in range(3 * SPOTS_TRIED)), key=self._merit)

        def worth(pair: tuple[Cell, Cell]) -> int:
            worse, better = sorted(map(self._merit, pair))
            in_sight = pair[1] in self.field.sight(pair[0])
            return 2 * (worse + SIGHT_WORTH * in_sight) - better // 2

        pairs = ((cell, self.opposite([cell], USUAL_DISTANCE)) for cell in tried[-SPOTS_TRIED:])
        return max(pairs, key=worth)

    def _merit(self, cell: Cell) -> int:
        """Room to spread out, and things to get behind."""
        if cell not in self._merits:
            field = self.field
            near = field.sight(cell).intersection(self.grid.disc(cell, 2))
            cover = sum(bool(field.cover[c] and not field.opaque[c]) for c in near)
            room = len(near & self._is_safe) - 4 * (field.cost[cell] > 1)
            self._merits[cell] = min(ROOM_ENOUGH, room) + min(COVER_ENOUGH, cover)
        return self._merits[cell]
