"""Finds foes that give a party a fight of a given difficulty, and checks them on fresh fights."""

from collections.abc import Callable, Iterator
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

TURNS = 3_400
"""The actor turns that a search and its check usually keep within."""
SLACK = 0.03
"""How far outside its band a check may fall, because it is only a sample."""

_SEARCH_SHARE, _CHECK_SHARE, _SECOND_LOOK, _OVERTIME = 0.55, 0.4, 1.3, 2.5
"""Shares of the turns."""
_FIRST_BATCH, _BATCH, _LEAST_CHECK = 8, 16, 48
_SURE, _LIKELY, _DOUBTFUL, _HOPELESS = 0.9, 0.7, 0.3, 0.02
"""Chances that a plan is in the band."""
_LEAST_TURNS = 8
"""A shorter fight counts as this many, because setting it up takes time too."""
_UNTHINKABLE = 1e9
SEARCH_FIGHTS = 1_000_000
"""The search's fights are numbered from here, and the check's from 1, as `sim` numbers them."""

Fighter = Callable[[Encounter, range], Tally]
"""Has the fights of these numbers fought."""


class Fitting(NamedTuple):
    encounter: Encounter
    band: Band
    check: Tally
    """Its fights 1 to some number, fought after it was chosen. Empty while searching."""
    fights: int
    """In all, with the search's."""
    progress: float
    """From 0 to 1, and 1 only at the end."""

    @property
    def is_met(self) -> bool:
        wins, deaths = self.check.wins, self.check.deaths
        return wins.out_of > 0 and self.band.holds(wins.rate, deaths.rate, SLACK)


def threat_for(library: Library, setting: Encounter, band: Band, wish: Wish) -> float:
    """The foes' threat at which the ratings expect a fight in the middle of a band."""
    odds = fmean(window(band)) + SURPRISE * wish.shape.surprises
    return threat_of(library, setting.sides[0].troops) / exp(odds / STEEPNESS)


def fit(
    library: Library,
    setting: Encounter,
    band: Band,
    wish: Wish,
    turns: int = TURNS,
    fighter: Fighter | None = None,
) -> Iterator[Fitting]:
    """Yields how it stands after each batch of fights, and the answer last. To cancel, stop asking.

    The setting gives the party, the map, the templates and the seed. Its second side is replaced.
    """
    threat = threat_for(library, setting, band, wish)
    composer = Composer(library, setting, threat, wish, mercy=band.deaths_under < 1)
    return _Search(composer, band, turns, fighter or _fighter(library)).run()


class _Search:
    def __init__(self, composer: Composer, band: Band, turns: int, fighter: Fighter) -> None:
        self._composer, self._band, self._turns, self._fighter = composer, band, turns, fighter
        self._forecaster, self._plan = Forecaster(composer), composer.first_plan
        self._spent = self._fights = 0
        self._checks: dict[Plan, Tally] = {}
        self._room, self._distances = MOST_FOES, list(composer.distances)
        self._judge = Judge(composer, self._forecaster, band)

    def run(self) -> Iterator[Fitting]:
        """A check that fails or leaves doubt is learnt from, and the search goes on in overtime."""
        yield from self._search()
        while True:
            for latest in self._check():
                yield latest
            is_done = latest.is_met and (self._is_likely(_LIKELY) or self._is_past(_SECOND_LOOK))
            if is_done or self._is_past(_OVERTIME) or not self._move_on():
                break
        yield latest._replace(progress=1.0)

    def _search(self) -> Iterator[Fitting]:
        self._plan = self._best()
        while not self._is_past(_SEARCH_SHARE) and self._judge.chance_of_fit(self._plan) < _SURE:
            size = _FIRST_BATCH if self._fights < 3 * _FIRST_BATCH else _BATCH
            batch = self._fight(SEARCH_FIGHTS + self._fights, size)
            yield self._standing(Tally.of(batch.roster))
            if not self._move_on():
                return

    def _move_on(self) -> bool:
        """Takes up the best plan. It is no use if that is the same one, and cannot fit."""
        old, self._plan = self._plan, self._best()
        return self._plan != old or self._is_likely(_HOPELESS)

    def _is_likely(self, chance: float) -> bool:
        return self._judge.chance_of_fit(self._plan, SLACK) >= chance

    def _is_past(self, share: float) -> bool:
        return self._spent >= share * self._turns

    def _check(self) -> Iterator[Fitting]:
        """It stops early only to give up a plan that is plainly wrong."""
        plan, end = self._plan, self._spent + self._turns * _CHECK_SHARE
        while True:
            check = self._checks.get(plan)
            batch = self._fight(check.fights + 1 if check else 1, _BATCH)
            check = self._checks[plan] = check + batch if check else batch
            standing = self._standing(check)
            yield standing
            if self._spent >= end and check.fights >= _LEAST_CHECK:
                return
            is_wrong = not standing.is_met and not self._is_likely(_DOUBTFUL)
            if is_wrong and not self._is_past(_OVERTIME) and self._best() != plan:
                return

    def _fight(self, first: int, count: int) -> Tally:
        batch = self._fighter(self._composer.encounter(self._plan), range(first, first + count))
        self._forecaster.learn(self._plan, batch)
        self._spent += max(batch.actor_turns, _LEAST_TURNS * count)
        self._fights += count
        return batch

    def _standing(self, check: Tally) -> Fitting:
        progress = min(0.99, self._spent / self._turns)
        encounter = self._composer.encounter(self._plan)
        return Fitting(encounter, self._band, check, self._fights, progress)

    def _best(self) -> Plan:
        """The map's limits are found by meeting them, which is seldom."""
        while True:
            plans = [
                improved(start, self._changes, self._cost)
                for start in self._judge.starts(self._plan)
            ]
            plan = min(plans, key=lambda plan: round(self._cost(plan), 6))
            try:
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

    def _changes(self, plan: Plan) -> Iterator[Plan]:
        return chain(self._composer.company.recastings(plan), restagings(plan, self._distances))

    def _cost(self, plan: Plan) -> float:
        return self._judge.cost(plan) + _UNTHINKABLE * max(0, plan.size - self._room)


def _fighter(library: Library) -> Fighter:
    def fight(encounter: Encounter, numbers: range) -> Tally:
        trials = prepare(library, encounter)
        tally = Tally.of(trials.roster)
        for number in numbers:
            tally.add(number, trials.fight(number))
        return tally

    return fight
