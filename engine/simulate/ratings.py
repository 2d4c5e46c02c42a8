"""Threat ratings, as one logistic fit to the results of many small battles."""

from collections.abc import Callable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

import numpy as np

from engine.entries.library import Library
from engine.generate.threat import LEAST_THREAT, STEEPNESS
from engine.simulate.battles import FIGHTS, Battle, Matchmaker

BATTLES_EACH = 60
"""For each creature that is rated."""
LEAST_BATTLES = 400

_ROUNDS = (0.06, 0.08, 0.12, 0.24, 0.35)
"""The share of the battles in each. A round's sides are matched by the ratings so far."""
_HELD_OUT = 0.15
_SPREAD, _HELD_OUT_SPREAD = 1.3, 2.0
_DOUBT = 2.0
"""The standard deviation of the log of a rating, before any battle."""
_STEPS, _LONGEST_STEP = 25, 0.5

Scorer = Callable[[Sequence[Battle]], list[float]]
"""Has battles fought, and gives the `score` of each."""


class Prediction(NamedTuple):
    """How some ratings did on a battle that was not used to make them."""

    ratio: float
    """The favourite's threat, over the other side's."""
    score: float
    """The favourite's."""


class Ratings(NamedTuple):
    threats: dict[str, float]
    steepness: float
    """What the battles make of `STEEPNESS`."""
    fights: int
    predictions: list[Prediction]
    old_predictions: list[Prediction]
    """Those of the library's own ratings, on the same battles."""


def battles_for(subjects: int, effort: int = 1) -> int:
    return effort * max(LEAST_BATTLES, BATTLES_EACH * subjects)


def rate(
    library: Library, system: str, subjects: Sequence[str], battles: int, scorer: Scorer
) -> Ratings:
    """Others keep their ratings, and set the scale. If all are rated, the setting's tough is 1.

    What the subjects were rated before makes no difference.
    """
    old = {name: max(one.threat, LEAST_THREAT) for name, one in library.creatures.items()}
    threats, steepness = old | dict.fromkeys(subjects, 1.0), STEEPNESS
    matchmaker, fought, scores = (
        Matchmaker(library, system, subjects),
        list[Battle](),
        list[float](),
    )
    for share in _ROUNDS:
        fresh = matchmaker.battles(round(share * battles), threats, _SPREAD)
        fought, scores = fought + fresh, scores + scorer(fresh)
        threats, steepness = _fitted(threats, subjects, fought, scores)
        scale = threats[library.setting.tough] if len(subjects) == len(threats) else 1.0
        threats |= {name: _rounded(threats[name] / scale) for name in subjects}
    unseen = matchmaker.battles(round(_HELD_OUT * battles), threats, _HELD_OUT_SPREAD)
    results = list(zip(unseen, scorer(unseen), strict=True))
    new, before = ([_predicted(one, *result) for result in results] for one in (threats, old))
    rated = {name: threats[name] for name in subjects}
    return Ratings(rated, steepness, FIGHTS * len(fought), new, before)


def _fitted(
    threats: Mapping[str, float],
    subjects: Sequence[str],
    battles: Sequence[Battle],
    scores: Sequence[float],
) -> tuple[dict[str, float], float]:
    """Fisher scoring, on the logs of the steepness and of the subjects' threats."""
    names = list(threats)
    sides = [[battle.heads(side) for battle in battles] for side in (0, 1)]
    heads = np.array([[[one.get(name, 0) for name in names] for one in side] for side in sides])
    logs = np.log([*threats.values(), STEEPNESS])
    free = [*map(names.index, subjects), len(names)]
    centre = np.array([*[logs[free[:-1]].mean()] * len(subjects), logs[-1]])
    for _ in range(_STEPS):
        parts, steepness = heads * np.exp(logs[:-1]), np.exp(logs[-1])
        totals = parts.sum(axis=2)
        odds = steepness * np.log(totals[0] / totals[1])
        shares = parts / totals[:, :, None]
        slopes = np.column_stack([steepness * (shares[0] - shares[1]), odds])[:, free]
        expected = (1 + np.tanh(odds / 2)) / 2
        pull = FIGHTS * slopes.T @ (np.array(scores) - expected)
        stiffness = FIGHTS * (slopes.T * expected * (1 - expected)) @ slopes
        step = np.linalg.solve(
            stiffness + np.eye(len(free)) / _DOUBT**2, pull - (logs[free] - centre) / _DOUBT**2
        )
        logs[free] += step.clip(-_LONGEST_STEP, _LONGEST_STEP)
    *values, found = np.exp(logs).tolist()
    return {**threats, **{name: values[names.index(name)] for name in subjects}}, found


def _rounded(threat: float) -> float:
    return max(LEAST_THREAT, round(threat, 2 if threat < 2 else 1))


def _predicted(threats: Mapping[str, float], battle: Battle, score: float) -> Prediction:
    ours, theirs = (
        fsum(threats[name] * count for name, count in battle.heads(side).items()) for side in (0, 1)
    )
    if ours >= theirs:
        return Prediction(ours / theirs, score)
    return Prediction(theirs / ours, 1 - score)
