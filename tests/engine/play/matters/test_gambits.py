from functools import cache

import pytest

from engine.entries.library import Library
from engine.play import departures
from engine.rules.registry import SYSTEMS
from engine.story import people
from engine.world.commands import Command
from engine.world.state import FULL_ALARM
from tests.arena import library_with, shipped
from tests.engine.table import facing_guards, give, leave, luck, offers

WAYS = "stealth", "skill"
ALARM = [{"do": "alarm", "amount": 1}]
OPTIONS = [
    {"text": "Creep", "check": "sneak", "success": {}, "failure": {"effects": ALARM}},
    {"text": "Pay", "price": [{"do": "coin", "amount": -2}], "success": {}},
]


@cache
def content(system):
    """The only gambits have two hurdles, each with a check and a price."""
    hurdles = [{"text": f"Hurdle {number}.", "options": OPTIONS} for number in (1, 2)]
    common = {"name": "Plan", "hurdles": hurdles, "success": "It works.", "failure": "Caught."}
    made = library_with(system, [("gambit", {"id": way, "way": way, **common}) for way in WAYS])
    return Library({**shipped(system), "gambit": {way: made.gambits[way] for way in WAYS}})


def embarked(way, situation="steal", system="xaos", purse=99):
    game = facing_guards(situation, system=system, content=content(system))
    game.stage.world.story.purse = purse
    give(game, f"gambit:{way}")
    return game


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("way", WAYS)
def test_clearing_each_hurdle_meets_the_objective_and_earns_its_reward(system, way):
    game = embarked(way, system=system)
    story = game.stage.world.story
    with luck(game, True):
        give(game, "option:1")
        assert game.outlook().dilemma.text == "Hurdle 2."
        assert "It works." in give(game, "option:1")
    if way == "skill":
        assert (story.phase, game.stage.standing("foes")) == ("scene", [])
        leave(game)
    assert (story.phase, game.scenes()[0].met, game.scenes()[0].resolved_by) == (
        "region",
        True,
        way,
    )
    assert story.purse == 99 + departures.PAY[story.chapters[0].difficulty]
    assert story.chapters[0].find in game.stage.leader.gear
    assert way == "stealth" or story.people[story.chapters[0].quarry].regard < 0


@pytest.mark.parametrize("situation", ["rescue", "escort"])
def test_stealth_brings_the_ward_out(situation):
    game = embarked("stealth", situation)
    for _ in range(2):
        give(game, "option:2")
    story = game.stage.world.story
    assert story.people[story.chapters[0].ward].regard > 0


def test_a_failure_raises_the_alarm_and_closes_that_option_until_the_next_hurdle():
    game = embarked("stealth")
    with luck(game, False):
        give(game, "option:1")
    assert [gauge.filled for gauge in game.outlook().dilemma.gauges] == [0, 1]
    assert offers(game)["option:1"].barred == "That has been tried"
    give(game, "option:2")
    assert not offers(game)["option:1"].barred


def test_the_alarm_and_the_light_change_the_odds():
    game = embarked("stealth")
    stage, chances = game.stage, []
    for light, alarm in ((1, 0), (3, 0), (3, FULL_ALARM - 1)):
        stage.scene.map.light, stage.scene.alarm = light, alarm
        stage.field.lamplight.clear()
        chances.append(game.forecast(Command("option:1")).chance)
    assert chances[0] > chances[1] > chances[2]


@pytest.mark.parametrize(("alarm", "purse"), [(FULL_ALARM - 1, 99), (0, 0)])
def test_a_full_alarm_or_running_out_of_options_is_a_fight(alarm, purse):
    game = embarked("skill", purse=purse)
    game.stage.scene.alarm = alarm
    with luck(game, False):
        assert "Caught." in give(game, "option:1")
    assert (game.stage.scene.fought, game.stage.world.story.matters) == (True, [])
    assert all(game.objection(Command(f"gambit:{way}")) for way in WAYS)


def test_spending_the_last_coin_on_the_last_option_clears_the_hurdle():
    game = embarked("skill", purse=2)
    with luck(game, False):
        give(game, "option:1")
    assert "Caught." not in give(game, "option:2")
    assert game.outlook().dilemma.text == "Hurdle 2."


def test_a_plan_that_is_broken_off_cannot_be_taken_up_again():
    game = embarked("stealth")
    give(game, "leave")
    assert game.outlook().sneaking
    assert offers(game)["gambit:stealth"].barred == "That has been tried"
    assert not offers(game)["gambit:skill"].barred


def test_a_gambit_needs_guards_who_have_been_seen_and_a_situation_that_allows_it():
    unseen = facing_guards()
    for foe in unseen.stage.standing("foes"):
        foe.mind.spotted = False
    assert unseen.objection(Command("gambit:stealth"))
    assert facing_guards("shutters").objection(Command("gambit:stealth")) == "That will not do here"
    game = facing_guards()
    people.warden(game.stage).mind.alert = True
    assert game.objection(Command("gambit:stealth")) == "They know that you are here"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("way", WAYS)
def test_a_shipped_gambit_is_on_offer_and_takes_at_least_two_decisions(system, way):
    game, decisions = facing_guards(system=system), 0
    give(game, f"gambit:{way}")
    with luck(game, True):
        while game.outlook().dilemma:
            decisions += 1
            give(game, game.suggest())
    assert (decisions >= 2, game.stage.scene.way) == (True, way)
