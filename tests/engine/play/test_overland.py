"""Travel, weather and fog; and pulling back from a site, to return to it later."""

from unittest.mock import patch

import pytest

from engine.director import pacing
from engine.play import objectives, overland
from engine.rules.registry import SYSTEMS
from engine.story import clocks, leads
from engine.world.commands import Command
from engine.world.country import PLAIN
from engine.world.region import MILES
from engine.world.story import DAY
from tests.engine.table import (
    dismiss_guards,
    fell,
    give,
    go_in,
    leave,
    offers,
    on_the_road,
    play_until,
    scene_of,
    win_here,
)


@pytest.fixture(autouse=True)
def quiet_roads():
    with patch.object(pacing, "CHANCE_INCIDENT", 0):
        yield


def set_in(game, suits):
    weather = next(filter(suits, game.stage.library.weathers.values()))
    game.stage.world.region.weather = weather.id
    return weather


def visit_another_site(game):
    go_in(game, 1)
    dismiss_guards(game.stage)
    win_here(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_step_takes_the_hours_shown_at_the_pace_of_the_slowest(system):
    game = on_the_road(system=system, companions=2)
    stage, cell = game.stage, game.targets("move")[0]
    slowest = min(stage.rules.customs.miles_a_day(stage, one) for one in stage.members())
    set_in(game, lambda weather: weather.slowness == 1)
    assert overland.hours_for(stage, 10 * PLAIN) == round(10 * DAY * MILES / slowest)
    hours = overland.hours_for(stage, leads.country_of(stage).cost(cell))
    assert game.route(cell).cost <= hours
    give(game, "move", cell)
    assert (stage.world.story.hour, game.outlook().you.cell) == (hours, cell)


def test_foul_weather_slows_all_travel_and_a_blockade_only_the_roads():
    game = on_the_road()
    stage, far = game.stage, 100 * PLAIN
    set_in(game, lambda weather: weather.slowness == 1)
    fair = overland.hours_for(stage, far, by_road=True)
    plan, schemes = stage.world.story.plans[0], stage.library.schemes.values()
    plan.state, plan.scheme = "done", next(one.id for one in schemes if one.outcome == "blockade")
    blocked = overland.hours_for(stage, far, by_road=True)
    assert blocked == pytest.approx(fair * overland.BLOCKADE, abs=2)
    foul = set_in(game, lambda weather: weather.slowness > 1)
    assert overland.hours_for(stage, far) == pytest.approx(fair * foul.slowness, abs=2)


def test_a_step_is_refused_unless_it_is_to_the_next_hex_and_onto_land():
    game = on_the_road()
    country, here = leads.country_of(game.stage), game.stage.world.region.at
    assert game.objection(Command("move", here)) == "Nowhere to go"
    assert game.objection(Command("move", 10**9)) == "Nowhere to go"
    cell = game.targets("move")[0]
    sea = next(n for n, kind in enumerate(country.kinds) if kind and not kind.slowness)
    country.map.ground[cell], country.map.overlays[cell] = sea, 0
    assert game.objection(Command("move", cell)).startswith("You cannot cross")


@pytest.mark.parametrize("blinds", [True, False])
def test_the_fog_lifts_as_far_as_the_land_and_the_weather_allow(blinds):
    game = on_the_road()
    country, here = leads.country_of(game.stage), game.stage.world.region.at
    set_in(game, lambda weather: weather.blinds == blinds)
    country.map.remembered[:] = bytes(country.grid.size)
    overland.look_round(game.stage, discovering=False)
    seen = [country.grid.distance(here, c) for c in country.grid.cells if country.map.remembered[c]]
    assert max(seen) == (1 if blinds else country.ground(here).vista)


def test_a_site_is_stumbled_on_from_the_next_hex_but_the_finale_is_not():
    stage = on_the_road().stage
    finale, site = stage.world.story.chapters[-1], leads.unknown_sites(stage)[0]
    finale.needs = 1
    for place in (finale, site):
        stage.world.region.at = leads.country_of(stage).grid.neighbours(place.cell)[0]
        overland.look_round(stage)
    assert (site.is_lead, finale.is_lead) == (True, False)


def test_only_foul_weather_can_be_waited_out_and_that_takes_until_morning():
    game = on_the_road()
    story = game.stage.world.story
    set_in(game, lambda weather: not weather.is_foul)
    assert offers(game)["wait"].barred
    story.hour = 5
    set_in(game, lambda weather: weather.is_foul)
    give(game, "wait")
    assert (story.hour, story.day) == (DAY, 2)


def test_a_days_weather_is_the_same_however_the_party_came_to_that_day():
    def weather(days, step):
        stage = on_the_road().stage
        stage.world.story.clock_size = 99
        for _ in range(days * DAY // step):
            clocks.pass_time(stage, step)
        return stage.world.region.weather

    by_day = [weather(days, DAY) for days in range(1, 12)]
    assert by_day == [weather(days, 6) for days in range(1, 12)]
    assert len(set(by_day)) > 1


@pytest.mark.parametrize("open_sky", [True, False])
def test_the_weather_lies_only_over_a_site_under_the_open_sky(open_sky):
    game = on_the_road()
    site, kinds = game.stage.world.story.chapters[1], game.stage.library.sites.values()
    site.site, site.templates = next(one.id for one in kinds if one.open_sky == open_sky), []
    weather = set_in(game, lambda weather: weather.template)
    go_in(game, 1)
    assert (weather.template in game.stage.scene.templates) == open_sky


def test_walking_to_a_lead_takes_the_party_in_and_a_step_can_be_too_late():
    game = on_the_road()
    story, goal = game.stage.world.story, game.outlook().stakes.destinations[0]

    def step():
        return "leave" if story.matters else game.toward(goal.cell)

    twin = game.snapshot()
    play_until(game, lambda: story.phase == "scene", step, most=40)
    assert story.chapters[story.chapter].cell == game.stage.world.region.at
    game.rewind(twin)
    story = game.stage.world.story
    story.clock, story.banked = story.clock_size - 1, story.tick_hours - 1
    give(game, step())
    assert game.outcome == "lost"


@pytest.mark.parametrize("detour", [False, True])
def test_a_site_is_as_the_party_left_it_even_after_another(detour):
    game = scene_of("steal", foes=True)
    stage, plan = game.stage, game.stage.scene.map
    fallen = stage.standing("foes")[0]
    hurt = stage.enlist(stage.creature(fallen), "foes", fallen.cell)
    hurt.sheet.wounds[0] = 1
    fell(game, fallen)

    def state():
        scene, foes = game.stage.scene, [a for a in game.stage.world.actors if a.side == "foes"]
        sheets = [(foe.id, foe.status, foe.sheet.wounds[0]) for foe in foes]
        return sheets, bytes(scene.map.features), dict(scene.map.litter), scene.objective.marks

    before = state()
    assert "You pull back" in leave(game, by=1)
    assert (game.outlook().phase, stage.world.story.clock) == ("region", 0)
    if detour:
        visit_another_site(game)
    game.rewind(game.snapshot())
    with patch("engine.play.flow.settle"):
        go_in(game, 0)
    assert (state(), game.stage.leader.cell) == (before, plan.exits[1])
    assert game.stage.scene.map.remembered[plan.exits[0]]
    assert game.stage.world.story.visited == [0, 1][: 1 + detour]


def test_a_ward_stays_with_the_site_and_is_there_on_return():
    game = scene_of("escort")
    name = objectives.playing(game.stage, "ward").name
    leave(game)
    go_in(game, 1)
    assert name not in [actor.name for actor in game.stage.world.actors]
    dismiss_guards(game.stage)
    leave(game)
    go_in(game, 0)
    assert objectives.playing(game.stage, "ward").name == name


def test_a_site_cannot_be_held_by_going_somewhere_else():
    game = scene_of("survive")
    rounds = game.outlook().rounds_left
    leave(game)
    visit_another_site(game)
    go_in(game, 0)
    assert (game.outlook().objective_open, game.outlook().rounds_left) == (True, rounds)


def test_a_deadline_is_as_it_was_left():
    game = scene_of("defuse")
    assert "It will keep" in leave(game)
    visit_another_site(game)
    go_in(game, 0)
    assert game.outlook().objective_open
