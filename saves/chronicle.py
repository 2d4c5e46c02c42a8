"""What a run's events add up to: its scenes, notable moments, pages of story and statistics."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.play.edits import is_edit
from engine.play.observation import witnessed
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


class Standing:
    """A run's turns as far as the first that is damaged, and which of them were not undone."""

    def __init__(self, run: RunFile) -> None:
        self.every: list[Turn] = []
        self.turns: dict[int, Turn] = {}
        self.damage = ""
        try:
            for turn in run:
                while turn.undo is not None and next(reversed(self.turns)) > turn.undo:
                    self.turns.popitem()
                self.turns[turn.turn] = turn
                self.every.append(turn)
        except BadRun as error:
            if not self.every:
                raise
            self.damage = str(error)
        if not self.every:
            raise BadRun(run.path, "This run has no turns yet.")
        self.last = self.every[-1].turn


class Chronicle:
    """It reads as far as the first damaged turn.

    The moments are all that the file holds. The pages and the tally leave out what was undone.
    The tally also has each actor's attacks, hits and criticals, by its id: `3_hits`.
    """

    def __init__(self, run: RunFile) -> None:
        standing = Standing(run)
        self.is_fight = run.header.options.encounter is not None
        self.last, self.damage = standing.last, standing.damage
        self.moments = [
            m for turn in standing.every for m in _moments(turn, is_fight=self.is_fight)
        ]
        events = [event for turn in standing.turns.values() for event in turn.events]
        self.tally = Counter(word for event in events for word in _counted(event))
        self.tally["undos"] = sum(moment.kind == "undo" for moment in self.moments)
        self.pages = [event for event in events if isinstance(event, Passage)]


def _moments(turn: Turn, *, is_fight: bool) -> Iterator[Moment]:
    """A single fight is measured out in rounds, and every fall in it is notable."""
    if turn.command and is_edit(turn.command) and turn.events:
        yield Moment(turn.turn, "edit", turn.events[0])
    pages = [event for event in turn.events if isinstance(event, Passage)]
    for event in (*witnessed(turn.events), *(e for e in turn.events if isinstance(e, Directed))):
        kind: Kind | None = None
        match event:
            case Passage() if turn.outcome and event is pages[-1]:
                kind = "ending"
            case Passage(kind="arrival"):
                kind = "scene"
            case Passage() if is_fight and not turn.command:
                kind = "scene"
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
