"""Listing, renaming and deleting the user's runs."""

import re
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.errors import BrasshexError
from engine.world.story import Outcome
from saves.runfile import BadRun, RunFile
from saves.session import game_at, library_of
from saves.shelf import SUFFIX
from saves.writer import altering

MOST_NAME_LETTERS = 60
_GIVEN_NAME = re.compile(r"\d{8}-\d{6}-.*")
_NOT_IN_NAMES = '/\\:*?"<>|'


class Card(NamedTuple):
    """A run in a line. One that cannot be read has only a name, a date and its fault."""

    path: Path
    name: str
    date: datetime
    hero: str = ""
    place: str = ""
    outcome: Outcome | None = None
    system: str = ""
    seed: str = ""
    turns: int = 0
    is_fight: bool = False
    fault: str = ""


def card_of(path: Path) -> Card:
    try:
        status = path.stat()
    except OSError as error:
        raise BadRun(path, f"{error.strerror}.") from error
    return _card(path, status.st_mtime, status.st_size)


@lru_cache(maxsize=512)
def _card(path: Path, changed: float, size: int) -> Card:
    """The size is there to tell one state of a file from the next."""
    date = datetime.fromtimestamp(changed)
    try:
        run = RunFile(path)
        if not len(run):
            raise BadRun(path, "This run has no turns yet.")
        now, options = game_at(run, len(run) - 1).outlook(), run.header.options
    except BrasshexError as error:
        return Card(path, path.stem, date, fault=str(error).removeprefix(f"{path}: "))
    entry = library_of(run).heroes.get(options.hero)
    hero = "Single fight" if now.is_fight else entry.name if entry else options.hero
    name = now.title if _GIVEN_NAME.fullmatch(path.stem) else path.stem
    played = options.system, options.seed, len(run) - 1
    return Card(path, name, date, hero, now.site, now.outcome, *played, now.is_fight)


def rename(path: Path, typed: str) -> Path:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MOST_NAME_LETTERS:
        raise BrasshexError(f"A name has 1 to {MOST_NAME_LETTERS} characters.")
    if not name.isprintable() or name.startswith(".") or set(name) & set(_NOT_IN_NAMES):
        raise BrasshexError(f"A name cannot start with a dot, or hold {' '.join(_NOT_IN_NAMES)}")
    renamed = path.with_name(name + SUFFIX)
    if renamed == path:
        return path
    with altering(path), altering(renamed):
        if renamed.exists():
            raise BrasshexError(f"There is already a run called '{name}'.")
        return path.rename(renamed)


def delete(path: Path) -> None:
    with altering(path):
        path.unlink(missing_ok=True)
