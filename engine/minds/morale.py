"""When foes break and run."""

from engine.rules.stage import Stage
from engine.world.actors import Actor, S

BADLY_HURT = 0.5
_CHANCES = {"wounded": 0.8, "losses": 0.5, "leader": 0.7}
"""For someone with no courage at all."""
_IN_WORDS = {"wounded": "badly hurt", "losses": "half the band is down", "leader": "the chief fell"}


def check_morale(stage: Stage[S], actor: Actor[S]) -> bool:
    """Tests each reason to run once, when it first holds. Returns whether the actor just broke."""
    mind = actor.mind
    if mind.routed or actor.side == "party" or stage.has(actor, "fearless"):
        return False
    hurt = stage.rules.vigour(actor) <= BADLY_HURT
    if actor.part == "quarry":
        # The hunted run for it, and a villain at bay has nowhere to go.
        mind.routed = hurt and stage.world.story.chapter < len(stage.world.story.chapters) - 1
        return mind.routed
    if stage.rules.has_morale:
        return False
    band = [a for a in stage.world.actors if a.side == actor.side and a.mind.band == mind.band]
    fallen = [other for other in band if other.status != "up"]
    reasons = {
        "wounded": hurt,
        "losses": 2 * len(fallen) >= len(band),
        "leader": any(other.part == "quarry" for other in fallen),
    }
    for reason, holds in reasons.items():
        if holds and reason not in mind.shaken_by:
            mind.shaken_by.append(reason)
            mind.routed |= stage.dice.chance(_CHANCES[reason] * (1 - stage.creature(actor).courage))
    return mind.routed


def why_it_broke(actor: Actor[S]) -> str:
    reasons = [_IN_WORDS[reason] for reason in actor.mind.shaken_by if reason in _IN_WORDS]
    return " and ".join(reasons) or _IN_WORDS["wounded"]
