import pytest

from engine.generate.canvas import regions
from engine.generate.scenes import build_scene
from engine.rules.registry import DEFAULT_SYSTEM
from engine.world.field import Field
from tests.arena import every, library
from tests.engine.table import options, story_of

SEEDS, FEWER_SEEDS = 50, 8
"""The layouts are shared, so one system tries them hard. The others try their own terrain."""
ISLAND = 6
"""A loop is real when it goes round this many solid hexes, which no piece of furniture is."""


def build(system, site, seed):
    """Each seed has another situation, and the templates that crowd a site most."""
    content = library(system)
    story = story_of(seed, system)
    chapter = story.chapters[0]
    chapter.site = site
    chapter.situation = list(content.situations)[seed % len(content.situations)]
    chapter.templates = ["volatile", "dilapidated", "low-class"][: seed % 4]
    return build_scene(content, options(seed, system=system), story), content.situations[
        chapter.situation
    ]


def faults(system, site, seed):
    scene, situation = build(system, site, seed)
    field = Field(scene.map, library(system).terrain)
    grid, exits = field.grid, scene.map.exits
    walkable = {cell for cell in grid.cells if field.cost[cell]}
    marks = scene.objective.marks
    wanted = [*(cell for cells in marks for cell in cells), *scene.map.litter]
    solid = regions(grid.steps, set(range(grid.size)) - walkable)
    islands = [part for cell, part in solid.items() if part and not field.feature(cell)]
    checks = {
        "in pieces": len(set(regions(grid.steps, walkable).values())) == 1,
        "too few exits": len(set(exits)) >= 2,
        "an exit is blocked": all(c in walkable and field.stack(c)[0].is_exit for c in exits),
        "no chest": scene.map.litter,
        "out of reach": all(walkable.intersection(grid.disc(cell, 1)) for cell in wanted),
        "a mark is missing": all(
            [field.feature(cell).id for cell in cells] == [step.terrain] * step.count
            for step, cells in zip(situation.steps, marks, strict=True)
            if step.terrain
        ),
        "no loop": any(islands.count(part) >= ISLAND for part in set(islands)),
    }
    return [(seed, fault) for fault, holds in checks.items() if not holds]


@pytest.mark.parametrize(("system", "site"), every("sites"))
def test_a_site_is_whole_without_its_locked_doors_and_has_exits_and_a_loop(system, site):
    assert not [
        fault
        for seed in range(SEEDS if system == DEFAULT_SYSTEM else FEWER_SEEDS)
        for fault in faults(system, site, seed)
    ]
