import pytest

from engine.effects.fortunes import (
    Alarm,
    Coin,
    Delay,
    Find,
    Insight,
    Lead,
    Loss,
    Regard,
    Survey,
    Waylay,
)
from engine.effects.payloads import Harm, Heal
from engine.play.matters import fortunes
from engine.rules.registry import SYSTEMS
from engine.story import leads, people, spoils
from engine.story.prose import chapter_of, situation_of
from engine.world.commands import drive
from engine.world.matters import Episode
from tests.arena import library, library_with
from tests.engine.table import give, leave, luck, offers, on_the_road, scene_of, told


def befall(game, *effects, person=None):
    stage = game.stage
    stage.events = []
    drive(fortunes.befall(stage, effects, stage.leader, person, "on the road"))
    return told(stage.events)


def carried(game):
    return sum(sum(member.gear.values()) for member in game.stage.members())


def test_coin_is_gained_and_lost_as_far_as_the_purse_goes():
    game = on_the_road()
    story = game.stage.world.story
    story.purse = 2
    befall(game, Coin(amount=3))
    assert story.purse == 5
    assert "part with 5" in befall(game, Coin(amount=-9))
    assert story.purse == 0


def test_a_delay_that_fills_the_clock_ends_the_scenario_and_nothing_follows():
    game = on_the_road()
    story = game.stage.world.story
    story.clock = story.clock_size - 1
    befall(game, Waylay(), Delay(hours=story.tick_hours))
    assert (game.outcome, story.visited) == ("lost", [0])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_mishap_wounds_but_never_kills_even_in_gritty_mode(system):
    game = on_the_road(system=system, mode="gritty")
    stage, hero = game.stage, game.stage.leader
    for _ in range(12):
        befall(game, Harm(severity=3))
        assert hero.status == "up"
    hurt = stage.rules.vigour(hero)
    befall(game, Heal(amount=3))
    assert hurt < stage.rules.vigour(hero)
    assert stage.scene.lethal


def test_an_alarm_stirs_this_site_or_else_the_next():
    inside, outside = scene_of("steal"), on_the_road()
    for game in (inside, outside):
        befall(game, Alarm(amount=2))
    assert (inside.stage.scene.alarm, inside.stage.world.story.warning) == (2, 0)
    assert (outside.stage.scene.alarm, outside.stage.world.story.warning) == (0, 2)
    befall(outside, Alarm(amount=-1))
    assert outside.stage.world.story.warning < 2


@pytest.mark.parametrize("tactical", [True, False])
def test_a_find_is_supplies_or_something_that_changes_tactics(tactical):
    game = on_the_road()
    before, content = dict(game.stage.leader.gear), game.stage.library
    befall(game, Find(tactical=tactical))
    new = [item for item, count in game.stage.leader.gear.items() if count > before.get(item, 0)]
    assert any(content.gear[i].tactic if tactical else i in content.setting.supplies for i in new)


def test_a_loss_takes_one_expendable_and_cannot_be_a_price_when_none_is_left():
    game = on_the_road()
    while spoils.expendables(game.stage):
        before = carried(game)
        assert not fortunes.cannot_afford(game.stage, [Loss()])
        befall(game, Loss())
        assert carried(game) == before - 1
    assert fortunes.cannot_afford(game.stage, [Loss()])
    assert (befall(game, Loss()), carried(game)) == ("", before - 1)


def test_a_lead_gives_way_to_insight_and_insight_to_coin():
    game = on_the_road()
    stage, story = game.stage, game.stage.world.story
    for _ in leads.unknown_sites(stage):
        assert "New lead" in befall(game, Lead())
    purse, person = story.purse, people.subject_of_gossip(stage)
    befall(game, Lead())
    assert person.knows_want or person.knows_secret
    while people.subject_of_gossip(stage):
        befall(game, Insight())
    assert story.purse == purse
    befall(game, Insight())
    assert story.purse > purse


@pytest.mark.parametrize("inside", [True, False])
def test_a_survey_lifts_the_fog_from_the_map_in_hand(inside):
    game = scene_of("steal") if inside else on_the_road()
    plan = game.stage.scene.map if inside else game.stage.world.region.map
    plan.remembered[:] = bytes(len(plan.remembered))
    befall(game, Survey())
    assert sum(map(bool, game.outlook().chart.remembered)) > 19


def test_regard_is_remembered_and_has_bounds():
    game = on_the_road()
    person = people.meet_stranger(game.stage, "a carter")
    befall(game, *[Regard(amount=2)] * 4, person=person)
    assert person.regard == people.MOST_REGARD
    assert person.memories[-1] == "was helped by you on the road"


@pytest.mark.parametrize("wild", [True, False])
def test_a_waylay_is_a_scene_once_and_fleeing_it_costs_no_tick(wild):
    game = on_the_road()
    stage, story = game.stage, game.stage.world.story
    here = stage.world.region.at
    befall(game, Waylay(wild=wild))
    assert (story.phase, chapter_of(stage).kind, situation_of(stage).wild) == (
        "scene",
        "road",
        wild,
    )
    leave(game)
    assert (story.phase, story.clock, stage.world.region.at) == ("region", 0, here)
    assert "scuffle" in befall(game, Waylay(wild=wild))
    assert story.phase == "region"


def test_someone_with_a_grudge_leads_the_waylay():
    game = on_the_road()
    story = game.stage.world.story
    person = story.people[story.chapters[0].quarry]
    person.regard = -1
    befall(game, Waylay(), person=person)
    assert people.warden(game.stage).name == person.name


def test_an_incident_that_cannot_be_afforded_has_a_way_out():
    dear = {"text": "Pay", "price": [{"do": "coin", "amount": -99}], "success": {}}
    toll = {"id": "toll", "name": "Toll", "where": "road", "mood": "offer", "options": [dear] * 2}
    game = on_the_road(content=library_with("xaos", [("incident", toll)]))
    game.stage.world.story.matters.append(Episode(incident="toll"))
    assert [key for key, offer in offers(game).items() if not offer.barred] == ["leave"]
    give(game, "leave")
    assert not game.outlook().dilemma


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("success", [True, False])
def test_every_option_of_every_incident_plays_with_its_names_filled(system, success):
    game = on_the_road(system=system, companions=1)
    inside = scene_of("steal", foes=True, system=system)
    for each in (game, inside):
        each.stage.world.story.purse = 99
        name = people.meet_stranger(each.stage, "a carter").name
        before, where = each.snapshot(), ("site",) if each is inside else ("road", "town")
        for incident in [one for one in library(system).incidents.values() if one.where in where]:
            person = name * (incident.about not in ("nobody", "thread"))
            for number, option in enumerate(incident.options, 1):
                effects = (option.success if success else option.failure).effects
                if (option.check or success) and Waylay not in map(type, effects):
                    each.rewind(before)
                    episode = Episode(incident=incident.id, person=person, thread="Who?")
                    each.stage.world.story.matters.append(episode)
                    shown = f"{each.outlook().dilemma} {each.offers()}" if number == 1 else ""
                    with luck(each, success):
                        assert "$" not in shown + give(each, f"option:{number}")
                    assert episode not in each.stage.world.story.matters
