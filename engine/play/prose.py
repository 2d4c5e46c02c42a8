"""Fills the names into a scenario's prose."""

import re
from string import Template

from engine.entries.stories import Plot, Situation, Telling
from engine.rules.stage import Stage
from engine.world.actors import S
from engine.world.state import Chapter

_SENTENCE_START = re.compile(r"(^|[.!?]\s+|\n)([a-z])")


def chapter_of(stage: Stage[S]) -> Chapter:
    return stage.world.story.chapters[stage.world.story.chapter]


def situation_of(stage: Stage[S]) -> Situation:
    return stage.library.situations[chapter_of(stage).situation]


def plot_of(stage: Stage[S]) -> Plot:
    return stage.library.plots[stage.world.story.plot]


def is_climax(stage: Stage[S]) -> bool:
    return chapter_of(stage) is stage.world.story.chapters[-1]


def telling_of(stage: Stage[S]) -> Telling:
    if is_climax(stage):
        return plot_of(stage).finale
    tellings = situation_of(stage).tellings
    return tellings[chapter_of(stage).telling % len(tellings)]


def fill(stage: Stage[S], text: str, *, of_plot: bool = False) -> str:
    """A plot's own prose speaks of the climax's site and people."""
    story = stage.world.story
    chapter = story.chapters[-1] if of_plot else chapter_of(stage)
    filled = Template(text).safe_substitute(
        villain=story.villain,
        faction=stage.library.factions[story.faction].name,
        site=chapter.name,
        next=story.chapters[min(story.chapter + 1, len(story.chapters) - 1)].name,
        hero=stage.library.creatures[stage.world.options.hero].name,
        ward=chapter.ward,
        quarry=chapter.quarry,
    )
    return capitalised(filled)


def capitalised(text: str) -> str:
    return _SENTENCE_START.sub(lambda found: found[1] + found[2].upper(), text)
