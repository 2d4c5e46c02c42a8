"""Finds foes that give a party a fight of a given difficulty, by fighting the likeliest."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from math import exp
from statistics import fmean
from typing import NamedTuple

from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.battlefields import lay_out
from engine.generate.compositions import Composer, Wish
from engine.generate.formations import NoRoom
from engine.generate.plans import MOST_FOES, Plan, improved, restagings
from engine.generate.threat import STEEPNESS, threat_of
from engine.simulate.difficulty import Band
from engine.simulate.forecasts import SURPRISE, Forecaster
from engine.simulate.judgements import Judge, window
from engine.simulate.statistics import Tally
from engine.simulate.trials import prepare

WORK = 6_500
"""What a search usually keeps within: its actor turns, and half of its attacks."""
SLACK = 0.03
"""How far outside its band a check may fall, because it is only a sample."""

_OVERTIME = 2.0
"""The share of the work at which a search gives up."""
_BATCHES = 14
"""About how many the work is done in."""
_LEAST_BATCH, _MOST_BATCH, _LEAST_CHECK, _FULL_CHECK = 8, 48, 32, 100
_SURE, _SETTLED, _LIKELY, _HOPELESS = 0.97, 0.85, 0.6, 0.02
"""Chances that a plan is in the band."""
_LEAST_WORK = 12
"""A shorter fight counts as this much, because setting it up takes time too."""
_UNTHINKABLE = 1e9

Fighter = Callable[[Encounter, range], Tally]
"""Has the fights of these numbers fought."""


class Fitting(NamedTuple):
    plan: Plan
    encounter: Encounter
    band: Band
    check: Tally
    """Its fights 1 to some number."""
    fights: int
    """In all, with those of the plans that were given up."""
    progress: float
    """From 0 to 1, and 1 only at the end."""

    @property
    def is_met(self) -> bool:
        wins, deaths = self.check.wins, self.check.deaths
        return wins.out_of >= _LEAST_CHECK and self.band.holds(wins.rate, deaths.rate, SLACK)


def threat_for(library: Library, setting: Encounter, band: Band, wish: Wish) -> float:
    """The foes' threat at which the ratings expect a fight in the middle of a band."""
    odds = fmean(window(band)) + SURPRISE * wish.shape.surprises
    return threat_of(library, setting.sides[0].troops) / exp(odds / STEEPNESS)


def fit(
    library: Library,
    setting: Encounter,
    band: Band,
    wish: Wish,
    work: int = WORK,
    fighter: Fighter | None = None,
) -> Iterator[Fitting]:
    """Yields how it stands after each batch of fights, and the answer last. To cancel, stop asking.

    The setting gives the party, the map, the templates and the seed. Its second side is replaced.
    """
    threat = threat_for(library, setting, band, wish)
    composer = Composer(library, setting, threat, wish, mercy=band.deaths_under < 1)
    return _Search(composer, band, work, fighter or _fighter(library)).run()


class _Search:
    def __init__(self, composer: Composer, band: Band, work: int, fighter: Fighter) -> None:
        self._composer, self._band, self._work, self._fighter = composer, band, work, fighter
        self._forecaster, self._plan = Forecaster(composer), composer.first_plan
        self._spent = self._fights = 0
        self._checks: dict[Plan, Tally] = {}
        self._room, self._distances = MOST_FOES, list(composer.distances)
        self._judge = Judge(composer, self._forecaster, band)

    def run(self) -> Iterator[Fitting]:
        self._plan = self._best()
        while True:
            yield (latest := self._fight())
            if self._is_done(latest) or self._spent >= _OVERTIME * self._work:
                break
            if not self._is_worth_keeping():
                old, self._plan = self._plan, self._best()
                is_checked = latest.check.fights >= _LEAST_CHECK
                if self._plan == old and is_checked and self._chance(SLACK) < _HOPELESS:
                    break
        yield max(map(self._standing, self._checks), key=self._merit)._replace(progress=1.0)

    def _is_done(self, latest: Fitting) -> bool:
        if not latest.is_met:
            return False
        if self._spent >= self._work:
            return self._chance(SLACK) >= _LIKELY
        return latest.check.fights >= _FULL_CHECK and self._chance() >= _SURE

    def _is_worth_keeping(self) -> bool:
        """The less work is left to check another plan with, the more doubt is put up with."""
        left = max(0.0, 1 - self._spent / self._work)
        return self._chance(SLACK) >= _LIKELY + (_SETTLED - _LIKELY) * min(1.0, 3 * left)

    def _chance(self, slack: float = 0.0) -> float:
        return self._judge.chance_of_fit(self._plan, slack)

    def _merit(self, fitting: Fitting) -> tuple[bool, float, bool]:
        chance = round(self._judge.chance_of_fit(fitting.plan, SLACK), 6)
        return fitting.is_met, chance, fitting.plan == self._plan

    def _fight(self) -> Fitting:
        plan, check = self._plan, self._checks.get(self._plan)
        first = check.fights + 1 if check else 1
        batch = self._fighter(self._composer.encounter(plan), range(first, first + self._batch()))
        self._forecaster.learn(plan, batch)
        self._checks[plan] = check + batch if check else batch
        self._spent += max(batch.actor_turns + batch.attacks // 2, _LEAST_WORK * batch.fights)
        self._fights += batch.fights
        return self._standing(plan)

    def _batch(self) -> int:
        share = self._work * self._fights // (_BATCHES * self._spent) if self._spent else 0
        return 2 * (max(_LEAST_BATCH, min(share, self._fights, _MOST_BATCH)) // 2)

    def _standing(self, plan: Plan) -> Fitting:
        encounter, progress = self._composer.encounter(plan), min(0.99, self._spent / self._work)
        return Fitting(plan, encounter, self._band, self._checks[plan], self._fights, progress)

    def _best(self) -> Plan:
        """The map's limits are found by meeting them, which is seldom."""
        judge = cache(self._judge.judge)

        def cost(cast: Plan) -> float:
            return round(judge(cast).cost, 6) + _UNTHINKABLE * max(0, cast.size - self._room)

        while True:
            starts = self._judge.starts(self._plan.untimed)
            cast = min([improved(start, self._changes, cost) for start in starts], key=cost)
            plan = judge(cast).plan
            try:
                if plan not in self._checks:
                    lay_out(self._composer.library, self._composer.encounter(plan))
            except NoRoom:
                if plan.size == 1 or plan.size > self._room:
                    raise
                self._room = plan.size - 1
            except BrasshexError:
                self._distances = [one for one in self._distances if one < plan.distance]
                if not self._distances:
                    raise
                self._plan = self._plan._replace(distance=self._distances[-1])
            else:
                return plan

    def _changes(self, cast: Plan) -> Iterator[Plan]:
        return chain(self._composer.company.recastings(cast), restagings(cast, self._distances))


def _fighter(library: Library) -> Fighter:
    def fight(encounter: Encounter, numbers: range) -> Tally:
        trials = prepare(library, encounter)
        tally = Tally.of(trials.roster)
        for number in numbers:
            tally.add(number, trials.fight(number))
        return tally

    return fight
