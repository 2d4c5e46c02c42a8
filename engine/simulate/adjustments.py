"""Creatures that an encounter adjusts in place become entries of their own."""

from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from engine.entries.encounters import Encounter, Troop
from engine.entries.library import Library
from engine.generate.creatures import creature_of, is_hero


def kind_of(troop: Troop, side: int, line: int) -> str:
    """The id of a troop's creature in the adjusted library."""
    return f"{troop.creature}-{side + 1}-{line + 1}" if troop.is_adjusted else troop.creature


def adjusted(library: Library, encounter: Encounter) -> Library:
    """The library with the encounter's own creatures. Raises `msgspec.ValidationError`.

    Encounters with the same such creatures get the same library, and so share the rules' caches.
    """
    made = {
        kind_of(troop, side, line): replace(troop, count=1, at=(), arrives=0)
        for side, team in enumerate(encounter.sides)
        for line, troop in enumerate(team.troops)
        if troop.is_adjusted
    }
    return _with_creatures(library, msgpack.encode(made)) if made else library


@lru_cache(maxsize=8)
def _with_creatures(library: Library, troops: bytes) -> Library:
    kinds = {kind: dict(entries) for kind, entries in library.kinds.items()}
    for name, troop in msgpack.decode(troops, type=dict[str, Troop]).items():
        shelf = kinds["hero" if is_hero(library, troop) else "creature"]
        shelf[name] = replace(creature_of(library, troop), id=name)
    return Library(kinds, library.fingerprint)
