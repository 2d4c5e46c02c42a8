"""A site in rough: which cells are floor, wall or channel, and which place each belongs to."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.dice.stream import Dice
from engine.hexes.grid import Cell, grid_of

Stuff = Literal["wall", "floor", "door", "channel", "edge", "exit"]
Purpose = Literal["hall", "room", "passage"]
COLUMNS, ROWS = 36, 23
ISLAND = 6
"""The fewest hexes of wall that a loop must go round, to be more than a second door."""


class Box(NamedTuple):
    """Columns and rows, both ends included."""

    left: int
    top: int
    right: int
    bottom: int

    def inset(self, by: int = 1) -> Box:
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)


class Canvas:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.grid = grid_of(COLUMNS, ROWS)
        self.whole = Box(0, 0, COLUMNS - 1, ROWS - 1)
        self.stuff: dict[Cell, Stuff] = dict.fromkeys(self.grid.cells, "wall")
        self.area: dict[Cell, int] = {}
        self.purposes: list[Purpose] = []
        self.exits: list[Cell] = []
        self.railed = False
        """Its edges are rails to stand behind, not bridges to walk on."""
        self._interior = frozenset(self.box(self.whole.inset()))

    def box(self, box: Box) -> list[Cell]:
        return [
            cell
            for row in range(max(0, box.top), min(ROWS, box.bottom + 1))
            for cell in range(
                self.grid.cell(max(0, box.left), row),
                self.grid.cell(min(COLUMNS - 1, box.right), row) + 1,
            )
        ]

    def new_area(self, purpose: Purpose) -> int:
        self.purposes.append(purpose)
        return len(self.purposes) - 1

    def carve(self, cells: Iterable[Cell], area: int, *, over: bool = True) -> None:
        """Makes floor, leaving the map's rim. Unless `over`, only walls are carved."""
        for cell in cells:
            if cell in self._interior and (over or self.stuff[cell] == "wall"):
                self.stuff[cell], self.area[cell] = "floor", area

    def fill(self, cells: Iterable[Cell], stuff: Stuff) -> None:
        for cell in cells:
            if cell in self.stuff:
                self.stuff[cell] = stuff

    def walkable(self) -> set[Cell]:
        solid = ("wall", "channel", "edge") if self.railed else ("wall", "channel")
        return {cell for cell, stuff in self.stuff.items() if stuff not in solid}

    def has_loop(self, shut: Iterable[Cell] = ()) -> bool:
        """Whether a walker could go right round something, without using the `shut` doors."""
        solid = (self.stuff.keys() - self.walkable()).union(shut)
        region = regions(self.grid.steps, solid)
        outer = {region[cell] for cell in solid - self._interior}
        sizes = Counter(region[cell] for cell in solid if self.stuff[cell] == "wall")
        return any(size >= ISLAND for number, size in sizes.items() if number not in outer)

    def join(self, extra: float) -> None:
        """Adds doors and bridges until all is one, then `extra` of the others, for loops."""
        region = regions(self.grid.steps, self.walkable())
        steps, gates = self.grid.steps, dict[tuple[int, int], list[Cell]]()
        for cell in self.grid.cells:
            if cell not in region and not (self.railed and self.stuff[cell] != "wall"):
                for step in steps[:3]:
                    a, b = region.get(cell + step), region.get(cell - step)
                    if a is not None and b is not None and a != b:
                        gates.setdefault((min(a, b), max(a, b)), []).append(cell)
        group = {number: number for pair in gates for number in pair}
        for a, b in self.dice.shuffled(sorted(gates)):
            if group[a] != group[b] or self.dice.chance(extra):
                old, new = group[a], group[b]
                group = {number: new if g == old else g for number, g in group.items()}
                cells = gates[a, b]
                self._open(self.dice.choice(cells[1:-1] or cells))
                if len(cells) > 11:
                    self._open(self.dice.choice(cells))

    def _open(self, cell: Cell) -> None:
        near = self.grid.neighbours(cell)
        if self.stuff[cell] == "channel":
            self.stuff[cell] = "edge"
        elif self.stuff[cell] == "wall" and all(self.stuff.get(c) != "door" for c in near):
            self.stuff[cell] = "door"
        self.area[cell] = next(self.area[c] for c in near if c in self.area)

    def finish(self) -> None:
        """Walls off whatever is not joined to the rest, and opens three ways in."""
        region = regions(self.grid.steps, self.walkable())
        numbers = list(region.values())
        main = max(sorted(set(numbers)), key=numbers.count)
        self.fill([cell for cell, number in region.items() if number != main], "wall")
        walkable = self.walkable()
        floors = [cell for cell in self.grid.cells if cell in walkable and cell in self.area]
        west, east = (-3, 0), (3, 0)
        side = self.dice.choice(((0, -3), (0, 3)))
        for dx, dy in (west, side, east) if self.dice.chance(0.5) else (east, side, west):
            row, column = self.dice.between(5, ROWS - 6), self.dice.between(12, COLUMNS - 13)

            def outwardness(
                cell: Cell, dx: int = dx, dy: int = dy, at: tuple[int, int] = (column, row)
            ) -> int:
                x, y = self.grid.position(cell)
                return dx * x + dy * y - (abs(y - at[1]) if dx else abs(x - at[0]))

            self._open_exit(sorted(floors, key=outwardness, reverse=True), dx, dy)

    def _open_exit(self, floors: list[Cell], dx: int, dy: int) -> None:
        for floor in floors:
            x, y = self.grid.position(floor)
            cell = self.grid.find(x + dx // 3, y + dy // 3)
            if cell and self.stuff[cell] == ("edge" if self.railed else "wall"):
                self.stuff[cell], self.area[cell] = "exit", self.area[floor]
                self.exits.append(cell)
                return


def cuts(dice: Dice, start: int, end: int, least: int, most: int) -> list[int]:
    """Divides a span into lengths of about `least` to `most`."""
    found = [start]
    while end - found[-1] > most and end - found[-1] >= 2 * least:
        found.append(found[-1] + dice.between(least, min(most, end - found[-1] - least)))
    return [*found, end]


def regions(steps: tuple[int, ...], cells: set[Cell]) -> dict[Cell, int]:
    """Numbers each connected part of a set of cells."""
    region: dict[Cell, int] = {}
    for start in sorted(cells):
        if start not in region:
            region[start], frontier = start, [start]
            for cell in frontier:
                for step in steps:
                    near = cell + step
                    if near in cells and near not in region:
                        region[near] = start
                        frontier.append(near)
    return region
