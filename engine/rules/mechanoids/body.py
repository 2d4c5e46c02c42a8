"""What follows from a chassis: traits, Parry, Toughness, gait and the weapons on it."""

from typing import NamedTuple

from engine.effects.terms import Stat
from engine.entries.library import shaped
from engine.rules.circumstances import can_defend, total
from engine.rules.mechanoids.acing import Trait
from engine.rules.mechanoids.cards import is_joker
from engine.rules.mechanoids.entries import Attribute, Chassis, Locomotion, Plating, Skill, Weapon
from engine.rules.mechanoids.sheet import Mech, MechStage
from engine.world.events import Modifiers

MANIPULATOR = "manipulator"


class Gait(NamedTuple):
    pace: int
    run: int
    """The sides of its running die."""
    stability: int


GAITS: dict[Locomotion, Gait] = {
    "biped": Gait(6, 6, 0),
    "triped": Gait(6, 4, 0),
    "quadruped": Gait(6, 8, 1),
    "multiped": Gait(6, 6, 1),
    "tracked": Gait(4, 6, 1),
    "half-tracked": Gait(5, 8, 1),
    "2-wheeled": Gait(10, 10, -1),
    "4-wheeled": Gait(8, 10, 0),
    "6-wheeled": Gait(8, 10, 1),
    "8-wheeled": Gait(6, 8, 2),
    "12-wheeled": Gait(6, 6, 2),
}


def chassis(stage: MechStage, actor: Mech) -> Chassis:
    return shaped(stage.creature(actor), Chassis)


def design(stage: MechStage, kind: str) -> Chassis:
    return shaped(stage.library.creatures[kind], Chassis)


def gait(stage: MechStage, actor: Mech) -> Gait:
    return GAITS[chassis(stage, actor).locomotion]


def joker(actor: Mech) -> Modifiers:
    return (("Joker", 2),) if is_joker(actor.sheet.card) else ()


def wound_penalty(stage: MechStage, actor: Mech) -> int:
    return 0 if stage.has(actor, "painless") else -actor.sheet.wounds


def attribute(stage: MechStage, actor: Mech, name: Attribute, *stats: Stat) -> Trait:
    bare = unhurt(stage, actor, name, *stats)
    return bare.plus(("Wounds", wound_penalty(stage, actor)))


def unhurt(stage: MechStage, actor: Mech, name: Attribute, *stats: Stat) -> Trait:
    """An attribute with every modifier but that for wounds."""
    return _trait(stage, actor, name, getattr(chassis(stage, actor).attributes, name), stats)


def skill(stage: MechStage, actor: Mech, name: Skill, *stats: Stat) -> Trait:
    sides = chassis(stage, actor).skills.get(name)
    bare = _trait(stage, actor, name, sides or 4, stats)
    return bare.plus(("Unskilled", 0 if sides else -2), ("Wounds", wound_penalty(stage, actor)))


def multi_action(actor: Mech) -> tuple[str, int]:
    return "Multi-action", -2 * actor.sheet.turn.extra


def _trait(stage: MechStage, actor: Mech, name: str, sides: int, stats: tuple[Stat, ...]) -> Trait:
    modifiers = (*stage.modifiers(actor, "every-roll", *stats), *joker(actor))
    return Trait(name.capitalize(), sides, chassis(stage, actor).wild_card, modifiers)


def parry(stage: MechStage, actor: Mech) -> int:
    if not can_defend(stage, actor):
        return 2
    guard = max((weapon.parry for weapon in weapons(stage, actor) if weapon.is_melee), default=0)
    guard += total(stage.modifiers(actor, "dodge")) - 2 * stage.has(actor, "no-dodge")
    return max(2, 2 + chassis(stage, actor).skills.get("fighting", 0) // 2 + guard)


def armour(stage: MechStage, actor: Mech) -> int:
    """Platings do not add up: the nanites use the best."""
    plates = [plating.armour for plating in stage.library.carried(actor.gear, Plating)]
    return max([chassis(stage, actor).armour, *plates])


def toughness(stage: MechStage, actor: Mech, piercing: int = 0) -> int:
    frame = chassis(stage, actor)
    return 2 + frame.attributes.vigor // 2 + frame.size + max(0, armour(stage, actor) - piercing)


def mounted(stage: MechStage, actor: Mech) -> list[Weapon]:
    return stage.library.carried((w for w in actor.sheet.mounted if w in actor.gear), Weapon)


def weapons(stage: MechStage, actor: Mech) -> list[Weapon]:
    """What is built in, and what is on its hard points."""
    return [*chassis(stage, actor).attacks, *mounted(stage, actor)]


def arsenal(stage: MechStage, actor: Mech) -> list[Weapon]:
    """Those weapons, its drones' for when they are docked, grenades, and at a pinch a hand."""
    found = weapons(stage, actor)
    if actor.side == "party" and not actor.summoned and not any(w.is_melee for w in found):
        found += stage.library.carried([MANIPULATOR], Weapon)
    found += [w for kind in chassis(stage, actor).drones for w in design(stage, kind).attacks]
    return found + [w for w in stage.library.carried(actor.gear, Weapon) if w.is_thrown]
