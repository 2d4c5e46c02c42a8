"""Four Fudge dice, and their criticals."""

from functools import cache
from typing import NamedTuple

from engine.dice.odds import Odds, combine, throws
from engine.dice.stream import Dice

FACES = (-1, 0, 1)
NOTATION = "4dF"
_SHOWN = {-1: "[−]", 0: "[ ]", 1: "[+]"}


class Throw(NamedTuple):
    """What the dice come to."""

    total: int
    critical: bool = False
    fumble: bool = False


class Faces(NamedTuple):
    """What the dice show. `more` is the second roll that four pluses earn."""

    dice: tuple[int, ...]
    more: tuple[int, ...] = ()

    def read(self, *, improved: bool = False) -> Throw:
        """With Improved Critical, `more` after a +3 is its one blank die, rolled again."""
        total = sum(self.dice)
        if total == 4:
            return Throw(total + self.more.count(1), critical=True)
        return Throw(total, improved and total == 3 and self.more[:1] == (1,), total == -4)

    def __str__(self) -> str:
        shown = "".join(_SHOWN[face] for face in self.dice)
        return f"{shown} +{self.more.count(1)}" if sum(self.dice) == 4 else shown


def roll(dice: Dice, *, improved: bool = False) -> Faces:
    return follow_up(dice, dice.throw(FACES, 4), improved=improved)


def follow_up(dice: Dice, faces: tuple[int, ...], *, improved: bool = False) -> Faces:
    total = sum(faces)
    if total == 4:
        return Faces(faces, dice.throw(FACES, 4))
    return Faces(faces, dice.throw(FACES, 1) if improved and total == 3 else ())


@cache
def odds(*, improved: bool = False) -> Odds[Throw]:
    four = throws(FACES, 4)
    return combine(four, four, lambda dice, more: Faces(dice, more).read(improved=improved))


def margin(mine: Throw, my_bonus: int, theirs: Throw, their_bonus: int) -> int:
    """By how much an opposed roll is won; 0 or less loses. Four minuses always fail."""
    lead = mine.total + my_bonus - theirs.total - their_bonus
    if mine.fumble:
        return min(lead, 0)
    return max(lead, 1) if theirs.fumble else lead
