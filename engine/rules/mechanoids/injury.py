"""What damage does, as pure functions that both the dice and the odds go through."""

from functools import lru_cache
from typing import NamedTuple

from engine.dice.odds import Odds, mapped, mean
from engine.rules.mechanoids.acing import Damage, Trait
from engine.rules.strikes import Prospect

MOST_WOUNDS = 3


class Health(NamedTuple):
    vigor: Trait
    """Before wounds."""
    painless: bool
    wounds: int
    shaken: bool
    bennies: int
    out: bool = False

    def wounds_from(self, level: int) -> int:
        """A success Shakes and each raise wounds. To be Shaken again is a wound."""
        return max(level - 1, int(self.shaken)) if level else 0

    def may_soak(self, level: int) -> bool:
        return self.bennies > 0 and self.wounds_from(level) > 0

    def hit(self, level: int, soaked: int | None = None) -> "Health":
        """`soaked` is the successes of a soak roll. Soaking every wound also clears Shaken."""
        if not level:
            return self
        wounds = max(0, self.wounds_from(level) - (soaked or 0))
        return self._replace(
            wounds=min(MOST_WOUNDS, self.wounds + wounds),
            shaken=soaked is None or wounds > 0,
            bennies=self.bennies - (soaked is not None),
            out=self.wounds + wounds > (MOST_WOUNDS if self.vigor.wild else 0),
        )

    def rallied(self, successes: int) -> "Health":
        """A Wild Card past its last wound stays up on a Vigor raise."""
        return self._replace(out=successes < 2)

    @property
    def vigor_roll(self) -> Trait:
        return self.vigor.plus(("Wounds", 0 if self.painless else -self.wounds))

    @property
    def worth(self) -> float:
        """The share of a whole creature that is left, as minds see it."""
        if self.out:
            return 0.0
        if not self.vigor.wild:
            return 1 - 0.35 * self.shaken
        return 1 - 0.22 * self.wounds - 0.2 * self.shaken + 0.15 * self.bennies


class Shot(NamedTuple):
    """One attack that has yet to be rolled."""

    attack: Trait
    against: str
    target: int
    damage: Damage
    toughness: int
    rams: bool = False

    def knocks(self, raises: int) -> int:
        """The raises that go to knockback by default. Only the first could add damage."""
        return raises if self.rams else max(0, raises - 1)

    def damage_with(self, raises: int) -> Damage:
        return self.damage.raised() if raises > 0 else self.damage

    def levels(self) -> Odds[int]:
        """The odds of each number of successes against Toughness, misses and all."""
        kept = mapped(
            self.attack.odds(self.target), lambda n: min(2, n - self.knocks(max(0, n - 1)))
        )
        odds = {0: kept.get(0, 0.0)}
        for hits in (1, 2):
            for level, chance in self.damage_with(hits - 1).odds(self.toughness).items():
                odds[level] = odds.get(level, 0.0) + kept.get(hits, 0.0) * chance
        return odds


@lru_cache(maxsize=20_000)
def prospect(shots: tuple[Shot, ...], health: Health) -> Prospect:
    """Each shot meets whatever the one before it left."""
    ends: Odds[Health] = {health: 1.0}
    missed = 1.0
    for shot in shots:
        missed *= 1 - shot.attack.chance(shot.target)
        ends = suffering(ends, shot.levels())
    return Prospect(1 - missed, mean(ends, lambda end: end.out), share_lost(health, ends))


def suffering(before: Odds[Health], levels: Odds[int]) -> Odds[Health]:
    odds: dict[Health, float] = {}
    for health, chance in before.items():
        for level, likelihood in levels.items():
            for end, share in _outcomes(health, level).items():
                odds[end] = odds.get(end, 0.0) + chance * likelihood * share
    return odds


def share_lost(health: Health, ends: Odds[Health]) -> float:
    return max(0.0, health.worth - mean(ends, lambda end: end.worth))


@lru_cache(maxsize=50_000)
def _outcomes(health: Health, level: int) -> Odds[Health]:
    """By default, anyone with a benny soaks any wound."""
    if health.out:
        return {health: 1.0}
    hit: Odds[Health] = {health.hit(level): 1.0}
    if health.may_soak(level):
        hit = mapped(health.vigor_roll.odds(), lambda soaked: health.hit(level, soaked))
    odds: dict[Health, float] = {}
    for end, chance in hit.items():
        last = end.out and end.vigor.wild
        for final, share in (
            mapped(end.vigor_roll.odds(), end.rallied) if last else {end: 1}
        ).items():
            odds[final] = odds.get(final, 0.0) + chance * share
    return odds
