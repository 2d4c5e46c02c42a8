"""How well a plan for an encounter is expected to suit a band of difficulty."""

from math import exp, inf, log
from statistics import fmean

from engine.generate.compositions import Composer
from engine.generate.plans import Plan
from engine.generate.threat import STEEPNESS
from engine.simulate.beliefs import log_odds
from engine.simulate.difficulty import Band
from engine.simulate.forecasts import Forecaster

_SUREST_WIN = 0.995
"""A fight that is won more often than this is no fight."""
_SAFE_SHARE = 0.7
"""Of a band's limit on deaths, as much as is aimed at."""
_TOLERANCE = 0.06
"""It is added to the variance of the log of the odds, so that a near miss costs little."""
_FAR_OFF = 1.0
_CROWD = 12
"""With more foes than this there is no handsome cast to be had, and casting anew is slow."""


def window(band: Band, slack: float = 0.0) -> tuple[float, float]:
    """The band's wins, as logs of odds."""
    return log_odds(band.least_wins - slack), log_odds(min(band.most_wins + slack, _SUREST_WIN))


class Judge:
    def __init__(self, composer: Composer, forecaster: Forecaster, band: Band) -> None:
        self._composer, self._forecaster, self._band = composer, forecaster, band
        self._middle = fmean(window(band))
        self._blemishes: dict[Plan, float] = {}

    def cost(self, plan: Plan) -> float:
        """Low for a handsome plan that is likely to be in the middle of the band."""
        wins = self._forecaster.wins(plan)
        spread = wins.variance + _TOLERANCE
        miss = (wins.mean - self._middle) ** 2 / spread
        if self._band.most_wins == 1 and wins.mean > self._middle:
            miss /= 5
        if plan not in self._blemishes:
            moved = abs(log(plan.distance / self._composer.first_plan.distance))
            self._blemishes[plan] = self._composer.company.blemish(plan) + 0.7 * moved
        return miss + log(spread) + self._deadliness(plan) + self._blemishes[plan]

    def chance_of_fit(self, plan: Plan, slack: float = 0.0) -> float:
        band, (low, high) = self._band, window(self._band, slack)
        wins = self._forecaster.wins(plan).chance_between(low, inf if band.most_wins == 1 else high)
        limit = log_odds(band.deaths_under + slack)
        return wins * self._forecaster.deaths(plan).chance_between(-inf, limit)

    def starts(self, plan: Plan) -> list[Plan]:
        """Plans to improve on: this one, and those that small changes would not lead to."""
        company, untimed = self._composer.company, plan._replace(deadline=0)
        starts = [plan, untimed]
        off = self._forecaster.wins(untimed).mean - self._middle
        if abs(off) > _FAR_OFF and not plan.deadline and plan.size <= _CROWD:
            starts.append(company.plan(company.threat(plan) * exp(off / STEEPNESS), plan.distance))
        # Where even a win costs lives, the party can lose without dying only by being too slow.
        longest = self._forecaster.longest_win()
        if self._band.most_wins < 1 and longest > 2 and self._deadliness(plan):
            starts.append(plan._replace(deadline=plan.deadline or longest))
        return list(dict.fromkeys(starts))

    def _deadliness(self, plan: Plan) -> float:
        if self._band.deaths_under >= 1:
            return 0.0
        deaths = self._forecaster.deaths(plan)
        excess = max(0.0, deaths.mean - log_odds(_SAFE_SHARE * self._band.deaths_under))
        return 3 * excess**2 / (deaths.variance + _TOLERANCE)
