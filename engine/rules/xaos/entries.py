"""The numbers that Xaos adds to creatures and gear. Distances are in feet, as in the book."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.payloads import Payload
from engine.effects.terms import Count, Data, GearId
from engine.entries.base import Entry
from engine.entries.beings import Arms, Creature, Gear
from engine.rules.aid import Kit

Feet = Annotated[int, Meta(ge=5, le=5000)]
Size = Literal["minute", "tiny", "small", "medium", "huge", "giant", "immense", "gargantuan"]

Skill = Literal[
    # Weapon Skill and Marksmanship are bought by speciality.
    "blades",
    "bludgeons",
    "polearms",
    "pistols",
    "long-guns",
    "bows",
    "brawl",
    "thrown",
    "athletics",
    "deduction",
    "discipline",
    "first-aid",
    "intimidate",
    "legerdemain",
    "mechanics",
    "occult",
    "persuasion",
    "search",
    "stealth",
    "subterfuge",
    "survival",
]

Property = Literal[
    "fast",  # two attacks for each Combat Action
    "slow",  # each attack also costs a Defensive Action
    "reach",
    "two-handed",
    "ignores-shield",
    "non-lethal",
    "blackout",  # a critical knocks the target out
    "bullets",  # only Bullet Resistance stops it
    "jams",  # on a critical failure
    "jams-on-miss",
    "inaccurate",
    "scatter",
    "grenade",  # thrown, used up, and half as harmful to everyone near the target
    "sweep",  # strikes every foe beside the attacker
]

Boxes = tuple[Count, Count, Count]
"""Bruised, Hurt and Grievous. A creature with none is immune to that kind of harm."""


class Attributes(Data, frozen=True, kw_only=True):
    strength: int = 0
    agility: int = 0
    fortitude: int = 0
    intellect: int = 0
    willpower: int = 0
    perception: int = 0
    presence: int = 0


class Weapon(Arms, frozen=True, kw_only=True):
    skill: Skill = "brawl"
    bonus: int | None = None
    """A creature's printed bonus with it, in place of the skill."""
    damage: int = 0
    piercing: Count = 0
    parry: int | None = None
    ranges: tuple[Feet, Feet, Feet] | None = None
    """Short, medium and long. Melee weapons and grenades have none."""
    clip: Count = 0
    ammunition: GearId | None = None
    """With none, reloading never runs out."""
    strength: Count = 0
    agility: Count = 0
    properties: tuple[Property, ...] = ()
    critical_damage: Count = 0
    critical_piercing: Count = 0
    on_critical: tuple[Payload, ...] = ()

    @property
    def comes_with(self) -> str | None:
        return self.ammunition


class Armour(Gear, frozen=True, kw_only=True):
    weight: Literal["light", "heavy", "shield"]
    defence: Count
    """What it absorbs; for a shield, its bonus to block."""
    against_electric: Count = 0
    """Its defence against electricity, where that is higher."""
    bullet_resistance: Count = 0
    strength: Count = 0
    metal: bool = False


class Supply(Kit, frozen=True, kw_only=True):
    treats_grievous: bool = False


class StatBlock(Creature, frozen=True, kw_only=True):
    """Printed numbers win. Whatever is left out follows from the attributes, as for a hero."""

    attributes: Attributes = Attributes()
    skills: dict[Skill, int] = {}
    size: Size = "medium"
    speed: Count = 30
    constitution: Boxes | None = None
    stress: Boxes | None = None
    ego: Boxes | None = None
    combat_actions: Count | None = None
    defensive_actions: Count | None = None
    dodge: int | None = None
    block: int | None = None
    armour: Count = 0
    """A hide, which counts as heavy armour."""
    bullet_resistance: Count = 0
    attacks: tuple[Weapon, ...] = ()
    """Its own weapons, which cannot be taken from it."""
    destiny: Count = 0


KINDS: Mapping[str, type[Entry]] = {
    "hero": StatBlock,
    "creature": StatBlock,
    "weapon": Weapon,
    "armour": Armour,
    "item": Supply,
}
