"""Attacks made out of turn: at someone leaving a melee, held back, or at a Sighted runaway."""

from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.xaos import kit
from engine.rules.xaos.blow import Style
from engine.rules.xaos.budget import defence_worth
from engine.rules.xaos.build import Fighter, XaosStage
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
    stage: XaosStage, actor: Fighter, only: Fighter | None = None, *, melee: bool = False
) -> Opening | None:
    """The best plain attack from where the actor stands, whatever its budget."""
    foes = [only] if only else stage.foes_in_sight(actor)
    best = None
    for weapon in kit.weapons_of(stage, actor):
        if "grenade" in weapon.properties or (melee and not kit.is_melee(weapon)):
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
    foes = [] if actor.sheet.budget.disengaged else engaged_with(stage, actor)
    if foes and actor.sheet.budget.defence:
        return defence_worth(stage, actor)
    return _FREE_ATTACK_RISK * len(foes)


async def disengage(stage: XaosStage, actor: Fighter, to: Cell | None) -> None:
    """Leaving a foe's reach costs a Defensive Action, or gives it a free attack."""
    turn = actor.sheet.budget
    left = [] if turn.disengaged else engaged_with(stage, actor)
    left = [foe for foe in left if to is None or stage.grid.distance(to, foe.cell) > 1]
    if not left:
        return
    turn.disengaged = True
    question = "You are leaving a melee. Spend a Defensive Action to do it safely?"
    prompt = Prompt("disengage", question, ("Spend it", "Risk the free attacks"))
    if turn.defence and not await stage.ask(actor, prompt):
        turn.defence -= 1
        stage.say(actor, "break away")
        return
    for foe in left:
        opening = best_attack(stage, foe, actor, melee=True) if actor.status == "up" else None
        if opening and foe.status == "up":
            stage.say(foe, "get a free attack")
            await strike(stage, foe, opening.weapon, actor.cell, Style())


async def use_held_actions(stage: XaosStage, next_up: Fighter) -> None:
    """Held actions come before anyone's turn. One that sights a foe waits until the last."""
    for holder in stage.standing():
        turn = holder.sheet.budget
        while turn.held and (turn.sighting == NOBODY or holder is next_up):
            opening = best_attack(stage, holder) if _can_react(stage, holder) else None
            if not opening:
                break
            question = f"Use your held action on the {opening.target.name} now?"
            if await stage.ask(holder, Prompt("held", question, ("Attack", "Keep holding"))):
                break
            turn.held -= 1
            stage.say(holder, "use a held action")
            await strike(stage, holder, opening.weapon, opening.target.cell, Style())


async def fire_on_runaway(stage: XaosStage, runner: Fighter) -> None:
    """Someone outside a melee whom two or more have in their sights is Sighted."""
    sighters = [
        foe
        for foe in stage.foes_of(runner)
        if foe.sheet.budget.sighting == runner.id
        and foe.sheet.budget.held
        and _can_react(stage, foe)
        and stage.sees(foe, runner.cell)
    ]
    if len(sighters) < 2 or engaged_with(stage, runner):
        return
    stage.say(runner, "run while Sighted")
    for sighter in sighters:
        weapon = kit.in_hand(stage, sighter)
        if runner.status == "up" and weapon and not kit.unusable(stage, sighter, weapon):
            sighter.sheet.budget.held -= 1
            sighter.sheet.budget.sighting = NOBODY
            await strike(stage, sighter, weapon, runner.cell, Style(sighted_by=len(sighters)))


def _can_react(stage: XaosStage, actor: Fighter) -> bool:
    flags = stage.profile(actor).flags
    ready = actor.status == "up" and actor.mind.alert and actor.part != "ward"
    return ready and "helpless" not in flags and "unready" not in flags
