"""The creature that a troop stands for, with the troop's own numbers laid over it."""

from collections.abc import Mapping
from statistics import fmean

import msgspec

from engine.effects.terms import Data
from engine.entries.beings import Creature, CreatureTemplate
from engine.entries.encounters import OWN_HERO, Troop
from engine.entries.library import Library


def shape_of(library: Library, creature: str) -> type[Creature]:
    return type(library.creatures.get(creature) or next(iter(library.heroes.values())))


def is_hero(library: Library, troop: Troop) -> bool:
    return troop.creature == OWN_HERO or troop.creature in library.heroes


def creature_of(library: Library, troop: Troop) -> Creature:
    """Raises `msgspec.ValidationError` if the troop's stats do not suit the system."""
    if not troop.is_adjusted:
        return library.creatures[troop.creature]
    is_own = troop.creature == OWN_HERO
    base = _nobody(library, troop) if is_own else library.creatures[troop.creature]
    for template in templates_of(library, troop):
        base = _gained(base, template.gains)
    fields = _merged(msgspec.to_builtins(base), troop.stats)
    creature = msgspec.convert(fields, shape_of(library, troop.creature))
    gear = {item: count for item, count in (creature.gear | troop.gear).items() if count}
    traits = tuple(dict.fromkeys(creature.traits + troop.templates))
    return msgspec.structs.replace(creature, gear=gear, traits=traits)


def templates_of(library: Library, troop: Troop) -> list[CreatureTemplate]:
    known = library.creature_templates
    return [known[name] for name in dict.fromkeys(troop.templates) if name in known]


def _gained[D: Data](struct: D, gains: Mapping[str, int | Mapping[str, int]]) -> D:
    """A field that the entry leaves to be worked out stays so."""
    changes: dict[str, object] = {}
    for field, gain in gains.items():
        match getattr(struct, field, None), gain:
            case Data() as inner, Mapping() as deeper:
                changes[field] = _gained(inner, deeper)
            case bool(flag), int(more):
                changes[field] = flag or more > 0
            case int(number), int(more):
                changes[field] = number + more
            case tuple(numbers), int(more) if all(isinstance(one, int) for one in numbers):
                changes[field] = tuple(one + more for one in numbers)
    return msgspec.structs.replace(struct, **changes)


def _nobody(library: Library, troop: Troop) -> Creature:
    """A hero with no numbers. Its threat only tells foes how daunting it looks."""
    name = troop.name or OWN_HERO
    return Creature(
        id=OWN_HERO,
        name=name,
        glyph=next((letter for letter in name if letter.isascii() and letter.isalpha()), "H"),
        role="skirmisher",
        threat=round(fmean(hero.threat for hero in library.heroes.values()), 1),
        speaks=True,
        courage=1,
    )


def _merged(fields: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    merged = dict(fields)
    for key, change in changes.items():
        old = merged.get(key)
        if key == "attacks" and isinstance(change, dict):
            merged[key] = _armed(old if isinstance(old, tuple | list) else (), change)
        elif isinstance(old, dict) and isinstance(change, dict):
            merged[key] = _merged(old, change)
        else:
            merged[key] = change
    return merged


def _armed(
    attacks: tuple[dict[str, object], ...] | list[dict[str, object]],
    changes: Mapping[str, Mapping[str, object]],
) -> list[dict[str, object]]:
    """A table of attacks alters those that it names, and adds the rest."""
    armed = list(attacks)
    for name, change in changes.items():
        called = [(str(attack["id"]), str(attack["name"]).casefold()) for attack in armed]
        index = next((i for i, names in enumerate(called) if name.casefold() in names), len(armed))
        if index == len(armed):
            armed.append({"id": f"attack-{index + 1}", "name": name, "verb": "attack"})
        armed[index] = _merged(armed[index], change)
    return armed
