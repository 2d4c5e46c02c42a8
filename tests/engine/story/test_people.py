"""Captives, those who come back, and playing in character."""

import pytest

from engine.director import entrances
from engine.director.incidents import raise_incident
from engine.play import objectives
from engine.play.matters import captives
from engine.rules.registry import SYSTEMS
from engine.story import company, leads, people
from engine.story.prose import chapter_of
from engine.world.commands import Command
from engine.world.story import DAY
from tests.engine.table import (
    conclude,
    dismiss_guards,
    give,
    go_in,
    leave,
    luck,
    offers,
    on_the_road,
    opened,
    scene_of,
    told,
    win_here,
)


def after_a_fight(status="down", **more):
    """The party has left a site, and whoever was in charge of it is in some state."""
    game = scene_of("hunt", **more)
    stage, warden = game.stage, objectives.playing(game.stage, "quarry")
    stage.scene.fought = warden.mind.spotted = True
    stage.set_status(warden, status)
    leave(game)
    return game, stage.world.story.people[warden.name]


def in_the_finale(game):
    chapters = game.stage.world.story.chapters
    for chapter in chapters:
        chapter.prize, chapter.advantage = "", None
    log = go_in(game, len(chapters) - 1)
    return {actor.name: actor.side for actor in game.stage.standing()}, log


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_captive_who_is_spared_helps_in_the_finale_and_is_in_the_epilogue(system):
    game, person = after_a_fight(system=system)
    assert person.name in game.outlook().dilemma.text
    assert list(offers(game)) == ["spare", "question", "hand-over"]
    give(game, "spare")
    sides, log = in_the_finale(game)
    assert sides[person.name] == "party"
    assert f"{person.name} was spared by you" in log
    assert person.name in win_here(game)


def test_a_captive_who_is_handed_in_costs_time_brings_a_bounty_and_never_returns():
    game, person = after_a_fight()
    story = game.stage.world.story
    purse = story.purse
    give(game, "hand-over")
    assert (story.purse - purse, story.hour) == (captives.BOUNTY, captives.ESCORT_HOURS)
    assert person.name not in in_the_finale(game)[0]


def test_a_captive_who_talks_gives_a_lead_and_the_villains_want():
    game, person = after_a_fight()
    story, before = game.stage.world.story, len(leads.open_leads(game.stage))
    with luck(game, True):
        give(game, "question")
    assert (person.fate, story.people[story.villain].knows_want) == ("held", True)
    assert (len(leads.open_leads(game.stage)), story.matters) == (before + 1, [])


def test_a_captive_who_escapes_stands_with_the_villain():
    game, person = after_a_fight()
    with luck(game, False):
        give(game, "question")
    sides, log = in_the_finale(game)
    assert sides[person.name] == "foes"
    assert f"{person.name} was put to the question" in log


def test_the_dead_are_not_taken_prisoner_and_their_faction_remembers():
    game, person = after_a_fight("dead")
    story = game.stage.world.story
    assert (person.fate, story.matters) == ("dead", [])
    assert story.standing[chapter_of(game.stage).faction] < 0
    assert person.name not in in_the_finale(game)[0]


def test_someone_who_ran_comes_back_once_at_the_head_of_a_patrol():
    game, person = after_a_fight("gone")
    stage = game.stage
    assert (person.regard < 0, person.memories[-1].startswith("ran from you")) == (True, True)
    go_in(game, 1)
    dismiss_guards(stage)
    person.kind = stage.library.setting.tough
    stage.scene.reserve, stage.events = [person.kind] * 2 * entrances.WAVE_SIZE, []
    for _ in range(2):
        assert entrances.send_foes(stage, alert=False)
    assert [foe.name for foe in stage.standing("foes")].count(person.name) == 1
    assert f"{person.name} ran from you" in told(stage.events)


@pytest.mark.parametrize(("regard", "about"), [(2, "friend"), (-2, "enemy")])
def test_after_some_days_a_friend_or_an_enemy_turns_up_on_the_road(regard, about):
    game = on_the_road()
    stage, story = game.stage, game.stage.world.story
    person = story.people[story.chapters[0].quarry]
    people.remember(stage, person, "met you once", regard)

    def comings():
        story.matters, story.used = [], []
        while raise_incident(stage, "road"):
            pass
        return [
            stage.library.incidents[m.incident] for m in story.matters if m.person == person.name
        ]

    assert not comings()
    story.hour += 9 * DAY
    assert [incident.about for incident in comings()] == [about]
    story.matters = [matter for matter in story.matters if matter.person == person.name]
    assert f"{person.name} met you once." in game.outlook().dilemma.text


def test_nobody_turns_up_while_still_in_charge_of_a_site():
    game = on_the_road()
    story = game.stage.world.story
    person = story.people[story.chapters[1].quarry]
    person.regard = -1
    assert person not in people.at_large(game.stage, friendly=False)
    conclude(game, 1, met=False)
    assert person in people.at_large(game.stage, friendly=False)


def test_gossip_tells_every_want_but_never_the_villains_secret():
    stage = on_the_road().stage
    story = stage.world.story
    for _ in range(40):
        people.gain_insight(stage)
    assert not people.gain_insight(stage)
    villain = story.people[story.villain]
    assert (villain.knows_want, villain.knows_secret) == (True, False)
    manned = [one for one in leads.open_leads(stage) if people.has_warden(stage, one)]
    assert all(story.people[site.quarry].knows_want for site in manned)


def test_any_facet_earns_destiny_once_from_one_arrival_to_the_next():
    game = on_the_road()
    stage, hero = game.stage, game.stage.leader
    facets = stage.creature(hero).persona.facets
    motives, destiny = [facet.motive for facet in facets.values()], hero.sheet.destiny
    company.judge_choice(stage, ())
    assert hero.sheet.destiny == destiny
    for _ in range(2 * len(facets)):
        company.judge_choice(stage, motives)
    assert hero.sheet.destiny == destiny + 1
    assert "True to your Concept" in told(stage.events)
    go_in(game, 1)
    assert all(company.facet_for(stage, [motive]) for motive in motives)


def test_a_choice_pays_if_and_only_if_it_says_that_it_fits():
    paid = set()
    for hero in opened().stage.library.heroes:
        for key in ("spare", "hand-over"):
            game, _ = after_a_fight(hero=hero)
            fits, destiny = (
                "It fits your" in offers(game)[key].about,
                game.stage.leader.sheet.destiny,
            )
            give(game, Command(key))
            assert game.stage.leader.sheet.destiny - destiny == fits
            paid.add(fits)
    assert paid == {True, False}


def test_a_companion_objects_and_sooner_than_repeat_it_keeps_quiet():
    stage = on_the_road().stage
    persona, stage.events = stage.creature(stage.members()[1]).persona, []
    for _ in range(2 * len(persona.remarks["objects"])):
        company.judge_choice(stage, [persona.dislikes])
    assert {told(stage.events).count(line) for line in persona.remarks["objects"]} == {1}
