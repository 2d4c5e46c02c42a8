"""A game master's own parties, each a file in the user's data folder."""

import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from content.encounters.heading import take_heading
from content.encounters.spelling import folded, names_of, spelt
from content.encounters.troops import MARK_KEYS, troop_from, troop_tables
from content.files import blaming, parse_toml, read_text, write_text
from content.home import home
from content.store import SHIPPED, load_library
from engine.entries.encounters import MOST_COMBATANTS, OWN_HERO, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.parties import DEFAULT_PARTY, default_party
from engine.rules.registry import SYSTEMS

_NAME = re.compile(r"[^\W\d_][\w-]{0,39}")


class Party(NamedTuple):
    name: str
    system: str
    troops: tuple[Troop, ...]


def starter(system: str) -> str:
    """A party file to fill in."""
    return read_text(SHIPPED / system / "party.toml")


def party_names(system: str) -> list[str]:
    """Those that the user has saved."""
    return sorted(file.stem for file in _folder(system).glob("*.toml"))


def systems_with(name: str) -> list[str]:
    """Those that have a saved party of this name."""
    return [system for system in SYSTEMS if folded(name) in map(folded, party_names(system))]


def party_file(system: str, name: str) -> Path:
    """The file of a saved party."""
    if (holders := systems_with(name)) and system not in holders:
        raise BrasshexError(f"The party '{name}' is for {holders[0]}, and not for {system}.")
    if not party_names(system):
        raise BrasshexError(
            f"There is no saved party called '{name}'. `brasshex party new` starts one."
        )
    return _folder(system) / f"{spelt(name, 'saved party', party_names(system))}.toml"


def party_named(library: Library, system: str, name: str) -> tuple[Troop, ...]:
    """A saved party; or for `party`, four ready heroes."""
    if folded(name) == DEFAULT_PARTY:
        return default_party(library)
    file = party_file(system, name)
    with blaming(file):
        party = _parse(read_text(file), file.stem, library)
        if party.system != system:
            raise BrasshexError(f"system: This is among the parties for {system}.")
    return party.troops


def add_party(file: Path, name: str = "", *, replace: bool = False) -> Party:
    """Saves a copy of a party file, comments and all, under its own name or the one given."""
    with blaming(file):
        text = read_text(file)
        party = _parse(text, file.stem)
    party = party._replace(name=folded(name or party.name))
    creatures = map(folded, names_of(load_library(party.system), "hero", "creature"))
    if not _NAME.fullmatch(party.name):
        raise BrasshexError(
            "A party's name starts with a letter, and has up to 40 letters, digits and hyphens."
        )
    if party.name in (DEFAULT_PARTY, OWN_HERO, *creatures) or "vs" in party.name.split("-"):
        raise BrasshexError(f"'{party.name}' already means something in a fight. Give a --name.")
    saved = _folder(party.system) / f"{party.name}.toml"
    if saved.exists() and not replace:
        raise BrasshexError(f"There is a party called '{party.name}'. --force saves over it.")
    with blaming(saved.parent):
        saved.parent.mkdir(parents=True, exist_ok=True)
    write_text(saved, text, replace=replace)
    return party


def remove_party(system: str, name: str) -> Path:
    """Sets the file aside, and returns where it now is."""
    file = party_file(system, name)
    with blaming(file):
        spares = (file.with_suffix(f".removed-{copy}") for copy in count(1))
        return file.rename(next(spare for spare in spares if not spare.exists()))


def _folder(system: str) -> Path:
    return home() / "parties" / system


def _parse(text: str, stem: str, library: Library | None = None) -> Party:
    system, table = take_heading(parse_toml(text), ("name", "party"))
    if not table.get("party"):
        raise BrasshexError("There is nobody in it. Give each character a [[party]] table.")
    troops = []
    for label, member in troop_tables(table["party"], 0):
        with blaming(label):
            if member.keys() & {"at", *MARK_KEYS}:
                raise BrasshexError("A saved party has no places. Give those in an encounter.")
            troops.append(troop_from(library or load_library(system), system, member))
    if sum(troop.count for troop in troops) >= MOST_COMBATANTS:
        raise BrasshexError(f"A fight may have at most {MOST_COMBATANTS} combatants.")
    return Party(str(table.get("name", stem)), system, tuple(troops))
