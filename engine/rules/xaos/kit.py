"""Weapons in hand and armour on the back."""

from collections.abc import Container

from engine.effects.terms import Element
from engine.rules.circumstances import band_of, cannot_wield, total
from engine.rules.xaos.build import HEX_FEET, Fighter, XaosStage, build_of, catalogue
from engine.rules.xaos.entries import Armour, Weapon
from engine.rules.xaos.sheet import MIND

FISTS = "fists"
GRENADE_RADIUS = 3
"""A blast 30 feet across."""


def weapons_of(stage: XaosStage, actor: Fighter) -> list[Weapon]:
    known = catalogue(stage.library).weapons
    own = list(build_of(stage, actor).own_weapons.values())
    carried = [known[item] for item in actor.gear if item in known]
    return [*own, *carried] if own else [*carried, known[FISTS]]


def in_hand(stage: XaosStage, actor: Fighter) -> Weapon | None:
    name, build = actor.sheet.in_hand, build_of(stage, actor)
    return build.arms[name] if name in actor.gear else build.own_weapons.get(name)


def worn(stage: XaosStage, actor: Fighter, item: str) -> Armour | None:
    return catalogue(stage.library).armours[item] if item in actor.gear else None


def must_be_drawn(weapon: Weapon, gear: Container[str]) -> bool:
    """Teeth, fists and grenades are always to hand."""
    if weapon.id == FISTS or "grenade" in weapon.properties:
        return False
    return weapon.id in gear or weapon.parry is not None or weapon.clip > 0


def lacking(needed: int, attribute: int) -> int:
    """Levels short of what some gear needs. Gear that names no need suits anyone."""
    return max(0, needed - attribute) if needed else 0


def is_melee(weapon: Weapon) -> bool:
    return weapon.ranges is None and "grenade" not in weapon.properties


def reach_of(stage: XaosStage, actor: Fighter, weapon: Weapon) -> int:
    if weapon.ranges:
        return weapon.ranges[2] // HEX_FEET
    if "grenade" in weapon.properties:
        strength = build_of(stage, actor).attributes.strength
        return (10 if strength < 0 else 20 + 20 * strength) // HEX_FEET
    return 2 if "reach" in weapon.properties else 1


def range_band(weapon: Weapon, hexes: int) -> int:
    return band_of(hexes * HEX_FEET, *weapon.ranges[:2]) if weapon.ranges else 0


def loaded(actor: Fighter, weapon: Weapon) -> int:
    return weapon.clip - actor.sheet.fired.get(weapon.id, 0)


def out_of_action(stage: XaosStage, actor: Fighter) -> tuple[str, ...]:
    """The guns that are empty, and after a blank those that are jammed."""
    sheet, arms = actor.sheet, build_of(stage, actor).arms
    empty = [name for name, shots in sheet.fired.items() if shots >= arms[name].clip]
    if not sheet.jammed:
        return tuple(empty)
    return *empty, "", *(name for name, until in sheet.jammed.items() if until > stage.round)


def spare_rounds(actor: Fighter, weapon: Weapon) -> int:
    return actor.gear.get(weapon.ammunition, 0) if weapon.ammunition else weapon.clip


def reload(stage: XaosStage, actor: Fighter, weapon: Weapon) -> None:
    rounds = min(actor.sheet.fired[weapon.id], spare_rounds(actor, weapon))
    actor.sheet.fired[weapon.id] -= rounds
    actor.sheet.budget.free -= 1
    if weapon.ammunition:
        stage.give(actor, weapon.ammunition, -rounds)
    if weapon.clip > 1:
        stage.say(actor, f"reload the {weapon.name}")


def free_actions_to_ready(actor: Fighter, weapon: Weapon) -> int:
    """One to draw it, and one to load it."""
    draw = must_be_drawn(weapon, actor.gear) and actor.sheet.in_hand != weapon.id
    return draw + (weapon.clip > 0 and not loaded(actor, weapon))


def unusable(stage: XaosStage, actor: Fighter, weapon: Weapon) -> str:
    """Why a weapon cannot be used now; empty if it can."""
    sheet, long = actor.sheet, "reach" in weapon.properties
    if reason := cannot_wield(stage, actor, held=sheet.in_hand == weapon.id, long=long):
        return reason
    if weapon.clip:
        if sheet.jammed.get(weapon.id, 0) > stage.round:
            return "Jammed"
        if not loaded(actor, weapon) and not spare_rounds(actor, weapon):
            return "Out of ammunition"
    if free_actions_to_ready(actor, weapon) > sheet.budget.free:
        return "No Free Action left to ready it"
    return ""


def ready(stage: XaosStage, actor: Fighter, weapon: Weapon) -> None:
    """Draws and loads, then spends the shot or the grenade."""
    sheet = actor.sheet
    if must_be_drawn(weapon, actor.gear) and sheet.in_hand != weapon.id:
        sheet.budget.free -= 1
        if not stage.has(actor, "disarmed"):
            sheet.in_hand = weapon.id
    if weapon.clip:
        if not loaded(actor, weapon):
            reload(stage, actor, weapon)
        sheet.fired[weapon.id] = sheet.fired.get(weapon.id, 0) + 1
    elif "grenade" in weapon.properties and weapon.id in actor.gear:
        stage.give(actor, weapon.id, -1)


def armour_left(
    stage: XaosStage, actor: Fighter, element: Element, *, bullets: bool = False, bulk: int = 0
) -> int:
    """In a round, armour absorbs up to its rating in all, over a limited number of hits.

    `bulk` is what the actor's size adds to its armour against this attacker.
    """
    if element in ("acid", "poison"):
        return 0
    build, suit = build_of(stage, actor), worn(stage, actor, actor.sheet.armour)
    rating = build.block.bullet_resistance if bullets else build.block.armour
    uses = build.attributes.fortitude
    if suit:
        special = suit.against_electric if element == "electric" else 0
        plates = suit.bullet_resistance if bullets else max(suit.defence, special)
        rating = max(rating, plates - lacking(suit.strength, build.attributes.strength))
        uses = build.attributes.agility if suit.weight == "light" else uses
    rating += 0 if bullets else bulk
    wear = actor.sheet.wear
    return max(0, rating - wear.absorbed) if wear.hits < max(1, uses) else 0


def mental_armour_left(stage: XaosStage, actor: Fighter) -> int:
    build = build_of(stage, actor)
    if actor.sheet.wear.mental_hits >= max(1, (build.skill("discipline") + 1) // 2):
        return 0
    wards = total(stage.modifiers(actor, "mental-armour"))
    return max(0, build.attributes.willpower) + wards


def wear_down(actor: Fighter, track: int, absorbed: int) -> None:
    if track == MIND:
        actor.sheet.wear.mental_hits += 1
    else:
        actor.sheet.wear.absorbed += absorbed
        actor.sheet.wear.hits += 1


def wears_metal(stage: XaosStage, actor: Fighter) -> bool:
    suit = worn(stage, actor, actor.sheet.armour)
    return bool(suit and suit.metal)
