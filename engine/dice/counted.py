"""A stream that can be put down and taken up again."""

from engine.dice.stream import Dice


class CountedDice(Dice):
    """A fresh stream, wound on past the numbers that were drawn before."""

    def __init__(self, stream: Dice, drawn: int = 0) -> None:
        for _ in range(drawn):
            stream.fraction()
        self.drawn = drawn

        def fraction() -> float:
            self.drawn += 1
            return stream.fraction()

        self.fraction = fraction
