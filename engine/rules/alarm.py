"""How foes come to know that the party is here."""

from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.world.actors import Actor, S

EARSHOT = 9
"""How far by foot a shout or a shot carries."""


def alert(stage: Stage[S], actor: Actor[S], lead: Cell, *, surprised: bool = False) -> None:
    """Alerts a foe, and those of its band who are within earshot."""
    if actor.mind.alert:
        return
    for other in stage.standing(actor.side):
        near = stage.grid.distance(actor.cell, other.cell) <= EARSHOT
        if not other.mind.alert and other.mind.band == actor.mind.band and near:
            other.mind.alert, other.mind.lead, other.mind.lost_for = True, lead, 0
            other.mind.intent = ""
            if surprised:
                stage.rules.surprise(stage, other)


def make_noise(stage: Stage[S], cell: Cell, reach: int) -> None:
    """Foes who hear it drop what they were doing and go to look."""
    for foe in stage.standing("foes"):
        _hear(stage, foe, cell, reach)


def make_din(stage: Stage[S], cell: Cell, reach: int) -> None:
    """The noise of an attack, which is no news to those who are in the thick of it."""
    for actor in stage.roster.standing:
        if actor.mind.lost_for or not actor.mind.alert:
            _hear(stage, actor, cell, reach)


def _hear(stage: Stage[S], actor: Actor[S], cell: Cell, reach: int) -> None:
    is_near = stage.grid.distances(cell)[actor.cell] <= reach and actor.mind.lead != cell
    if is_near and stage.field.paths.reach(cell, reach, reach) >> actor.cell & 1:
        actor.mind.lead = cell
