"""Whole turns in a fight, for those whom the engine runs."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds import flight, perception, reasons
from engine.minds.baseline import Charger
from engine.minds.choice import Choice
from engine.minds.morale import check_morale, why_it_broke
from engine.minds.tactics import Tactician
from engine.rules.conditions import afflict
from engine.rules.repertoire import perform
from engine.rules.stage import Stage
from engine.world.actors import NOBODY, Actor
from engine.world.events import Decided

MOST_CHOICES = 24
"""In one turn; more than any budget allows, so that bad content cannot hang a fight."""
HEEL = 2
STALEMATE = 12
"""Turns without an attack, after which a scenario's foe gives the fight up."""


async def take_turn[S](stage: Stage[S], actor: Actor[S], retreats: tuple[str, ...] = ()) -> None:
    """`retreats` are what it may shout if it breaks."""
    mind = actor.mind
    if actor.side == "foes" or stage.scene.skirmish:
        perception.track(stage, actor)
    elif mind.order == "attack" and not _is_up(stage, mind.focus):
        mind.order, mind.focus = "follow", NOBODY
    if mind.waited > STALEMATE and actor.side == "foes" and not stage.scene.skirmish:
        mind.routed |= actor.part != "quarry"
    if check_morale(stage, actor):
        stage.report(Decided(stage.who(actor), "Flee", why_it_broke(actor)))
        stage.say(actor, "turn tail")
        shout(stage, actor, retreats)
    if "fleeing" in stage.profiles[actor.id].flags:
        await _cower(stage, actor)
    elif mind.routed:
        await _run_away(stage, actor)
    elif actor.part == "ward":
        await _keep_clear(stage, actor)
    elif mind.alert:
        await _fight(stage, actor)


def shout[S](stage: Stage[S], actor: Actor[S], lines: tuple[str, ...]) -> None:
    if lines and stage.creature(actor).speaks:
        stage.tell(f"“{stage.dice.choice(lines)}”", "speech", at=actor.cell)


async def carry_out[S](stage: Stage[S], actor: Actor[S], choice: Choice[S]) -> None:
    if stage.watched:
        reasons.announce(stage, actor, choice, [])
    await perform(stage, actor, choice.action, choice.cell)


async def _fight[S](stage: Stage[S], actor: Actor[S]) -> None:
    mind, is_story = actor.mind, not stage.scene.skirmish
    brain = Tactician(stage, actor) if mind.tactics == "full" else Charger(stage, actor)
    mind.waited += 1
    for _ in range(MOST_CHOICES):
        choice = brain.choose(_goal(stage, actor) if is_story else mind.lead)
        if not choice:
            return
        if stage.watched:
            reasons.announce(stage, actor, choice, brain.virtues)
        await perform(stage, actor, choice.action, choice.cell)
        if is_story:
            perception.spot_foes(stage)
        if actor.status != "up" or not stage.foes_of(actor):
            return


def _goal[S](stage: Stage[S], actor: Actor[S]) -> Cell:
    if actor.side == "foes":
        return actor.mind.lead
    if actor.mind.order == "attack" and (focus := stage.actor(actor.mind.focus)):
        return focus.cell if stage.is_shown(focus) else NOWHERE
    far = stage.grid.distance(actor.cell, stage.leader.cell) > HEEL
    return stage.leader.cell if far else NOWHERE


async def _cower[S](stage: Stage[S], actor: Actor[S]) -> None:
    """The frightened run from what they fear, and are Shaken if they cannot."""
    if choice := flight.cower(stage, actor):
        stage.say(actor, "flee in terror")
        await carry_out(stage, actor, choice)
    else:
        afflict(stage, actor, "shaken", rounds=1)


async def _run_away[S](stage: Stage[S], actor: Actor[S]) -> None:
    actor.mind.intent = "Making for a way out"
    start, exit_cell = actor.cell, flight.way_out(stage, actor)
    if exit_cell is None:
        flight.surrender(stage, actor)
        return
    for _ in range(MOST_CHOICES):
        if actor.status != "up" or not (choice := flight.run_for(stage, actor, exit_cell)):
            break
        await carry_out(stage, actor, choice)
    if actor.status == "up":
        await flight.slip_away(stage, actor, start)


async def _keep_clear[S](stage: Stage[S], actor: Actor[S]) -> None:
    """Someone being rescued stays behind the leader."""
    actor.mind.order, brain = "fall-back", Tactician(stage, actor)
    for _ in range(2):
        choice = brain.choose(NOWHERE) if actor.status == "up" else None
        if choice and choice.action.purpose in ("move", "escape"):
            await carry_out(stage, actor, choice)


def _is_up[S](stage: Stage[S], number: int) -> bool:
    actor = stage.actor(number)
    return actor is not None and actor.status == "up"
