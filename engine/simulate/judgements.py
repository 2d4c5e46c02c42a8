"""How well a plan for an encounter is expected to suit a band of difficulty."""

from math import exp, inf, log, sqrt
from statistics import fmean
from typing import NamedTuple

from engine.generate.compositions import Composer
from engine.generate.plans import Plan
from engine.generate.threat import STEEPNESS
from engine.simulate.beliefs import Estimate, log_odds
from engine.simulate.difficulty import Band
from engine.simulate.forecasts import Forecaster

_SUREST_WIN = 0.995
"""A fight that is won more often than this is no fight."""
_SAFE_SHARE, _SAFE_SHARE_IF_TIMED = 0.65, 0.3
"""Of a band's limit on deaths, as much as is aimed at. Against the clock, safety costs nothing."""
_TOLERANCE, _MOST_SPREAD = 0.06, 0.4
"""The least and the most that a miss is measured against, as variances of the log of the odds."""
_DEADLINE = 2.0
"""The blemish of a fight against the clock."""
_FAR_OFF = 1.0
_CROWD = 12
"""With more foes than this there is no handsome cast to be had, and casting anew is slow."""


class Judgement(NamedTuple):
    cost: float
    """Low for a handsome plan that is likely to be in the middle of the band."""
    plan: Plan


def window(band: Band, slack: float = 0.0) -> tuple[float, float]:
    """The band's wins, as logs of odds."""
    return log_odds(band.least_wins - slack), log_odds(min(band.most_wins + slack, _SUREST_WIN))


class Judge:
    def __init__(self, composer: Composer, forecaster: Forecaster, band: Band) -> None:
        self._composer, self._forecaster, self._band = composer, forecaster, band
        self._middle = fmean(window(band))
        self._blemishes: dict[Plan, float] = {}

    def judge(self, cast: Plan) -> Judgement:
        """It is given a deadline, if that is the only way for the party to lose without dying."""
        if cast not in self._blemishes:
            moved = abs(log(cast.distance / self._composer.first_plan.distance))
            self._blemishes[cast] = self._composer.company.blemish(cast) + 0.7 * moved
        wins = self._forecaster.wins(cast)
        ways = [Judgement(self._miss(wins) + self._deadliness(cast, _SAFE_SHARE), cast)]
        if self._needs_mercy and wins.mean > self._middle:
            timed = [cast._replace(deadline=one) for one in self._forecaster.deadlines(cast)]
            price = _DEADLINE + self._deadliness(cast, _SAFE_SHARE_IF_TIMED) / 3
            ways += [Judgement(self._miss(self._forecaster.wins(p)) + price, p) for p in timed]
            # Its deadline can be chosen only once it has been fought without one.
            ways += [Judgement(price, cast)] * (not timed)
        cost, plan = min(ways, key=lambda way: round(way.cost, 6))
        return Judgement(cost + self._blemishes[cast], plan)

    def chance_of_fit(self, plan: Plan, slack: float = 0.0) -> float:
        band, (low, high) = self._band, window(self._band, slack)
        wins = self._forecaster.wins(plan).chance_between(low, inf if band.most_wins == 1 else high)
        if band.deaths_under >= 1:
            return wins
        limit = log_odds(band.deaths_under + slack)
        return wins * self._forecaster.deaths(plan).chance_between(-inf, limit)

    def starts(self, cast: Plan) -> list[Plan]:
        """Casts to improve on: this one, and one that small changes would not lead to."""
        company, off = self._composer.company, self._forecaster.wins(cast).mean - self._middle
        if abs(off) <= _FAR_OFF or cast.size > _CROWD or self.judge(cast).plan.deadline:
            return [cast]
        return [cast, company.plan(company.threat(cast) * exp(off / STEEPNESS), cast.distance)]

    @property
    def _needs_mercy(self) -> bool:
        """The band asks for defeats without deaths, and fights have shown that to be hard."""
        band = self._band
        is_limited = band.most_wins < 1 and band.deaths_under < 1
        return is_limited and self._forecaster.worst_toll >= band.deaths_under

    def _miss(self, wins: Estimate) -> float:
        spread = wins.variance + _TOLERANCE
        miss = (wins.mean - self._middle) ** 2 / min(spread, _MOST_SPREAD)
        is_too_easy = self._band.most_wins == 1 and wins.mean > self._middle
        return (miss / 8 if is_too_easy else miss) + log(spread)

    def _deadliness(self, cast: Plan, share: float) -> float:
        if self._band.deaths_under >= 1:
            return 0.0
        deaths = self._forecaster.deaths(cast)
        feared = deaths.mean + sqrt(deaths.variance) / 3
        return 3 * max(0.0, feared - log_odds(share * self._band.deaths_under)) ** 2 / _MOST_SPREAD
