"""The dice pool. A 6 is two successes, a 5 is one, and a 1 is a failure, which never subtracts."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.dice.odds import Odds, mapped, mean
from engine.dice.pools import Die, shown
from engine.dice.stream import Dice
from engine.rules.circumstances import total
from engine.rules.display import Term, counted, d6_pool, noun_for
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.events import Modifiers, Roll

Faces = tuple[int, ...]

_FAILURE = 1000
"""Failures are tallied in the thousands, so that one score holds both counts."""
_D6 = Die((_FAILURE, 0, 0, 0, 1, 2))
_SIDES = range(1, 7)
_score_of = dict(zip(_SIDES, _D6.scores, strict=True)).__getitem__


class Throw(NamedTuple):
    successes: int
    botch: bool = False
    critical: bool = False

    @property
    def score(self) -> int:
        """A Botch achieves nothing."""
        return 0 if self.botch else self.successes


@lru_cache(maxsize=4096)
def _read(tally: int, count: int) -> Throw:
    failures, successes = divmod(tally, _FAILURE)
    return Throw(successes, failures > successes, successes > count)


def cast(dice: Dice, count: int) -> tuple[Throw, Faces]:
    faces = dice.throw(_SIDES, count)
    return _read(sum(map(_score_of, faces)), count), faces


@cache
def odds(count: int) -> Odds[Throw]:
    return mapped(_D6.odds(count), lambda tally: _read(tally, max(0, count)))


@cache
def scores(count: int) -> Odds[int]:
    return mapped(odds(count), lambda throw: throw.score)


@cache
def chance_of_botch(count: int) -> float:
    return mean(odds(count), lambda throw: throw.botch)


def dice_text(count: int) -> str:
    return counted(count, "die", "dice")


class Pool(NamedTuple):
    """Dice that have yet to be rolled, each with its reason."""

    name: str
    parts: Modifiers

    @property
    def size(self) -> int:
        return max(0, total(self.parts))

    def term(self) -> Term:
        return d6_pool(self.name, self.size, self.parts)

    def roll(
        self, stage: UberStage, actor: Fighter | None = None
    ) -> tuple[Throw, tuple[Roll, ...]]:
        """The throw; and the roll to show, if anyone is watching."""
        throw, faces = cast(stage.dice_of(actor, self.name), self.size)
        return throw, (self.shown(throw, faces),) if stage.watched else ()

    def shown(self, throw: Throw, faces: Faces) -> Roll:
        unit = noun_for(throw.successes, "success", "successes")
        unit += ", Botch" * throw.botch + ", Critical" * throw.critical
        text = shown(faces) if faces else "[no dice]"
        return Roll(self.name, text, self.parts, throw.successes, unit)
