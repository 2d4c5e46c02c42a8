"""From what a user typed to the options of a new run."""

import re
import secrets
from typing import get_args

from msgspec.structs import replace

from content.store import load_library
from engine.dice.seeds import read_seed
from engine.dice.stream import Dice
from engine.entries.base import Entry
from engine.errors import BrasshexError, IllegalCommand, UnknownName
from engine.rules.registry import DEFAULT_SYSTEM, system_named
from engine.world.actors import Side
from engine.world.state import Mode, Options
from saves.share import day_of, is_code, read_code

_SIDES: dict[str, Side | None] = {"1": "party", "2": "foes", "none": None}
MODES: tuple[Mode, ...] = get_args(Mode)


def new_seed() -> str:
    return str(secrets.randbelow(900_000) + 100_000)


def choose_options(
    seed: str | None = None,
    system: str = DEFAULT_SYSTEM,
    hero: str | None = None,
    companions: int = 1,
    mode: str = "standard",
    *,
    ironman: bool = False,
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
    for known in MODES:
        if known == mode.lower():
            return Options(
                seed=seed,
                system=system,
                hero=chosen,
                homebrew=homebrew,
                companions=companions,
                mode=known,
                ironman=ironman,
            )
    raise UnknownName("mode", mode, MODES)


def side_named(typed: str) -> Side | None:
    """None leaves both sides to the minds."""
    if typed.lower() not in _SIDES:
        raise IllegalCommand(f"There is no side '{typed}'. Choose 1, 2 or none.")
    return _SIDES[typed.lower()]


def another_like(last: Options) -> Options:
    """A new scenario on the same terms, or an encounter's next fight."""
    if last.encounter:
        return replace(last, fight=last.fight + 1)
    return choose_options(None, last.system, None, last.companions, last.mode, ironman=last.ironman)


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
