"""Attacks made out of turn: at someone leaving a melee, held back, or at a Sighted runaway."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.xaos import kit
from engine.rules.xaos.blow import Style
from engine.rules.xaos.budget import defence_worth, lacks_either, pay_either
from engine.rules.xaos.build import Fighter, XaosStage
from engine.rules.xaos.defence import is_menace
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.strike import attack_worth, strike
from engine.world.actors import NOBODY
from engine.world.commands import Prompt

_FREE_ATTACK_RISK = 0.3


class Opening(NamedTuple):
    worth: float
    weapon: Weapon
    target: Fighter


def best_attack(
    stage: XaosStage,
    actor: Fighter,
    only: Fighter | None = None,
    *,
    fits: Callable[[Weapon], bool] | None = None,
) -> Opening | None:
    """The best plain attack from where the actor stands, whatever its budget."""
    foes = [only] if only else stage.foes_in_sight(actor)
    best = None
    for weapon in kit.weapons_of(stage, actor):
        if "grenade" in weapon.properties or (fits and not fits(weapon)):
            continue
        reach = kit.reach_of(stage, actor, weapon)
        for foe in () if kit.unusable(stage, actor, weapon) else foes:
            if stage.grid.distance(actor.cell, foe.cell) <= reach:
                worth = attack_worth(stage, actor, weapon, Style(), foe.cell, actor.cell)
                if worth > (best.worth if best else 0):
                    best = Opening(worth, weapon, foe)
    return best


def engaged_with(stage: XaosStage, actor: Fighter) -> list[Fighter]:
    return [
        foe
        for foe in stage.foes_of(actor)
        if stage.grid.distance(actor.cell, foe.cell) == 1 and _can_react(stage, foe)
    ]


def risk_of_moving(stage: XaosStage, actor: Fighter) -> float:
    foes = _hemming_in(stage, actor)
    if foes and actor.sheet.budget.defence:
        return defence_worth(stage, actor)
    return _FREE_ATTACK_RISK * len(foes)


async def disengage(stage: XaosStage, actor: Fighter, to: Cell | None) -> None:
    """Leaving a foe's reach costs a Defensive Action, or gives it a free attack."""
    turn = actor.sheet.budget
    left = _hemming_in(stage, actor)
    left = [foe for foe in left if to is None or stage.grid.distance(to, foe.cell) > 1]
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
        opening = best_attack(stage, foe, actor, fits=kit.is_melee)
        if opening and actor.status == foe.status == "up":
            stage.say(foe, "get a free attack")
            await strike(stage, foe, opening.weapon, actor, Style())


def _hemming_in(stage: XaosStage, actor: Fighter) -> list[Fighter]:
    """Paying once clears the way for the turn. Otherwise each foe gets one free attack."""
    turn = actor.sheet.budget
    if turn.disengaged:
        return []
    return [foe for foe in engaged_with(stage, actor) if foe.id not in turn.provoked]


async def use_held_actions(stage: XaosStage, next_up: Fighter) -> None:
    """Held actions come before anyone's turn. One that sights a foe waits until the last."""
    for holder in stage.standing():
        turn = holder.sheet.budget
        while turn.held and (turn.sighting == NOBODY or holder is next_up):
            fits = partial(_can_afford, holder)
            opening = best_attack(stage, holder, fits=fits) if _can_react(stage, holder) else None
            if not opening:
                break
            question = f"Use your held action on the {opening.target.name} now?"
            if await stage.ask(holder, Prompt("held", question, ("Attack", "Keep holding"))):
                break
            stage.say(holder, "use a held action")
            await _release(stage, holder, opening.weapon, opening.target, Style())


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
            await _release(stage, sighter, weapon, runner, Style(sighted_by=len(sighters)))


def _has_a_shot(stage: XaosStage, actor: Fighter, target: Fighter) -> bool:
    weapon = kit.in_hand(stage, actor)
    if not weapon or not weapon.ranges or not _can_afford(actor, weapon):
        return False
    in_range = stage.grid.distance(actor.cell, target.cell) <= kit.reach_of(stage, actor, weapon)
    is_ready = _can_react(stage, actor) and not kit.unusable(stage, actor, weapon)
    return in_range and is_ready and stage.sees(actor, target.cell)


def _can_afford(holder: Fighter, weapon: Weapon) -> bool:
    return "slow" not in weapon.properties or holder.sheet.budget.defence > 0


async def _release(
    stage: XaosStage, holder: Fighter, weapon: Weapon, target: Fighter, style: Style
) -> None:
    """A held Combat Action buys what it would have bought in its turn."""
    holder.sheet.budget.held -= 1
    holder.sheet.budget.defence -= "slow" in weapon.properties
    await strike(stage, holder, weapon, target, style)
    if "fast" in weapon.properties and _can_react(stage, holder) and target.status == "up":
        again = best_attack(stage, holder, target, fits=lambda other: other is weapon)
        if again:
            await strike(stage, holder, weapon, target, style)


def _can_react(stage: XaosStage, actor: Fighter) -> bool:
    return is_menace(stage, actor) and not stage.has(actor, "unready")
