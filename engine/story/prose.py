"""Finds a scenario's entries, and fills the names into their prose."""

import re
from collections.abc import Sequence
from string import Template
from zlib import crc32

from engine.entries.stories import Plot, Situation, Telling
from engine.hexes.grid import NOWHERE, grid_of
from engine.rules.display import counted
from engine.rules.stage import Stage
from engine.world.events import Keep, Told, Tone
from engine.world.region import Region, Town
from engine.world.story import DAY, Chapter, Plan

_SENTENCE_START = re.compile(r"(^|[.!?]\s+|\.['’”]\s+|\n)([a-z])")
_MOST_REMEMBERED = 80


def chapter_of[S](stage: Stage[S]) -> Chapter:
    return stage.world.story.chapters[stage.world.story.chapter]


def finale_of[S](stage: Stage[S]) -> Chapter:
    return stage.world.story.chapters[-1]


def is_climax[S](stage: Stage[S]) -> bool:
    return chapter_of(stage) is finale_of(stage)


def situation_of[S](stage: Stage[S]) -> Situation:
    return stage.library.situations[chapter_of(stage).situation]


def plot_of[S](stage: Stage[S]) -> Plot:
    return stage.library.plots[stage.world.story.plot]


def region_of[S](stage: Stage[S]) -> Region:
    assert stage.world.region
    return stage.world.region


def plan_at[S](stage: Stage[S], chapter: Chapter) -> Plan | None:
    """The scheme that can be stopped at a site."""
    story = stage.world.story
    return next((plan for plan in story.plans if story.chapters[plan.chapter] is chapter), None)


def telling_of[S](stage: Stage[S], chapter: Chapter | None = None) -> Telling:
    chapter = chapter or chapter_of(stage)
    if chapter is finale_of(stage):
        return plot_of(stage).finale
    if plan := plan_at(stage, chapter):
        return stage.library.schemes[plan.scheme].telling
    tellings = stage.library.situations[chapter.situation].tellings
    return tellings[chapter.telling % len(tellings)]


def fill[S](stage: Stage[S], text: str, chapter: Chapter | None = None, **more: str) -> str:
    """The names are those of a chapter; by default, of the one in hand, leaving its scheme out."""
    return capitalised(with_names(stage, text, chapter, **more))


def fill_plot[S](stage: Stage[S], text: str) -> str:
    """A plot's own prose speaks of the finale's site and people."""
    return fill(stage, text, finale_of(stage))


def with_names[S](stage: Stage[S], text: str, chapter: Chapter | None = None, **more: str) -> str:
    """As `fill`, for the middle of a sentence."""
    if "$" not in text:
        return text
    story, region, factions = stage.world.story, stage.world.region, stage.library.factions
    plan, chapter = chapter and plan_at(stage, chapter), chapter or chapter_of(stage)
    names = {
        "villain": story.villain,
        "faction": factions[story.faction].name,
        "site": chapter.name,
        "next": story.chapters[chapter.clues[0] if chapter.clues else -1].name,
        "hero": stage.library.creatures[stage.world.options.hero].name,
        "ward": chapter.ward,
        "quarry": chapter.quarry,
    }
    if region:
        names |= {"region": region.name, "town": nearest_town(region).name}
        if plan:
            rival, town = factions[plan.faction].name, region.towns[plan.town].name
            names |= {"rival": rival, "chief": plan.chief, "town": town}
    return Template(text).safe_substitute(names | more)


def nearest_town(region: Region) -> Town:
    grid = grid_of(region.map.columns, region.map.rows)
    here = region.towns[0].cell if region.at == NOWHERE else region.at
    return min(region.towns, key=lambda town: grid.distance(here, town.cell))


def capitalised(text: str) -> str:
    return _SENTENCE_START.sub(lambda found: found[1] + found[2].upper(), text)


def relate[S](stage: Stage[S], text: str, tone: Tone = "story", journal: Keep = "story") -> None:
    """Tells something that the journal keeps."""
    if text:
        stage.report(Told(text, tone, journal))


def fresh[S](stage: Stage[S], lines: Sequence[str]) -> str:
    """One of some lines or ids, and if possible one that has not come up lately."""
    used = stage.world.story.used
    line = stage.dice.choice([one for one in lines if not is_stale(stage, one)] or lines)
    used.append(_mark(line))
    del used[:-_MOST_REMEMBERED]
    return line


def is_stale[S](stage: Stage[S], line: str) -> bool:
    return _mark(line) in stage.world.story.used


def phrase[S](stage: Stage[S], table: str, chapter: Chapter | None = None, **more: str) -> str:
    """A row of one of the tables that the engine speaks from."""
    return fill(stage, fresh(stage, stage.library.tables[table].rows), chapter, **more)


def span(hours: int) -> str:
    """A length of time, to the nearest half day once it is more than one."""
    if hours < DAY:
        return counted(hours, "hour")
    days, has_half = divmod((hours + DAY // 4) // (DAY // 2), 2)
    return f"{days}½ days" if has_half else counted(days, "day")


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _mark(line: str) -> str:
    return f"{crc32(line.encode()):x}"
