from unittest.mock import patch

import pytest

from engine.director import entrances, moves
from engine.director.incidents import raise_incident
from engine.effects.scenery import Erupt
from engine.play import flow
from engine.rules import fight
from engine.rules.registry import SYSTEMS
from engine.story import leads, people
from engine.story.clocks import weather_of
from engine.story.prose import chapter_of
from engine.world.state import FULL_ALARM, ROUND
from engine.world.story import Thread
from tests.engine.table import ADA, Table, give, on_the_road, scene_of

HALL = "> . . . . . . @ . . . + . . . t . >"
MOODS = "complication", "hazard", "offer", "discovery"


def hall(drawing=HALL):
    table = Table(drawing, {"@": ADA, "t": "thug"})
    table.stage.scene.reserve = ["wolf", "worg", "imp"]
    return table


def on_the_map(stage, move):
    with patch.object(moves, "raise_incident", return_value=False):
        return moves.make(stage, move)


@pytest.mark.parametrize("move", ["patrol", "reinforcements"])
def test_newcomers_draw_on_a_finite_reserve_through_an_unseen_exit(move):
    table = hall()
    stage, is_fight = table.stage, move == "reinforcements"
    assert not moves.make(stage, "reinforcements")
    if is_fight:
        fight.open_fight(stage)
    assert [moves.make(stage, move) for _ in range(4)][-2:] == [False, False]
    newcomers = stage.standing("foes")[1:]
    assert [foe.kind for foe in newcomers] == ["wolf", "worg", "imp"]
    assert newcomers[0].cell == stage.scene.map.exits[1]
    assert all(foe.mind.alert == is_fight and not stage.party_sees(foe.cell) for foe in newcomers)
    assert "east" in table.log


def test_nobody_comes_while_every_exit_is_in_view():
    assert not moves.make(hall(HALL.replace("+", ".")).stage, "patrol")


def test_the_second_of_a_wave_does_not_appear_in_view_either():
    drawing = """
        @ . . . . . . . . . .
         # # # # # # # # # > #
        t # # # # # # # # # #
    """
    stage = hall(drawing).stage
    assert not stage.party_sees(stage.scene.map.exits[0])
    entrances.send_foes(stage, alert=True)
    assert not any(stage.party_sees(foe.cell) for foe in stage.standing("foes")[1:])


def test_a_party_that_must_hold_out_meets_waves_with_no_director():
    game = scene_of("survive")
    stage = game.stage
    stage.scene.reserve = ["thug"] * entrances.WAVE_SIZE
    for _ in range(flow.WAVE_EVERY * ROUND):
        if stage.scene.reserve:
            give(game, "wait")
    assert len(stage.standing("foes")) == entrances.WAVE_SIZE


def test_help_comes_from_out_of_sight():
    stage = hall("> . . + . @ . + . t . . . . >").stage
    assert not stage.party_sees(entrances.send_help(stage).cell)


def test_a_complication_raises_the_alarm_or_dims_the_light_but_never_starts_the_hunt():
    stage = hall().stage
    light = stage.scene.map.light
    while on_the_map(stage, "complication"):
        assert 0 < stage.scene.alarm < FULL_ALARM
    assert 0 <= stage.scene.map.light < light
    assert not any(foe.mind.alert for foe in stage.standing("foes"))


def test_a_hazard_is_one_that_belongs_to_the_site():
    stage = hall().stage
    content, erupted = stage.library, []
    for site in content.sites.values():
        chapter_of(stage).site = site.id
        own = [one for name in site.templates for one in content.templates[name].effects]
        with patch.object(moves, "erupt", return_value=True) as erupt:
            erupted.append(on_the_map(stage, "hazard"))
        assert erupted[-1] == any(isinstance(one, Erupt) for one in own)
        assert all(call.args[1] in own for call in erupt.call_args_list)
    assert any(erupted)


def test_a_discovery_is_something_hidden_nearby_or_else_leverage():
    stage = hall().stage
    trap = next(kind for kind in stage.library.terrain.values() if kind.is_hazard)
    stage.scene.map.hidden[stage.leader.cell + 2] = trap.id
    person = people.subject_of_gossip(stage)
    assert on_the_map(stage, "discovery")
    assert not (stage.scene.map.hidden or person.knows_want or person.knows_secret)
    assert on_the_map(stage, "discovery")
    assert person.knows_want or person.knows_secret


def test_an_offer_is_made_in_a_site_only_out_of_the_guards_view():
    stage = hall().stage
    assert moves.make(stage, "offer")
    assert stage.library.incidents[stage.world.story.matters[0].incident].where == "site"
    assert not moves.make(hall(HALL.replace("+", ".").replace("@ .", "@ t")).stage, "offer")


def test_quiet_changes_nothing_in_a_site():
    table = hall()
    before = table.game.snapshot()
    assert moves.make(table.stage, "quiet")
    assert table.game.snapshot() == before


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("mood", MOODS)
def test_on_the_road_a_move_is_an_incident_that_suits_the_place_and_is_not_repeated(system, mood):
    stage = on_the_road(system=system).stage
    story, land = stage.world.story, leads.country_of(stage).ground(stage.world.region.at).part
    assert not moves.make(stage, "patrol")
    while moves.make(stage, mood):
        incident = stage.library.incidents[story.matters[0].incident]
        assert (incident.where, incident.mood) == ("road", mood)
        assert land in (incident.lands or [land])
        assert weather_of(stage).is_foul or not incident.foul_weather
        assert bool(story.matters[0].person) == (incident.about != "nobody")
    assert len({matter.incident for matter in story.matters}) == len(story.matters) > 0


def test_the_players_own_threads_and_people_are_used():
    stage = on_the_road().stage
    story = stage.world.story
    story.threads += [Thread(text="Who pays?"), Thread(text="Settled", is_open=False)]
    own = people.meet_stranger(stage, "an old friend")
    own.part = "own"
    while raise_incident(stage, "road"):
        pass
    assert {matter.thread for matter in story.matters} == {"", "Who pays?"}
    assert [matter.person for matter in story.matters].count(own.name) == 1
