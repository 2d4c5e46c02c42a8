"""Real dice: the faces that a player threw, standing in for those of the seed.

A throw cannot wait for a person. So when the rules reach one that has no faces yet, they stop with
`DiceWanted`, and the caller plays the command again from its start with one more throw in hand.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.dice.stream import Dice
from engine.errors import IllegalCommand

_FUDGE = (-1, 0, 1)
_SIGNS = {"+": 1, "+1": 1, "1": 1, "0": 0, "-": -1, "-1": -1}


class Call(NamedTuple):
    """Like dice that the player is to throw."""

    purpose: str
    faces: tuple[int, ...]
    number: int

    @property
    def notation(self) -> str:
        return f"{self.number}d{'F' if self.faces == _FUDGE else len(self.faces)}"

    @property
    def title(self) -> str:
        return f"{self.purpose[:1].upper()}{self.purpose[1:]}: throw {self.notation}"

    @property
    def choices(self) -> str:
        return "+, - or 0" if self.faces == _FUDGE else f"{self.faces[0]} to {self.faces[-1]}"

    @property
    def advice(self) -> str:
        faces = "the face" if self.number == 1 else "each face"
        return f"Type {faces} ({self.choices}), or nothing to have it thrown for you."

    def allows(self, thrown: Sequence[int]) -> bool:
        return len(thrown) == self.number and all(face in self.faces for face in thrown)

    def read(self, typed: str) -> list[int]:
        """The faces that a player typed. None at all leaves the throw to the game."""
        words = re.findall(r"[^\s,]+", typed.replace("−", "-"))
        run_together = len(words) == 1 and self.number > 1 and words[0] not in ("+1", "-1")
        if run_together and (len(self.faces) < 10 or len(words[0]) == self.number):
            words = list(words[0])
        named = _SIGNS if self.faces == _FUDGE else self._numerals()
        for word in words:
            if word not in named:
                raise IllegalCommand(f"'{word[:12]}' is not on this die: it shows {self.choices}.")
        if words and len(words) != self.number:
            faces = "1 face" if self.number == 1 else f"{self.number} faces"
            raise IllegalCommand(f"{self.notation} shows {faces}, not {len(words)}.")
        return [named[word] for word in words]

    def _numerals(self) -> dict[str, int]:
        """Ten-sided dice are marked from 0, and percentile dice from 00."""
        numerals = {str(face): face for face in self.faces}
        if len(self.faces) == 100:
            return numerals | {f"{face % 100:02}": face for face in self.faces}
        return numerals | {"0": 10} if len(self.faces) == 10 else numerals


class Thrower(Protocol):
    """Whoever throws real dice. No faces leaves the throw to the game."""

    async def __call__(self, call: Call) -> list[int]: ...


class DiceWanted(Exception):
    """The rules have stopped in mid-turn, and the state is good for nothing but to be restored."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.call = call


class Hand:
    """The throws that the player has made for one command, in order."""

    def __init__(self, throws: Sequence[Sequence[int]]) -> None:
        self.unused = list(throws)

    def take(self, call: Call) -> tuple[int, ...]:
        if not self.unused:
            raise DiceWanted(call)
        thrown = self.unused.pop(0)
        if thrown and not call.allows(thrown):
            raise IllegalCommand(f"{call.notation} cannot show {list(thrown)}.")
        return tuple(thrown)


class RealDice(Dice):
    """The stream is used up just as if it had been thrown, so nobody else's luck changes."""

    def __init__(self, stream: Dice, hand: Hand, purpose: str) -> None:
        self.fraction = stream.fraction
        self._hand, self._purpose = hand, purpose

    def throw(self, faces: Sequence[int], count: int = 1) -> tuple[int, ...]:
        seeded = super().throw(faces, count)
        return seeded and (self._hand.take(Call(self._purpose, tuple(faces), count)) or seeded)
