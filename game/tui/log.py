"""The log. It always shows all that has happened since the player's last decision."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import accumulate
from textwrap import wrap

from rich.text import Text

from engine.world.events import Event, Moved, Passage
from game.colours import FADED
from game.narration import narrate
from game.tui.keys import key_for
from game.tui.pane import clickable, framed, heading, rule

KEPT_TURNS = 300
MOST_GROWTH = 4


class Log:
    def __init__(self) -> None:
        self._past: deque[tuple[Event, ...]] = deque(maxlen=KEPT_TURNS)
        self._fresh: list[Event] = []
        self._is_stale = False
        self._drawn: dict[tuple[int, int], list[Text]] = {}

    def begin_turn(self) -> None:
        """What is there stays bright until something new is told."""
        self._is_stale = True
        self._drawn = {size: rows for size, rows in self._drawn.items() if len(rows) <= size[1]}

    def add(self, events: list[Event]) -> None:
        is_on_a_page = any(isinstance(e, Passage) and e.kind == "aftermath" for e in events)
        events = [event for event in events if not _is_silent(event)]
        if not events or not narrate(events, "words"):
            return
        if self._is_stale:
            self._file_away()
        self._fresh += events
        self._is_stale, self._drawn = False, {}
        if is_on_a_page:
            self._file_away()

    def _file_away(self) -> None:
        """What is bright has been read, perhaps on a page, so it need take no room."""
        if self._fresh:
            self._past.append(tuple(self._fresh))
            self._fresh, self._drawn = [], {}

    @property
    def latest(self) -> list[Event]:
        return self._fresh

    def everything(self) -> list[Text]:
        return [line for turn in (*self._past, self._fresh) for line in narrate(turn, "modifiers")]

    def draw(self, width: int, height: int) -> list[Text]:
        """It grows by a few lines, when even the tersest telling will not fit."""
        if (width, height) not in self._drawn:
            rows, title = self._fit(width - 4, height - 2), "Log"
            most = height - 2 + (0 if self._is_stale else MOST_GROWTH)
            if len(rows) > most:
                title = f"Log: {key_for('history')} shows {len(rows) - most} more lines"
            lines = [rule(heading(title), width), *map(partial(framed, width=width), rows[-most:])]
            lines.append(rule(Text(), width, "╰╯"))
            self._drawn[width, height] = [clickable(line, "history") for line in lines]
        return self._drawn[width, height]

    def _fit(self, width: int, height: int) -> list[Text]:
        for lines in self._tellings():
            rows = _wrapped(lines, width)
            if len(rows) <= height:
                break
        for turn in reversed(self._past):
            if len(rows) >= height:
                break
            rows = [*_faded(turn, width)[len(rows) - height :], *rows]
        return rows + [Text()] * (height - len(rows))

    def _tellings(self) -> Iterator[list[Text]]:
        """From the fullest to the tersest. The map already shows where everyone has moved to."""
        yield narrate(self._fresh, "dice")
        yield narrate(self._fresh, "words")
        terse = narrate([event for event in self._fresh if not isinstance(event, Moved)], "words")
        yield terse
        yield [Text("  ").join(terse)]


@lru_cache(maxsize=32)
def _faded(turn: tuple[Event, ...], width: int) -> list[Text]:
    return _wrapped([Text(line.plain, FADED) for line in narrate(turn)], width)


def _wrapped(lines: list[Text], width: int) -> list[Text]:
    """Rich would also break at the no-break space in a blank die."""
    rows: list[Text] = []
    for line in lines:
        pieces = wrap(line.plain, max(1, width), break_on_hyphens=False, drop_whitespace=False)
        if pieces[1:]:
            cuts = accumulate(len(piece) for piece in pieces[:-1])
            rows += [row[len(row) - len(row.plain.lstrip(" ")) :] for row in line.divide(cuts)]
        else:
            rows.append(line)
    return rows


def _is_silent(event: Event) -> bool:
    return isinstance(event, Passage) or (isinstance(event, Moved) and not event.bearing)
