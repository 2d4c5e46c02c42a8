"""The map: its frame, its camera and its pointer."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from rich.color import Color
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from engine.hexes.grid import NOWHERE, Cell, Grid
from game.colours import FRAME, SOOT
from game.tui.hexart import FACE, PLAIN, ZOOMS, Run, centre, lay_out
from game.tui.pane import BASE, Clicked, Strips, heading, rule, strip_of
from game.tui.tiles import BLANK, Tile

_EDGE = Segment("│", BASE + Style(color=FRAME))
_BOLD = Style(bold=True)
_SMALL_WINDOW = (66, 20)
"""A map pane smaller than this starts at the far zoom."""


@lru_cache(maxsize=16384)
def _style(ink: str | None, paint: str, bold: bool = False) -> Style:
    style = Style.from_color(_colour(ink) if ink else None, _colour(paint))
    return style + _BOLD if bold else style


@lru_cache(maxsize=4096)
def _colour(code: str) -> Color:
    return Color.from_triplet(ColorTriplet(*bytes.fromhex(code[1:])))


@lru_cache(maxsize=32768)
def _halves(upper: str, lower: str, width: int) -> Segment:
    if upper == lower:
        return Segment(" " * width, _style(None, lower))
    return Segment("▀" * width, _style(upper, lower))


@lru_cache(maxsize=16384)
def _lettered(tile: Tile, width: int, part: int) -> Segment:
    words = tile.face if part == FACE else tile.caption
    return Segment(words.ljust(2).center(width), _style(tile.ink, tile.paint, tile.bold))


class MapView(Strips):
    MARGIN = 4
    """The camera moves when what it follows is within this part of the pane from an edge."""

    class Pointed(Message):
        """The pointer moved to a hex (button 0), or clicked one."""

        def __init__(self, cell: Cell, button: int) -> None:
            super().__init__()
            self.cell, self.button = cell, button

    def __init__(self) -> None:
        super().__init__()
        self._zoom: int | None = None
        self._grid: Grid | None = None
        self._tiles: dict[Cell, Tile] = {}
        self._wanted: Sequence[Cell] = ()
        self._labels = "", Text()
        self._left, self._top = 0, 0
        self._recentre = True
        self.follows = True
        """If not, the camera stays where it is, as it must under a pointer that is dragging."""
        self._pointed = NOWHERE
        self._rows: dict[int, Strip] = {}
        """The finished rows of the whole map, for as long as their hexes do not change."""
        self._rules: dict[str, tuple[Text, Strip]] = {}

    @property
    def zoom(self) -> int:
        if self._zoom is not None:
            return self._zoom
        return int(self.size.width >= _SMALL_WINDOW[0] and self.size.height >= _SMALL_WINDOW[1])

    def change_zoom(self, by: int) -> None:
        self._zoom = max(0, min(len(ZOOMS) - 1, self.zoom + by))
        self.on_resize()

    def recentre(self) -> None:
        self._recentre = True

    def pan(self, across: int, down: int) -> None:
        """Some of the map always stays in view."""
        assert self._grid
        sheet, (width, height) = lay_out(self._grid, ZOOMS[self.zoom]), self.size
        self._left = max(-width // 2, min(self._left + across, sheet.width - width // 2))
        self._top = max(-height // 2, min(self._top + down, len(sheet.rows) - height // 2))
        self._rows, self.follows = {}, False
        self._redraw()

    def show(
        self, grid: Grid, tiles: dict[Cell, Tile], wanted: Sequence[Cell], title: str, status: Text
    ) -> None:
        """The camera keeps as many of the `wanted` cells in view as it can, the last first."""
        changed = {cell for cell, _ in tiles.items() ^ self._tiles.items()}
        if grid is not self._grid:
            self._rows = {}
        self._grid, self._tiles, self._wanted, self._labels = grid, tiles, wanted, (title, status)
        zoom = ZOOMS[self.zoom]
        for row in {grid.position(cell)[1] for cell in changed}:
            for y in range(row * zoom.height, (row + 1) * zoom.height + 1):
                self._rows.pop(y, None)
        self._redraw()

    def on_resize(self) -> None:
        self._rows, self._rules, self._recentre = {}, {}, True
        self._redraw()

    def _redraw(self) -> None:
        width, height = self.size.width - 2, self.size.height - 2
        if not self._grid or width <= 0:
            return
        left = self._left
        if self.follows or self._recentre:
            self._aim_camera(self._grid, width, height)
        if left != self._left:
            self._rows = {}
        rows = lay_out(self._grid, ZOOMS[self.zoom]).rows
        strips = []
        for y in range(self._top, self._top + height):
            if y not in self._rows:
                segments = self._segments(rows[y] if 0 <= y < len(rows) else (), width)
                self._rows[y] = Strip([_EDGE, *segments, _EDGE], width + 2)
            strips.append(self._rows[y])
        self._annotate(strips, self._grid)
        title, status = self._labels
        self.set_strips([self._rule(heading(title), "╭╮"), *strips, self._rule(status, "╰╯")])

    def _annotate(self, rows: list[Strip], grid: Grid) -> None:
        """A map with something to write over its hexes replaces the rows that it is on."""

    def _rule(self, label: Text, ends: str) -> Strip:
        if ends not in self._rules or self._rules[ends][0] != label:
            self._rules[ends] = label, strip_of(rule(label, self.size.width, ends), self.size.width)
        return self._rules[ends][1]

    def _segments(self, runs: Sequence[Run], width: int) -> list[Segment]:
        """One row. Unseen stretches become one segment each, which is most of the speed."""
        tile_at, left, right = self._tiles.get, self._left, self._left + width
        segments, drawn = [], left
        for start, across, upper, lower, part in runs[
            max(0, bisect(runs, left, key=itemgetter(0)) - 1) :
        ]:
            if start >= right:
                break
            above, below = tile_at(upper, BLANK), tile_at(lower, BLANK)
            end = start + across
            if above is below is BLANK or end <= left:
                continue
            if start > drawn:
                segments.append(_halves(SOOT, SOOT, start - drawn))
            if part == PLAIN:
                segment = _halves(above.paint, below.paint, across)
            else:
                segment = _lettered(below, across, part)
            if start < left or end > right:
                segment = segment._replace(text=segment.text[max(0, left - start) : right - start])
            segments.append(segment)
            drawn = end
        if drawn < right:
            segments.append(_halves(SOOT, SOOT, right - drawn))
        return segments

    def _aim_camera(self, grid: Grid, width: int, height: int) -> None:
        zoom = ZOOMS[self.zoom]
        sheet = lay_out(grid, zoom)
        points = [centre(grid, zoom, cell) for cell in self._wanted]
        if self._recentre:
            self._left, self._top = points[-1][0] - width // 2, points[-1][1] - height // 2
            self._recentre = False
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self._left = _scroll(self._left, width, sheet.width, xs, zoom.width, self.MARGIN)
        self._top = _scroll(self._top, height, len(sheet.rows), ys, zoom.height, self.MARGIN)
        # Rows are scarce, so none is spent on the unexplored while known ones are cut off.
        first, last = (centre(grid, zoom, end(self._tiles))[1] for end in (min, max))
        first, last = first - 2 * zoom.height, last + 2 * zoom.height
        if last - first >= height:
            self._top = max(first, min(self._top, last - height))

    def cell_at(self, x: int, y: int) -> Cell:
        if not self._grid or not (0 < x < self.size.width - 1 and 0 < y < self.size.height - 1):
            return NOWHERE
        return lay_out(self._grid, ZOOMS[self.zoom]).cell_at(x - 1 + self._left, y - 1 + self._top)

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        assert self._grid
        x, y = centre(self._grid, ZOOMS[self.zoom], cell)
        return x - self._left, y - self._top + 1

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(self.cell_at(event.x, event.y))

    def on_leave(self) -> None:
        self._point_at(NOWHERE)

    def _point_at(self, cell: Cell) -> None:
        if cell != self._pointed:
            self._pointed = cell
            self.post_message(self.Pointed(cell, 0))

    def on_click(self, event: events.Click) -> None:
        if (cell := self.cell_at(event.x, event.y)) != NOWHERE:
            self.post_message(self.Pointed(cell, event.button))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(Clicked("zoom:1"))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(Clicked("zoom:-1"))


def _scroll(start: int, window: int, whole: int, points: list[int], step: int, margin: int) -> int:
    """Centres on the last point once that nears the edge, then shifts to show the others."""
    if whole <= window:
        return (whole - window) // 2
    if not window // margin <= points[-1] - start < window - window // margin:
        start = points[-1] - window // 2
    for point in points:
        start = max(point + step + 1 - window, min(start, point - step))
    return max(-2 * step, min(start, whole - window + 2 * step))
