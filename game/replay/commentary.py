"""What the viewer says of a turn: the log, the reasons, and the names of moments."""

from itertools import groupby
from textwrap import shorten

from rich.text import Text

from engine.play.game import Game
from engine.play.view import Dilemma
from engine.world.commands import Command
from engine.world.events import Decided, Directed, Event, Passage, RoundBegan, Told
from game import choices, sheets
from game.colours import BRASS, FADED, FRAME, GOAL, GOOD, PAPER, WARNING
from game.narration import STANCES, narrate
from game.replay.reel import Reel
from game.tui.log import Log
from game.tui.pane import ESSENTIAL, Block, clickable, cut, framed, heading, rule
from game.tui.panels import Lines, wrapped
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


def dilemma_blocks(game: Game, dilemma: Dilemma, taken: Command | None, width: int) -> list[Block]:
    """What was put to the player, and the answers, with the one that is `taken` marked."""
    text: Lines = [(3, line) for line in wrapped(dilemma.text, width, PAPER)]
    text += [(1, sheets.gauge_text(gauge)) for gauge in dilemma.gauges]
    rows: Lines = []
    for choice in choices.answers(game):
        is_taken = taken is not None and taken.action == choice.command.action
        colour = f"bold {BRASS}" if is_taken else FADED if choice.barred else PAPER
        name, *rest = wrapped(choice.name, width - 7 if is_taken else len(choice.name), colour)
        mark = ("▸ " if is_taken else "  ", BRASS)
        line = Text.assemble(mark, cut(name, width - 7), (f"{choice.odds:>5}", GOOD))
        rows.append((ESSENTIAL if is_taken else 5 if choice.barred else 4, line))
        rest += wrapped(choice.cost * is_taken, width - 2, WARNING)
        rows += [(2, Text("  ").append(line)) for line in rest]
    return [Block(dilemma.title, text), Block("Answers", rows)]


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
