from functools import cache

import pytest

from engine.generate.scenes import build_scene
from engine.rules import fight, hazards
from engine.rules.registry import SYSTEMS
from engine.rules.repertoire import repertoire
from engine.world.commands import drive
from tests.arena import every, library
from tests.engine.table import start

LAYOUT = "works"
CHECKS = ("agility", "notice", "search", "sneak", "nerve")
"""Those that play calls for; a penalty to a roll that is never made would change nothing."""


@cache
def play_under(system, *templates):
    """What the hero meets in the same works on the same seed."""
    stage = start("templates", system=system).stage
    story, hero = stage.world.story, stage.leader
    story.chapters[0].site = next(
        s.id for s in library(system).sites.values() if s.layout == LAYOUT
    )
    story.chapters[0].templates = list(templates)
    stage.world.actors = [hero]
    stage.set_scene(build_scene(library(system), stage.world.options, story))
    field, cells = stage.field, stage.grid.cells
    stage.place(hero, stage.free_cell(stage.grid.cell(18, 11)))
    stage.rules.stand_down(stage, hero)

    def ground():
        return [(field.wary_cost[c], field.opaque[c], field.cover[c]) for c in cells]

    found = {"map": (ground(), dict(field.map.hidden)), "sight": stage.view(hero)}
    fight.open_fight(stage)
    found |= {
        "rolls": [stage.rules.check_odds(stage, hero, check, 1).chances for check in CHECKS],
        "budget": stage.rules.describe(stage, hero).pools,
        "sheet": stage.rules.explain(stage, hero),
        "actions": [action.barred(stage, hero) for action in repertoire(stage, hero).values()],
    }
    for _ in range(5):
        drive(hazards.pass_round(stage))
    return found | {"map in a fight": ground()}


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_the_books_templates_are_shipped(system):
    assert len(library(system).templates) == 28


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_comparison_finds_no_difference_where_there_is_none(system):
    assert play_under.__wrapped__(system) == play_under(system)


@pytest.mark.parametrize(("system", "template"), every("templates"))
def test_a_template_changes_play(system, template):
    assert play_under(system, template) != play_under(system)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("template", "part"),
    [
        ("dark", "sight"),
        ("foggy", "sight"),
        ("cramped", "budget"),
        ("well-lit", "rolls"),
        ("low-flux", "rolls"),
        ("hidden-passage", "map"),
        ("unstable", "map in a fight"),
    ],
)
def test_a_template_changes_what_its_name_promises(system, template, part):
    assert play_under(system, template)[part] != play_under(system)[part]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_dank_place_takes_something_from_each_turn(system):
    dank, plain = play_under(system, "dank"), play_under(system)
    assert any(dank[part] != plain[part] for part in ("budget", "sheet", "actions"))
