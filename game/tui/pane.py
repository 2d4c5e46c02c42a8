"""A widget of ready-made lines, and the frames that are drawn round them.

Panes change on every key, so they use the Line API and never ask for a new layout.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from game.colours import BRASS, FRAME, PAPER, SOOT

BASE = Style(color=PAPER, bgcolor=SOOT)
ESSENTIAL = 0


class Clicked(Message):
    def __init__(self, intent: str) -> None:
        super().__init__()
        self.intent = intent


@lru_cache(maxsize=512)
def _link(intent: str) -> Style:
    return Style.from_meta({"intent": intent})


def clickable(text: Text, intent: str) -> Text:
    text.stylize(_link(intent))
    return text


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
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, BASE)

    def strip_of(self, line: Text) -> Strip:
        strip = Strip(line.render(self.app.console)).apply_style(BASE)
        return strip.adjust_cell_length(self.size.width, BASE).simplify()


class Pane(Strips):
    """Shows whatever its `draw` function makes for the width and height that it has."""

    def __init__(self, id: str, draw: Callable[[int, int], Sequence[Text]]) -> None:
        super().__init__(id)
        self._draw = draw
        self._lines: Sequence[Text] = ()

    def redraw(self) -> None:
        if not self.size.width:
            return
        old, self._lines = self._lines, self._draw(self.size.width, self.size.height)
        self.set_strips(
            [
                self._strips[y] if y < len(old) and _same(old[y], line) else self.strip_of(line)
                for y, line in enumerate(self._lines)
            ]
        )

    def on_resize(self) -> None:
        self._lines = ()
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if intent := event.style.meta.get("intent"):
            self.post_message(Clicked(intent))


def _same(first: Text, second: Text) -> bool:
    return first == second and first.style == second.style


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
    return Text.assemble(("│ ", FRAME), cut(line, width - 4), (" │", FRAME))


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
