"""A logistic model of who wins, which starts from a guess and learns from each batch of fights.

A fight is described by some features, each with a size. The log of the odds of a win is a guess,
plus each feature's size times its unknown weight. Weights are believed to be jointly normal.
"""

from collections.abc import Hashable, Mapping
from math import erf, exp, fsum, log, log1p, sqrt
from typing import NamedTuple

from engine.simulate.chances import Chance

_STEPS = [step / 8 for step in range(-48, 49)]
"""In standard deviations."""
_LEAST_CHANCE = 1e-9


class Description(NamedTuple):
    guess: float
    features: Mapping[Hashable, float]
    """Sizes are such that an unknown weight has a standard deviation of 1."""


class Estimate(NamedTuple):
    """Of the log of some odds."""

    mean: float
    variance: float

    def chance_between(self, low: float, high: float) -> float:
        scale = sqrt(2 * self.variance)
        return (erf((high - self.mean) / scale) - erf((low - self.mean) / scale)) / 2


class Belief:
    def __init__(self) -> None:
        self._means: dict[Hashable, float] = {}
        self._covariances: dict[Hashable, dict[Hashable, float]] = {}

    def estimate(self, fight: Description) -> Estimate:
        known = [(name, size) for name, size in fight.features.items() if name in self._means]
        mean = fight.guess + fsum([size * self._means[name] for name, size in known])
        spreads = [size * size for name, size in fight.features.items() if name not in self._means]
        for name, size in known:
            row = self._covariances[name]
            spreads += [size * other_size * row[other] for other, other_size in known]
        return Estimate(mean, fsum(spreads))

    def learn(self, fight: Description, wins: Chance) -> None:
        """A Kalman update, to the mean and variance that the fights leave this one with."""
        for name in fight.features:
            if name not in self._means:
                self._admit(name)
        before = self.estimate(fight)
        after = _weighed(before, wins)
        gains = {
            name: fsum(row[other] * size for other, size in fight.features.items())
            / before.variance
            for name, row in self._covariances.items()
        }
        for name, row in self._covariances.items():
            self._means[name] += gains[name] * (after.mean - before.mean)
            for other in row:
                row[other] += gains[name] * gains[other] * (after.variance - before.variance)

    def _admit(self, name: Hashable) -> None:
        for row in self._covariances.values():
            row[name] = 0.0
        self._covariances[name] = dict.fromkeys(self._means, 0.0) | {name: 1.0}
        self._means[name] = 0.0


def log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return log(chance / (1 - chance))


def chance_of(odds: float) -> float:
    """The inverse of `log_odds`."""
    return exp(_log_chance(odds))


def _log_chance(odds: float) -> float:
    return min(odds, 0) - log1p(exp(-abs(odds)))


def _weighed(prior: Estimate, wins: Chance) -> Estimate:
    """The prior is given heavy tails, so that a bad guess is soon given up."""
    points = [prior.mean + step * sqrt(prior.variance) for step in _STEPS]
    logs = [
        wins.times * _log_chance(point)
        + (wins.out_of - wins.times) * _log_chance(-point)
        - 5 * log1p(step * step / 7)
        for step, point in zip(_STEPS, points, strict=True)
    ]
    likeliest = max(logs)
    weights = [exp(one - likeliest) for one in logs]
    pairs = list(zip(weights, points, strict=True))
    mean = fsum(weight * point for weight, point in pairs) / fsum(weights)
    variance = fsum(weight * (point - mean) ** 2 for weight, point in pairs) / fsum(weights)
    return Estimate(mean, max(variance, prior.variance / 100))
