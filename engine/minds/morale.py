"""When foes break and run."""

from engine.rules.stage import Stage
from engine.world.actors import Actor

BADLY_HURT = 0.5
_CHANCES = {"wounded": 0.8, "losses": 0.5, "leader": 0.7}
"""For someone with no courage at all."""
_IN_WORDS = {"wounded": "badly hurt", "losses": "half the band is down", "leader": "the chief fell"}


def check_morale[S](stage: Stage[S], actor: Actor[S]) -> bool:
    """Tests each reason to run once, when it first holds. Returns whether the actor just broke."""
    mind = actor.mind
    if mind.routed or not actor.is_npc or stage.has(actor, "fearless"):
        return False
    if actor.part == "quarry":
        # The hunted run for it, and a villain at bay has nowhere to go.
        story, is_hurt = stage.world.story, stage.rules.vigour(actor) <= BADLY_HURT
        mind.routed = is_hurt and story.chapter < len(story.chapters) - 1
        return mind.routed
    courage = stage.creature(actor).courage if mind.courage is None else mind.courage
    if stage.rules.has_morale or courage == 1:
        return False
    for reason in _troubles(stage, actor):
        if reason not in mind.shaken_by:
            mind.shaken_by.append(reason)
            mind.routed |= stage.dice.chance(_CHANCES[reason] * (1 - courage))
    return mind.routed


def _troubles[S](stage: Stage[S], actor: Actor[S]) -> list[str]:
    troubles = ["wounded"] if stage.rules.standing_vigour(actor) <= BADLY_HURT else []
    if len(stage.roster.standing) < len(stage.world.actors):
        side, number = actor.side, actor.mind.band
        band = [a for a in stage.world.actors if a.side == side and a.mind.band == number]
        fallen = [other for other in band if other.status != "up"]
        if 2 * len(fallen) >= len(band):
            troubles.append("losses")
        if any(other.mind.is_chief for other in fallen):
            troubles.append("leader")
    return troubles


def why_it_broke[S](actor: Actor[S]) -> str:
    reasons = [_IN_WORDS[reason] for reason in actor.mind.shaken_by if reason in _IN_WORDS]
    return " and ".join(reasons) or _IN_WORDS["wounded"]
