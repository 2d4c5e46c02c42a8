"""Trait and damage rolls. A die that shows its top face aces: it is rolled again, and adds."""

from functools import cache
from typing import NamedTuple

from engine.dice.odds import Odds, combine, mapped, mean
from engine.dice.pools import numbered
from engine.dice.stream import Dice
from engine.rules.circumstances import named, total
from engine.rules.display import Term
from engine.world.events import Modifiers, Roll

TARGET = 4
RAISE = 4
WILD_DIE = 6
CRITICAL_FAILURE = -99
"""The result of a double 1, which no modifier saves."""


def successes(result: int, target: int = TARGET) -> int:
    """0 for a failure, 1 for a success, and one more for each raise."""
    return 0 if result < target else 1 + (result - target) // RAISE


class Thrown(NamedTuple):
    result: int
    roll: Roll


class Trait(NamedTuple):
    """A trait roll that has yet to be made. A Wild Card keeps the better of two dice."""

    name: str
    sides: int
    wild: bool = False
    modifiers: Modifiers = ()

    def plus(self, *modifiers: tuple[str, int]) -> "Trait":
        return self._replace(modifiers=self.modifiers + named(*modifiers))

    def roll(self, dice: Dice) -> Thrown:
        scores = [_ace(dice, sides) for sides in (self.sides, WILD_DIE)[: 1 + self.wild]]
        bonus = total(self.modifiers)
        faces = f"d{self.sides}[{' w'.join(map(str, scores))}]"
        roll = Roll(self.name, faces, self.modifiers, max(scores) + bonus)
        return Thrown(_result(max(scores), self.wild, bonus), roll)

    def results(self) -> Odds[int]:
        return _results(self.sides, self.wild, total(self.modifiers))

    def odds(self, target: int = TARGET) -> Odds[int]:
        """The odds of each number of successes."""
        return _successes(self.sides, self.wild, total(self.modifiers), target)

    def chance(self, target: int = TARGET) -> float:
        return mean(self.odds(target), bool)

    @property
    def term(self) -> Term:
        return Term(self.name, f"d{self.sides}" + "/d6" * self.wild, self.modifiers)


class Damage(NamedTuple):
    dice: tuple[int, ...]
    modifiers: Modifiers = ()

    def raised(self) -> "Damage":
        return self._replace(dice=(*self.dice, 6))

    def roll(self, dice: Dice) -> Roll:
        scores = [_ace(dice, sides) for sides in self.dice]
        faces = f"{self.notation}[{' '.join(map(str, scores))}]"
        return Roll("damage", faces, self.modifiers, sum(scores) + total(self.modifiers))

    def results(self) -> Odds[int]:
        return _damage(self.dice, total(self.modifiers))

    def odds(self, toughness: int) -> Odds[int]:
        """The odds of each number of successes against a Toughness."""
        return _beating(self.dice, toughness - total(self.modifiers))

    @property
    def notation(self) -> str:
        counts = {sides: self.dice.count(sides) for sides in self.dice}
        return "+".join(f"{n if n > 1 else ''}d{sides}" for sides, n in counts.items())

    @property
    def term(self) -> Term:
        return Term("Damage", self.notation, self.modifiers)


def _ace(dice: Dice, sides: int) -> int:
    return sum(numbered(sides, explodes=True).roll(dice))


def _result(best: int, wild: bool, bonus: int) -> int:
    return CRITICAL_FAILURE if wild and best == 1 else best + bonus


@cache
def _results(sides: int, wild: bool, bonus: int) -> Odds[int]:
    best = numbered(sides, explodes=True).odds()
    if wild:
        best = combine(best, numbered(WILD_DIE, explodes=True).odds(), max)
    return mapped(best, lambda score: _result(score, wild, bonus))


@cache
def _successes(sides: int, wild: bool, bonus: int, target: int) -> Odds[int]:
    return mapped(_results(sides, wild, bonus), lambda result: successes(result, target))


@cache
def _damage(dice: tuple[int, ...], bonus: int) -> Odds[int]:
    if not dice:
        return {bonus: 1.0}
    last = numbered(dice[-1], explodes=True).odds()
    return combine(_damage(dice[:-1], bonus), last, int.__add__)


@cache
def _beating(dice: tuple[int, ...], toughness: int) -> Odds[int]:
    return mapped(_damage(dice, 0), lambda result: successes(result, toughness))
