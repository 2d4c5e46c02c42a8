"""The numbers that Ancient Aetherium adds to creatures and gear, and its abilities."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.terms import Check, Count, Data, GearId
from engine.entries.base import Entry
from engine.entries.beings import Arms, Creature, Gear

AbilityId = Annotated[str, Meta(extra={"refers": ("ability",)})]
Score = Annotated[int, Meta(ge=1, le=50)]

Attribute = Literal[
    "STR", "SKL", "DEX", "BRV", "SAN", "ABS", "Knowledge", "Perception", "Speechcraft"
]
Pattern = Literal["Heavy Hide", "Operator", "Light Weight"]
Style = Literal["Aether Smith", "Striker", "Mage"]
Currency = Literal["SP", "AP"]
DamageType = Literal["Ripping", "Crushing", "Arcane"]
Rarity = Literal["Standard", "Common", "Uncommon", "Valuable", "Rare", "Scarce", "Elusive"]


class Ability(Entry, frozen=True, kw_only=True):
    """A row of a class's table. The rules know what it does by its id."""

    school: Pattern | Style
    level: Count
    type: Literal["action", "reaction", "modifier", "passive"]
    cost: Count = 0
    """For a passive, what it takes from the maximum."""
    currency: Currency = "SP"


class Weapon(Arms, frozen=True, kw_only=True):
    damage: Count = 0
    deals: DamageType = "Ripping"
    paws: Count = 1
    range: Score = 1
    """Up to 2 is a melee weapon's reach."""
    ammunition: GearId | None = None
    breaking: Count = 0
    piercing: Count = 0
    ruckster: Count = 0
    """It breaks when a d6 shows less than this."""
    strain: Count = 0
    """Void Strain for each hit."""
    sweeps: bool = False
    loud: bool = False
    heavy: bool = False
    advanced: bool = False
    toughness: Count = 2
    rarity: Rarity = "Standard"

    @property
    def is_melee(self) -> bool:
        return self.range <= 2

    @property
    def comes_with(self) -> str | None:
        return self.ammunition


class Armour(Gear, frozen=True, kw_only=True):
    rating: Count
    reduces: dict[DamageType, Count] = {}
    is_shield: bool = False
    heavy: bool = False
    advanced: bool = False
    toughness: Count = 2
    rarity: Rarity = "Standard"


class Gadget(Gear, frozen=True, kw_only=True):
    rarity: Rarity = "Standard"


class Profession(Data, frozen=True, kw_only=True):
    name: str
    helps: tuple[Check, ...]
    points: Score = 1


class Husk(Creature, frozen=True, kw_only=True):
    attributes: dict[Attribute, Score] = {}
    """Any that is left out is 1."""
    pattern: Pattern | None = None
    style: Style | None = None
    abilities: tuple[AbilityId, ...] = ()
    profession: Profession | None = None
    hardy: bool = False
    """It bears Lethal Wounds as a hero does. Anything else Cracks at its first."""
    hide: int = 0
    """Its own bonus to AR."""
    reduces: dict[DamageType, Count] = {}
    bulk: int = 0
    """Its own bonus to LP."""
    attacks: tuple[Weapon, ...] = ()
    """Its own weapons, which are always to hand and never run out."""

    def score(self, attribute: Attribute) -> int:
        return self.attributes.get(attribute, 1)


KINDS: Mapping[str, type[Entry]] = {
    "ability": Ability,
    "armour": Armour,
    "creature": Husk,
    "hero": Husk,
    "item": Gadget,
    "weapon": Weapon,
}
