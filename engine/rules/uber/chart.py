"""The damage chart, and what each of its results does to a body. Nothing here changes the world."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.dice.odds import Odds, mapped
from engine.rules.strikes import Prospect
from engine.rules.uber import pool
from engine.rules.uber.entries import Type

NO_EFFECT, STUNNED, DAZED, WOUNDED, INCAPACITATED, KILLED = range(6)
SHOCKED, UNCONSCIOUS, COMATOSE = WOUNDED, INCAPACITATED, KILLED
LETHAL = ("", "Stunned", "Dazed", "Wounded", "Incapacitated", "Killed")
SUBDUAL = ("", "Stunned", "Dazed", "Shocked", "Unconscious", "Comatose")
DRAINS = (0, 1, 1, 2, 4, 8)
VIGOUR = {NO_EFFECT: 1.0, WOUNDED: 0.5, INCAPACITATED: 0.2, KILLED: 0.0}

# What minds think these are worth, as shares of a creature's strength.
STUN_WORTH = 0.25
_POINT_WORTH = 0.3
_DRAIN_WORTH = 0.12


def thresholds(attribute: int) -> tuple[int, int]:
    """The successes that stun, and those that wound. Each one more is a level worse."""
    if attribute < 4:
        return max(1, attribute - 1), max(0, attribute) + 1
    return (attribute + 1) // 2, attribute // 2 + 2


@lru_cache(maxsize=512)
def level_of(successes: int, attribute: int) -> int:
    stuns, wounds = thresholds(attribute)
    if successes >= wounds:
        return min(KILLED, WOUNDED + successes - wounds)
    if successes < stuns:
        return NO_EFFECT
    return DAZED if successes == attribute < 4 else STUNNED


def lessened(level: int, steps: int) -> int:
    """Lessening passes over Dazed, which would cost more of the fight than the wound."""
    for _ in range(steps):
        level = STUNNED if level == WOUNDED else max(NO_EFFECT, level - 1)
    return level


class Fate(NamedTuple):
    wound: int
    stunned: bool = False
    senseless: int = 0
    out: bool = False
    absorbed: bool = False
    drained: int = 0


class Body(NamedTuple):
    """All that decides what a number of successes does to someone."""

    attribute: int
    type: Type = "lethal"
    wound: int = NO_EFFECT
    mass: int = 0
    automaton: bool = False
    fights_on: bool = False
    """It stays in the fight when it is Incapacitated."""
    hero_points: int = 0
    mighty_dice: int = 0
    pressed: bool = False
    """More than one foe is at hand to take advantage of a stun."""

    def fate(self, level: int) -> Fate:
        if self.type == "drain" or not level:
            return Fate(self.wound, drained=min(self.mighty_dice, DRAINS[level]))
        lethal = self.type == "lethal"
        if self.automaton and not lethal and level == COMATOSE:
            lethal, level = True, WOUNDED
        if level == STUNNED or (self.automaton and (not lethal or level == DAZED)):
            return Fate(self.wound, stunned=True)
        if lethal and level == WOUNDED and self.mass:
            return Fate(self.wound, absorbed=True)
        wound = min(KILLED, self.wound + 1) if self.wound else NO_EFFECT
        if lethal and level >= WOUNDED:
            wound = max(wound, level)
        senseless = NO_EFFECT if lethal and wound else level
        out = bool(senseless) or wound > (INCAPACITATED if self.fights_on else WOUNDED)
        return Fate(wound, not out, senseless, out)

    def points_to_spend(self, level: int) -> int:
        """By default: the fewest that keep it in fighting shape, or failing that on its feet.

        The hard-pressed pay one more to shake off a stun, if that leaves a point in hand.
        """
        fates = [self.fate(lessened(level, spent)) for spent in range(self.hero_points + 1)]
        for worst in (max(self.wound, WOUNDED), INCAPACITATED):
            for spent, fate in enumerate(fates):
                if not fate.out and fate.wound <= worst:
                    can_spare = self.pressed and spent + 1 < self.hero_points
                    return spent + (can_spare and fate.stunned and not fates[spent + 1].stunned)
        return int(bool(fates[1:]) and fates[1].wound < fates[0].wound == KILLED)

    def settle(self, level: int) -> tuple[Fate, int]:
        """What comes of a level by default, and the Hero points that go on it."""
        return _settled(self, level)

    def share_lost(self, level: int) -> float:
        fate, spent = self.settle(level)
        if fate.out:
            return max(VIGOUR[self.wound], VIGOUR[WOUNDED])
        lost = VIGOUR[self.wound] - VIGOUR[fate.wound] + _DRAIN_WORTH * fate.drained
        return lost + STUN_WORTH * (fate.stunned or fate.absorbed) + _POINT_WORTH * spent


@lru_cache(maxsize=8192)
def _settled(body: Body, level: int) -> tuple[Fate, int]:
    spent = body.points_to_spend(level)
    return body.fate(lessened(level, spent)), spent


@cache
def _levels(dice: int, attribute: int) -> Odds[int]:
    return mapped(pool.scores(dice), lambda score: level_of(score, attribute))


@lru_cache(maxsize=8192)
def prospect(dice: int, body: Body) -> Prospect:
    hit = drop = share = 0.0
    for level, chance in _levels(dice, body.attribute).items():
        if level:
            hit += chance
            drop += chance * body.settle(level)[0].out
            share += chance * body.share_lost(level)
    return Prospect(hit, drop, share)
