"""Errors that are the user's to mend. Each message is fit to show as it is."""

from collections.abc import Iterable
from difflib import get_close_matches


class BrasshexError(Exception):
    """The base of every error that is shown without a traceback."""


class IllegalCommand(BrasshexError):
    """A command that the rules do not allow now. Nothing has changed."""


class UnknownName(BrasshexError):
    def __init__(self, what: str, name: str, known: Iterable[str]) -> None:
        super().__init__(f"There is no {what} called '{name}'.{suggestion(name, known)}")


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or lists them all when there are few."""
    names = sorted(known)
    if near := get_close_matches(name.lower(), names, n=1):
        return f" Did you mean '{near[0]}'?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 16 else ""
