"""What the viewer says of a turn: the log, the reasons, and the names of moments."""

from itertools import groupby

from rich.text import Text

from engine.world.events import Decided, Directed, Event, Passage, Told
from game.colours import BRASS, FADED, FRAME, GOAL, PAPER
from game.narration import STANCES, narrate
from game.tui.log import Log
from game.tui.pane import clickable, framed, heading, rule
from game.wording import capital
from saves.chronicle import Moment


class Recap(Log):
    """A log that tells the story's pages, gives no hints, and keeps its height."""

    def add(self, events: list[Event]) -> None:
        super().add(_with_pages(events))
        self.begin_turn()


def reasons_pane(events: list[Event], width: int, height: int) -> list[Text]:
    """The director comes first, as the rarer."""
    ordered = sorted(events, key=lambda event: not isinstance(event, Directed))
    lines = [_reason(event) for event in ordered if isinstance(event, Directed | Decided)]
    lines = [line for line, _ in groupby(lines)]
    rows = (lines or [Text("Nobody had anything to decide.", FADED)]) + [Text()] * height
    shown = [rule(heading("Reasons"), width), *(framed(row, width) for row in rows[: height - 2])]
    more = len(lines) - height + 2
    label = Text.assemble(("w", f"bold {BRASS}"), (f" shows {more} more", FADED))
    shown.append(rule(label if more > 0 else Text(), width, "╰╯"))
    return [clickable(line, "why") for line in shown]


def in_full(events: list[Event]) -> list[Text]:
    """With named modifiers, and each reason before what came of it."""
    lines: list[Text] = []
    run: list[Event] = []
    for event in _with_pages(events):
        if isinstance(event, Directed | Decided):
            lines += [*narrate(run, "modifiers"), Text.assemble(("▸ ", FRAME), _reason(event))]
            run = []
        else:
            run.append(event)
    return lines + narrate(run, "modifiers")


def caption(moment: Moment) -> str:
    event = moment.event
    if isinstance(event, Passage):
        return event.title
    lines = [_reason(event)] if isinstance(event, Directed) else narrate([event], "words")
    return " ".join(line.plain for line in lines)


def _reason(event: Directed | Decided) -> Text:
    if isinstance(event, Directed):
        who, choice = ("Director", GOAL), capital(event.move)
    else:
        who, choice = (capital(event.who.name), STANCES[event.who.stance]), event.choice
    return Text.assemble(who, (f": {choice}", PAPER), (f" · {event.reason}", FADED))


def _with_pages(events: list[Event]) -> list[Event]:
    return [
        Told(f"{e.title}. {' '.join(e.text.split())}", "story") if isinstance(e, Passage) else e
        for e in events
        if not (isinstance(e, Told) and e.text.startswith("Hint:"))
    ]
