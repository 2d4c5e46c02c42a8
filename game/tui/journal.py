"""The journal and the director's view, as dialogs over a run's file."""

from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import Static

from game.colours import BRASS, FADED
from game.journal import lines
from game.journal.director import WIDTH, director_view
from game.journal.record import Record, read_record
from game.tui.dialogs import Dialog

_PAGES = {"Story": lines.story, "Threads": lines.threads, "People": lines.people}
_FRAME = 8
"""The columns that a dialog's border, padding and scroll bar take."""


def journal_dialog(path: Path) -> Dialog:
    return Journal(read_record(path))


def director_dialog(path: Path, columns: int = 80) -> Dialog:
    """`columns` is the width of the screen."""
    return Dialog("The director", director_view(read_record(path), min(WIDTH, columns - _FRAME)))


class Journal(Dialog):
    """The story opens at its latest entry, and the other pages at their tops."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right,l,6", "turn(1)", priority=True),
        Binding("shift+tab,left,h,4", "turn(-1)", priority=True),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__("Journal", lines.story(record))
        self._record, self._page = record, 0

    def on_mount(self) -> None:
        self._label()
        self.query_one("#box").styles.height = "100%"
        self.query_one("#text").anchor()

    def action_turn(self, pages: int) -> None:
        self._page = (self._page + pages) % len(_PAGES)
        self._label()
        text = self.query_one("#text")
        text.query_one(Static).update(Text("\n").join([*_PAGES.values()][self._page](self._record)))
        text.anchor(not self._page)
        if self._page:
            text.scroll_home(animate=False)

    def _hint(self) -> str:
        return "Tab turns the page, ↑↓ scroll, Esc closes"

    def _label(self) -> None:
        tabs = (
            Text(f" {name} ", f"reverse {BRASS}" if page == self._page else f"not bold {FADED}")
            for page, name in enumerate(_PAGES)
        )
        self.query_one("#box").border_title = Text.assemble("Journal  ", *tabs)
