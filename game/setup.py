"""From what a user typed to the options of a new run."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from content.store import library_for, load_library
from engine.dice.seeds import read_seed
from engine.dice.stream import Dice
from engine.entries.base import Entry
from engine.entries.encounters import Tactics
from engine.errors import BrasshexError, IllegalCommand, UnknownName
from engine.rules.registry import DEFAULT_SYSTEM, system_named
from engine.world.actors import Side
from engine.world.state import NO_DIRECTOR, Mode, Options
from saves.share import day_of, is_code, read_code
lazy from saves.campaigns import sequel_after

_SIDES: dict[str, Side | None] = {"1": "party", "2": "foes", "none": None}
MODES: tuple[Mode, ...] = get_args(Mode)
TACTICS: tuple[Tactics, ...] = get_args(Tactics)


def new_seed() -> str:
    return str(secrets.randbelow(900_000) + 100_000)


def choose_options(
    seed: str | None = None,
    system: str = DEFAULT_SYSTEM,
    hero: str | None = None,
    companions: int = 1,
    mode: str | None = None,
    *,
    ironman: bool = False,
    director: str | None = None,
    tactics: str | None = None,
) -> Options:
    """With no seed there is a new one, and with no hero the seed picks one.

    A share code in place of the seed decides everything.
    """
    if seed and is_code(seed):
        options = read_code(seed).options
        return replace(options, seed=read_seed(options.seed))
    seed = new_seed() if seed is None else read_seed(seed)
    system = system_named(system)
    homebrew = not day_of(seed)
    if homebrew and re.fullmatch(r"daily [0-9/.-]+", seed):
        raise BrasshexError(f"'{seed}' names no day. Write it like 'daily 2027-01-31'.")
    heroes = load_library(system, homebrew=homebrew).heroes
    if hero is None:
        chosen = Dice(seed, "hero").choice(list(heroes))
    elif found := matching(list(heroes.values()), hero, by_first_name=True):
        chosen = found[0].id
    else:
        raise UnknownName("hero", hero, heroes)
    options = Options(
        seed=seed, system=system, hero=chosen, homebrew=homebrew, companions=companions
    )
    return on_terms(options, mode, director, tactics, ironman=ironman)


def on_terms(
    options: Options,
    mode: str | None = None,
    director: str | None = None,
    tactics: str | None = None,
    *,
    ironman: bool = False,
) -> Options:
    """Changes how a scenario is to be played. What is not given stays as it is."""
    if mode is not None:
        options = replace(options, mode=_one_of("mode", mode, MODES))
    if tactics is not None:
        options = replace(options, tactics=_one_of("kind of tactics", tactics, TACTICS))
    if director is not None:
        directors = library_for(options).directors
        found = matching(list(directors.values()), director)
        typed = found[0].id if found else director
        options = replace(options, director=_one_of("director", typed, [*directors, NO_DIRECTOR]))
    return replace(options, ironman=options.ironman or ironman)


def _one_of[Name: str](what: str, typed: str, known: Sequence[Name]) -> Name:
    for name in known:
        if name == typed.strip().lower():
            return name
    raise UnknownName(what, typed, known)


def sequel_to(path: Path) -> Options:
    """The next scenario of a campaign, from the run of a finished one."""
    return sequel_after(path)


def side_named(typed: str) -> Side | None:
    """None leaves both sides to the minds."""
    if typed.lower() not in _SIDES:
        raise IllegalCommand(f"There is no side '{typed}'. Choose 1, 2 or none.")
    return _SIDES[typed.lower()]


def another_like(last: Options) -> Options:
    """A new scenario on the same terms, or an encounter's next fight."""
    if last.encounter:
        return replace(last, fight=last.fight + 1)
    options = choose_options(None, last.system, None, last.companions)
    return on_terms(options, last.mode, last.director, last.tactics, ironman=last.ironman)


def caution_about(seed: str | None) -> str:
    """What to tell someone who starts from a share code; usually nothing."""
    return read_code(seed).caution if seed and is_code(seed) else ""


def matching(entries: list[Entry], typed: str, *, by_first_name: bool = False) -> list[Entry]:
    wanted = " ".join(typed.casefold().split())
    return [
        entry
        for entry in entries
        if wanted.replace(" ", "-") == entry.id
        or wanted == entry.name.casefold()
        or (by_first_name and wanted == entry.id.split("-")[0])
    ]
