"""Attacks made out of turn: at someone leaving a melee, held back, or at a Sighted runaway."""

from functools import partial

from engine.hexes.grid import Cell
from engine.rules.circumstances import can_react, engaged_with
from engine.rules.openings import FREE_ATTACK_RISK, free_attack, offer_held
from engine.rules.strikes import Strike
from engine.rules.xaos import kit
from engine.rules.xaos.attacks import SightedShot, weapon_of
from engine.rules.xaos.budget import defence_worth, lacks_either, pay_either
from engine.rules.xaos.build import Fighter, XaosStage
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.sheet import Sheet
from engine.world.actors import NOBODY
from engine.world.commands import Prompt


def risk_of_moving(stage: XaosStage, actor: Fighter) -> float:
    if not (foes := _hemming_in(stage, actor)):
        return 0.0
    if actor.sheet.budget.defence:
        return defence_worth(stage, actor)
    return FREE_ATTACK_RISK * len(foes)


async def disengage(stage: XaosStage, actor: Fighter, to: Cell | None) -> None:
    """Leaving a foe's reach costs a Defensive Action, or gives it a free attack."""
    turn = actor.sheet.budget
    left = _hemming_in(stage, actor, to)
    if not left:
        return
    price = "Defensive" if turn.defence else "Combat"
    question = f"You are leaving a melee. Spend a {price} Action to do it safely?"
    options = "Spend it", "Risk the free attacks"
    prompt = Prompt("disengage", question, options, default=0 if turn.defence else 1)
    if not lacks_either(actor) and not await stage.ask(actor, prompt):
        pay_either(actor)
        turn.disengaged = True
        stage.say(actor, "break away")
        return
    for foe in left:
        turn.provoked.append(foe.id)
        await free_attack(stage, foe, actor)


def _hemming_in(stage: XaosStage, actor: Fighter, to: Cell | None = None) -> list[Fighter]:
    """Paying once clears the way for the turn. Otherwise each foe gets one free attack."""
    turn = actor.sheet.budget
    if turn.disengaged:
        return []
    return [foe for foe in engaged_with(stage, actor, to) if foe.id not in turn.provoked]


async def use_held_actions(stage: XaosStage, holders: list[Fighter], next_up: Fighter) -> None:
    """Held actions come before anyone's turn. One that sights a foe waits until the last."""
    for holder in holders:
        turn = holder.sheet.budget
        while turn.held and (turn.sighting == NOBODY or holder is next_up):
            opening = await offer_held(stage, holder, fits=partial(_is_affordable, holder))
            if not opening:
                break
            stage.say(holder, "use a held action")
            await _release(stage, holder, opening.strike, opening.target)


def is_running_away(stage: XaosStage, actor: Fighter) -> bool:
    return actor.mind.routed or stage.has(actor, "fleeing")


async def fire_on_runaway(stage: XaosStage, runner: Fighter) -> None:
    """Someone outside a melee whom two or more have in their sights is Sighted."""
    sighters = [
        foe
        for foe in stage.foes_of(runner)
        if foe.sheet.budget.sighting == runner.id
        and foe.sheet.budget.held
        and _has_a_shot(stage, foe, runner)
    ]
    if len(sighters) < 2 or engaged_with(stage, runner):
        return
    stage.say(runner, "run while Sighted")
    for sighter in sighters:
        weapon = kit.in_hand(stage, sighter)
        if weapon and runner.status == sighter.status == "up":
            sighter.sheet.budget.sighting = NOBODY
            shot = SightedShot(stage, sighter, weapon, len(sighters))
            await _release(stage, sighter, shot, runner)


def _has_a_shot(stage: XaosStage, actor: Fighter, target: Fighter) -> bool:
    weapon = kit.in_hand(stage, actor)
    if not weapon or not weapon.ranges or not _can_afford(actor, weapon):
        return False
    in_range = stage.grid.distance(actor.cell, target.cell) <= kit.reach_of(stage, actor, weapon)
    is_ready = can_react(stage, actor) and not kit.unusable(stage, actor, weapon)
    return in_range and is_ready and stage.sees(actor, target.cell)


def _can_afford(holder: Fighter, weapon: Weapon) -> bool:
    return "slow" not in weapon.properties or holder.sheet.budget.defence > 0


def _is_affordable(holder: Fighter, strike: Strike[Sheet]) -> bool:
    return _can_afford(holder, weapon_of(strike))


async def _release(
    stage: XaosStage, holder: Fighter, strike: Strike[Sheet], target: Fighter
) -> None:
    """A held Combat Action buys what it would have bought in its turn."""
    properties = weapon_of(strike).properties
    holder.sheet.budget.held -= 1
    holder.sheet.budget.defence -= "slow" in properties
    await strike.deliver(stage, holder, target)
    in_reach = stage.grid.distance(holder.cell, target.cell) <= strike.reach
    again = "fast" in properties and can_react(stage, holder) and target.status == "up"
    if again and in_reach and not strike.unready(stage, holder):
        await strike.deliver(stage, holder, target)
