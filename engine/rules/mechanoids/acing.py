"""Trait and damage rolls. A die that shows its top face aces: it is rolled again, and adds."""

from functools import cache

from msgspec import Struct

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
_FACES = [tuple(range(1, sides + 1)) for sides in range(13)]


def successes(result: int, target: int = TARGET) -> int:
    """0 for a failure, 1 for a success, and one more for each raise."""
    return 0 if result < target else 1 + (result - target) // RAISE


class Trait(Struct, frozen=True, gc=False):
    """A trait roll that has yet to be made. A Wild Card keeps the better of two dice."""

    name: str
    sides: int
    wild: bool = False
    modifiers: Modifiers = ()

    def plus(self, *modifiers: tuple[str, int]) -> Trait:
        return Trait(self.name, self.sides, self.wild, self.modifiers + named(*modifiers))

    def roll(self, dice: Dice) -> Thrown:
        own, wild = _ace(dice, self.sides), _ace(dice, WILD_DIE) if self.wild else 0
        return Thrown(self, own, wild, _result(max(own, wild), self.wild, total(self.modifiers)))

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


class Thrown(Struct, gc=False):
    trait: Trait
    own: int
    wild: int
    result: int

    @property
    def roll(self) -> Roll:
        """For the log."""
        trait = self.trait
        faces = f"d{trait.sides}[{self.own}" + f" w{self.wild}" * trait.wild + "]"
        score = max(self.own, self.wild) + total(trait.modifiers)
        return Roll(trait.name, faces, trait.modifiers, score)


class Damage(Struct, frozen=True, gc=False):
    dice: tuple[int, ...]
    modifiers: Modifiers = ()

    def plus(self, *modifiers: tuple[str, int]) -> Damage:
        return Damage(self.dice, self.modifiers + modifiers)

    def raised(self) -> Damage:
        return Damage((*self.dice, 6), self.modifiers)

    def roll(self, dice: Dice) -> tuple[int, list[int]]:
        """The damage, and what each die scored."""
        scores = [_ace(dice, sides) for sides in self.dice]
        return sum(scores) + total(self.modifiers), scores

    def shown(self, damage: int, scores: list[int]) -> Roll:
        faces = f"{self.notation}[{' '.join(map(str, scores))}]"
        return Roll("damage", faces, self.modifiers, damage)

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
    (face,) = dice.throw(_FACES[sides])
    return face + _ace(dice, sides) if face == sides else face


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
