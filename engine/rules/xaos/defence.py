"""The four defences: dodge, parry, block and guard."""

from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import hindrances, total
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.kit import in_hand, is_melee, lacking, worn
from engine.world.events import Modifiers

CONCEALMENT = 2
_COVER_NAMES = ("", "Half cover", "Solid cover")


class Defence(NamedTuple):
    name: str
    modifiers: Modifiers


def defences(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon, origin: Cell
) -> list[Defence]:
    """What the target may choose from, the best first. Guard is free, and wins ties."""
    flanked: Modifiers = (("Flanked", -1),) if is_flanked(stage, target, attacker, origin) else ()
    options = [Defence("guard", flanked)]
    budget, flags = target.sheet.budget, stage.profile(target).flags
    if not budget.defence or not target.mind.alert or "open" in flags or "helpless" in flags:
        return options
    build = build_of(stage, target)
    common = (*hindrances(stage, target, "agility"), *flanked)
    if "no-dodge" not in flags:
        dodge = [("Dodge", build.dodge), *stage.modifiers(target, "dodge"), *common]
        if (smaller := (build_of(stage, attacker).size - build.size) // 2) > 0:
            dodge.append(("Small target", smaller))
        if shelter := _shelter(stage, attacker, target, weapon, origin):
            dodge.append(shelter)
        options.append(Defence("dodge", tuple(dodge)))
    held = None if "disarmed" in flags else in_hand(stage, target)
    may_parry = is_melee(weapon) and budget.parries < max(1, build.attributes.agility)
    if may_parry and held and held.parry is not None:
        options.append(Defence("parry", ((held.name.capitalize(), held.parry), *common)))
    may_block = budget.blocks < max(1, build.attributes.fortitude)
    if may_block and "ignores-shield" not in weapon.properties:
        shield = worn(stage, target, target.sheet.shield)
        if shield and not (held and "two-handed" in held.properties):
            block = [(shield.name.capitalize(), shield.defence), *common]
            if weak := lacking(shield.strength, build.attributes.strength):
                block.append(("Too heavy", -weak))
            options.append(Defence("block", tuple(block)))
        elif build.block.block is not None:
            options.append(Defence("block", (("Block", build.block.block), *common)))
    options.sort(key=lambda option: -total(option.modifiers))
    return options


def spend(target: Fighter, defence: Defence) -> None:
    budget = target.sheet.budget
    budget.defence -= defence.name != "guard"
    budget.parries += defence.name == "parry"
    budget.blocks += defence.name == "block"


def is_flanked(stage: XaosStage, target: Fighter, attacker: Fighter, origin: Cell) -> bool:
    distance, beside = stage.grid.distance, 0
    for foe in stage.foes_of(target):
        if distance(origin if foe is attacker else foe.cell, target.cell) == 1:
            beside += foe is attacker or is_menace(stage, foe)
    return beside >= 2


def is_menace(stage: XaosStage, actor: Fighter) -> bool:
    """It is awake to the fight, and able to strike."""
    awake = actor.status == "up" and actor.mind.alert and actor.part != "ward"
    return awake and not stage.has(actor, "helpless")


def _shelter(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon, origin: Cell
) -> tuple[str, int] | None:
    """Cover and concealment do not add up, so this is the best of them."""
    field = stage.field
    found = []
    if not is_melee(weapon) and stage.grid.distance(origin, target.cell) > 1:
        found += stage.modifiers(target, "cover")
        if cover := min(2, field.cover_from(origin, target.cell)):
            found.append((_COVER_NAMES[cover], cover))
        in_dark = not field.map.light and not field.is_lit(target.cell)
        if in_dark and not stage.has(attacker, "night-vision"):
            found.append(("Darkness", CONCEALMENT))
    overlay = field.overlay(target.cell)
    if overlay and overlay.conceals:
        found.append((overlay.name.capitalize(), CONCEALMENT))
    return max(found, key=lambda shelter: shelter[1], default=None)
