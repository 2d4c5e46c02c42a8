"""Handfuls of like dice, whose faces are scored and added, and whose top face may explode."""

from functools import cache
from typing import NamedTuple

from engine.dice.odds import Odds, combine
from engine.dice.stream import Dice

NEGLIGIBLE = 1e-6
"""Exact odds follow exploding dice down to this chance."""


class Die(NamedTuple):
    scores: tuple[int, ...]
    """What each face counts for, from the 1 up."""
    explodes: bool = False
    """Its top face earns another die."""

    def roll(self, dice: Dice, count: int = 1) -> tuple[int, ...]:
        """The faces, with those of any further dice last."""
        faces = range(1, len(self.scores) + 1)
        shown = latest = dice.throw(faces, max(0, count))
        while self.explodes and (more := latest.count(faces[-1])):
            latest = dice.throw(faces, more)
            shown += latest
        return shown

    def score(self, faces: tuple[int, ...]) -> int:
        return sum(self.scores[face - 1] for face in faces)

    def odds(self, count: int = 1) -> Odds[int]:
        """The odds of each total score."""
        return _odds(self, max(0, count))


def numbered(sides: int, *, explodes: bool = False) -> Die:
    return Die(tuple(range(1, sides + 1)), explodes)


def shown(faces: tuple[int, ...]) -> str:
    return f"[{' '.join(map(str, faces))}]"


@cache
def _odds(die: Die, count: int) -> Odds[int]:
    if count > 1:
        return combine(_odds(die, count - 1), _odds(die, 1), int.__add__)
    if not count:
        return {0: 1.0}
    odds: dict[int, float] = {}
    banked, chance = 0, 1 / len(die.scores)
    while True:
        goes_on = die.explodes and chance > NEGLIGIBLE
        for score in die.scores[:-1] if goes_on else die.scores:
            odds[banked + score] = odds.get(banked + score, 0.0) + chance
        if not goes_on:
            return odds
        banked, chance = banked + die.scores[-1], chance / len(die.scores)
