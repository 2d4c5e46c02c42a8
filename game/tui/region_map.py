"""The map of a game. It also shows the region: lit lands under fog, with places named."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from engine.hexes.grid import Cell, Grid
from engine.play.view import Outlook, Quest
from game.colours import BRASS, FOE, GOAL, SOOT, mix
from game.sheets import brief_name
from game.tui.hexart import ZOOMS, centre, lay_out
from game.tui.log import MOST_GROWTH
from game.tui.map_view import MapView
from game.tui.pane import cut, strip_of
from game.tui.tiles import Tile, lit_tile, shades_of

DAYLIGHT = 0.9
_FOG = tuple(Tile(mix(SOOT, "#2b2a2c", share)) for share in (0.3, 0.42, 0.54))
_SHORT = 11
_MOST_HIDDEN = 7
"""A name is cut short, or left off, rather than hide more known hexes than this."""


class Label(NamedTuple):
    cell: Cell
    words: str
    colour: str


def land_tiles(now: Outlook) -> dict[Cell, Tile]:
    chart, shades = now.chart, shades_of(now.chart.grid)
    tiles = {cell: _FOG[shades[cell]] for cell in chart.grid.cells}
    for cell, index in chart.beneath.items():
        top, ground = chart.kinds[chart.remembered[cell]], chart.kinds[index]
        if top and top.layer == "feature":
            tiles[cell] = Tile(top.paint or SOOT, top.ink, top.glyph, bold=True)
        elif top and ground:
            tiles[cell] = lit_tile(top, ground, shades[cell], DAYLIGHT)
    return tiles


def labels_of(quest: Quest) -> list[Label]:
    colours = {"town": BRASS, "finale": FOE}
    return [
        Label(place.cell, brief_name(place), colours.get(place.kind, GOAL))
        for place in quest.destinations
    ]


def _shortened(label: Label) -> Label:
    return label._replace(words=cut(Text(label.words), _SHORT, pad=False).plain)


class GameMap(MapView):
    """The region keeps a zoom of its own."""

    def __init__(self) -> None:
        super().__init__()
        self._region: Outlook | None = None
        self._other_zoom: int | None = None
        self._fitting: int | None = None
        self._fitted_to = Size()
        self._busy: frozenset[Cell] = frozenset()

    def set_region(self, now: Outlook | None, busy: frozenset[Cell] = frozenset()) -> None:
        """Before `show`. No name is written over a `busy` cell."""
        if (now is None) != (self._region is None):
            self._zoom, self._other_zoom = self._other_zoom, self._zoom
            self._rows, self._fitting = {}, None
        self._region, self._busy = now, busy

    @property
    def zoom(self) -> int:
        if self._zoom is not None or not self._region or not self.size.width:
            return super().zoom
        if self._fitting is None:
            self._fitting, self._rows = self._nearest_that_fits(self._region), {}
            self._fitted_to = self.size
        return self._fitting

    def on_resize(self) -> None:
        """The log borrows rows after a busy turn, which is no reason to change the zoom."""
        width, height = self._fitted_to
        if self.size.width != width or abs(self.size.height - height) > MOST_GROWTH:
            self._fitting = None
        super().on_resize()

    def _nearest_that_fits(self, now: Outlook) -> int:
        """The middle zoom if it shows the party and every lead, and the near one for it all."""
        grid, (width, height) = now.chart.grid, self.size
        for level, cells in ((2, grid.cells), (1, (now.you.cell, *now.chart.goals))):
            xs, ys = zip(*(centre(grid, ZOOMS[level], cell) for cell in cells), strict=True)
            if max(xs) - min(xs) + 12 <= width and max(ys) - min(ys) + 4 <= height:
                return level
        return 0

    def _annotate(self, rows: list[Strip], grid: Grid) -> None:
        now = self._region
        if not now or not isinstance(now.stakes, Quest):
            return
        labels, taken = labels_of(now.stakes), set[tuple[int, int]]()
        kept = self._busy | {now.you.cell, *(label.cell for label in labels)}
        named: set[Cell] = set()
        for label in (*labels, *map(_shortened, labels)):
            if label.cell in named:
                continue
            if spot := self._spot_for(label, grid, now.chart.beneath, kept, taken):
                named.add(label.cell)
                (x, y), size = spot, cell_len(label.words)
                taken |= {(x + along, y) for along in range(-1, size + 1)}
                row, start = rows[y - self._top], x - self._left + 1
                name = strip_of(Text(label.words, f"bold {label.colour} on {_FOG[0].paint}"), size)
                rows[y - self._top] = Strip.join([row.crop(0, start), name, row.crop(start + size)])

    def _spot_for(
        self,
        label: Label,
        grid: Grid,
        known: Mapping[Cell, int],
        kept: frozenset[Cell],
        taken: set[tuple[int, int]],
    ) -> tuple[int, int] | None:
        """Beside, over or under its hex: wherever it hides the least."""
        zoom, size = ZOOMS[self.zoom], cell_len(label.words)
        (x, y), sheet, half = centre(grid, zoom, label.cell), lay_out(grid, zoom), zoom.width // 2
        across = range(self._left, self._left + self.size.width - 2)
        down = range(self._top, self._top + self.size.height - 2)
        if x not in across or y not in down:
            return None
        centred = max(across[0], min(x - size // 2, across[-1] + 1 - size))
        spots = [(x + half + 1, y), (x - half - 1 - size, y)]
        for row in (y + 1 + (zoom.height > 2), y - 1 - (zoom.height > 1)):
            spots += [(centred, row), (x - half, row), (x + half - size, row)]
        best, least = None, _MOST_HIDDEN + 1
        for left, row in spots:
            if row not in down or left not in across or left + size - 1 not in across:
                continue
            runs = sheet.rows[row] if 0 <= row < len(sheet.rows) else ()
            under = {run.lower for run in runs if left - run.width < run.left < left + size}
            is_clear = taken.isdisjoint((left + along, row) for along in range(size))
            hidden = sum(cell in known for cell in under)
            if is_clear and not under & (kept - {label.cell}) and hidden < least:
                best, least = (left, row), hidden
        return best
