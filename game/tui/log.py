"""The log. It always shows all that has happened since the player's last decision."""

from collections import deque
from functools import partial

from rich.console import Console
from rich.text import Text

from engine.world.events import Event, Moved, Passage
from game.colours import FADED
from game.narration import Detail, narrate
from game.tui.pane import clickable, framed, heading, rule

KEPT_TURNS = 300


class Log:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._past: deque[list[Event]] = deque(maxlen=KEPT_TURNS)
        self._fresh: list[Event] = []
        self._is_stale = False
        self._drawn: dict[tuple[int, int], list[Text]] = {}

    def begin_turn(self) -> None:
        """What is there stays bright until something new is told."""
        self._is_stale = True

    def add(self, events: list[Event]) -> None:
        events = [event for event in events if not _is_silent(event)]
        if not events or not narrate(events, "words"):
            return
        if self._is_stale and self._fresh:
            self._past.append(self._fresh)
            self._fresh = []
        self._fresh += events
        self._is_stale, self._drawn = False, {}

    @property
    def latest(self) -> list[Event]:
        return self._fresh

    def everything(self) -> list[Text]:
        return [line for turn in (*self._past, self._fresh) for line in narrate(turn, "modifiers")]

    def draw(self, width: int, height: int) -> list[Text]:
        """More than `height` lines, when even the tersest telling will not fit."""
        if (width, height) not in self._drawn:
            rows = self._fit(width - 4, height - 2)
            lines = [rule(heading("Log"), width), *map(partial(framed, width=width), rows)]
            lines.append(rule(Text(), width, "╰╯"))
            self._drawn[width, height] = [clickable(line, "history") for line in lines]
        return self._drawn[width, height]

    def _fit(self, width: int, height: int) -> list[Text]:
        """Line by line with dice if that fits; then run together; then without the dice."""
        ways: tuple[tuple[Detail, bool], ...] = (("dice", False), ("dice", True), ("words", True))
        for detail, together in ways:
            lines = narrate(self._fresh, detail)
            rows = self._wrapped([Text("  ").join(lines)] if together else lines, width)
            if len(rows) <= height:
                break
        for turn in reversed(self._past):
            if len(rows) >= height:
                break
            faded = [Text(line.plain, FADED) for line in narrate(turn)[-height:]]
            rows = self._wrapped(faded, width)[len(rows) - height :] + rows
        return rows + [Text()] * (height - len(rows))

    def _wrapped(self, lines: list[Text], width: int) -> list[Text]:
        rows: list[Text] = []
        for line in lines:
            rows += [line] if line.cell_len <= width else line.wrap(self._console, max(1, width))
        return rows


def _is_silent(event: Event) -> bool:
    return isinstance(event, Passage) or (isinstance(event, Moved) and not event.bearing)
