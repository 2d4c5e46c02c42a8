"""Chooses an incident that suits the place, the weather, and the people who are at large."""

from typing import Literal

from engine.entries.choices import Incident, Mood
from engine.rules.stage import Stage
from engine.story import people
from engine.story.clocks import weather_of
from engine.story.leads import country_of
from engine.story.prose import fresh, is_stale, nearest_town, region_of
from engine.world.matters import Episode
from engine.world.story import Person

Where = Literal["road", "site", "town"]
_DAYS_AWAY = 3
_OWN_FIRST = 0.7
"""How often an incident about someone known, or about a thread, is preferred to any other."""


def raise_incident[S](stage: Stage[S], where: Where, mood: Mood | None = None) -> bool:
    """Puts one before the player, unless none fits."""
    story, dice = stage.world.story, stage.dice
    fitting = [
        one
        for one in stage.library.incidents.values()
        if one.where == where and mood in (None, one.mood) and _fits(stage, one)
    ]
    personal = [one for one in fitting if one.about in ("friend", "enemy", "thread")]
    personal += [one for one in fitting if one.about == "stranger" and _made_up(stage)]
    if not fitting:
        return False
    pool = personal if personal and dice.chance(_OWN_FIRST) else fitting
    incident = stage.library.incidents[fresh(stage, [one.id for one in pool])]
    episode = Episode(incident=incident.id)
    if incident.about == "thread":
        thread = min((one for one in story.threads if one.is_open), key=lambda one: one.uses)
        episode.thread, thread.uses = thread.text, thread.uses + 1
    elif incident.about != "nobody":
        known = _made_up(stage) if incident.about == "stranger" else _returning(stage, incident)
        person = known[0] if known else people.meet_stranger(stage, _whereabouts(stage, where))
        episode.person, person.has_returned = person.name, bool(known)
    story.matters.insert(0, episode)
    return True


def _fits[S](stage: Stage[S], incident: Incident) -> bool:
    if is_stale(stage, incident.id) or (incident.foul_weather and not weather_of(stage).is_foul):
        return False
    if incident.lands and country_of(stage).ground(region_of(stage).at).part not in incident.lands:
        return False
    if incident.about == "thread":
        return any(thread.is_open for thread in stage.world.story.threads)
    return incident.about in ("nobody", "stranger") or bool(_returning(stage, incident))


def _returning[S](stage: Stage[S], incident: Incident) -> list[Person]:
    known = people.at_large(stage, friendly=incident.about == "friend")
    missed_since = stage.world.story.day - _DAYS_AWAY
    return [one for one in known if not one.has_returned and one.seen_on <= missed_since]


def _made_up[S](stage: Stage[S]) -> list[Person]:
    """The player's own people take the place of strangers."""
    everyone = stage.world.story.people.values()
    return [one for one in everyone if one.part == "own" and not one.has_returned]


def _whereabouts[S](stage: Stage[S], where: Where) -> str:
    story, region = stage.world.story, region_of(stage)
    if where == "site":
        return f"met at {story.chapters[story.chapter].name}"
    return f"met {'in' if where == 'town' else 'on the way near'} {nearest_town(region).name}"
