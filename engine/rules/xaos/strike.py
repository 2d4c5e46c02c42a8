"""Rolling an attack, from the shot leaving the barrel to the last of its effects."""

from engine.effects.payloads import Afflict
from engine.hexes.grid import Cell
from engine.rules.circumstances import total
from engine.rules.outcomes import Cause, apply
from engine.rules.stage import called
from engine.rules.strikes import Strike, result_of
from engine.rules.xaos import fudge
from engine.rules.xaos.blow import Landing, Plan, Style, drops, plan_blow
from engine.rules.xaos.build import Fighter, XaosStage
from engine.rules.xaos.checks import shown
from engine.rules.xaos.defence import Defence, defences, spend
from engine.rules.xaos.destiny import challenge
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.fudge import Faces
from engine.rules.xaos.kit import ready
from engine.rules.xaos.sheet import BODY, Sheet
from engine.rules.xaos.wounds import Wound, inflict, knock_out, needed_to_drop
from engine.world.commands import Prompt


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


async def strike(
    stage: XaosStage,
    attacker: Fighter,
    action: Strike[Sheet],
    weapon: Weapon,
    target: Fighter,
    style: Style,
) -> None:
    """One attack roll, which each victim defends against."""
    ready(stage, attacker, weapon)
    cell = target.cell
    faces = fudge.roll(stage.dice_of(attacker, "Attack"), improved=weapon.element == "sonic")
    shortfall = 0
    for victim in action.victims(stage, attacker, target, attacker.cell):
        if victim.status != "up":
            continue
        defence = await _choose_defence(stage, attacker, victim, weapon)
        plan = plan_blow(stage, attacker, victim, weapon, style, attacker.cell, defence, cell)
        is_target = victim is target
        faces, short = await _exchange(
            stage, attacker, victim, action, weapon, plan, faces, is_target
        )
        shortfall = short if is_target else shortfall
    attacker.sheet.budget.aim = 0
    fumbled = faces.read().fumble
    if ("jams" in weapon.properties and fumbled) or (
        "jams-on-miss" in weapon.properties and shortfall > 0
    ):
        # A critical failure takes a round to clear for each level of failure.
        attacker.sheet.jammed[weapon.id] = stage.round + (shortfall if fumbled else 1)
        stage.say(attacker, f"find the {weapon.name} jammed", success=False)
    await action.resound(stage, attacker.cell, cell, blast=0 if fumbled else weapon.damage + 1)


async def _choose_defence(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon
) -> Defence:
    options = defences(stage, attacker, target, weapon, attacker.cell)
    choice = 0
    if len(options) > 1 and stage.is_played(target):
        question = f"Here comes {called(attacker)}, with the {weapon.name}. How do you defend?"
        labels = tuple(f"{o.name.capitalize()} {total(o.modifiers):+}" for o in options)
        choice = await stage.ask(target, Prompt("defence", question, labels))
    return options[choice]


async def _exchange(
    stage: XaosStage,
    attacker: Fighter,
    target: Fighter,
    action: Strike[Sheet],
    weapon: Weapon,
    plan: Plan,
    faces: Faces,
    is_target: bool,
) -> tuple[Faces, int]:
    """Returns the attack's dice, which Destiny may have changed, and how far short it fell."""
    blow, sonic = plan.blow, plan.blow.sonic
    lethal = "non-lethal" not in weapon.properties
    spend(target, plan.defence)
    parry = fudge.roll(stage.dice_of(target, "Defence"))
    if is_target and not blow.land(faces.read(), parry.read()).hit:
        faces = await challenge(
            stage,
            attacker,
            faces,
            f"against {parry.read().total + blow.defence:+}, and miss",
            improved=sonic,
        )
    throw = faces.read(improved=sonic)
    landing = blow.land(throw, parry.read())
    if landing.wounds and target.sheet.destiny and plan.defence.name != "guard":
        needed = needed_to_drop(stage, target, lethal=lethal)
        blackout = "blackout" in weapon.properties

        def saves(new: fudge.Throw) -> bool:
            return not drops(blow.land(throw, new), needed, blackout)

        trouble = f"against {throw.total + blow.attack:+}, and will take {landing.wounds}"
        fatal = drops(landing, needed, blackout)
        parry = await challenge(stage, target, parry, trouble, saves if fatal else None)
        landing = blow.land(throw, parry.read())

    rolls = shown("attack", faces, plan.attack), shown(plan.defence.name, parry, plan.defence[1])
    result = result_of(hit=landing.hit, critical=landing.critical, fumble=throw.fumble)
    action.announce(stage, attacker, target, rolls, result, is_target=is_target)
    if landing.hit:
        wound = Wound(landing.wounds, landing.absorbed, BODY, weapon.element, lethal)
        inflict(stage, target, wound)
        await _critical_effects(stage, attacker, target, weapon, landing)
        await action.follow_through(stage, attacker, target, landing.wounds)
    return faces, 0 if landing.hit else max(1, 1 + rolls[1].total - rolls[0].total)


async def _critical_effects(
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
