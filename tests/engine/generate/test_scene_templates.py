from functools import cache

import pytest

from engine.generate.scenes import build_scene
from engine.rules import fight, hazards
from engine.world.commands import drive
from tests.arena import library
from tests.engine.table import start

CHECKS = ("agility", "notice", "search", "sneak", "nerve")
"""Those that play calls for; a penalty to a roll that is never made would change nothing."""


@cache
def play_under(*templates):
    """What the hero meets in the same foundry on the same seed."""
    stage = start("templates").stage
    story, hero = stage.world.story, stage.leader
    story.chapters[0].site, story.chapters[0].templates = "foundry", list(templates)
    stage.world.actors = [hero]
    stage.set_scene(build_scene(library(), stage.world.options, story))
    field, cells = stage.field, stage.grid.cells
    hero.cell = stage.free_cell(stage.grid.cell(18, 11))
    stage.rules.stand_down(stage, hero)

    def ground():
        return [(field.wary_cost[c], field.opaque[c], field.cover[c]) for c in cells]

    found = {
        "map": (ground(), dict(field.map.hidden)),
        "sight": stage.view(hero),
        "rolls": [stage.rules.check_odds(stage, hero, check, 1).chances for check in CHECKS],
        "budget": stage.rules.describe(stage, hero).pools,
    }
    fight.open_fight(stage)
    for _ in range(5):
        drive(hazards.pass_round(stage))
    return found | {"map in a fight": ground()}


def test_all_the_books_templates_are_shipped():
    assert len(library().templates) == 28


def test_the_comparison_finds_no_difference_where_there_is_none():
    assert play_under.__wrapped__() == play_under()


@pytest.mark.parametrize("template", library().templates)
def test_a_template_changes_play(template):
    assert [part for part, plain in play_under().items() if play_under(template)[part] != plain]


@pytest.mark.parametrize(
    ("template", "part"),
    [
        ("dark", "sight"),
        ("foggy", "sight"),
        ("cramped", "budget"),
        ("dank", "budget"),
        ("well-lit", "rolls"),
        ("low-flux", "rolls"),
        ("hidden-passage", "map"),
        ("unstable", "map in a fight"),
    ],
)
def test_a_template_changes_what_its_name_promises(template, part):
    assert play_under(template)[part] != play_under()[part]
