"""Pools of d6s: a 4 or more is a success, and a 6 also earns another die."""

from functools import cache
from typing import NamedTuple

from engine.dice.odds import beats, mean
from engine.dice.pools import Die, shown
from engine.effects.terms import Check
from engine.rules.aetherium.entries import Attribute
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of
from engine.rules.circumstances import is_creeping, total
from engine.rules.conditions import cure
from engine.rules.display import Forecast, Term, d6_pool, noun_for, to_reach, works
from engine.rules.system import Verdict
from engine.world.events import Modifiers, Roll

D6 = Die((0, 0, 0, 1, 1, 1), explodes=True)

ROLLED_FOR: dict[Check, Attribute] = {
    "force": "STR",
    "endure": "ABS",
    "agility": "DEX",
    "sneak": "DEX",
    "tinker": "SKL",
    "nerve": "SAN",
    "notice": "Perception",
    "search": "Perception",
    "lore": "Knowledge",
    "sway": "Speechcraft",
    "bluff": "Speechcraft",
    "menace": "Speechcraft",
}


def size(pool: Modifiers) -> int:
    return _rolled(total(pool))


def _rolled(dice: int) -> int:
    """No penalty takes away the last die."""
    return dice if dice > 1 else 1


@cache
def at_least(dice: int, successes: int) -> float:
    return mean(D6.odds(_rolled(dice)), lambda rolled: rolled >= successes)


@cache
def _outrolls(dice: int, rival_dice: int) -> float:
    return beats(D6.odds(dice), D6.odds(rival_dice))


def throw(stage: Ruin, actor: Bear | None, name: str, dice: int) -> tuple[int, ...]:
    return D6.roll(stage.dice_of(actor, name), _rolled(dice))


def roll(stage: Ruin, actor: Bear | None, name: str, pool: Modifiers) -> Roll:
    return roll_of(name, throw(stage, actor, name, total(pool)), pool)


def roll_of(name: str, faces: tuple[int, ...], pool: Modifiers) -> Roll:
    successes = D6.score(faces)
    return Roll(name, shown(faces), pool, successes, noun_for(successes, "success", "successes"))


def pool_term(name: str, pool: Modifiers) -> Term:
    return d6_pool(name, size(pool), pool)


def pool_for(stage: Ruin, actor: Bear, check: Check) -> Modifiers:
    husk = build_of(stage, actor).husk
    attribute, trade = ROLLED_FOR[check], husk.profession
    pool: list[tuple[str, int]] = [(attribute, husk.score(attribute))]
    if trade and check in trade.helps:
        pool.append((trade.name, trade.points))
    if check == "sneak" and is_creeping(stage, actor):
        pool.append(("Sneaking", 1))
    return *pool, *stage.modifiers(actor, "every-roll", check)


class Attempt(NamedTuple):
    """A check that has yet to be rolled: against a number of successes, or a rival's pool."""

    name: str
    pool: Modifiers
    against: int | Modifiers

    def forecast(self) -> Forecast:
        if isinstance(self.against, int):
            chance = at_least(size(self.pool), self.against)
            other = to_reach("Needs", self.against)
        else:
            chance = _outrolls(size(self.pool), size(self.against))
            other = pool_term("Against", self.against)
        return works(chance, pool_term(self.name, self.pool), other)

    def roll(self, stage: Ruin, actor: Bear, rival: Bear | None) -> Verdict:
        mine = roll(stage, actor, self.name, self.pool)
        if isinstance(self.against, int):
            other = Roll("difficulty", "", (), self.against)
            spare = mine.total - other.total
        else:
            other = roll(stage, rival, "against", self.against)
            spare = mine.total - other.total - 1
        return Verdict.by_margin(spare, (mine, other))


def attempt(
    stage: Ruin, actor: Bear, check: Check, against: int | tuple[Bear, Check], edge: Modifiers = ()
) -> Attempt:
    """An easy check needs one success, as a fair one does, and has a die more."""
    name, pool = check.capitalize(), pool_for(stage, actor, check) + edge
    if actor.sheet.heart:
        pool += (("Heart", 1),)
    if not isinstance(against, int):
        return Attempt(name, pool, pool_for(stage, *against))
    if against < 1:
        pool += (("Easy", 1 - against),)
    return Attempt(name, pool, max(1, against))


def make(
    stage: Ruin, actor: Bear, check: Check, against: int | tuple[Bear, Check], edge: Modifiers = ()
) -> Verdict:
    rival = None if isinstance(against, int) else against[0]
    verdict = attempt(stage, actor, check, against, edge).roll(stage, actor, rival)
    actor.sheet.heart = max(0, actor.sheet.heart - 1)
    for bear, kind in [(actor, check), *(() if isinstance(against, int) else (against,))]:
        if ROLLED_FOR[kind] == "STR":
            cure(stage, bear, "bolstered", quietly=True)
    return verdict
