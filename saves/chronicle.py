"""What a run's events add up to: its scenes, notable moments, pages of story and statistics."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.play.edits import is_edit
from engine.play.view import witnessed
from engine.world.events import (
    Acted,
    Attacked,
    Directed,
    Dropped,
    Event,
    Moved,
    Passage,
    RoundBegan,
    Told,
    Who,
)
from saves.runfile import BadRun, RunFile, Turn

Kind = Literal[
    "ending", "scene", "edit", "fall", "director", "fight", "round", "critical", "story", "undo"
]  # fmt: skip
"""The most notable first."""
COUNTS = (
    "fights", "rounds", "hexes", "checks", "checks_passed", "undos",
    "party_attacks", "party_hits", "party_criticals", "party_falls",
    "foe_attacks", "foe_hits", "foe_criticals", "foe_falls",
)  # fmt: skip


class Moment(NamedTuple):
    turn: int
    kind: Kind
    event: Event


class Chronicle:
    """It reads as far as the first damaged turn.

    The moments are all that the file holds. The pages and the tally leave out what was undone.
    The tally also has each actor's attacks, hits and criticals, by its id: `3_hits`.
    """

    def __init__(self, run: RunFile) -> None:
        self.moments: list[Moment] = []
        self.is_fight = run.header.options.encounter is not None
        self.last = -1
        self.damage = ""
        standing: dict[int, list[str]] = {}
        try:
            for turn in run:
                while turn.undo is not None and next(reversed(standing)) > turn.undo:
                    standing.popitem()
                standing[turn.turn] = [word for event in turn.events for word in _counted(event)]
                self.moments += _moments(turn, is_fight=self.is_fight)
                self.last = turn.turn
        except BadRun as error:
            if self.last < 0:
                raise
            self.damage = str(error)
        if self.last < 0:
            raise BadRun(run.path, "This run has no turns yet.")
        self.tally = Counter(word for words in standing.values() for word in words)
        self.tally["undos"] = sum(moment.kind == "undo" for moment in self.moments)
        told = (moment.event for moment in self.moments if moment.turn in standing)
        self.pages = [event for event in told if isinstance(event, Passage)]


def _moments(turn: Turn, *, is_fight: bool) -> Iterator[Moment]:
    """A single fight is measured out in rounds, and every fall in it is notable."""
    if turn.command and is_edit(turn.command) and turn.events:
        yield Moment(turn.turn, "edit", turn.events[0])
    pages = [event for event in turn.events if isinstance(event, Passage)]
    arrives = not turn.command or turn.command.action == "press-on"
    for event in (*witnessed(turn.events), *(e for e in turn.events if isinstance(e, Directed))):
        kind: Kind | None = None
        match event:
            case Passage() if event is pages[-1] and (turn.outcome or arrives):
                kind = "ending" if turn.outcome else "scene"
            case Passage():
                kind = "story"
            case RoundBegan() if is_fight:
                kind = "round"
            case RoundBegan(number=1):
                kind = "fight"
            case Dropped(who=who) if who.named or is_fight:
                kind = "fall"
            case Attacked(result="critical"):
                kind = "critical"
            case Told() if turn.undo is not None:
                kind = "undo"
            case Directed():
                kind = "director"
        if kind:
            yield Moment(turn.turn, kind, event)


def _counted(event: Event) -> Iterator[str]:
    match event:
        case RoundBegan():
            yield from ("rounds", "fights") if event.number == 1 else ("rounds",)
        case Attacked():
            for whose in (_side(event.who), event.who.id):
                yield f"{whose}_attacks"
                yield from [f"{whose}_hits"] * (event.result in ("hit", "critical"))
                yield from [f"{whose}_criticals"] * (event.result == "critical")
        case Dropped():
            yield f"{_side(event.who)}_falls"
        case Moved(who=who) if who.stance == "you":
            yield from ["hexes"] * (len(event.path) - 1)
        case Acted(who=who) if _side(who) == "party" and event.rolls and event.success is not None:
            yield from ("checks", "checks_passed") if event.success else ("checks",)


def _side(who: Who) -> str:
    return "party" if who.stance in ("you", "friend") else "foe"
