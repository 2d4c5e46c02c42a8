from functools import cache
from itertools import count

import pytest

from engine.dice.stream import Dice
from engine.story import leads
from tests.arena import library
from tests.engine.table import conclude, leave, on_the_road, opened, scene_of, story_of

SHAPES = list(library().shapes)


@cache
def seed_of(shape):
    return next(n for n in count() if library().plots[story_of(n).plot].shape == shape)


def plot_leads(stage):
    chapters = enumerate(stage.world.story.chapters)
    return [number for number, one in chapters if one.is_lead and one.kind != "scheme"]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_clue_and_a_rumour_lead_to_each_site_and_several_clues_to_the_finale(shape):
    stage = opened(seed=seed_of(shape)).stage
    chapters, found = stage.world.story.chapters, [0]
    for number in found:
        found += [clue for clue in chapters[number].clues if clue not in found]
    assert sorted(found) == [n for n, c in enumerate(chapters) if c.kind in ("plot", "finale")]
    assert sum(len(chapters) - 1 in one.clues for one in chapters) >= max(2, chapters[-1].needs)
    needs = chapters[-1].needs
    while leads.hear_of_a_site(stage, "rumour"):
        pass
    assert all(one.is_lead for one in chapters if one.kind in ("plot", "scheme"))
    assert chapters[-1].needs == needs


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("success", [0, 0.5, 1])
def test_in_any_order_there_are_two_leads_until_only_the_finale_is_left(shape, success):
    for order in range(4):
        game, dice = opened(seed=seed_of(shape)), Dice(shape, order)
        story, choices = game.stage.world.story, [0]
        story.clock_size, finale = 99, len(story.chapters) - 1
        while choices:
            conclude(game, dice.choice(choices), met=dice.chance(success))
            left = sum(one.kind == "plot" and not one.is_closed for one in story.chapters)
            assert len(plot_leads(game.stage)) >= min(2, left + 1)
            choices = [number for number in plot_leads(game.stage) if number != finale]
        assert (plot_leads(game.stage), left) == ([finale], 0)


def test_success_gives_every_clue_and_failure_only_the_first():
    def learnt(met):
        game = on_the_road()
        chapters = game.stage.world.story.chapters
        chapters[1].clues = [4, 5]
        for number in (2, 3):
            leads.mark(game.stage, chapters[number])
        conclude(game, 1, met=met)
        return [chapters[number].is_lead for number in (4, 5)]

    assert (learnt(met=True), learnt(met=False)) == ([True, True], [True, False])


def test_a_finale_can_need_two_clues_and_a_stale_clue_points_to_it():
    game = on_the_road()
    chapters = game.stage.world.story.chapters
    while leads.hear_of_a_site(game.stage):
        pass
    chapters[-1].needs, chapters[1].clues, chapters[2].clues = 2, [len(chapters) - 1], [0, 1]
    conclude(game, 1, met=True)
    assert not chapters[-1].is_lead
    assert f"New lead: {chapters[-1].name}" in conclude(game, 2, met=True)


def test_a_party_that_pulls_back_from_the_opening_has_somewhere_else_to_go():
    game = scene_of("steal")
    leave(game)
    assert len(plot_leads(game.stage)) >= leads.LEAST_LEADS
    assert 0 in plot_leads(game.stage)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_site_and_town_can_be_walked_to(shape):
    stage = opened(seed=seed_of(shape)).stage
    country, sites = leads.country_of(stage), stage.world.story.chapters
    places = [one.cell for one in sites if one.kind != "road"]
    places += [town.cell for town in country.region.towns]
    assert len(set(places)) == len(places)
    assert all(country.paths().route(places[0], cell) for cell in places[1:])
