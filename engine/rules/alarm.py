"""How foes come to know that the party is here."""

from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Modifiers
from engine.world.state import FULL_ALARM

EARSHOT = 9
"""How far by foot a shout or a shot carries."""
ALARMS = "all is quiet", "they are uneasy", "they are on their guard", "the hunt is up"


def alert[S](stage: Stage[S], actor: Actor[S], lead: Cell, *, surprised: bool = False) -> None:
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


def raise_alarm[S](stage: Stage[S], amount: int) -> None:
    """Stirs or calms the whole site. At full alarm, everyone comes for the party."""
    scene = stage.scene
    was, scene.alarm = scene.alarm, max(0, min(FULL_ALARM, scene.alarm + amount))
    if scene.alarm != was:
        words = f"Alarm {scene.alarm} of {FULL_ALARM}: {ALARMS[scene.alarm]}."
        stage.tell(words, "bad" if amount > 0 else "good")
    for foe in stage.standing("foes") if scene.alarm == FULL_ALARM else ():
        foe.mind.lead = stage.leader.cell
        if stage.field.paths.field(stage.leader.cell)[foe.cell] <= EARSHOT:
            alert(stage, foe, stage.leader.cell)


def wariness[S](stage: Stage[S]) -> Modifiers:
    """What the alarm does to any attempt to fool the guards."""
    return (("On their guard", -1),) * (stage.scene.alarm >= FULL_ALARM - 1)


def stealth_edge[S](stage: Stage[S], cell: Cell) -> Modifiers:
    """What the light in a hex, and the alarm, do to going unnoticed there."""
    plan = stage.scene.map
    is_lamplit = cell in stage.field.lamplight or plan.light > 2
    is_dark = plan.light < 2 or plan.haze > 0
    light = (("In the light", -1),) if is_lamplit else (("In shadow", 1),) * is_dark
    return light + wariness(stage)


def make_noise[S](stage: Stage[S], cell: Cell, reach: int) -> None:
    """Foes who hear it drop what they were doing and go to look."""
    for foe in stage.standing("foes"):
        _hear(stage, foe, cell, reach)


def make_din[S](stage: Stage[S], cell: Cell, reach: int) -> None:
    """The noise of an attack, which is no news to those who are in the thick of it."""
    for actor in stage.roster.standing:
        if actor.mind.lost_for or not actor.mind.alert:
            _hear(stage, actor, cell, reach)


def _hear[S](stage: Stage[S], actor: Actor[S], cell: Cell, reach: int) -> None:
    is_near = stage.grid.distances(cell)[actor.cell] <= reach and actor.mind.lead != cell
    if is_near and stage.field.paths.reach(cell, reach, reach) >> actor.cell & 1:
        actor.mind.lead = cell
