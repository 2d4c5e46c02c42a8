"""The commands of the oracle and the journal, as screens make them."""

from engine.hexes.grid import NOWHERE, Cell
from engine.world.commands import Command

PREFIX = "oracle:"
ASK, INSPIRE, TRY = f"{PREFIX}ask", f"{PREFIX}inspire", f"{PREFIX}try:"
NOTE, THREAD, CLOSE, PERSON = (f"{PREFIX}{verb}" for verb in ("note", "thread", "close", "person"))

DIFFICULTIES = "easy", "fair", "hard", "daunting"
FEELINGS = {"neither": 0, "friendly": 1, "hostile": -1}


def ask(question: str, step: int = 0) -> Command:
    """The odds of a yes are so many steps from even."""
    return Command(ASK, amount=step, text=question)


def inspire() -> Command:
    return Command(INSPIRE)


def venture(deed: str, check: str, difficulty: int, stake: str, foe: Cell = NOWHERE) -> Command:
    return Command(f"{TRY}{check}:{stake}", foe, amount=difficulty, text=deed)


def note(text: str) -> Command:
    return Command(NOTE, text=text)


def thread(text: str) -> Command:
    return Command(THREAD, text=text)


def close(number: int, ending: str = "") -> Command:
    """The open threads are numbered from 1."""
    return Command(CLOSE, amount=number, text=ending)


def person(text: str, feeling: int = 0) -> Command:
    """The text is a name, and after a comma who they are."""
    return Command(PERSON, amount=feeling, text=text)
