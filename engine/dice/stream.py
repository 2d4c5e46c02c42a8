"""Chance that a seed decides."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import fsum
from random import Random

_MOST_LISTED = 8000


class Dice:
    """One stream, named by a seed and whatever else sets it apart: a site, a turn, a fight.

    Python promises a stable sequence only for `random()`, so everything is built on that.
    """

    def __init__(self, seed: str, *name: str | int) -> None:
        self.fraction = Random("\0".join([seed, *map(str, name)])).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def throw(self, faces: Sequence[int], count: int = 1) -> tuple[int, ...]:
        """Rolls dice that the rules call for. Tests replace this to script them."""
        if count > 1 and (every := _every_throw(faces, count)):
            return every[int(self.fraction() * len(every))]
        fraction, sides = self.fraction, len(faces)
        return tuple([faces[int(fraction() * sides)] for _ in range(count)])

    def choice[T](self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted[T](self, options: Sequence[T], weights: Sequence[float]) -> T:
        mark = self.fraction() * fsum(weights)
        for option, weight in zip(options, weights, strict=True):
            mark -= weight
            if mark < 0:
                return option
        return options[-1]

    def shuffled[T](self, options: Sequence[T]) -> list[T]:
        deck = list(options)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck


@lru_cache(maxsize=64)
def _every_throw(faces: Sequence[int], count: int) -> list[tuple[int, ...]]:
    """A few dice are thrown by picking one of these, which is quicker than a number for each."""
    is_few = count < 14 and len(faces) ** count <= _MOST_LISTED
    return list(product(faces, repeat=count)) if is_few else []
