"""The numbers that Mechanoids adds to creatures and gear. Distances are in hexes."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.terms import Count, CreatureId, Data
from engine.entries.base import Entry
from engine.entries.beings import Arms, Creature, Gear

CHARGES_A_POINT = 5
START_UP, BEAM = 2, 1
"""The Power that starts a drone, and what beaming adds to any price."""

Sides = Literal[4, 6, 8, 10, 12]
Attribute = Literal["agility", "smarts", "spirit", "strength", "vigor"]
Skill = Literal[
    "fighting", "shooting", "throwing", "intimidation", "notice", "persuasion", "repair", "stealth"
]
Locomotion = Literal[
    "biped", "triped", "quadruped", "multiped", "tracked", "half-tracked",
    "2-wheeled", "4-wheeled", "6-wheeled", "8-wheeled", "12-wheeled",
]  # fmt: skip


class Attributes(Data, frozen=True, kw_only=True):
    agility: Sides = 6
    smarts: Sides = 6
    spirit: Sides = 6
    strength: Sides = 6
    vigor: Sides = 6


class Weapon(Arms, frozen=True, kw_only=True):
    skill: Literal["fighting", "shooting", "throwing"] = "fighting"
    """Fighting adds the Strength die to the damage. What is thrown is used up."""
    damage: Annotated[tuple[Sides, ...], Meta(max_length=6)] = ()
    bonus: int = 0
    piercing: Count = 0
    parry: int = 0
    range: Annotated[int, Meta(ge=1, le=100)] = 1
    """Its reach in melee; otherwise its short range, which medium doubles and long quadruples."""
    pack: Literal[0, 10, 20, 30] = 0
    """The charges in its power pack."""
    drain: Annotated[int, Meta(ge=1, le=10)] = 1
    """Charges for each shot."""
    draw: Count = 0
    """Power for each shot, straight from whatever carries it."""
    burst: Count = 0
    cone: bool = False
    rams: bool = False
    """By default every raise goes to knockback, and none to damage."""

    @property
    def is_melee(self) -> bool:
        return self.skill == "fighting"

    @property
    def is_thrown(self) -> bool:
        return self.skill == "throwing"

    @property
    def is_area(self) -> bool:
        return bool(self.burst or self.cone)

    @property
    def recharge(self) -> int:
        """The Power that fills its pack."""
        return self.pack // CHARGES_A_POINT

    @property
    def reach(self) -> int:
        return self.range if self.is_melee or self.cone else 4 * self.range


class Plating(Gear, frozen=True, kw_only=True):
    armour: Count


class Chassis(Creature, frozen=True, kw_only=True):
    attributes: Attributes = Attributes()
    skills: dict[Skill, Sides] = {}
    charisma: Annotated[int, Meta(ge=-10, le=10)] = 0
    """Adds to Persuasion and to the reaction roll."""
    wild_card: bool = False
    bennies: Count = 0
    locomotion: Locomotion = "biped"
    armour: Count = 0
    size: int = 0
    """Adds to Toughness."""
    power: Count = 10
    """For a drone, the size of its battery."""
    hard_points: Count = 1
    """Those that are free for carried weapons. Built-in weapons and drones have their own."""
    attacks: tuple[Weapon, ...] = ()
    drones: tuple[CreatureId, ...] = ()
    multi_nodal: Count = 0
    """Picks of the edge. The first allows a volley, and each further one offsets 2."""
    program: str = ""
    """What a drone does when autonomous. With none it can only be synchronous."""

    @property
    def is_thirsty(self) -> bool:
        """As a drone, it needs Power in its battery to attack."""
        return any(weapon.draw for weapon in self.attacks)


KINDS: Mapping[str, type[Entry]] = {
    "hero": Chassis,
    "creature": Chassis,
    "weapon": Weapon,
    "armour": Plating,
    "item": Gear,
}
