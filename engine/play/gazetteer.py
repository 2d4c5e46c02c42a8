"""All that a seed holds, for a game master: the plot, its clocks, its people and its sites."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.entries.stories import Prize, Telling
from engine.play import arrivals, tableaux
from engine.play.scenario import Scenario
from engine.rules.registry import with_rules
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.story.prose import fill, finale_of, region_of, telling_of, with_names
from engine.world.region import Region
from engine.world.state import Options, Scene
from engine.world.story import Chapter, Person, Story

Words = Callable[[str], str]
"""Fills a site's names into content's prose."""


class SitePlan(NamedTuple):
    """A site as the party first finds it."""

    number: int
    """From 1. Roadside scenes come after the finale."""
    chapter: Chapter
    scene: Scene
    encounter: Encounter
    telling: Telling
    prize: Prize | None
    words: Words


class Portrait(NamedTuple):
    person: Person
    want: str
    secret: str


class Gazetteer(NamedTuple):
    story: Story
    region: Region
    sites: list[SitePlan]
    people: list[Portrait]
    """Only those who have a part to play."""

    @property
    def finale(self) -> SitePlan:
        return self.site_of(len(self.story.chapters) - 1)

    def site_of(self, chapter: int) -> SitePlan:
        return next(site for site in self.sites if site.chapter is self.story.chapters[chapter])


def gazetteer(library: Library, options: Options) -> Gazetteer:
    """The party goes into each site by the game's own way, in fair weather, having won nothing."""

    def look[S](rules: Rules[S]) -> Gazetteer:
        stage = Scenario.begin(rules, options).stage
        story, region = stage.world.story, region_of(stage)
        region.weather = next(
            (one.id for one in library.weathers.values() if not one.template), region.weather
        )
        order = sorted(range(len(story.chapters)), key=lambda n: story.chapters[n].kind == "road")
        sites = [_plan(stage, number, chapter) for number, chapter in enumerate(order, 1)]
        cast = _cast(stage, sites)
        people = [_portrait(stage, one) for one in story.people.values() if one.name in cast]
        return Gazetteer(story, region, sites, people)

    return with_rules(options.system, library, look)


def _plan[S](stage: Stage[S], number: int, index: int) -> SitePlan:
    chapter, region = stage.world.story.chapters[index], region_of(stage)
    if index:
        arrivals.enter(stage, index)

    def words(text: str) -> str:
        region.at = chapter.cell  # The prose speaks of the town that is nearest to the party.
        return fill(stage, text, chapter)

    prize = stage.library.prizes.get(chapter.prize)
    encounter = tableaux.encounter_of(stage)
    return SitePlan(number, chapter, stage.scene, encounter, telling_of(stage), prize, words)


def _cast[S](stage: Stage[S], sites: list[SitePlan]) -> list[str]:
    names = [stage.world.story.villain, *(plan.chief for plan in stage.world.story.plans)]
    for site in sites:
        names += [troop.name for team in site.encounter.sides for troop in team.troops]
        situation = stage.library.situations[site.chapter.situation]
        has_ward = any(step.do == "free" for step in situation.steps)
        has_ward |= site.chapter.advantage == "ally" or "$ward" in site.telling.brief
        names += [site.chapter.ward] * has_ward
    return names


def _portrait[S](stage: Stage[S], person: Person) -> Portrait:
    words = partial(with_names, stage, chapter=finale_of(stage), person=person.name)
    want, secret = stage.library.wants[person.want], stage.library.secrets[person.secret]
    return Portrait(person, words(want.text), words(secret.text))
