"""Exact odds, found by putting every result through the function that the real roll uses."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import product

type Odds[A: Hashable] = Mapping[A, float]
"""Each outcome and its chance."""


def throws(faces: Sequence[int], count: int) -> Odds[tuple[int, ...]]:
    each = 1 / len(faces) ** count
    odds: dict[tuple[int, ...], float] = {}
    for throw in product(faces, repeat=count):
        odds[throw] = odds.get(throw, 0.0) + each
    return odds


def combine[A: Hashable, B: Hashable, C: Hashable](
    first: Odds[A], second: Odds[B], outcome: Callable[[A, B], C]
) -> Odds[C]:
    """The odds of what two independent results come to."""
    odds: dict[C, float] = {}
    for a, chance_a in first.items():
        for b, chance_b in second.items():
            result = outcome(a, b)
            odds[result] = odds.get(result, 0.0) + chance_a * chance_b
    return odds


def mapped[A: Hashable, B: Hashable](odds: Odds[A], outcome: Callable[[A], B]) -> Odds[B]:
    """The odds of what a result comes to."""
    return combine(odds, {None: 1.0}, lambda result, _: outcome(result))


def mean[A: Hashable](odds: Odds[A], value: Callable[[A], float]) -> float:
    """The expected value; for a yes or no, the chance of a yes."""
    total = 0.0
    # Not `sum`, whose rounding changed in Python 3.12: minds compare these figures.
    for outcome, chance in odds.items():
        total += chance * value(outcome)
    return total


def beats(mine: Odds[int], theirs: Odds[int]) -> float:
    """The chance of the higher result. A tie goes to the rival."""
    return combine(mine, theirs, int.__gt__).get(True, 0.0)
