"""From what a game master typed to the encounters that are to be fought in a row."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from content.encounters import checked, read_encounter
from content.encounters.spelling import names_of, spelt
from content.store import load_library
from engine.dice.seeds import read_seed
from engine.entries.encounters import OPEN_FIELD, Encounter, Ground, Tactics, Team
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.rules.registry import system_named
from engine.simulate import variations
from engine.simulate.series import MOST_STAGES
from game.lab.lineup import EXAMPLE, read_lineup, sets_sides_against_each_other, system_of
from saves.share import is_code, read_code

_TACTICS: dict[str, Tactics] = {
    "full": "full",
    "charge": "charge",
    "sharp": "full",
    "careless": "charge",
}
_SURPRISED = {"party": (True, False), "foes": (False, True), "nobody": (False, False)}


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """As they were typed. None leaves what the encounter says."""

    system: str | None = None
    seed: str | None = None
    map: str | None = None
    tactics: str | None = None
    distance: int | None = None
    templates: Sequence[str] | None = None
    quarter: bool | None = None
    surprised: str | None = None
    courage: float | None = None


def read_request(what: Sequence[str], overrides: Overrides, repeat: int = 1) -> list[Encounter]:
    """`what` is the names of files, or the words of a line."""
    system, seed = system_and_seed(overrides)
    if _are_files(what):
        encounters = _from_files([Path(name) for name in what], system)
    elif len(" ".join(what).split()) < 2:
        word = "".join(what).strip()[:60]
        raise BrasshexError(f"{word!r} is neither a file nor a fight such as {EXAMPLE}.")
    else:
        system = system or system_of(" ".join(what))
        first, others = read_lineup(load_library(system), system, " ".join(what))
        encounters = [Encounter(system=system, sides=(first, other)) for other in others]
    if len(encounters) * repeat > MOST_STAGES:
        raise BrasshexError(f"At most {MOST_STAGES} fights can be fought in a row.")
    library = load_library(encounters[0].system)
    seeded = [replace(one, seed=seed or one.seed) for one in encounters]
    return [checked(library, overridden(library, one, overrides)) for one in seeded] * repeat


def system_and_seed(overrides: Overrides) -> tuple[str | None, str | None]:
    system = None if overrides.system is None else system_named(overrides.system)
    if overrides.seed is None or not is_code(overrides.seed):
        return system, None if overrides.seed is None else read_seed(overrides.seed)
    shared = read_code(overrides.seed).options
    if system not in (None, shared.system):
        raise BrasshexError(f"This share code is for {shared.system}, but --system says {system}.")
    return shared.system, read_seed(shared.seed)


def _are_files(what: Sequence[str]) -> bool:
    if any(name.casefold().endswith(".toml") for name in what):
        return True
    if sets_sides_against_each_other(" ".join(what)):
        return False
    with suppress(OSError):
        return any(re.search(r"[/\\]|\.[a-z]\w*$", name) or Path(name).is_file() for name in what)
    return False


def _from_files(paths: Sequence[Path], system: str | None) -> list[Encounter]:
    encounters = [read_encounter(path) for path in paths]
    first = encounters[0]
    if system not in (None, first.system):
        raise BrasshexError(f"{paths[0]}: This is for {first.system}, but {system} was asked for.")
    for path, one in zip(paths, encounters, strict=True):
        if one.system != first.system:
            raise BrasshexError(f"{path}: This is for {one.system}, unlike {paths[0]}.")
        if _members(one.sides[0]) != _members(first.sides[0]):
            raise BrasshexError(
                f"{path}: Its first side is not that of {paths[0]}. Fights in a row need the same "
                "creatures, in the same order."
            )
    return encounters


def _members(team: Team) -> list[object]:
    return [(troop.creature, troop.stats) for troop in team.troops for _ in range(troop.count)]


def overridden(library: Library, encounter: Encounter, overrides: Overrides) -> Encounter:
    if overrides.tactics is not None:
        encounter = variations.with_tactics(encounter, *_tactics(overrides.tactics))
    first, second = encounter.sides
    if overrides.surprised is not None:
        caught = _SURPRISED[spelt(overrides.surprised, "side", list(_SURPRISED))]
        first, second = replace(first, surprised=caught[0]), replace(second, surprised=caught[1])
    if overrides.courage is not None:
        second = replace(second, courage=overrides.courage)
    encounter = replace(encounter, sides=(first, second))
    if overrides.map is not None:
        kinds = {OPEN_FIELD: OPEN_FIELD} | names_of(library, "site")
        kind = spelt(overrides.map, "kind of map", kinds)
        encounter = variations.moved_to(encounter, Ground(kind=kind))
    if overrides.distance is not None:
        encounter = variations.at_distance(encounter, overrides.distance)
    if overrides.templates is not None:
        typed = [name for names in overrides.templates for name in names.split(",") if name.strip()]
        known = names_of(library, "scene-template")
        chosen = [spelt(name, "scene template", known) for name in typed]
        encounter = replace(encounter, templates=tuple(dict.fromkeys(chosen)))
    return encounter if overrides.quarter is None else replace(encounter, quarter=overrides.quarter)


def _tactics(typed: str) -> tuple[Tactics, Tactics]:
    """One word serves for both sides."""
    words = [spelt(word, "kind of tactics", list(_TACTICS)) for word in typed.split(",")]
    if words[2:]:
        raise BrasshexError("--tactics takes one for each of the two sides, such as full,charge.")
    return _TACTICS[words[0]], _TACTICS[words[-1]]
