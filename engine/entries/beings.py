"""Creatures, what they carry and what marks them. A rule system adds its numbers by subclassing."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.passives import Passive, Power
from engine.effects.payloads import Payload
from engine.effects.terms import (
    Check,
    Count,
    Data,
    Effort,
    Element,
    GearId,
    Motive,
    Role,
    Share,
    TemperamentId,
    TraitId,
)
from engine.entries.base import Entry, Glyph, Lines

Leaning = Annotated[float, Meta(ge=0, le=20)]


class Trait(Entry, frozen=True, kw_only=True):
    """A creature template or a flaw."""

    effects: tuple[Passive, ...] = ()


class CreatureTemplate(Trait, frozen=True, kw_only=True):
    """An encounter can lay it over any creature."""

    might: Annotated[float, Meta(gt=0, le=100)] = 1.0
    """About how many times as strong that makes the creature. One that is over 1 is a rank."""
    gains: dict[str, int | dict[str, int]] = {}
    """What that adds to fields of the creature's entry. A gain of 1 makes a yes-or-no field yes."""


class Escape(Data, frozen=True, kw_only=True):
    """How the bearer can be rid of a condition."""

    name: str
    says: str
    effort: Effort = "action"
    check: Check | None = None
    difficulty: int = 1


class Condition(Trait, frozen=True, kw_only=True):
    """A passing trait. Its name reads after 'is': Bleeding, Prone."""

    burden: float = 0.1
    """The share of a creature's strength that it takes away, for the minds. Boons are negative."""
    escape: Escape | None = None
    ends_when_attacked: bool = False
    ends_in_water: bool = False
    lingers: bool = False
    """It outlasts the scene, until a breather or a cure."""


class Gear(Entry, frozen=True, kw_only=True):
    power: Power | None = None
    bundle: Count = 1
    """How many come together: rounds in a box, uses in a kit."""
    found: Count = 0
    """Its weight among the things found in chests; 0 is never."""
    price: Count = 0
    """In the region's coin. Markets pay a third; 0 is neither sold nor bought."""
    tactic: str = ""
    """How it changes a fight, in a line. Every scenario offers three finds that have one."""
    restocks: bool = False
    """A hero's starting supply of it is made good between sites."""

    @property
    def comes_with(self) -> str | None:
        """What is found beside it, such as its ammunition."""
        return None


class Arms(Gear, frozen=True, kw_only=True):
    """Anything that attacks: a sword, a claw, a lightning gun."""

    verb: str
    """Takes the target as its object: 'shoot', 'swing at'."""
    element: Element = "impact"
    on_wound: tuple[Payload, ...] = ()


class Temper(Entry, frozen=True, kw_only=True):
    """How a mind leans. A role gives each leaning, and a temperament multiplies it."""

    caution: Leaning = 1.0
    """How much the harm that it may suffer counts, beside the harm that it may do."""
    focus: Leaning = 1.0
    """Its liking for foes who are hurt already."""
    loyalty: Leaning = 1.0
    """How closely it guards its chief."""
    cunning: Leaning = 1.0
    """At 1 it picks out dangerous foes, and uses doorways and drops."""
    patience: Leaning = 1.0
    """The turns for which it will hang back, to let a foe come to it."""


class Facet(Data, frozen=True, kw_only=True):
    text: str
    motive: Motive


Occasion = Literal[
    "road", "town", "arrival", "victory", "setback", "hurt", "clock", "finale",
    "approves", "objects",
]  # fmt: skip


class Persona(Data, frozen=True, kw_only=True):
    """Who a hero is. A choice that fits one of the four facets earns Destiny, or its like."""

    concept: Facet
    higher_self: Facet
    lower_self: Facet
    bond: Facet
    dislikes: Motive
    remarks: dict[Occasion, Lines] = {}
    """What they say as a companion."""

    @property
    def facets(self) -> dict[str, Facet]:
        names = "Concept", "Higher Self", "Lower Self", "Bond"
        facets = self.concept, self.higher_self, self.lower_self, self.bond
        return dict(zip(names, facets, strict=True))


class Creature(Entry, frozen=True, kw_only=True):
    """A foe, an ally or a ready hero."""

    glyph: Glyph
    role: Role
    temperament: TemperamentId = "steady"
    threat: float
    """Strength in a fight, where a common street tough is 1."""
    calling: str = ""
    """A hero's trade, such as Gunslinger."""
    persona: Persona | None = None
    looks: tuple[str, ...] = ()
    """Adjectives that tell one from another: the scarred thug."""
    speaks: bool = False
    courage: Share = 0.5
    """0 runs at the first wound, and 1 never runs."""
    traits: tuple[TraitId, ...] = ()
    gear: dict[GearId, Count] = {}


class Twist(Entry, frozen=True, kw_only=True):
    """A turn of fate that a hero can buy."""

    at_foe: bool = False
    effects: tuple[Payload, ...]
