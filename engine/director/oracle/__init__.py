"""The oracle's odds and its tables. None of this needs a game in progress."""

import re
import unicodedata
from typing import Literal, NamedTuple

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.errors import IllegalCommand, UnknownName

MOST_LETTERS = 300
TWIST_CHANCE = 0.1
SHADED = 0.2
"""The share of each answer that is an "and", and the share that is a "but"."""
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""These would reverse the text that is printed after them."""


class Odds(NamedTuple):
    name: str
    chance: float

    def __str__(self) -> str:
        return f"{self.name}, {self.chance:.0%}"


ODDS = {
    -3: Odds("almost impossible", 0.05),
    -2: Odds("very unlikely", 0.2),
    -1: Odds("unlikely", 0.35),
    0: Odds("even", 0.5),
    1: Odds("likely", 0.65),
    2: Odds("very likely", 0.8),
    3: Odds("almost certain", 0.95),
}
"""By steps from even."""
STEPS = {odds.name: step for step, odds in ODDS.items()}
STEPS |= {"impossible": -3, "50/50": 0, "fifty fifty": 0, "certain": 3}


class Throw(NamedTuple):
    is_yes: bool
    shade: Literal["and", "but", ""]
    has_twist: bool


class Inspiration(NamedTuple):
    action: str
    theme: str
    detail: str

    def __str__(self) -> str:
        return f"“{self.action}” and “{self.theme}”. A detail: {self.detail}."


def step_named(typed: str) -> int:
    name = " ".join(re.split(r"[\s_-]+", typed.strip().casefold()))
    if name not in STEPS:
        raise UnknownName("step of odds", typed, [odds.name for odds in ODDS.values()])
    return STEPS[name]


def cleaned(typed: str, missing: str = "") -> str:
    """The player's words as one line of plain text. `missing` is the refusal if there are none."""
    if len(typed) > MOST_LETTERS:
        raise IllegalCommand(f"That is {len(typed)} characters, and the most is {MOST_LETTERS}.")
    kept = (c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    text = " ".join(_OVERRIDES.sub("", "".join(kept)).split())
    if missing and not text:
        raise IllegalCommand(missing)
    return text


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"\w+(?:'\w+)?", bare)


def gist(text: str) -> str:
    """What two wordings share when they are the same question."""
    return " ".join(words_of(text)) or text


def throw(dice: Dice, step: int) -> Throw:
    """One roll gives the answer and its shade: a narrow one is a "but", and a wide one an "and"."""
    chance, roll = ODDS[step].chance, dice.fraction()
    margin = (chance - roll) / chance if roll < chance else (roll - chance) / (1 - chance)
    has_twist = dice.chance(TWIST_CHANCE)
    if margin < SHADED:
        return Throw(roll < chance, "but", has_twist)
    return Throw(roll < chance, "and" if margin > 1 - SHADED else "", has_twist)


def worded(library: Library, dice: Dice, thrown: Throw) -> str:
    answer = "Yes" if thrown.is_yes else "No"
    if not thrown.shade:
        return f"{answer}."
    return f"{answer}, {thrown.shade} {draw(library, dice, f'{answer.lower()}-{thrown.shade}')}."


def inspire(library: Library, dice: Dice) -> Inspiration:
    return Inspiration(*(draw(library, dice, table) for table in Inspiration._fields))


def draw(library: Library, dice: Dice, table: str) -> str:
    return dice.choice(library.tables[f"oracle-{table}"].rows)
