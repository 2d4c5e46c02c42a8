"""Creatures that an encounter adjusts in place become entries of their own."""

from collections.abc import Mapping

import msgspec

from engine.entries.beings import Creature
from engine.entries.encounters import Encounter, Troop
from engine.entries.library import Library


def kind_of(troop: Troop, side: int, line: int) -> str:
    """The id of a troop's creature in the adjusted library."""
    return f"{troop.creature}-{side + 1}-{line + 1}" if troop.is_adjusted else troop.creature


def adjusted(library: Library, encounter: Encounter) -> Library:
    """The library with the encounter's own creatures. Raises `msgspec.ValidationError`."""
    made = [
        _adjust(library.creatures[troop.creature], troop, kind_of(troop, side, line))
        for side, team in enumerate(encounter.sides)
        for line, troop in enumerate(team.troops)
        if troop.is_adjusted
    ]
    if not made:
        return library
    kinds = {kind: dict(entries) for kind, entries in library.kinds.items()}
    for base, creature in made:
        kinds["hero" if base in library.heroes else "creature"][creature.id] = creature
    return Library(kinds, library.fingerprint)


def _adjust(base: Creature, troop: Troop, name: str) -> tuple[str, Creature]:
    fields = _merged(msgspec.to_builtins(base), troop.stats) | {"id": name}
    creature = msgspec.convert(fields, type(base))
    gear = {item: count for item, count in (creature.gear | troop.gear).items() if count}
    traits = tuple(dict.fromkeys(creature.traits + troop.templates))
    return base.id, msgspec.structs.replace(creature, gear=gear, traits=traits)


def _merged(fields: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    merged = dict(fields)
    for key, change in changes.items():
        old = merged.get(key)
        both_tables = isinstance(old, dict) and isinstance(change, dict)
        merged[key] = _merged(old, change) if both_tables else change  # type: ignore[arg-type]
    return merged
