"""The party as people: what companions say, and what playing in character earns."""

from collections.abc import Sequence

from engine.effects.terms import Motive
from engine.entries.beings import Creature, Occasion, Persona
from engine.hexes.grid import Cell
from engine.rules.conditions import get_up, shed
from engine.rules.stage import Stage
from engine.story.prose import fresh, is_stale, relate
from engine.world.actors import Actor

MOST_COMPANIONS = 3


def join[S](stage: Stage[S], hero: Creature, near: Cell) -> Actor[S]:
    """The first to join is the hero."""
    actor = stage.enlist(hero, "party", near, "companion" if stage.members() else "hero")
    actor.named, actor.mind.tactics = True, stage.world.options.tactics
    return actor


def speak_up[S](stage: Stage[S], occasion: Occasion, chance: float = 1.0) -> None:
    if (voices := _voices(stage)) and stage.dice.chance(chance):
        _remark(stage, *stage.dice.choice(voices), occasion)


def facet_for[S](stage: Stage[S], motives: Sequence[Motive]) -> str:
    """The side of the hero's character that a choice would pay out on, if any."""
    persona = stage.creature(stage.leader).persona
    facets = persona.facets.items() if persona and not stage.world.story.was_true else ()
    return next((name for name, facet in facets if facet.motive in motives), "")


def judge_choice[S](stage: Stage[S], motives: Sequence[Motive]) -> None:
    """Playing in character pays once, from one arrival to the next."""
    leader, persona = stage.leader, stage.creature(stage.leader).persona
    if persona and (name := facet_for(stage, motives)):
        stage.world.story.was_true = True
        if gain := stage.rules.customs.inspire(stage, leader):
            stage.tell(f"True to your {name} ({persona.facets[name].text}): {gain}.", "good")
    for friend, theirs in _voices(stage):
        if theirs.dislikes in motives:
            return _remark(stage, friend, theirs, "objects")
        if theirs.higher_self.motive in motives:
            return _remark(stage, friend, theirs, "approves")
    return None


def mend[S](stage: Stage[S]) -> None:
    """What a rest does."""
    by_the_book = stage.world.options.mode == "gritty"
    for actor in stage.world.actors:
        if actor.side == "party" and actor.status != "dead":
            stage.rules.rest(stage, actor, by_the_book=by_the_book)
            shed(stage, actor, all_of_them=not by_the_book)
            get_up(stage, actor)


def raise_the_fallen[S](stage: Stage[S]) -> None:
    """Out of danger, they limp along with the rest."""
    for actor in stage.members():
        if actor.status == "down":
            stage.rules.heal(stage, actor, 1)
            get_up(stage, actor)


def restock[S](stage: Stage[S]) -> None:
    for member in stage.members():
        for item, count in stage.creature(member).gear.items():
            if stage.library.gear[item].restocks and member.gear.get(item, 0) < count:
                stage.give(member, item, count - member.gear.get(item, 0))


def needs_rest[S](stage: Stage[S]) -> bool:
    party = (a for a in stage.world.actors if a.is_member or a.part == "ward")
    return any(a.status != "dead" and (stage.rules.vigour(a) < 1 or a.conditions) for a in party)


def weakest[S](stage: Stage[S]) -> float:
    return min(stage.rules.vigour(member) for member in stage.members())


def health[S](stage: Stage[S]) -> float:
    total, members = 0.0, stage.members()
    for member in members:
        total += stage.rules.vigour(member) / len(members)
    return total


def _voices[S](stage: Stage[S]) -> list[tuple[Actor[S], Persona]]:
    friends = (a for a in stage.members() if a.status == "up" and a.id != stage.world.leader)
    return [(a, persona) for a in friends if (persona := stage.creature(a).persona)]


def _remark[S](stage: Stage[S], speaker: Actor[S], persona: Persona, occasion: Occasion) -> None:
    """Sooner than repeat themselves, they keep quiet."""
    if lines := [one for one in persona.remarks.get(occasion, ()) if not is_stale(stage, one)]:
        relate(stage, f"{speaker.name}: “{fresh(stage, lines)}”", "speech", "speech")
