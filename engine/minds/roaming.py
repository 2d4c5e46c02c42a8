"""Out of danger: following, patrolling, and seeing to things."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.choice import Choice
from engine.minds.conduct import HEEL, carry_out
from engine.rules.movement import affordable, can_walk, route, walk
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.state import ROUND

_URGENT = 0.2


async def stroll[S](stage: Stage[S], actor: Actor[S]) -> None:
    """One tick out of danger."""
    if actor.side == "party":
        await _follow(stage, actor)
        return
    mind = actor.mind
    if actor.conditions and (choice := _best(stage, actor, "escape")):
        await carry_out(stage, actor, choice)
        stage.rules.stand_down(stage, actor)
    elif mind.lead != NOWHERE:
        mind.intent = "Looking into a noise"
        if not await _step(stage, actor, mind.lead):
            mind.lead = NOWHERE
    elif mind.patrol and stage.world.time % 2:
        mind.intent = "On patrol" if mind.patrol[1:] else "Keeping watch"
        if not await _step(stage, actor, mind.patrol[0]):
            mind.patrol.append(mind.patrol.pop(0))


async def stroll_through_round[S](stage: Stage[S], actor: Actor[S]) -> None:
    """A foe who is not in the fight has no turn to renew its movement, so this does."""
    stage.rules.stand_down(stage, actor)
    for _ in range(ROUND):
        await stroll(stage, actor)
        if actor.status != "up" or not stage.rules.movement(actor):
            return


async def _follow[S](stage: Stage[S], actor: Actor[S]) -> None:
    if choice := chore(stage, actor, _URGENT):
        await carry_out(stage, actor, choice)
    elif actor.mind.order != "hold":
        leader = stage.leader
        gap = stage.field.paths.field(leader.cell)[actor.cell]
        for _ in range((gap > HEEL) + (gap > 2 * HEEL)):
            await _step(stage, actor, leader.cell)
        if gap <= HEEL and stage.field.is_hazard(actor.cell):
            await _step(stage, actor, stage.free_cell(actor.cell))
    stage.rules.stand_down(stage, actor)


def chore[S](stage: Stage[S], actor: Actor[S], aid_from: float) -> Choice[S] | None:
    """Something to see to out of danger: reloading, shaking off, or aid worth `aid_from`."""
    for purposes, least in ((("escape", "reload", "equip"), 0.0), (("aid",), aid_from)):
        best = _best(stage, actor, *purposes)
        if best and best.worth >= least:
            return best
    return None


async def _step[S](stage: Stage[S], actor: Actor[S], goal: Cell) -> bool:
    """One hex, or two to get past a friend."""
    if actor.cell == goal or not can_walk(stage, actor):
        return False
    path = route(stage, actor, goal)
    path = path[: 2 if path and stage.at(path[0]) else 1]
    steps = affordable(stage, actor, path, stage.rules.movement(actor))
    await walk(stage, actor, steps)
    return bool(steps)


def _best[S](stage: Stage[S], actor: Actor[S], *purposes: str) -> Choice[S] | None:
    choices = (
        Choice(action, cell, action.worth(stage, actor, cell, actor.cell))
        for action in repertoire(stage, actor).values()
        if action.purpose in purposes and action.aim != "hex" and not action.barred(stage, actor)
        for cell in action.targets(stage, actor)
    )
    return max((one for one in choices if one.worth > 0), key=lambda one: one.worth, default=None)
