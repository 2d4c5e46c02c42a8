"""Initiative, and the start of each turn."""

from engine.effects.payloads import Heal
from engine.hexes.zones import cells_in
from engine.rules.circumstances import total
from engine.rules.conditions import afflict, cure
from engine.rules.deeds import UsePower
from engine.rules.movement import can_walk, route, walk, within_reach
from engine.rules.stance import plain_strikes
from engine.rules.xaos import fudge
from engine.rules.xaos.budget import full_budget
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import hindrances
from engine.rules.xaos.reactions import use_held_actions
from engine.rules.xaos.sheet import BODY, Sheet, Wear
from engine.rules.xaos.wounds import boxes_left, lie_there
from engine.world.commands import Prompt

PERCENTILE = range(1, 101)


def surprise(stage: XaosStage, actor: Fighter) -> None:
    actor.sheet.surprised = True
    afflict(stage, actor, "surprised", quietly=True)


def turn_order(stage: XaosStage, fighters: list[Fighter]) -> list[Fighter]:
    """Initiative is rolled once. The surprised go last, and then everyone rolls again."""
    again = any(a.sheet.surprised and a.sheet.initiative is not None for a in fighters)
    for actor in fighters:
        sheet = actor.sheet
        sheet.wear = Wear()
        if sheet.initiative is None:
            sheet.budget = full_budget(stage, actor)
        elif sheet.surprised:
            sheet.surprised = False
            cure(stage, actor, "surprised", quietly=True)
        if sheet.initiative is None or again:
            bonus = build_of(stage, actor).attributes.agility
            bonus += total(tuple(hindrances(stage, actor, "agility")))
            sheet.initiative = fudge.roll(stage.dice_of(actor, "Initiative")).throw.total + bonus

    def rank(actor: Fighter) -> tuple[bool, int, int, int]:
        agility = build_of(stage, actor).attributes.agility
        return actor.sheet.surprised, -(actor.sheet.initiative or 0), -agility, actor.id

    return sorted(fighters, key=rank)


async def begin_turn(stage: XaosStage, actor: Fighter) -> None:
    if actor.status == "down" and not actor.is_npc:
        await _reach_for_a_draught(stage, actor)
    if actor.status == "down":
        await lie_there(stage, actor)
    if not stage.scene.fight:
        actor.sheet.wear = Wear()
    elif holders := [one for one in stage.standing() if one.sheet.budget.held]:
        await use_held_actions(stage, holders, actor)
    aim = actor.sheet.budget.aim if actor.status == "up" else 0
    actor.sheet.budget = full_budget(stage, actor)
    actor.sheet.budget.aim = aim
    if stage.scene.fight and actor.status == "up" and stage.has(actor, "confused"):
        await _act_confused(stage, actor)


def end_turn(stage: XaosStage, actor: Fighter) -> None:
    """Unspent Combat Actions are traded for Defensive ones, since nothing is lost by it."""
    turn = actor.sheet.budget
    turn.defence += turn.combat
    turn.combat, turn.second_strike, turn.free = 0, "", max(turn.free, 1)


def stand_down(stage: XaosStage, actor: Fighter) -> None:
    actor.sheet.initiative, actor.sheet.surprised = None, False
    cure(stage, actor, "surprised", quietly=True)
    actor.sheet.budget = full_budget(stage, actor)


async def _reach_for_a_draught(stage: XaosStage, actor: Fighter) -> None:
    """Someone in shock still has one Free Action."""
    if boxes_left(stage, actor, BODY):
        return
    for item in actor.gear:
        gear = stage.library.gear[item]
        power = gear.power
        if power and power.effort == "free" and any(isinstance(e, Heal) for e in power.effects):
            question = f"You are in shock, with one Free Action. Take the {gear.name}?"
            if not await stage.ask(actor, Prompt("draught", question, ("Take it", "Keep it"))):
                await UsePower[Sheet](stage.library, power, item).perform(stage, actor, actor.cell)
            return


async def _act_confused(stage: XaosStage, actor: Fighter) -> None:
    """A quarter each: led astray, idle, lashing out at anyone, or clear-headed."""
    (result,) = stage.dice_of(actor, "Confusion").throw(PERCENTILE)
    turn = actor.sheet.budget
    if result > 75 or stage.has(actor, "helpless"):
        return
    if result <= 25 and can_walk(stage, actor):
        stage.say(actor, "wander off in confusion")
        goal = stage.dice.choice(cells_in(within_reach(stage, actor, turn.move)))
        await walk(stage, actor, route(stage, actor, goal))
    else:
        blows = [
            (strike, other)
            for strike in (plain_strikes(stage, actor) if result > 50 else ())
            for other in stage.standing()
            if other is not actor and stage.sees(actor, other.cell)
            if stage.grid.distance(actor.cell, other.cell) <= strike.reach
        ]
        stage.say(actor, "lash out in confusion" if blows else "stand in confusion")
        if blows:
            strike, other = stage.dice.choice(blows)
            await strike.deliver(stage, actor, other)
    turn.combat = turn.move = turn.pace = turn.free = 0
