"""A screen as a grid of characters, and that as an SVG or the frames of an asciicast."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.geometry import Region

from game.colours import PAPER, SOOT
from game.tui.pane import Strips

WIDE, HIGH = 10, 20
"""A character's size in an SVG."""
_FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
_BLOCKS = {"▀": (0, HIGH // 2), "▄": (HIGH // 2, HIGH // 2), "█": (0, HIGH)}


class Look(NamedTuple):
    ink: str = PAPER
    paint: str = SOOT
    bold: bool = False


Frame = list[list[tuple[str, Look]]]
"""Rows of cells. The cell after a wide character is empty."""


def capture(panes: Iterable[Strips]) -> Frame:
    shown = [pane for pane in panes if pane.display and pane.region]
    whole = Region.from_union([pane.region for pane in shown])
    frame = [[(" ", Look())] * whole.right for _ in range(whole.bottom)]
    for pane in shown:
        left, top, width, _ = pane.region
        for y, strip in enumerate(pane.render_lines(pane.region.reset_offset), top):
            cells = [cell for text, style, _ in strip for cell in _cells(text, style)][:width]
            frame[y][left : left + len(cells)] = cells
    return frame


@lru_cache(maxsize=8192)
def _cells(text: str, style: Style | None) -> list[tuple[str, Look]]:
    """Control characters are dropped: they would spoil an SVG, or command a terminal."""
    style = style or Style()
    look = Look(_code(style.color, PAPER), _code(style.bgcolor, SOOT), bool(style.bold))
    cells: list[tuple[str, Look]] = []
    for letter in text:
        if width := cell_len(letter):
            cells += [(letter if letter.isprintable() else " ", look)] + [("", look)] * (width - 1)
        elif cells and letter.isprintable():
            cells[-1] = cells[-1][0] + letter, look
    return cells


def _code(colour: Color | None, otherwise: str) -> str:
    return colour.get_truecolor().hex if colour and not colour.is_default else otherwise


def svg(frame: Frame, title: str) -> str:
    """Blocks are drawn as rectangles, so that the hexes have no seams in any font."""
    width, height = len(frame[0]) * WIDE, len(frame) * HIGH
    boxes, words = [_box(0, 0, len(frame[0]), height, SOOT)], []
    for y, row in enumerate(frame):
        for x, count, paint in _runs(look.paint for _, look in row):
            boxes += [_box(x, y * HIGH, count, HIGH, paint)] * (paint != SOOT)
        x = 0
        for (kind, look), group in groupby(row, lambda cell: (_kind(cell[0]), cell[1])):
            letters = [letter for letter, _ in group]
            if kind in _BLOCKS:
                down, high = _BLOCKS[kind]
                boxes.append(_box(x, y * HIGH + down, len(letters), high, look.ink))
            elif kind.strip():
                words.append(_word(x, y, letters, look))
            x += len(letters)
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">',
            f"<title>{escape(''.join(filter(str.isprintable, title)))}</title>",
            '<g shape-rendering="crispEdges">',
            *boxes,
            f'</g><g font-family="{_FONT}" font-size="16.6">',
            *words,
            "</g></svg>\n",
        )
    )


def _runs(values: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    start = 0
    for value, group in groupby(values):
        count = len(list(group))
        yield start, count, value
        start += count


def _kind(letter: str) -> str:
    """A word is placed whole. A sign may come from another font, and is placed alone."""
    return "word" if "!" <= letter <= "~" else letter


def _box(column: int, top: int, columns: int, height: int, colour: str) -> str:
    place = f'x="{column * WIDE}" y="{top}" width="{columns * WIDE}" height="{height}"'
    return f'<rect {place} fill="{colour}"/>'


def _word(column: int, row: int, letters: list[str], look: Look) -> str:
    text = "".join(letters)
    place = f'x="{column * WIDE}" y="{row * HIGH + 15}" textLength="{cell_len(text) * WIDE}"'
    weight = ' font-weight="bold"' * look.bold
    return f'<text {place} fill="{look.ink}"{weight}>{escape(text)}</text>'


class Cast:
    """An asciicast, version 2. Each frame holds only the cells that changed."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._lines: list[str] = []
        self._before: Frame = []
        self._time = 0.0

    def add(self, frame: Frame, seconds: float) -> None:
        """`seconds` is how long the frame stays."""
        output = ""
        if not self._before:
            size = {"width": len(frame[0]), "height": len(frame)}
            self._lines.append(json.dumps({"version": 2, **size, "title": self._title}))
            output = "\x1b[?25l\x1b[2J"
        self._emit(output + "".join(self._changes(frame)))
        self._before, self._time = frame, self._time + seconds

    def finish(self) -> str:
        self._emit(f"\x1b[0m\x1b[{len(self._before)};1H\x1b[?25h")
        return "\n".join(self._lines) + "\n"

    def _emit(self, output: str) -> None:
        self._lines.append(json.dumps([round(self._time, 3), "o", output], ensure_ascii=False))

    def _changes(self, frame: Frame) -> Iterator[str]:
        pen = None
        for y, row in enumerate(frame):
            old, cursor = self._before[y] if y < len(self._before) else [], -1
            for x, (letter, look) in enumerate(row if row != old else ()):
                if letter and old[x : x + 1] != [(letter, look)]:
                    yield f"\x1b[{y + 1};{x + 1}H" * (x != cursor)
                    yield letter if look == pen else _pen(look) + letter
                    pen, cursor = look, x + cell_len(letter)


@lru_cache(maxsize=4096)
def _pen(look: Look) -> str:
    ink, paint = (";".join(map(str, bytes.fromhex(colour[1:]))) for colour in look[:2])
    return f"\x1b[{1 if look.bold else 22};38;2;{ink};48;2;{paint}m"
