"""How likely a win is to come in time, from how long the wins so far have taken."""

from collections import Counter
from math import fsum, inf, log, sqrt

from engine.simulate.beliefs import Estimate, log_odds

_USUAL_SPREAD, _USUAL_WEIGHT = 0.37, 6
"""The standard deviation of the log of a fight's rounds, and how many fights that is worth."""
_SMOOTHING = 24
"""The log-normal curve counts for at most this many fights, beside the plain count."""
_OVERRUN = 1.25
"""A fight that ran out of time is taken to have needed this many times as long."""


class Lengths:
    """Those of one cast's wins."""

    def __init__(self) -> None:
        self._wins: Counter[int] = Counter()
        self._cut_short: Counter[int] = Counter()

    def add(self, rounds: int, times: int, *, is_cut_short: bool) -> None:
        (self._cut_short if is_cut_short else self._wins)[rounds] += times

    @property
    def deadlines(self) -> range:
        """Those that are worth thinking of. There are none until a win has been seen."""
        longest = max([*self._wins, *(rounds + 1 for rounds in self._cut_short)], default=0)
        return range(2, longest + 2) if longest else range(0)

    def within(self, deadline: int) -> Estimate:
        in_time = sum(n for rounds, n in self._wins.items() if rounds <= deadline)
        known = self._wins.total() + sum(n for r, n in self._cut_short.items() if r >= deadline)
        curve, count = self._curve(deadline), self._wins.total() + self._cut_short.total()
        weight = _SMOOTHING * count / (count + _SMOOTHING)
        chance = min(max((in_time + weight * curve) / (known + weight), 0.01), 0.99)
        return Estimate(log_odds(chance), 1 / ((known + weight / 2) * chance * (1 - chance)))

    def _curve(self, deadline: int) -> float:
        logs = [(log(rounds), n) for rounds, n in self._wins.items()]
        logs += [(log(_OVERRUN * (rounds + 0.5)), n) for rounds, n in self._cut_short.items()]
        count = sum(n for _, n in logs)
        mean = fsum(one * n for one, n in logs) / count
        squares = fsum((one - mean) ** 2 * n for one, n in logs)
        spread = sqrt((squares + _USUAL_WEIGHT * _USUAL_SPREAD**2) / (count + _USUAL_WEIGHT))
        return Estimate(mean, spread**2).chance_between(-inf, log(deadline + 0.5))
