"""What damage does, as pure functions that both the dice and the odds go through."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.odds import Odds, mapped
from engine.dice.pools import NEGLIGIBLE
from engine.rules.mechanoids.acing import Damage, Trait
from engine.rules.strikes import Prospect

MOST_WOUNDS = 3


class Levels(Struct, frozen=True, gc=False, cache_hash=True):
    """Each number of successes against Toughness, and its chance."""

    odds: tuple[tuple[int, float], ...]


class Health(Struct, frozen=True, gc=False, cache_hash=True):
    vigor: Trait
    """Before wounds."""
    painless: bool
    wounds: int
    shaken: bool
    bennies: int
    out: bool = False

    @property
    def bears(self) -> int:
        """One more wound than this puts it out."""
        return MOST_WOUNDS if self.vigor.wild else 0

    def wounds_from(self, level: int) -> int:
        """A success Shakes and each raise wounds. To be Shaken again is a wound."""
        return max(level - 1, int(self.shaken)) if level else 0

    def may_soak(self, level: int) -> bool:
        return self.bennies > 0 and self.wounds_from(level) > 0

    def hit(self, level: int, soaked: int | None = None) -> Health:
        """`soaked` is the successes of a soak roll. Soaking every wound also clears Shaken."""
        if not level:
            return self
        wounds = max(0, self.wounds_from(level) - (soaked or 0))
        return Health(
            self.vigor,
            self.painless,
            wounds=min(MOST_WOUNDS, self.wounds + wounds),
            shaken=soaked is None or wounds > 0,
            bennies=self.bennies - (soaked is not None),
            out=self.wounds + wounds > self.bears,
        )

    def rallied(self, successes: int) -> Health:
        """A Wild Card past its last wound stays up on a Vigor raise."""
        return replace(self, out=successes < 2)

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


class Shot(Struct, frozen=True, gc=False, cache_hash=True):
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

    def levels(self) -> Levels:
        """Misses and all."""
        kept = [0.0, 0.0, 0.0]
        for hits, chance in self.attack.odds(self.target).items():
            kept[min(2, hits - self.knocks(max(0, hits - 1)))] += chance
        odds = {0: kept[0]}
        for hits in (1, 2):
            for level, chance in self.damage_with(hits - 1).odds(self.toughness).items():
                odds[level] = odds.get(level, 0.0) + kept[hits] * chance
        return Levels(tuple([one for one in odds.items() if one[1] >= NEGLIGIBLE]))


Plan = tuple[Shot, ...]
"""The shots of one attack, in order."""


def prospect(plan: Plan, health: Health) -> Prospect:
    missed, blows = 1.0, []
    for shot in plan:
        hit, levels = _odds(shot)
        missed *= 1 - hit
        blows.append(levels)
    out, left = _after(health, *blows)
    return Prospect(1 - missed, out, max(0.0, health.worth - left))


def share_lost(health: Health, levels: Odds[int]) -> float:
    return max(0.0, health.worth - _after(health, Levels(tuple(levels.items())))[1])


@lru_cache(maxsize=2000)
def _odds(shot: Shot) -> tuple[float, Levels]:
    return shot.attack.chance(shot.target), shot.levels()


@lru_cache(maxsize=4000)
def _after(health: Health, *blows: Levels) -> tuple[float, float]:
    """The chance of being out, and the worth that is left. Each blow meets what the last left."""
    if health.out or not blows:
        return health.out, health.worth
    out = left = 0.0
    for end, chance in _ends(health, blows[0]):
        falls, worth = _after(end, *blows[1:])
        out, left = out + chance * falls, left + chance * worth
    return out, left


@lru_cache(maxsize=3000)
def _ends(health: Health, levels: Levels) -> tuple[tuple[Health, float], ...]:
    ends: dict[Health, float] = {}
    for level, likelihood in levels.odds:
        for end, chance in _outcomes(health, level).items():
            ends[end] = ends.get(end, 0.0) + likelihood * chance
    return tuple(ends.items())


@lru_cache(maxsize=4000)
def _outcomes(health: Health, level: int) -> Odds[Health]:
    """By default, anyone with a benny soaks any wound."""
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
