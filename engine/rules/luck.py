"""A house rule for scenarios: nobody's hero is out of a fight before having played it."""

from engine.rules.stage import Stage
from engine.world.actors import Actor

CLOSE_CALL = "escape by a hair"
LAST_ROUND = 4
"""Luck runs out even for a hero who keeps losing turns."""


def has_close_call[S](stage: Stage[S], actor: Actor[S]) -> bool:
    """Asked of harm that would drop an actor. Until the hero's second turn, it does nothing."""
    fight = stage.scene.fight
    if actor.part != "hero" or not fight or not stage.world.region or actor.status != "up":
        return False
    is_early = actor.id == stage.world.leader and not fight.played_in[1:]
    if is_early and fight.round <= LAST_ROUND and stage.world.options.mode != "gritty":
        stage.say(actor, CLOSE_CALL, success=True)
        return True
    return False
