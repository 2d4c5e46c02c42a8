"""An encounter as it stands on its map."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.entries.encounters import Encounter, Position, Troop
from engine.entries.library import Library
from engine.generate.battlefields import lay_out, pinned
from engine.generate.marks import troop_marks
from engine.hexes.grid import Cell
from engine.world.field import Field
from game.lab.cast import troop_name


class Piece(NamedTuple):
    """One creature. Its troop is that of `Layout.encounter`."""

    side: int
    line: int
    troop: Troop
    cell: Cell
    position: Position
    mark: str
    name: str


class Layout:
    def __init__(self, library: Library, encounter: Encounter) -> None:
        """Raises a `BrasshexError` if someone cannot be stood on the map."""
        self.library, self.battlefield = library, lay_out(library, encounter)
        self.field = Field(self.battlefield.map, library.terrain)
        self.grid = self.field.grid
        self.encounter = pinned(encounter, self.battlefield)
        """Edits start from this, so that they move nobody else."""
        self.pieces = {piece.cell: piece for piece in self._pieces()}
        """In the order of a tally's roster."""

    def of_side(self, side: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    def is_free(self, cell: Cell) -> bool:
        return self.field.is_open(cell) and cell not in self.pieces

    def _pieces(self) -> Iterator[Piece]:
        marks = troop_marks(self.library, self.encounter)
        for side, team in enumerate(self.encounter.sides):
            cells = iter(self.battlefield.places[side])
            for line, troop in enumerate(team.troops):
                mark, name = marks[side][line], troop_name(self.library, troop)
                for cell in islice(cells, troop.count):
                    yield Piece(side, line, troop, cell, self.grid.position(cell), mark, name)
