"""The numbers that Über adds to creatures and gear. The book's inch, ten feet, is one hex."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.terms import Count, Data
from engine.entries.base import Entry
from engine.entries.beings import Arms, Creature, Gear
from engine.rules.aid import Kit

Rating = Annotated[int, Meta(ge=0, le=12)]
DiceCount = Annotated[int, Meta(ge=0, le=30)]
Attribute = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Effect = Literal["kinetic", "energy", "mental", "special"]
"""Which Protection stands against an attack. None stands against a special one."""
Type = Literal["lethal", "subdual", "drain"]

Skill = Literal[
    "run",
    "dodge",
    "stealth",
    "breakfall",
    "survival",
    "perception",
    "search",
    "knowledge",
    "mechanics",  # locks, traps and engines
    "first-aid",
    "persuasion",
    "fast-talk",
    "intimidation",
    "interrogation",
]
Feat = Literal["alertness", "automaton", "natural-leader", "quick-draw"]

Property = Literal[
    "piercing",  # halves Protection
    "ignores-armour",
    "recoil",
    "long",  # of no use where it is cramped
    "silent",
    "one-shot",  # used up, and not capped by the Mighty Dice Pool
]


class Attributes(Data, frozen=True, kw_only=True):
    strength: Rating = 2
    dexterity: Rating = 2
    constitution: Rating = 2
    intelligence: Rating = 2
    wisdom: Rating = 2
    charisma: Rating = 2


class Option(Arms, frozen=True, kw_only=True):
    """One option of an attack power, or a weapon that anyone can pick up."""

    dice: DiceCount
    plus: Attribute | None = None
    """The user's attribute that is added to the dice. A printed option already includes it."""
    range: Count = 0
    """0 is hand to hand. Each doubling beyond it costs a die."""
    max_range: Count = 0
    effect: Effect = "kinetic"
    type: Type = "lethal"
    resisted_by: Attribute = "constitution"
    radius: Count = 0
    cone: Count = 0
    burns: Count = 0
    """Mighty Dice that each use costs."""
    properties: tuple[Property, ...] = ()


class Protection(Data, frozen=True, kw_only=True):
    """Dice taken from attacks of each effect."""

    kinetic: Count = 0
    energy: Count = 0
    mental: Count = 0

    def against(self, effect: Effect) -> int:
        return {"kinetic": self.kinetic, "energy": self.energy, "mental": self.mental}.get(
            effect, 0
        )


class Armour(Gear, frozen=True, kw_only=True):
    protection: Protection
    bulk: Count = 0
    """Dice off Stealth. It also slows the weak."""


class StatBlock(Creature, frozen=True, kw_only=True):
    attributes: Attributes = Attributes()
    skills: dict[Skill, DiceCount] = {}
    """Whole pools, as they are printed: the skill's level and its attribute."""
    attacks: tuple[Option, ...] = ()
    armour: Protection = Protection()
    bulk: Count = 0
    helmet: bool = False
    """Its own armour's bulk comes off Perception too."""
    reflexes: Protection = Protection()
    """Protection against the attacks that it is aware of."""
    true_armour: Effect | None = None
    """Lethal attacks of this effect count as subdual."""
    move: Count = 5
    short: bool = False
    """The flaw, which halves a day's march."""
    size: Count = 0
    """1 is Large and 2 Very Large."""
    mass: Count = 0
    """Wounded results that it ignores in each fight."""
    bravery: int = 0
    """Dice on morale rolls: Very Brave is 2, and Easily Panicked −2."""
    willpower: Annotated[int, Meta(ge=0, le=3)] = 0
    """Picks of the feat. Each is a die off attempts to sway or menace it."""
    feats: tuple[Feat, ...] = ()
    hero_points: Annotated[int, Meta(ge=0, le=6)] = 0


KINDS: Mapping[str, type[Entry]] = {
    "hero": StatBlock,
    "creature": StatBlock,
    "weapon": Option,
    "armour": Armour,
    "item": Kit,
}
