"""What the viewer says of a turn: the log, the reasons, and the names of moments."""

from itertools import groupby
from textwrap import shorten

from rich.text import Text

from engine.world.events import Decided, Directed, Event, Passage, RoundBegan, Told
from game.colours import BRASS, FADED, FRAME, GOAL, PAPER
from game.narration import STANCES, narrate
from game.replay.reel import Reel
from game.tui.log import Log
from game.tui.pane import clickable, framed, heading, rule
from game.wording import capital, name_of
from saves.chronicle import Moment

_PAGE_LETTERS = 150


class Recap(Log):
    """A log that tells how each page of the story begins, gives no hints, and keeps its height."""

    def add(self, events: list[Event]) -> None:
        super().add(_with_pages(events, _PAGE_LETTERS))
        self.begin_turn()


def reasons_pane(reel: Reel, width: int, height: int) -> list[Text]:
    """Like the log, it keeps the last that there were. The director comes first, as the rarer."""
    turn = reel.latest_with(Directed, Decided)
    ordered = sorted(reel.events(turn), key=lambda event: not isinstance(event, Directed))
    lines = [_reason(event) for event in ordered if isinstance(event, Directed | Decided)]
    lines = [line for line, _ in groupby(lines)]
    rows = (lines or [Text("Nobody has had anything to decide.", FADED)]) + [Text()] * height
    shown = [
        rule(heading(f"Reasons, turn {turn}"), width),
        *(framed(row, width) for row in rows[: height - 2]),
    ]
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
    if isinstance(event, RoundBegan) and moment.kind == "round":
        return f"Round {event.number}"
    if isinstance(event, RoundBegan):
        foes = [name_of(who) for who in event.order if who.stance == "foe"] or ["something unseen"]
        return f"A fight with {foes[0]}" + f" and {len(foes) - 1} more" * bool(foes[1:])
    lines = [_reason(event)] if isinstance(event, Directed) else narrate([event], "words")
    return " ".join(line.plain for line in lines)


def _reason(event: Directed | Decided) -> Text:
    if isinstance(event, Directed):
        who, choice = ("Director", GOAL), capital(event.move)
    else:
        who, choice = (capital(event.who.name), STANCES[event.who.stance]), event.choice
    return Text.assemble(who, (f": {choice}", PAPER), (f" · {event.reason}", FADED))


def _with_pages(events: list[Event], most: int = 100_000) -> list[Event]:
    return [
        Told(shorten(f"{e.title}. {e.text}", most, placeholder="…"), "story")
        if isinstance(e, Passage)
        else e
        for e in events
        if not (isinstance(e, Told) and e.text.startswith("Hint:"))
    ]
