"""What the party won, and what it left undone, changes the finale."""

from unittest.mock import patch

import pytest

from engine.generate import encounters
from engine.play import departures, flow, objectives
from engine.story import clocks
from engine.story.prose import fill
from engine.world.commands import drive
from tests.engine.table import (
    conclude,
    dismiss_guards,
    fell,
    give,
    go_in,
    leave,
    luck,
    offers,
    on_the_road,
    told,
    win_here,
)

ADVANTAGES = "guard", "lieutenant", "watch", "plans", "secret", "ally", "time"


def at_stake(advantage, situation="hunt"):
    """A game with one prize, which is at its second site."""
    game = on_the_road()
    story, prizes = game.stage.world.story, game.stage.library.prizes.values()
    for chapter in story.chapters:
        chapter.prize, chapter.advantage = "", None
    site = story.chapters[1]
    site.prize = next(one.id for one in prizes if one.advantage == advantage)
    site.advantage, site.situation, site.faction = advantage, situation, story.faction
    story.chapters[-1].situation, story.chapters[-1].templates = "showdown", []
    return game, site


def enter_finale(game):
    return go_in(game, len(game.stage.world.story.chapters) - 1)


def finale(advantage, *, won):
    game, site = at_stake(advantage)
    if won:
        conclude(game, 1, met=True)
    enter_finale(game)
    return game, site


def names(game, side):
    return [actor.name for actor in game.stage.standing(side)]


def threat_cast(game):
    with patch.object(encounters, "cast", wraps=encounters.cast) as cast:
        enter_finale(game)
    return cast.call_args.args[2]


def meet_the_villain(game):
    stage, villain = game.stage, objectives.playing(game.stage, "quarry")
    stage.place(stage.leader, stage.free_cell(villain.cell))
    villain.mind.spotted = True
    return villain


@pytest.mark.parametrize("advantage", ADVANTAGES)
@pytest.mark.parametrize("won", [True, False])
def test_the_finale_and_the_epilogue_tell_of_each_prize(advantage, won):
    game, site = at_stake(advantage)
    stage, prize = game.stage, game.stage.library.prizes[site.prize]
    conclude(game, 1, met=won)
    arrival = enter_finale(game)
    assert (fill(stage, prize.at_finale, site) in arrival) == won
    assert won or fill(stage, prize.missed, site) in arrival
    assert (fill(stage, prize.epilogue, site) in win_here(game)) == won


def test_a_guard_that_is_not_dealt_with_swells_the_villains():
    (kept, _), (lost, _) = at_stake("guard"), at_stake("guard")
    conclude(lost, 1, met=True)
    assert threat_cast(kept) > threat_cast(lost)


def test_delay_and_an_alliance_each_swell_the_villains_guard():
    prompt, late, allied = (at_stake("time")[0] for _ in range(3))
    clocks.tick(late.stage, 3)
    plan, schemes = allied.stage.world.story.plans[0], allied.stage.library.schemes.values()
    plan.state, plan.scheme = "done", next(one.id for one in schemes if one.outcome == "alliance")
    assert threat_cast(prompt) < min(threat_cast(late), threat_cast(allied))


@pytest.mark.parametrize("won", [True, False])
def test_a_lieutenant_who_is_not_dealt_with_stands_with_the_villain(won):
    game, site = finale("lieutenant", won=won)
    assert (site.quarry in names(game, "foes")) != won


def test_a_lieutenant_who_was_killed_before_a_retreat_stays_dead():
    game, site = at_stake("lieutenant", "bad-air")
    go_in(game, 1)
    dismiss_guards(game.stage)
    lieutenant = objectives.playing(game.stage, "quarry")
    lieutenant.mind.spotted = True
    game.stage.set_status(lieutenant, "dead")
    leave(game)
    enter_finale(game)
    assert site.quarry not in names(game, "foes")


def test_a_lieutenant_who_escapes_is_not_told_of_as_out_of_the_way():
    game, site = at_stake("lieutenant")
    go_in(game, 1)
    dismiss_guards(game.stage)
    lieutenant = objectives.playing(game.stage, "quarry")
    game.stage.scene.fought = lieutenant.mind.spotted = True
    game.stage.set_status(lieutenant, "down")
    leave(game)
    with luck(game, False):
        give(game, "question")
    gone = fill(game.stage, game.stage.library.prizes[site.prize].at_finale, site)
    assert (gone in enter_finale(game)) != (site.quarry in names(game, "foes"))


@pytest.mark.parametrize("won", [True, False])
def test_a_watch_that_is_not_silenced_answers_the_noise_of_the_fight(won):
    game, _ = at_stake("watch")
    stage = game.stage
    stage.world.story.strength *= 4
    if won:
        conclude(game, 1, met=True)
    enter_finale(game)
    assert bool(stage.scene.reserve) != won
    reserve = stage.scene.reserve
    dismiss_guards(stage)
    stage.scene.reserve, villain = reserve, objectives.playing(stage, "quarry")
    villain.mind.alert = True
    with patch("engine.minds.conduct.take_turn"):
        drive(flow.settle(stage))
        while stage.scene.fight.round <= flow.WATCH_ANSWERS:
            give(game, "wait")
    assert (len(stage.standing("foes")) > 1) != won


@pytest.mark.parametrize("won", [True, False])
def test_plans_give_the_map_and_surprise(won):
    game, _ = finale("plans", won=won)
    stage, villain = game.stage, objectives.playing(game.stage, "quarry")
    assert bool(stage.scene.map.remembered[villain.cell]) == won
    assert not game.outlook().foes
    villain.mind.alert = True
    with patch.object(type(stage.rules), "surprise") as surprise:
        drive(flow.settle(stage))
    assert surprise.called == won


def test_the_villain_can_be_talked_down_only_with_a_hold_such_as_the_secret():
    game, _ = finale("secret", won=False)
    villain = meet_the_villain(game)
    assert offers(game)["talk"].barred == f"You have no hold over {villain.name}"
    game, _ = finale("secret", won=True)
    meet_the_villain(game)
    assert all(one.barred for key, one in offers(game).items() if key.startswith("gambit"))
    with luck(game, True):
        give(game, "talk")
        log = give(game, "argue:secret")
        while not game.outcome:
            log = give(game, "argue:sway")
    plot = game.stage.library.plots[game.stage.world.story.plot]
    assert fill(game.stage, plot.parley) in log
    assert (game.outcome, game.scenes()[-1].resolved_by) == ("won", "talk")


@pytest.mark.parametrize("won", [True, False])
def test_an_ally_keeps_a_promise(won):
    game, site = finale("ally", won=won)
    assert (site.ward in names(game, "party")) == won


def test_an_ally_who_is_won_after_a_first_look_at_the_finale_still_comes():
    game, site = finale("ally", won=False)
    leave(game)
    go_in(game, 1)
    dismiss_guards(game.stage)
    win_here(game)
    enter_finale(game)
    assert site.ward in names(game, "party")


@pytest.mark.parametrize("clock", [0, 1, departures.TICKS_BOUGHT + 1])
def test_time_that_is_won_is_worth_the_same_however_early(clock):
    game, _ = at_stake("time")
    story = game.stage.world.story
    story.clock = clock
    before = clocks.hours_left(game.stage)
    conclude(game, 1, met=True)
    assert clocks.hours_left(game.stage) - before == departures.TICKS_BOUGHT * story.tick_hours
    assert story.clock >= 0


def test_the_finale_is_won_when_the_villain_falls():
    game, _ = finale("time", won=False)
    story = game.stage.world.story
    fell(game, meet_the_villain(game))
    assert (game.outcome, story.people[story.villain].fate) in [("won", "held"), ("won", "dead")]
    assert "Victory" in told(game.stage.events)
