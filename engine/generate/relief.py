"""The lie of a region's land: its heights, its coast, and what grows where.

All is in whole numbers, so that no platform rounds a region differently.
"""

from collections.abc import Iterable, Sequence

from engine.dice.stream import Dice
from engine.entries.regions import Lie
from engine.generate.canvas import regions
from engine.hexes.grid import Cell, Grid, grid_of
from engine.hexes.paths import Paths

COLUMNS, ROWS = 26, 16
_COASTAL = 0.75
_HEARTLAND = 4
"""No range runs nearer than this to the middle, where the city is to stand."""

Levels = dict[Cell, int]


class Relief:
    """Sea, mountains, hills and plain, until rivers are cut and `clothe` is called."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.grid = grid = grid_of(COLUMNS, ROWS)
        self.lies: dict[Cell, Lie] = dict.fromkeys(grid.cells, "plain")
        self.rim = [cell for cell in grid.cells if len(self.beside(cell)) < len(grid.steps)]
        self._flat = Paths(grid, bytes(cell in grid.inside for cell in range(grid.size)))
        inland = self._tilt()
        if dice.chance(_COASTAL):
            self._flood(inland)
        ridge, bumps = self.distances(self._ridges(inland)), self._noise(3)
        self.heights: Levels = {
            cell: 45 * max(0, 4 - ridge[cell]) + 2 * inland[cell] + bumps[cell]
            for cell in self.cells_of("plain")
        }
        self._raise_high_ground()

    def beside(self, cell: Cell) -> list[Cell]:
        return [near for near in self.grid.neighbours(cell) if near in self.grid.inside]

    def cells_of(self, *lies: Lie) -> list[Cell]:
        return [cell for cell, lie in self.lies.items() if lie in lies]

    def touches(self, cell: Cell, *lies: Lie) -> bool:
        return any(self.lies.get(near) in lies for near in self.grid.neighbours(cell))

    def distances(self, cells: Iterable[Cell]) -> Sequence[int]:
        """How far every hex is from the nearest of some, as the crow flies."""
        return self._flat.spread(cells)

    def middle(self) -> Cell:
        """The middle of the land, which a sea pushes from the middle of the map."""
        spots = [self.grid.position(cell) for cell, lie in self.lies.items() if lie != "sea"]
        column, row = (sum(axis) // len(spots) for axis in zip(*spots, strict=True))
        return self.grid.cell(column, row)

    def clothe(self) -> None:
        """Turns some of the plain to marsh, waste and wood, by how wet and how low it is."""
        dice, rain, growth = self.dice, self._noise(5), self._noise(2)
        water = self.distances(self.cells_of("sea", "river"))
        wet = {cell: rain[cell] - 12 * min(water[cell], 6) for cell in self.heights}
        boggy = {cell: 2 * wet[cell] - self.heights[cell] for cell in wet}
        self._cover("marsh", boggy, dice.between(5, 15))
        self._cover("waste", {cell: -wet[cell] for cell in wet}, dice.between(4, 18))
        wooded = {cell: rain[cell] + 2 * growth[cell] for cell in wet}
        self._cover("wood", wooded, dice.between(22, 48))

    def _noise(self, smoothness: int) -> Levels:
        """Rolling levels, spread evenly from 0 to 99."""
        grid = self.grid
        levels = [self.dice.below(1000) for _ in range(grid.size)]
        for _ in range(smoothness):
            levels = _blurred(grid, levels)
        ranked = sorted(grid.cells, key=levels.__getitem__)
        return {cell: 100 * rank // len(ranked) for rank, cell in enumerate(ranked)}

    def _tilt(self) -> Levels:
        """The land rises from 0 at one side or corner to 100 at the other."""
        slopes = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
        east, south = self.dice.choice(slopes)
        spots = {cell: self.grid.position(cell) for cell in self.grid.cells}
        rise = {cell: east * x + south * y for cell, (x, y) in spots.items()}
        low, high = min(rise.values()), max(rise.values())
        return {cell: 100 * (level - low) // (high - low) for cell, level in rise.items()}

    def _flood(self, inland: Levels) -> None:
        """The sea takes the low side, and any island. It leaves no lake."""
        bays, steps = self._noise(4), self.grid.steps
        depths = {cell: -4 * inland[cell] - bays[cell] for cell in inland}
        self._cover("sea", depths, self.dice.between(11, 23))
        seas = regions(steps, set(self.cells_of("sea")))
        open_seas = {seas[cell] for cell in self.rim if cell in seas}
        self.lies.update({cell: "plain" for cell, sea in seas.items() if sea not in open_seas})
        lands = regions(steps, set(self.cells_of("plain")))
        parts = list(lands.values())
        mainland = max(sorted(set(parts)), key=parts.count)
        self.lies.update({cell: "sea" for cell, land in lands.items() if land != mainland})

    def _ridges(self, inland: Levels) -> list[Cell]:
        """The crests of one to three ranges, which wander without turning back."""
        dice, grid = self.dice, self.grid
        away = grid.distances(self.middle())
        room = [c for c in self.cells_of("plain") if away[c] >= _HEARTLAND and inland[c] > 30]
        crests: list[Cell] = []
        for _ in range(dice.between(1, 3)):
            start, heading = dice.choice(room), dice.below(6)
            crests.append(start)
            for way in (heading, heading + 3):
                cell = start
                for _ in range(dice.between(3, 7)):
                    cell += grid.steps[(way + dice.choice((0, 0, 0, 1, 1, -1))) % 6]
                    if cell not in room:
                        break
                    crests.append(cell)
        return crests

    def _raise_high_ground(self) -> None:
        self._cover("mountain", self.heights, self.dice.between(6, 13))
        fringe = [cell for cell in self.cells_of("plain") if self.touches(cell, "mountain")]
        self.lies.update(dict.fromkeys(fringe, "hill"))
        downs = self._noise(2)
        swells = {cell: height + 3 * downs[cell] for cell, height in self.heights.items()}
        self._cover("hill", swells, self.dice.between(4, 11))

    def _cover(self, lie: Lie, fitness: Levels, percent: int) -> None:
        """Gives a lie the part of the plain that suits it best."""
        plain = sorted(self.cells_of("plain"), key=lambda cell: -fitness[cell])
        self.lies.update(dict.fromkeys(plain[: len(plain) * percent // 100], lie))


def _blurred(grid: Grid, levels: list[int]) -> list[int]:
    """Each level plus its neighbours'. The array wraps round, so that the rim is like the rest."""
    shifted = [levels[step:] + levels[:step] for step in grid.steps]
    return list(map(sum, zip(levels, *shifted, strict=True)))
