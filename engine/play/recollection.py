"""What the party knows of its own story: the threads, the people and the places."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import msgspec

from engine.director.pacing import director_of
from engine.entries.direction import Director
from engine.entries.library import Library
from engine.play.scenario import Scenario
from engine.rules.registry import with_rules
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.story import leads
from engine.story.prose import capitalised, fill, fill_plot, plot_of, region_of, with_names
from engine.world.story import Chapter, Outcome, Person, Resolution

_OUTCOMES: dict[Outcome | None, str] = {"won": "Done.", "lost": "Failed."}
_RESOLUTIONS: dict[Resolution | None, str] = {
    "fight": "Won by force.",
    "talk": "Won by talk.",
    "stealth": "Won by stealth.",
    "skill": "Won by a stratagem.",
    "defeat": "You were beaten there.",
}


class Strand(NamedTuple):
    kind: Literal["goal", "lead", "scheme", "own"]
    name: str
    about: str
    is_open: bool


class Acquaintance(NamedTuple):
    """A want or a secret that the party has not learnt is empty. Each reads as its entry does."""

    name: str
    about: str
    want: str
    secret: str
    memories: list[str]
    fate: str
    regard: int


class Place(NamedTuple):
    name: str
    is_roadside: bool
    resolved_by: Resolution | None


class Recollection(NamedTuple):
    title: str
    villain: str
    region: str
    towns: list[str]
    day: int
    outcome: Outcome | None
    party: list[str]
    """The hero is first."""
    places: dict[int, Place]
    """Those that the party has been to, by chapter, in the order in which it came to them."""
    threads: list[Strand]
    people: list[Acquaintance]
    director: Director | None


def recollect(library: Library, system: str, snapshot: bytes) -> Recollection:
    def look[S](rules: Rules[S]) -> Recollection:
        stage = Scenario.restore(rules, msgspec.json.decode(snapshot, type=rules.world_type)).stage
        story = stage.world.story
        visited = ((number, story.chapters[number]) for number in story.visited)
        return Recollection(
            story.title,
            story.villain,
            region_of(stage).name,
            [town.name for town in region_of(stage).towns],
            story.day,
            story.outcome,
            [actor.name for actor in stage.world.actors if actor.is_member],
            {n: Place(one.name, one.kind == "road", one.resolved_by) for n, one in visited},
            list(_threads(stage)),
            [_acquaintance(stage, person) for person in story.people.values() if person.is_known],
            director_of(stage),
        )

    return with_rules(system, library, look)


def _threads[S](stage: Stage[S]) -> Iterator[Strand]:
    story, plot = stage.world.story, plot_of(stage)
    clock = f"{fill(stage, plot.clock)}: {story.clock} of {story.clock_size}."
    about = _OUTCOMES.get(story.outcome, clock)
    yield Strand("goal", fill_plot(stage, plot.goal), about, not story.outcome)
    known = (one for one in story.chapters if one.kind in ("plot", "finale") and one.needs <= 0)
    for site in sorted(known, key=lambda one: one.learnt):
        is_open = site.is_lead and not story.outcome
        about = leads.hint_of(stage, site) if is_open else _how_it_went(site)
        yield Strand("lead", capitalised(site.name), about, is_open)
    for plan in story.plans:
        scheme, site = stage.library.schemes[plan.scheme], story.chapters[plan.chapter]
        if site.needs > 0 and plan.state != "done":
            continue
        if plan.state != "running":
            state = "Stopped at $site." if plan.state == "stopped" else "It came to pass."
        elif story.outcome or site.is_closed:
            state = "It has not been stopped."
        else:
            state = f"It stands at {plan.ticks} of {plan.size}, and can be stopped at $site."
        name, about = (fill(stage, text, site) for text in (scheme.name, f"{scheme.text} {state}"))
        yield Strand("scheme", name, about, plan.state == "running")
    yield from (Strand("own", thread.text, "", thread.is_open) for thread in story.threads)


def _how_it_went(site: Chapter) -> str:
    if site.resolved_by is None:
        return "Never followed up."
    if site.resolved_by == "flight":
        return "Won, and left at a run." if site.met else "You came away with the job undone."
    return _RESOLUTIONS[site.resolved_by]


def _acquaintance[S](stage: Stage[S], person: Person) -> Acquaintance:
    library = stage.library
    want, secret = (
        with_names(stage, entry.text, person=person.name)
        for entry in (library.wants[person.want], library.secrets[person.secret])
    )
    return Acquaintance(
        person.name,
        person.about,
        want * person.knows_want,
        secret * person.knows_secret,
        list(dict.fromkeys(person.memories)),
        person.fate,
        person.regard,
    )
