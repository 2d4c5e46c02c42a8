"""Rolling an attack, from the shot leaving the barrel to the last of its effects."""

from typing import Literal

from engine.effects.payloads import Afflict
from engine.hexes.grid import Cell
from engine.rules.alarm import EARSHOT, alert, make_noise
from engine.rules.appraisal import loss, signed
from engine.rules.conditions import cure
from engine.rules.outcomes import Cause, apply, damage_feature, ignite, toughness, trigger
from engine.rules.xaos import fudge
from engine.rules.xaos.blow import Landing, Plan, Style, area_of, drops, plan_blow, victims
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import shown, total
from engine.rules.xaos.defence import Defence, defences, spend
from engine.rules.xaos.destiny import challenge
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.fudge import Faces
from engine.rules.xaos.kit import is_melee, ready
from engine.rules.xaos.sheet import BODY
from engine.rules.xaos.wounds import Wound, inflict, knock_out, needed_to_drop
from engine.world.commands import Prompt
from engine.world.events import Attacked

SCUFFLE = 4
"""How far the sound of a blade or a bow carries."""
_DROP_WORTH = 0.5
_BRUISES_ONLY = 0.5


def default_plan(
    stage: XaosStage,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    style: Style,
    origin: Cell,
    aimed_at: Cell,
) -> Plan:
    best = defences(stage, attacker, target, weapon, origin)[0]
    return plan_blow(stage, attacker, target, weapon, style, origin, best, aimed_at)


def attack_worth(
    stage: XaosStage, attacker: Fighter, weapon: Weapon, style: Style, cell: Cell, origin: Cell
) -> float:
    gain, target = 0.0, stage.at(cell)
    for victim in victims(stage, attacker, weapon, target, origin) if target else ():
        if victim.side != attacker.side and not (victim.mind.spotted or victim.mind.alert):
            continue
        plan = default_plan(stage, attacker, victim, weapon, style, origin, cell)
        odds = plan.odds(stage, victim, weapon)
        lost = odds.wounds / max(1, build_of(stage, victim).capacity[BODY])
        if "non-lethal" in weapon.properties:
            lost *= _BRUISES_ONLY
        if weapon.on_wound:
            lost += odds.hit * loss(stage, weapon.on_wound, victim)
        gain += signed(attacker, victim, lost + _DROP_WORTH * odds.drop)
    return gain


async def strike(
    stage: XaosStage, attacker: Fighter, weapon: Weapon, target: Fighter, style: Style
) -> None:
    """One attack roll, which each victim defends against."""
    ready(stage, attacker, weapon)
    cell = target.cell
    area = area_of(stage, attacker, weapon, cell, attacker.cell)
    faces = fudge.roll(stage.dice, improved=weapon.element == "sonic")
    shortfall = 0
    for victim in victims(stage, attacker, weapon, target, attacker.cell):
        if victim.status != "up":
            continue
        defence = await _choose_defence(stage, attacker, victim, weapon)
        plan = plan_blow(stage, attacker, victim, weapon, style, attacker.cell, defence, cell)
        is_target = victim is target
        faces, short = await _exchange(stage, attacker, victim, weapon, plan, faces, is_target)
        shortfall = short if is_target else shortfall
    attacker.sheet.budget.aim = 0
    fumbled = faces.read().fumble
    if ("jams" in weapon.properties and fumbled) or (
        "jams-on-miss" in weapon.properties and shortfall > 0
    ):
        # A critical failure takes a round to clear for each level of failure.
        attacker.sheet.jammed[weapon.id] = stage.round + (shortfall if fumbled else 1)
        stage.say(attacker, f"jam the {weapon.name}", success=False)
    if "grenade" in weapon.properties and not fumbled:
        for spot in area:
            await _blast_terrain(stage, weapon, spot)
    make_noise(stage, cell if "grenade" in weapon.properties else attacker.cell, loudness(weapon))


def loudness(weapon: Weapon) -> int:
    return SCUFFLE if {"bullets", "grenade"}.isdisjoint(weapon.properties) else EARSHOT


async def _choose_defence(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon
) -> Defence:
    options = defences(stage, attacker, target, weapon, attacker.cell)
    choice = 0
    if len(options) > 1 and target.id == stage.world.leader:
        question = f"An attack with the {weapon.name} is coming. How do you defend?"
        labels = tuple(f"{o.name.capitalize()} {total(o.modifiers):+}" for o in options)
        choice = await stage.ask(target, Prompt("defence", question, labels))
    return options[choice]


async def _exchange(
    stage: XaosStage,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    plan: Plan,
    faces: Faces,
    is_target: bool,
) -> tuple[Faces, int]:
    """Returns the attack's dice, which Destiny may have changed, and how far short it fell."""
    blow, sonic = plan.blow, plan.blow.sonic
    lethal = "non-lethal" not in weapon.properties
    spend(target, plan.defence)
    parry = fudge.roll(stage.dice)
    if is_target and not blow.land(faces.read(), parry.read()).hit:
        faces = await challenge(stage, attacker, faces, "and miss", improved=sonic)
    throw = faces.read(improved=sonic)
    landing = blow.land(throw, parry.read())
    if landing.wounds and target.sheet.destiny and plan.defence.name != "guard":
        needed = needed_to_drop(stage, target, lethal=lethal)
        blackout = "blackout" in weapon.properties

        def saves(new: fudge.Throw) -> bool:
            return not drops(blow.land(throw, new), needed, blackout)

        trouble = f"and will take {landing.wounds}"
        fatal = drops(landing, needed, blackout)
        parry = await challenge(stage, target, parry, trouble, saves if fatal else None)
        landing = blow.land(throw, parry.read())

    rolls = shown("attack", faces, plan.attack), shown(plan.defence.name, parry, plan.defence[1])
    result: Literal["miss", "hit", "critical", "fumble"] = "fumble" if throw.fumble else "miss"
    if landing.hit:
        result = "critical" if landing.critical else "hit"
    verb = weapon.verb if is_target or is_melee(weapon) else "catch"
    if target.side != attacker.side:
        alert(stage, target, attacker.cell)
    stage.report(Attacked(stage.who(attacker), verb, stage.who(target), rolls, result))
    for name in ("feinted", "surprised"):
        cure(stage, target, name, quietly=True)
    if landing.hit:
        wound = Wound(landing.wounds, landing.absorbed, BODY, weapon.element, lethal)
        inflict(stage, target, wound)
        await _follow_through(stage, attacker, target, weapon, landing)
    return faces, 0 if landing.hit else max(1, 1 + rolls[1].total - rolls[0].total)


async def _follow_through(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon, landing: Landing
) -> None:
    cause = Cause(weapon.name, attacker, degree=max(1, landing.wounds))
    if landing.critical:
        if "blackout" in weapon.properties and landing.wounds and target.status == "up":
            knock_out(stage, target, landing.wounds, fleeting=landing.wounds)
        effects = [
            effect
            for effect in weapon.on_critical
            if target.sheet.in_hand or effect != Afflict(condition="disarmed")
        ]
        await apply(stage, effects, cause, target.cell, target)
    if landing.wounds:
        await apply(stage, weapon.on_wound, cause, target.cell, target)
    if not is_melee(weapon):
        return
    if landing.wounds:
        attacker.sheet.budget.wounded.append(target.id)
        await trigger(stage, attacker, "wound", target)
        if attacker.sheet.budget.wounded.count(target.id) == 2:
            await trigger(stage, attacker, "second-wound", target)
    if stage.grid.distance(attacker.cell, target.cell) == 1:
        await trigger(stage, target, "struck", attacker)


async def _blast_terrain(stage: XaosStage, weapon: Weapon, cell: Cell) -> None:
    if weapon.element == "fire":
        ignite(stage, cell)
    await damage_feature(stage, cell, weapon.damage + 1 - toughness(stage, cell)[0])
