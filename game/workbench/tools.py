"""The cursor, what is held at it, and what using that does."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.entries.encounters import Troop
from engine.errors import BrasshexError
from engine.generate.drawings import hex_in
from engine.generate.marks import Hex
from engine.hexes.grid import Cell
from game.lab.cast import troop_name
from game.tui.focus import cells_toward
from game.workbench import scenery, troops
from game.workbench.bench import Bench
from game.workbench.layout import Piece

MOST_REACH = 4


class Brush(NamedTuple):
    paint: Hex


class Stamp(NamedTuple):
    """Places a creature each time that it is used."""

    side: int
    troop: Troop


class Lifted(NamedTuple):
    """The creature in a cell, on its way to another."""

    cell: Cell


class Hand:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.tool: Brush | Stamp | Lifted | None = None
        self.reach = 0
        """Of the brush, in hexes beyond the cursor."""
        self.is_down = False
        """The brush paints wherever the cursor goes."""
        self._stroke: object = None
        """The draft that this stroke has made, which its next hexes amend."""
        self.cursor = self._grid_middle()
        self._grid = bench.layout.grid
        self.come_home()

    @property
    def piece(self) -> Piece | None:
        return self.bench.layout.pieces.get(self.cursor)

    @property
    def footprint(self) -> list[Cell]:
        return self._grid.disc(self.cursor, self.reach if isinstance(self.tool, Brush) else 0)

    def require_piece(self) -> Piece:
        if not self.piece:
            raise BrasshexError("Put the cursor on a creature first: Tab goes to the next.")
        return self.piece

    def paint_name(self, paint: Hex) -> str:
        kind = self.bench.library.terrain[paint.hidden or paint.stack[-1]]
        return "hidden " * bool(paint.hidden and "secret" not in kind.name) + kind.name

    def keep_up(self) -> None:
        """After any change: the map may be another size, and whoever was lifted may have gone."""
        layout = self.bench.layout
        if layout.grid is not self._grid:
            self._grid = layout.grid
            self.come_home()
        if isinstance(self.tool, Lifted) and self.tool.cell not in layout.pieces:
            self.tool = None

    def come_home(self) -> None:
        """To the foe who is nearest to the party."""
        layout = self.bench.layout
        ours, theirs = ([piece.cell for piece in layout.of_side(side)] for side in (0, 1))
        home = ours[0] if ours else self._grid_middle()
        self.cursor = min(theirs, key=lambda cell: layout.grid.distance(cell, home), default=home)

    def hold(self, tool: Brush | Stamp | Lifted | None) -> None:
        """The brush keeps its size until it is put down."""
        self.tool, self.is_down = tool, False
        self.reach *= isinstance(tool, Brush)

    def step(self, way: str) -> None:
        cells = cells_toward(self._grid, self.cursor, way)
        self.go_to(next((cell for cell in cells if cell in self._grid.inside), self.cursor))

    def go_to(self, cell: Cell) -> None:
        """A pointer skips hexes, so the brush joins them up."""
        way, self.cursor = self._grid.line(self.cursor, cell), cell
        if self.is_down and isinstance(self.tool, Brush):
            self._paint(self.tool, [one for one in way if one in self._grid.inside])

    def cycle(self, by: int) -> None:
        cells = list(self.bench.layout.pieces)
        if cells:
            index = cells.index(self.cursor) + by if self.piece else min(by, 0)
            self.cursor = cells[index % len(cells)]

    def widen(self, by: int) -> None:
        self._require_brush()
        self.reach = max(0, min(MOST_REACH, self.reach + by))

    def press(self, is_down: bool) -> None:
        brush = self._require_brush()
        self.is_down, self._stroke = is_down, None
        if is_down:
            self._paint(brush, [self.cursor])

    def use(self) -> None:
        bench, layout = self.bench, self.bench.layout
        match self.tool:
            case Brush():
                self._paint(self.tool, [self.cursor])
            case Stamp(side, troop):
                name = troop_name(bench.library, troop)
                bench.change(troops.added(layout, side, troop, self.cursor), f"Added {name}")
            case Lifted(cell):
                piece = layout.pieces[cell]
                bench.change(troops.moved(layout, piece, self.cursor), f"Moved {piece.name}")
                self.tool = None
            case None:
                self.lift()

    def lift(self) -> None:
        self.hold(Lifted(self.require_piece().cell))

    def take_up(self, stamp: Stamp) -> None:
        """The cursor steps to where the creature can be put."""
        self.hold(stamp)
        if not self.bench.layout.is_free(self.cursor):
            self.cursor = troops.room_near(self.bench.layout, self.cursor)

    def sample(self) -> None:
        if piece := self.piece:
            self.hold(Stamp(piece.side, replace(troops.pattern_of(piece.troop), leader=False)))
        else:
            self.hold(Brush(hex_in(self.bench.layout.field.map, self.cursor)))

    def duplicate(self) -> None:
        layout, piece = self.bench.layout, self.require_piece()
        cell, twin = troops.room_near(layout, piece.cell), replace(piece.troop, leader=False)
        self.bench.change(troops.added(layout, piece.side, twin, cell), f"Added {piece.name}")
        self.cursor = cell

    def remove(self) -> None:
        layout = self.bench.layout
        if piece := self.piece:
            self.bench.change(troops.removed(layout, piece), f"Removed {piece.name}")
            return
        name = self.paint_name(hex_in(layout.field.map, self.cursor))
        bared = scenery.brushed(layout, [self.cursor], scenery.beneath(layout, self.cursor))
        self.bench.change(bared, f"Removed {name}")

    def _require_brush(self) -> Brush:
        if not isinstance(self.tool, Brush):
            raise BrasshexError("Choose some terrain to paint first.")
        return self.tool

    def _paint(self, brush: Brush, centres: list[Cell]) -> None:
        bench = self.bench
        cells = dict.fromkeys(c for centre in centres for c in self._grid.disc(centre, self.reach))
        encounter = scenery.brushed(bench.layout, cells, brush.paint)
        amend = self.is_down and self._stroke is bench.draft
        if bench.change(encounter, f"Painted {self.paint_name(brush.paint)}", amend=amend):
            self._stroke = bench.draft

    def _grid_middle(self) -> Cell:
        grid = self.bench.layout.grid
        return grid.cell(grid.columns // 2, grid.rows // 2)
