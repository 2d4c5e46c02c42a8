"""What goes into the engine: commands, and answers to the questions that interrupt them."""

from collections.abc import Coroutine
from typing import NamedTuple, Protocol

from msgspec import Struct

from engine.hexes.grid import NOWHERE, Cell
from engine.world.actors import NOBODY


class Command(Struct, frozen=True, array_like=True, omit_defaults=True):
    action: str
    cell: Cell = NOWHERE
    actor: int = NOBODY
    """Whom a game master's edit is for."""
    amount: int = 0
    text: str = ""
    """The player's own words, for the oracle and the journal."""


class Prompt(NamedTuple):
    """A choice in mid-resolution. `default` is the sensible answer, and the one minds give."""

    kind: str
    question: str
    options: tuple[str, ...]
    default: int = 0
    whose: str = ""
    """The name of whoever must choose, when the player runs a whole side."""


class Controller(Protocol):
    """Whoever answers for the player: a person, a record or the defaults."""

    async def __call__(self, prompt: Prompt) -> int: ...


async def by_default(prompt: Prompt) -> int:
    return prompt.default


def drive[T](work: Coroutine[object, None, T]) -> T:
    """Runs the rules to their end, for a controller that never waits."""
    try:
        work.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    work.close()
    raise RuntimeError("The controller waited, so it needs an event loop.")
