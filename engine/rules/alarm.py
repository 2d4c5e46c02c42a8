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
    """Whoever hears it, and has no foe in sight, drops what they were doing and goes to look."""
    for actor in stage.roster.standing:
        mind = actor.mind
        if (mind.lost_for or not mind.alert) and stage.field.paths.field(cell)[actor.cell] <= reach:
            mind.lead = cell
