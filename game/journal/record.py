"""A run as the journal reads it: the turns that stand, and where each left the party."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from content.store import library_for
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.play.recollection import Recollection, recollect
from engine.world.events import Event
from engine.world.state import Options
from engine.world.story import DAY
from saves.chronicle import Standing
from saves.runfile import BadRun, RunFile, Turn
from saves.session import library_of

_WATCHED = (
    ("story", "hour"),
    ("story", "chapter"),
    ("story", "phase"),
    ("region", "at"),
    ("scene", "fight"),
)


class Whereabouts(NamedTuple):
    day: int
    chapter: int
    is_outside: bool
    cell: int
    """In the region."""
    is_fighting: bool


class Leaf(NamedTuple):
    """A turn, with the party as it stood afterwards."""

    events: list[Event]
    after: Whereabouts


class Record(NamedTuple):
    options: Options
    library: Library
    leaves: list[Leaf]
    known: Recollection
    damage: str
    """Why the file could not be read to its end, if it could not."""


def read_record(path: Path) -> Record:
    run = RunFile(path)
    options = run.header.options
    if options.encounter:
        raise BadRun(path, "This is a single fight, which has no journal. `summary` tells of it.")
    standing, library = Standing(run), _library(run)
    try:
        known = recollect(library, options.system, run.state_after(standing.last))
        leaves = _leaves(run, standing)
    except (LookupError, ValueError) as error:
        raise BadRun(path, f"Its state is damaged: {error}.") from None
    return Record(options, library, leaves, known, standing.damage)


def _library(run: RunFile) -> Library:
    """A game in play has its content loaded, and unpacking the run's own copy is slow."""
    with suppress(BrasshexError):
        if (loaded := library_for(run.header.options)).fingerprint == run.header.content:
            return loaded
    return library_of(run)


def _leaves(run: RunFile, standing: Standing) -> list[Leaf]:
    """Only a few parts of the state are followed, because rebuilding all of it is slow."""
    values: dict[tuple[str | int, ...], object] = {}
    leaves = []
    for turn in standing.every:
        values |= _changes(run, turn)
        if turn.turn in standing.turns:
            hour, chapter, phase, cell, fight = (values[path] for path in _WATCHED)
            hour, chapter, cell = msgspec.convert((hour, chapter, cell), tuple[int, int, int])
            after = Whereabouts(hour // DAY + 1, chapter, phase == "region", cell, bool(fight))
            leaves.append(Leaf(turn.events, after))
    return leaves


def _changes(run: RunFile, turn: Turn) -> dict[tuple[str | int, ...], object]:
    edits = {tuple(path): value for verb, path, value in turn.patch if verb == "set"}
    if turn.checkpoint or any(path[:1] in edits for path in _WATCHED):
        state = msgspec.json.decode(run.state_after(turn.turn))
        return {(part, field): state[part][field] for part, field in _WATCHED}
    return {path: edits[path] for path in _WATCHED if path in edits}
