"""The encounter in hand, with every earlier version and what is known of each one's odds."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from content.encounters import checked
from content.store import load_library
from engine.entries.encounters import Encounter
from engine.errors import BrasshexError
from engine.simulate.series import Findings
from engine.simulate.statistics import Tally
from game.workbench.layout import Layout

MOST_UNDONE = 1000


@dataclass(eq=False)
class Draft:
    """Findings are kept with the version that they are of, so they cannot be shown for another."""

    encounter: Encounter
    change: str = ""
    """What made it from the one before: 'Added a thug'."""
    fault: str = ""
    """Why it cannot be fought."""
    findings: Findings | None = None

    @property
    def tally(self) -> Tally | None:
        return self.findings.whole if self.findings and not self.fault else None

    @property
    def fights(self) -> int:
        return self.tally.fights if self.tally else 0

    def require_sound(self) -> Encounter:
        if self.fault:
            raise BrasshexError(f"It cannot be fought yet. {self.fault}")
        return self.encounter

    def require_odds(self) -> Findings:
        self.require_sound()
        if not self.findings:
            raise BrasshexError("The first fights are not in yet.")
        return self.findings


class Bench:
    def __init__(self, encounter: Encounter, on_change: Callable[[], None] = lambda: None) -> None:
        self.library = load_library(encounter.system)
        self.draft, self.layout = self._drafted(encounter, "")
        self.before: Draft | None = None
        """The version that was in hand last, by which to judge the `news`."""
        self.news = ""
        self._on_change = on_change
        self._earlier: deque[Draft] = deque(maxlen=MOST_UNDONE)
        self._undone: list[Draft] = []

    @property
    def encounter(self) -> Encounter:
        return self.draft.encounter

    def change(self, encounter: Encounter, words: str, *, amend: bool = False) -> bool:
        """Says whether anything changed. With `amend`, it is undone along with the last change.

        What cannot be fought yet is taken, but what cannot be laid out raises a `BrasshexError`.
        """
        draft, layout = self._drafted(encounter, words)
        if draft.encounter in (self.encounter, self.layout.encounter):
            return False
        if not amend:
            self.before = self.draft
            self._earlier.append(self.draft)
        self._undone.clear()
        self._take(draft, layout, words)
        return True

    def undo(self) -> None:
        if not self._earlier:
            raise BrasshexError("There is nothing to undo.")
        self._undone.append(self.draft)
        self._return_to(self._earlier.pop(), f"Undone: {self.draft.change}")

    def redo(self) -> None:
        if not self._undone:
            raise BrasshexError("There is nothing to redo.")
        self._earlier.append(self.draft)
        draft = self._undone.pop()
        self._return_to(draft, draft.change)

    def _return_to(self, draft: Draft, news: str) -> None:
        self.before = self.draft
        self._take(draft, Layout(self.library, draft.encounter), news)

    def _take(self, draft: Draft, layout: Layout, news: str) -> None:
        self.draft, self.layout, self.news = draft, layout, news
        self._on_change()

    def _drafted(self, encounter: Encounter, words: str) -> tuple[Draft, Layout]:
        try:
            draft = Draft(checked(self.library, encounter), words)
        except BrasshexError as error:
            draft = Draft(encounter, words, fault=str(error))
        return draft, Layout(self.library, draft.encounter)
