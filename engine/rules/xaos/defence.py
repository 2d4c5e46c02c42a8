"""The four defences: dodge, parry, block and guard."""

from collections.abc import Hashable
from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.circumstances import can_defend, named, ringing, shelter, total
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import hindrances
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.kit import in_hand, is_melee, lacking, worn
from engine.rules.xaos.sheet import BODY, PRIDE
from engine.world.events import Modifiers
from engine.world.roster import OTHER


class Defence(NamedTuple):
    name: str
    modifiers: Modifiers


def is_flanked(stage: XaosStage, target: Fighter, attacker: Fighter, origin: Cell) -> bool:
    return len(ringing(stage, target, attacker, origin)) >= 2


def guard_of(stage: XaosStage, attacker: Fighter, target: Fighter, origin: Cell) -> Hashable:
    """A key for what on its sheet, and who beside it, decides a target's defence and armour."""
    sheet, build = target.sheet, build_of(stage, target)
    turn, wear, roster = sheet.budget, sheet.wear, stage.roster
    ring = roster.zones[OTHER[target.side]] & stage.grid.around(target.cell, 1)
    return (
        target.mind.alert,
        wear.hits and (wear.hits, wear.absorbed),
        ring > 0 and ring != 1 << attacker.cell and is_flanked(stage, target, attacker, origin),
        turn.defence
        and (
            build.penalties[sheet.wounds[BODY]],
            sheet.wounds[PRIDE],
            sheet.in_hand,
            turn.parries < build.most_parries,
            turn.blocks < build.most_blocks,
        ),
    )


def defences(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon, origin: Cell
) -> list[Defence]:
    """What the target may choose from, the best first. Guard is free, and wins ties."""
    flanked = named(("Flanked", -is_flanked(stage, target, attacker, origin)))
    options = [Defence("guard", flanked)]
    budget, flags = target.sheet.budget, stage.profiles[target.id].flags
    if not budget.defence or not can_defend(stage, target):
        return options
    build = build_of(stage, target)
    common = (*hindrances(stage, target, "agility"), *flanked)
    if "no-dodge" not in flags:
        dodge = [("Dodge", build.dodge), *stage.modifiers(target, "dodge"), *common]
        if (smaller := (build_of(stage, attacker).size - build.size) // 2) > 0:
            dodge.append(("Small target", smaller))
        if cover := shelter(stage, attacker, target, origin, melee=is_melee(weapon)):
            dodge.append((cover.name, cover.level))
        options.append(Defence("dodge", tuple(dodge)))
    held = None if "disarmed" in flags else in_hand(stage, target)
    may_parry = is_melee(weapon) and budget.parries < build.most_parries
    if may_parry and held and held.parry is not None:
        options.append(Defence("parry", ((held.name.capitalize(), held.parry), *common)))
    may_block = budget.blocks < build.most_blocks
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
    if defence.name != "guard":
        budget = target.sheet.budget
        budget.defence -= 1
        budget.parries += defence.name == "parry"
        budget.blocks += defence.name == "block"
