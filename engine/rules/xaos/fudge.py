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


class Faces:
    """What the dice show. `more` is the second roll that four pluses earn.

    With Improved Critical, `more` after a +3 is its one blank die, rolled again.
    """

    __slots__ = ("dice", "more", "throw")

    def __init__(self, dice: tuple[int, ...], more: tuple[int, ...] = ()) -> None:
        self.dice, self.more, total = dice, more, sum(dice)
        if total == 4:
            self.throw = Throw(total + more.count(1), critical=True)
        else:
            self.throw = Throw(total, total == 3 and more[:1] == (1,), total == -4)

    def __str__(self) -> str:
        shown = "".join(_SHOWN[face] for face in self.dice)
        return f"{shown} +{self.more.count(1)}" if sum(self.dice) == 4 else shown


_PLAIN = {dice: Faces(dice) for dice in throws(FACES, 4) if sum(dice) < 3}


def roll(dice: Dice, improved: bool = False) -> Faces:
    faces = dice.throw(FACES, 4)
    return _PLAIN.get(faces) or follow_up(dice, faces, improved)


def follow_up(dice: Dice, faces: tuple[int, ...], improved: bool = False) -> Faces:
    count = _more_dice(faces, improved)
    return Faces(faces, dice.throw(FACES, count) if count else ())


def _more_dice(faces: tuple[int, ...], improved: bool) -> int:
    return 4 if sum(faces) == 4 else int(improved and sum(faces) == 3)


@cache
def odds(*, improved: bool = False) -> Odds[Throw]:
    four = throws(FACES, 4)
    return combine(
        four, four, lambda dice, more: Faces(dice, more[: _more_dice(dice, improved)]).throw
    )


def margin(mine: Throw, my_bonus: int, theirs: Throw, their_bonus: int) -> int:
    """By how much an opposed roll is won; 0 or less loses. Four minuses always fail."""
    lead = mine.total + my_bonus - theirs.total - their_bonus
    if mine.fumble:
        return min(lead, 0)
    return max(lead, 1) if theirs.fumble else lead
