"""After a fight: a round in which those who can do so tend the dying."""

from engine.minds.conduct import carry_out
from engine.minds.options import best_aid
from engine.minds.search import head_for
from engine.rules import fight
from engine.rules.stage import Stage
from engine.rules.stance import stance_of
from engine.world.actors import Actor
from engine.world.state import ROUND

_MOST_DEEDS = 4


async def keep_watch[S](stage: Stage[S], dying: list[Actor[S]]) -> None:
    stage.world.time = (stage.round + 1) * ROUND
    for helper in stage.standing("party"):
        stage.rules.stand_down(stage, helper)
        distances = stage.grid.distances(helper.cell)
        for patient in sorted(dying, key=lambda one: distances[one.cell]):
            await _tend(stage, helper, patient)
    for patient in dying:
        if patient.status == "down":
            await fight.open_turn(stage, patient)


async def _tend[S](stage: Stage[S], helper: Actor[S], patient: Actor[S]) -> None:
    has_walked = False
    for _ in range(_MOST_DEEDS):
        is_needed = patient.status == "down" and stage.rules.is_dying(stage, patient)
        if helper.status != "up" or not is_needed:
            return
        choice = best_aid(stage, helper, stance_of(stage, helper), patient, helper.cell)
        if not choice and not has_walked:
            choice, has_walked = head_for(stage, helper, patient.cell, "to help"), True
        if not choice:
            return
        await carry_out(stage, helper, choice)
