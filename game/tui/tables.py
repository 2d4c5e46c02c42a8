"""A dialog whose rows are numbered and set in columns, for any width of window."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.widgets import OptionList

from game.colours import BRASS, FADED
from game.tui.dialogs import Dialog, Row

_GAP, _NARROWEST, _WIDEST = 2, 9, 88
_FRAME = 6
"""The columns that a dialog's border and padding take."""
_DIGITS = "1234567890"
_FEW_LINES = 6


class Entry(NamedTuple):
    """One with no key is a heading. Each cell is some words and their colour."""

    key: str | None
    cells: Sequence[tuple[str, str]]
    about: str = ""
    note: str = ""
    """It goes under the cells, across them all."""
    is_barred: bool = False


class Table(Dialog):
    """A digit chooses its row. A barred row can be read, and not chosen."""

    def __init__(
        self,
        title: str,
        text: Sequence[Text],
        entries: Sequence[Entry],
        *,
        chosen: str | None = None,
        shortcuts: Mapping[str, str] | None = None,
        hint: str = "Esc to close",
    ) -> None:
        """`shortcuts` gives the result for each further key."""
        open_keys = [one.key for one in entries if one.key and not one.is_barred]
        chosen = chosen if chosen in open_keys else next(iter(open_keys), None)
        super().__init__(title, text, _rows(entries, _WIDEST), chosen=chosen)
        self._entries, self._shortcuts, self._more = entries, shortcuts or {}, hint
        self.is_stale: Callable[[str], bool] = lambda key: False
        """Whether a key is only being held down from before the dialog opened."""

    def _hint(self) -> str:
        return f"A number or Enter to choose, {self._more}"

    def overflows(self, width: int, height: int) -> bool:
        """The text does not fit. A long list scrolls, to leave it a few lines."""
        inner = _inner(width)
        rows = sum(len(str(row.label).splitlines()) for row in _rows(self._entries, inner))
        free = self._free(height)
        return self._text_height(inner) > free - min(rows, max(free // 2, free - _FEW_LINES))

    def _text_height(self, inner: int) -> int:
        paragraphs = [part for line in self._text for part in line.plain.split("\n")]
        return sum(max(1, len(wrap(part, inner))) for part in paragraphs) + bool(paragraphs)

    def _free(self, height: int) -> int:
        return height - 2 - 4 * any(row.about for row in self._rows)

    def _fit(self) -> None:
        """The text keeps what it needs, up to half, unless the rows leave it more."""
        inner, free = _inner(self.app.size.width), self._free(self.app.size.height)
        menu, rows = self.query_one(OptionList), _rows(self._entries, inner)
        if rows != self._rows:
            self._rows = rows
            self._chosen = menu.highlighted_option.id if menu.highlighted_option else None
            self._list(rows)
        needed = sum(len(str(row.label).splitlines()) for row in rows)
        listed = min(needed, max(free // 2, free - self._text_height(inner)))
        menu.styles.max_height = max(1, listed)
        for text in self.query("#text"):
            text.styles.max_height = max(2, free - listed)

    def on_key(self, event: events.Key) -> None:
        numbered = dict(zip(_DIGITS, (one for one in self._entries if one.key), strict=False))
        if self.is_stale(event.key):
            pass
        elif event.key in numbered:
            self.query_one(OptionList).highlighted = self._entries.index(numbered[event.key])
            self._finish(numbered[event.key].key)
        elif event.key in self._shortcuts:
            self._finish(self._shortcuts[event.key])
        elif event.key not in _DIGITS:
            return
        event.stop()
        event.prevent_default()

    def _finish(self, result: str | None) -> None:
        if not any(one.is_barred and one.key == result for one in self._entries):
            super()._finish(result)


def _inner(width: int) -> int:
    """One column is kept for a scroll bar."""
    return min(_WIDEST, width - _FRAME) - 1


def _rows(entries: Sequence[Entry], width: int) -> list[Row]:
    """The widest column gives way first, and its words wrap."""
    columns = zip_longest(*(one.cells for one in entries), fillvalue=("", ""))
    widths = [max(len(words) for words, _ in column) for column in columns]
    room = width - 2 - _GAP * (sum(map(bool, widths)) - 1)
    while sum(widths) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    rows, digits = [], iter(_DIGITS)
    for entry in entries:
        digit = next(digits, "·") if entry.key else " "
        cells = [(*cell, size) for cell, size in zip(entry.cells, widths, strict=False) if size]
        lines: list[Text] = []
        for parts in zip_longest(*(wrap(words, size) for words, _, size in cells), fillvalue=""):
            line = Text.assemble(
                (f"{' ' if lines else digit} ", FADED if entry.is_barred else BRASS)
            )
            for part, (_, colour, size) in zip(parts, cells, strict=True):
                line.append(part.ljust(size + _GAP), colour)
            line.rstrip()
            lines.append(line)
        lines += [Text(f"  {part}", f"not bold {FADED}") for part in wrap(entry.note, width - 2)]
        rows.append(Row(entry.key, Text("\n").join(lines), entry.about))
    return rows
