"""Going after someone: along a route, to where they were last known, and then round about."""

from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.zones import cells_in
from engine.minds.choice import Choice
from engine.rules.alarm import EARSHOT
from engine.rules.movement import affordable, paths_for, route
from engine.rules.repertoire import objection, repertoire
from engine.rules.stage import Stage
from engine.world.actors import Actor

_CASTS_ABOUT = 8


def head_for[S](
    stage: Stage[S], actor: Actor[S], goal: Cell, motive: str, *, looking: bool = False
) -> Choice[S] | None:
    """A move along the way to a goal. Someone `looking` stops where the goal comes into view."""
    if goal in (NOWHERE, actor.cell):
        return None
    move, way = repertoire(stage, actor)["move"], route(stage, actor, goal)
    if not way and actor.id != stage.world.leader:
        # Foes are in the way, so it goes as far as they are.
        way = paths_for(stage, actor).route(actor.cell, goal)
    path = affordable(stage, actor, way, stage.rules.movement(actor))
    if looking and not stage.sees(actor, goal):
        for index, cell in enumerate(path):
            if not stage.at(cell) and stage.sees(actor, goal, cell):
                del path[index + 1 :]
                break
    if not path or move.barred(stage, actor):
        return None
    if actor.id == stage.world.leader and objection(stage, actor, move, path[-1]):
        return None
    return Choice(move, path[-1], motive=motive)


def next_lead[S](stage: Stage[S], actor: Actor[S]) -> Cell:
    """With nobody in sight: what a friend in earshot can see; or else a corner not looked round."""
    lead, distances = actor.mind.lead, stage.grid.distances(actor.cell)
    for friend in stage.standing(actor.side):
        mind = friend.mind
        is_heard = friend is not actor and distances[friend.cell] <= EARSHOT
        if is_heard and mind.alert and not mind.lost_for and mind.lead not in (NOWHERE, actor.cell):
            return mind.lead
    if lead != actor.cell:
        return lead
    view = stage.field.lie.view(lead, stage.profiles[actor.id].has_night_vision)
    corners = cells_in(paths_for(stage, actor).near(lead, _CASTS_ABOUT) & ~view)
    return stage.dice.choice(corners) if corners else lead
