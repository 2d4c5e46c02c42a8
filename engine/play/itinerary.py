"""Where the automatic player goes next, and when it rests."""

from engine.play import atlas
from engine.play.flow import objection_to
from engine.rules.stage import Stage
from engine.story import clocks, leads
from engine.story.company import weakest
from engine.story.prose import finale_of
from engine.world.commands import Command
from engine.world.story import Chapter

NEEDS_REST, FIT_FOR_THE_FINALE = 0.7, 0.9
ENOUGH_PRIZES = 3
SPARE_TICKS = 1.5
"""What it keeps in hand for breathers and setbacks."""
_PER_LATER_CLUE, _FOR_A_SCHEME = 0.2, 0.6
"""In ticks: how much farther it goes for a fresher trail, and how much less for a side errand."""


def next_step[S](stage: Stage[S]) -> Command:
    goal = _goal(stage)
    way = atlas.way(stage, goal.cell)
    is_tired = weakest(stage) < (FIT_FOR_THE_FINALE if goal.kind == "finale" else NEEDS_REST)
    spare = clocks.hours_left(stage) - atlas.hours_along(stage, way) - stage.world.story.tick_hours
    if len(way) <= 1 and is_tired and spare > 0 and not objection_to(stage, Command("breather")):
        return Command("breather")
    return atlas.toward(stage, goal.cell)


def _goal[S](stage: Stage[S]) -> Chapter:
    story, finale = stage.world.story, finale_of(stage)
    sites = [lead for lead in leads.open_leads(stage) if lead is not finale]
    hours = {site.cell: atlas.hours_along(stage, atlas.way(stage, site.cell)) for site in sites}

    def trouble(site: Chapter) -> float:
        if finale.is_lead:
            onward = atlas.hours_along(stage, atlas.way(stage, finale.cell, site.cell))
            hours_in_all = hours[site.cell] + onward / 2
        else:
            hours_in_all = hours[site.cell] - _PER_LATER_CLUE * story.tick_hours * site.learnt
        is_errand = site.kind == "scheme"
        return hours_in_all + is_errand * (_FOR_A_SCHEME + (not finale.is_lead)) * story.tick_hours

    def has_time(site: Chapter) -> bool:
        onward = atlas.hours_along(stage, atlas.way(stage, finale.cell, site.cell))
        return hours[site.cell] + onward + SPARE_TICKS * story.tick_hours < clocks.hours_left(stage)

    if finale.is_lead:
        is_ready = sum(one.met and bool(one.prize) for one in story.chapters) >= ENOUGH_PRIZES
        sites = [] if is_ready else list(filter(has_time, sites))
    return min(sites, key=trouble, default=finale)
