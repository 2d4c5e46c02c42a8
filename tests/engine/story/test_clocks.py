import pytest

from engine.story import clocks, leads
from engine.story.prose import fill, fill_plot, plot_of, span
from engine.world.commands import Command
from engine.world.story import DAY
from tests.engine.table import conclude, give, go_in, leave, on_the_road, told


def pass_ticks(game, ticks):
    game.stage.events = []
    for _ in range(ticks):
        clocks.pass_time(game.stage, game.stage.world.story.tick_hours)
    return told(game.stage.events)


def with_scheme(outcome="raid"):
    """A game whose villain is in no hurry, and its first scheme."""
    game = on_the_road()
    story, schemes = game.stage.world.story, game.stage.library.schemes.values()
    story.clock_size, story.plans[1:] = 99, []
    story.plans[0].scheme = next(one.id for one in schemes if one.outcome == outcome)
    return game, story.plans[0]


def test_hours_add_up_to_ticks_on_every_clock():
    stage = on_the_road().stage
    story = stage.world.story
    left = clocks.hours_left(stage)
    clocks.pass_time(stage, story.tick_hours - 1)
    assert [story.clock, *(plan.ticks for plan in story.plans)] == [0, 0, 0]
    clocks.pass_time(stage, story.tick_hours + 1)
    assert [story.clock, *(plan.ticks for plan in story.plans)] == [2, 2, 2]
    assert clocks.hours_left(stage) == left - 2 * story.tick_hours
    assert story.day == 1 + 2 * story.tick_hours // DAY


def test_a_short_cut_puts_off_the_next_tick_and_does_not_turn_back_the_day():
    stage = on_the_road().stage
    story = stage.world.story
    clocks.pass_time(stage, -5)
    clocks.pass_time(stage, story.tick_hours)
    assert (story.clock, story.hour) == (0, story.tick_hours)
    clocks.pass_time(stage, 5)
    assert story.clock == 1


def test_each_portent_is_told_once_and_then_the_villain_wins():
    game = on_the_road()
    stage, plot = game.stage, plot_of(game.stage)
    log = pass_ticks(game, stage.world.story.clock_size - 1)
    assert [log.count(fill_plot(stage, one)) for one in plot.portents] == [1] * len(plot.portents)
    assert not game.outcome
    assert fill_plot(stage, plot.too_late) in pass_ticks(game, 1)
    assert (game.outcome, game.offers()) == ("lost", [])


def test_a_breather_on_the_road_ticks_every_clock_and_never_the_last_tick():
    game = on_the_road()
    story, hero = game.stage.world.story, game.stage.leader
    hero.sheet.wounds[0] = 2
    give(game, "breather")
    assert [story.clock, *(plan.ticks for plan in story.plans)] == [1, 1, 1]
    assert game.stage.rules.vigour(hero) == 1
    hero.sheet.wounds[0], story.clock = 2, story.clock_size - 1
    assert game.objection(Command("breather")) == "The clock would run out"


def test_a_failed_site_ticks_only_the_villains_clock():
    game = on_the_road()
    story = game.stage.world.story
    conclude(game, 1, met=False)
    assert [story.clock, *(plan.ticks for plan in story.plans)] == [1, 0, 0]


def test_the_party_hears_of_every_scheme_while_it_can_still_be_stopped():
    game = on_the_road()
    story = game.stage.world.story
    assert not game.outlook().stakes.schemes
    pass_ticks(game, min(plan.size for plan in story.plans) - 1)
    assert all(story.chapters[plan.chapter].is_lead for plan in story.plans)
    shown = [(gauge.filled, gauge.size) for gauge in game.outlook().stakes.schemes]
    assert shown == [(plan.ticks, plan.size) for plan in story.plans]


@pytest.mark.parametrize("outcome", ["alliance", "blockade", "raid", "racket"])
def test_a_scheme_that_is_left_alone_comes_about_and_is_in_the_epilogue(outcome):
    game, plan = with_scheme(outcome)
    stage, scheme = game.stage, game.stage.library.schemes[plan.scheme]
    site = stage.world.story.chapters[plan.chapter]
    pass_ticks(game, plan.size - 1)
    assert not clocks.has_come(stage, outcome)
    assert fill(stage, scheme.news, site) in pass_ticks(game, 1)
    assert clocks.has_come(stage, outcome)
    assert site not in leads.open_leads(stage)
    shut = [number for number, town in enumerate(stage.world.region.towns) if town.is_shut]
    assert shut == [plan.town] * (outcome == "raid")
    assert fill(stage, scheme.if_not, site) in conclude(game, -1, met=True)


@pytest.mark.parametrize("met", [True, False])
def test_only_success_at_its_site_stops_a_scheme(met):
    game, plan = with_scheme()
    stage, scheme = game.stage, game.stage.library.schemes[plan.scheme]
    conclude(game, plan.chapter, met=met)
    pass_ticks(game, plan.size)
    assert plan.state == ("stopped" if met else "done")
    ending = fill(stage, scheme.if_stopped, stage.world.story.chapters[plan.chapter])
    assert (ending in conclude(game, -1, met=True)) == met


def test_a_scheme_waits_while_the_party_is_at_its_site_and_not_after_a_retreat():
    game, plan = with_scheme()
    go_in(game, plan.chapter)
    pass_ticks(game, plan.size)
    assert plan.ticks == 0
    game.stage.scene.fight = None
    leave(game)
    pass_ticks(game, plan.size)
    assert (plan.state, game.objection(Command("enter"))) == ("done", "You cannot do that now")


@pytest.mark.parametrize(
    ("hours", "words"),
    [(1, "1 hour"), (23, "23 hours"), (24, "1 day"), (36, "1½ days"), (50, "2 days")],
)
def test_how_a_length_of_time_reads(hours, words):
    assert span(hours) == words
