"""A widget of ready-made lines, and the frames that are drawn round them.

Panes change on every key, so they use the Line API and never ask for a new layout.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.color import Color
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from game.colours import BRASS, FRAME, PAPER, SOOT

BASE = Style(color=PAPER, bgcolor=SOOT)
ESSENTIAL = 0
_LINK = "@"
_BACKGROUND = Color.parse(SOOT)


class Clicked(Message):
    def __init__(self, intent: str) -> None:
        super().__init__()
        self.intent = intent


def clickable(text: Text, intent: str) -> Text:
    """Marks text with a span that is no style, and that a click looks for."""
    text.stylize(_LINK + intent)
    return text


def strip_of(line: Text, width: int) -> Strip:
    """Several times quicker than `Text.render`, which must allow for any kind of style."""
    plain = line.plain
    spans = [span for span in line.spans if not str(span.style).startswith(_LINK)]
    cuts = sorted({0, len(plain), *(edge for span in spans for edge in span[:2])})
    segments = [
        Segment(
            plain[a:b], _combined(line.style, *(s.style for s in spans if s.start <= a < s.end))
        )
        for a, b in pairwise(cuts)
    ]
    return Strip(segments).adjust_cell_length(width, BASE)


@lru_cache(maxsize=1024)
def _combined(*styles: str | Style) -> Style:
    return Style.chain(BASE, *(Style.parse(str(style)) for style in styles if style))


class Strips(Widget):
    """Repaints only the rows that have changed."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._strips: list[Strip] = []

    def set_strips(self, strips: list[Strip]) -> None:
        old, self._strips = self._strips, strips
        rows = range(max(len(old), len(strips)))
        changed = [y for y in rows if y >= min(len(old), len(strips)) or old[y] is not strips[y]]
        if changed:
            self.refresh(Region(0, changed[0], self.size.width, changed[-1] - changed[0] + 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        """There is no border or padding to add, and every colour is already true colour."""
        rows = self._strips[crop.y : crop.bottom]
        rows += [Strip.blank(self.size.width, BASE)] * (crop.height - len(rows))
        if crop.x or any(row.cell_length != crop.width for row in rows):
            rows = [row.crop_extend(crop.x, crop.right, BASE) for row in rows]
        for line_filter in self.get_line_filters():
            if not isinstance(line_filter, ANSIToTruecolor):
                rows = [row.apply_filter(line_filter, _BACKGROUND) for row in rows]
        return rows


class Pane(Strips):
    """Shows whatever its `draw` function makes for the width and height that it has."""

    def __init__(self, id: str, draw: Callable[[int, int], Sequence[Text]]) -> None:
        super().__init__(id)
        self._draw = draw
        self._lines: Sequence[Text] = ()

    def redraw(self) -> None:
        width, height = self.size
        lines = self._draw(width, height) if width else self._lines
        if lines is not self._lines:
            known = dict(zip(map(_identity, self._lines), self._strips, strict=False))
            self._lines = lines
            strips = (known.get(_identity(line)) or strip_of(line, width) for line in self._lines)
            self.set_strips(list(strips))

    def on_resize(self) -> None:
        self._lines = ()
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        for start, end, style in self._lines[event.y].spans if event.y < len(self._lines) else ():
            if start <= event.x < end and str(style).startswith(_LINK):
                self.post_message(Clicked(str(style).removeprefix(_LINK)))
                return


def _identity(line: Text) -> tuple[object, ...]:
    return line.plain, line.style, *line.spans


class Block(NamedTuple):
    """Lines under a title. When room is short, those of the highest rank go first."""

    title: str
    lines: list[tuple[int, Text]]
    intent: str = ""


def rule(title: Text, width: int, ends: str = "╭╮") -> Text:
    title = cut(title, width - 6, pad=False)
    label = Text.assemble(" ", title, " ") if title else Text()
    dashes = "─" * (width - 3 - label.cell_len)
    return Text.assemble((f"{ends[0]}─", FRAME), label, (dashes + ends[1], FRAME))


def heading(title: str) -> Text:
    return Text(title, f"bold {BRASS}")


def cut(line: Text, width: int, *, pad: bool = True) -> Text:
    line = Text.assemble(line)
    line.truncate(max(1, width), overflow="ellipsis", pad=pad)
    return line


def framed(line: Text, width: int) -> Text:
    spare = width - 4 - line.cell_len
    inner = line if spare >= 0 else cut(line, width - 4)
    return Text.assemble(("│ ", FRAME), inner, " " * spare, (" │", FRAME))


def stack(blocks: Sequence[Block], width: int, height: int) -> list[Text]:
    """Blocks one above another in a single frame, trimmed or padded to the height."""
    ranked = sorted(
        (rank, b, n) for b, block in enumerate(blocks) for n, (rank, _) in enumerate(block.lines)
    )
    kept = {(b, n) for _, b, n in ranked[: max(0, height - len(blocks) - 1)]}
    rows = []
    for b, block in enumerate(blocks):
        lines = [rule(heading(block.title), width, "├┤" if b else "╭╮")]
        lines += [framed(line, width) for n, (_, line) in enumerate(block.lines) if (b, n) in kept]
        rows += [clickable(line, block.intent) if block.intent else line for line in lines]
    rows += [framed(Text(), width)] * (height - 1 - len(rows))
    return [*rows[: height - 1], rule(Text(), width, "╰╯")]
