"""What follows from a chassis: traits, Parry, Toughness, gait and the weapons on it."""

from engine.effects.terms import Stat
from engine.rules.circumstances import can_defend, total
from engine.rules.mechanoids.acing import Trait
from engine.rules.mechanoids.build import Arsenal, Gait, build_of
from engine.rules.mechanoids.cards import JOKER
from engine.rules.mechanoids.entries import (
    BEAM,
    START_UP,
    Attribute,
    Chassis,
    Plating,
    Skill,
    Weapon,
)
from engine.rules.mechanoids.sheet import Mech, MechStage
from engine.world.events import Modifiers

MANIPULATOR = "manipulator"


def chassis(stage: MechStage, actor: Mech) -> Chassis:
    return build_of(stage.rules, actor.kind).frame


def design(stage: MechStage, kind: str) -> Chassis:
    return build_of(stage.rules, kind).frame


def gait(stage: MechStage, actor: Mech) -> Gait:
    return build_of(stage.rules, actor.kind).gait


def joker(actor: Mech) -> Modifiers:
    return (("Joker", 2),) if actor.sheet.card >= JOKER else ()


def wound_penalty(stage: MechStage, actor: Mech) -> int:
    return 0 if stage.has(actor, "painless") else -actor.sheet.wounds


def attribute(stage: MechStage, actor: Mech, name: Attribute, *stats: Stat) -> Trait:
    sheet, kept = actor.sheet, build_of(stage.rules, actor.kind).traits
    key = stage.footing_on(actor), sheet.wounds, sheet.card >= JOKER, name, stats
    trait = kept.get(key)
    if trait is None:
        trait = unhurt(stage, actor, name, *stats).plus(("Wounds", wound_penalty(stage, actor)))
        stage.rules.memory.keep(kept, key, trait)
    return trait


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


def arsenal(stage: MechStage, actor: Mech) -> Arsenal:
    kept, profile = build_of(stage.rules, actor.kind).arsenals, stage.profiles[actor.id]
    return kept.get(profile) or stage.rules.memory.keep(kept, profile, _arsenal(stage, actor))


def _arsenal(stage: MechStage, actor: Mech) -> Arsenal:
    """Those weapons, its drones' for when they are docked, grenades, and at a pinch a hand."""
    found, drones = weapons(stage, actor), chassis(stage, actor).drones
    if not (actor.is_npc or actor.summoned or any(weapon.is_melee for weapon in found)):
        found += stage.library.carried([MANIPULATOR], Weapon)
    found += [weapon for kind in drones for weapon in design(stage, kind).attacks]
    found += [weapon for weapon in stage.library.carried(actor.gear, Weapon) if weapon.is_thrown]
    prices = [sum(weapon.draw for weapon in found), *(weapon.recharge for weapon in found)]
    return Arsenal(
        weapons=tuple(found),
        guns=tuple(weapon for weapon in found if weapon.pack),
        reach=max((weapon.reach for weapon in found if not weapon.is_thrown), default=0),
        melee_reach=max((weapon.reach for weapon in found if weapon.is_melee), default=0),
        dearest=max((START_UP + BEAM) * bool(drones), *prices),
    )
