from copy import deepcopy
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.generate import encounters
from engine.play.game import new_game
from engine.rules.registry import SYSTEMS
from engine.story.people import has_warden, warden
from engine.story.prose import chapter_of
from tests.arena import library, shipped
from tests.engine.table import (
    dismiss_guards,
    give,
    go_in,
    leave,
    opened,
    options,
    start,
    story_of,
    win_here,
)


def each_scene(game, *, backward=False):
    """The opening, and then the other sites in either order, with the finale last."""
    stage, chapters = game.stage, game.stage.world.story.chapters
    sites = [number for number, one in enumerate(chapters) if one.kind in ("plot", "scheme")][1:]
    yield stage
    for number in [*sites[:: -1 if backward else 1], len(chapters) - 1]:
        dismiss_guards(stage)
        win_here(game) if backward else leave(game)
        with patch("engine.play.flow.settle"):
            go_in(game, number)
        yield stage


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_plan_has_a_gentle_opening_two_schemes_three_finds_and_its_climax_last(system):
    content, shapes = library(system), set()
    for seed in range(60):
        story = story_of(seed, system)
        *before, last = story.chapters
        shapes.add(content.plots[story.plot].shape)
        assert (last.situation, last.quarry) == (content.plots[story.plot].climax, story.villain)
        assert [one.difficulty == "hard" for one in story.chapters] == [False] * len(before) + [
            True
        ]
        names = [name for one in story.chapters for name in (one.name, one.ward, one.quarry)]
        assert len(set(names)) == len(names)
        assert not content.situations[before[0].situation].ambush
        assert len({story.faction, *(plan.faction for plan in story.plans)}) == 3
        assert all(story.chapters[plan.chapter].kind == "scheme" for plan in story.plans)
        assert len({one.find for one in before if one.find}) >= 3
    assert len(shapes) >= 8


@pytest.mark.parametrize("system", SYSTEMS)
def test_two_heroes_find_the_same_places_people_and_loot_in_any_order(system):
    def world(game, **order):
        story, region = game.stage.world.story, game.stage.world.region
        people = [(p.name, p.want, p.secret, p.manner) for p in story.people.values()]
        country = bytes(region.map.ground), [(t.name, t.cell, t.stock) for t in region.towns]
        sites = {
            site.name: deepcopy(
                (
                    (site.cell, site.situation, site.prize, site.find, site.ward, site.quarry),
                    (plan.palette, plan.ground, plan.features, plan.overlays, plan.exits),
                    (plan.litter, plan.hidden, stage.scene.objective.marks),
                    [(a.name, a.kind) for a in stage.world.actors if a.part in ("ward", "quarry")],
                )
            )
            for stage in each_scene(game, **order)
            for site, plan in [(chapter_of(stage), stage.scene.map)]
        }
        return people, country, sites

    first, *_, last = library(system).heroes
    alone = world(opened(system=system, hero=first, companions=0))
    assert alone == world(opened(system=system, hero=last, companions=3), backward=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_whoever_is_said_to_be_in_charge_of_a_site_is_there_to_be_talked_to(system):
    stages = [start(seed, system=system, companions=0).stage for seed in range(6)]
    manned = [stage for stage in stages if has_warden(stage, stage.world.story.chapters[0])]
    assert manned and all(map(warden, manned))


def test_the_order_of_content_does_not_matter():
    backward = {kind: dict(reversed(all_.items())) for kind, all_ in reversed(shipped().items())}
    games = [new_game(content, options("order"))[0] for content in (library(), Library(backward))]
    for game in games:
        for _ in range(60):
            give(game, game.suggest())
    assert games[0].snapshot() == games[1].snapshot()


@given(st.sampled_from(list(library().factions.values())), st.floats(0, 40), st.integers())
def test_a_cast_keeps_to_its_budget_and_spends_it(faction, threat, seed):
    pool = [library().creatures[name] for name in faction.members]
    cast = encounters.cast(pool, ("brute", "shooter"), threat, Dice(str(seed)))
    left = threat - sum(creature.threat for creature in cast)
    assert left >= -0.26
    assert len(cast) <= encounters.MOST_FOES
    assert len(cast) == encounters.MOST_FOES or left < encounters.weakest(pool).threat


def test_roles_are_filled_in_turn():
    pool = [replace(library().creatures[name], threat=1) for name in ("thug", "footpad", "cultist")]
    cast = encounters.cast(pool, ("shooter", "brute"), 4.2, Dice("roles"))
    assert [creature.id for creature in cast] == ["footpad", "thug"] * 2


@pytest.mark.parametrize("companions", range(4))
def test_each_scene_keeps_to_its_budget_and_posts_its_foes_away_from_the_entrance(companions):
    for stage in each_scene(opened(seed=f"budget {companions}", companions=companions)):
        story, foes = stage.world.story, stage.standing("foes")
        difficulty = story.chapters[story.chapter].difficulty
        budget = encounters.budget(story.strength, difficulty, stage.world.options)
        budget *= stage.library.setting.challenge
        threat = sum(stage.creature(foe).threat for foe in foes)
        assert len(foes) == 1 or 0 < threat < budget + 0.26 or chapter_of(stage).kind == "finale"
        depth = stage.field.paths.field(stage.scene.map.exits[0])
        assert min(depth[foe.cell] for foe in foes) >= 8


def test_each_member_of_a_larger_party_faces_more_and_story_mode_faces_less():
    budgets = [encounters.budget(10, "hard", options(companions=n)) for n in range(4)]
    assert budgets == sorted(set(budgets))
    assert encounters.budget(10, "hard", options(mode="story")) < budgets[1]
