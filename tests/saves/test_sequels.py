"""What a sequel makes of each kind of ending. The endings are arranged, and not played to."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from content.store import load_library
from engine.errors import BrasshexError
from engine.play import legacies, sequels
from engine.play.game import new_game
from engine.rules.registry import SYSTEMS
from engine.story import people
from engine.story.endings import finish
from engine.story.leads import country_of
from engine.story.prose import fresh, is_stale
from engine.world.events import Passage
from engine.world.story import Thread
from game.setup import choose_options


class Episode:
    def __init__(self, options):
        game, events = new_game(load_library(options.system), options)
        self.options, self.stage, self.library = options, game.stage, game.stage.library
        self.story, self.region = game.stage.world.story, game.stage.world.region
        self.opening = next(event.text for event in events if isinstance(event, Passage))

    def ended(self, outcome="won"):
        if outcome == "won":
            self.story.people[self.story.villain].fate = "held"
        finish(self.stage, outcome, "The end", "")
        return legacies.sequel_of(self.stage, self.options)

    def then(self, outcome="won"):
        return Episode(self.ended(outcome))

    def kill(self, *members):
        for member in members:
            self.stage.set_status(member, "dead")

    def settle_scheme(self, outcome, state="done"):
        plan, schemes = self.story.plans[0], self.library.schemes.values()
        plan.scheme, plan.state = next(one.id for one in schemes if one.outcome == outcome), state
        return plan


def first(seed="1", system="xaos", **more):
    return Episode(choose_options(seed, system, **more))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_party_comes_back_rested_with_its_gear_and_purse(system):
    old = first(system=system)
    stage, hero = old.stage, old.stage.leader
    find = next(one.id for one in old.library.gear.values() if one.id not in hero.gear)
    supplies = stage.rules.supplies(stage, hero)
    stage.give(hero, find)
    stage.set_status(hero, "down")
    old.story.purse = 31
    new = old.then()
    assert [a.kind for a in new.stage.members()] == [a.kind for a in stage.members()]
    assert (new.stage.leader.gear, new.story.purse) == (hero.gear, 31)
    assert new.stage.rules.vigour(new.stage.leader) == 1
    assert new.stage.rules.supplies(new.stage, new.stage.leader).items() >= supplies.items()
    assert old.story.strength < new.story.strength < 1.1 * old.story.strength
    assert all(word in new.opening for word in (hero.name, "31", old.story.villain))


def test_wounds_heal_and_destiny_is_made_good_but_experience_and_flaws_last():
    old = first()
    hero, flaw = old.stage.leader, next(iter(old.library.kinds["flaw"]))
    destiny, hero.sheet.wounds = hero.sheet.destiny, [2, 1, 1]
    hero.traits.append(flaw)
    again = old.then().stage.leader
    assert (hero.sheet.destiny, again.sheet.destiny) == (0, destiny)
    assert again.sheet.experience == hero.sheet.experience > 0
    assert (again.sheet.wounds, again.traits[-1]) == ([0, 0, 0], flaw)


def test_a_companion_takes_a_dead_heros_place_and_foes_follow_the_smaller_party():
    old = first(companions=2)
    hero, heir, _ = old.stage.members()
    old.kill(hero)
    new = old.then()
    assert (new.stage.leader.kind, new.stage.leader.part) == (heir.kind, "hero")
    assert (new.options.hero, new.options.companions) == (heir.kind, 1)
    assert new.options.fallen == (hero.kind,)
    assert new.story.strength < old.story.strength
    assert f"With {hero.name} gone, {heir.name} leads." in new.opening


@pytest.mark.parametrize("companions", [0, 1, 3])
def test_a_new_party_follows_a_dead_one_however_often(companions):
    old = first(companions=companions)
    for _ in range(7):
        old.story.purse, dead = 50, {member.kind for member in old.stage.members()}
        old.kill(*old.stage.members())
        new = old.then("lost")
        party = {member.kind for member in new.stage.members()}
        assert len(party) == min(companions + 1, len(new.library.heroes) - len(dead))
        assert not party & dead
        assert (new.region.name, new.story.purse < 50) == (old.region.name, True)
        old = new


def test_the_map_stays_explored_and_loses_its_old_sites():
    old = first()
    country = country_of(old.stage)
    country.remember(country.grid.cells)
    country.mark(old.story.chapters[1].cell, "done")
    new = old.then()
    country, leads = country_of(new.stage), [c.cell for c in new.story.chapters if c.is_lead]
    shown = {cell: country.kinds[new.region.map.remembered[cell]] for cell in country.grid.cells}
    assert all(shown.values())
    marked = [cell for cell, land in shown.items() if land.part in ("site", "finale", "done")]
    assert marked == sorted(leads)


def test_a_raided_town_is_shut_for_one_scenario():
    old = first()
    town = old.settle_scheme("raid").town
    new = old.then()
    assert [n for n, one in enumerate(new.region.towns) if one.is_shut] == [town]
    assert f"{new.region.towns[town].name} is still shut".lower() in new.opening.lower()
    assert not any(one.is_shut for one in new.then().region.towns)


def test_a_blockade_thins_the_markets():
    old, quiet = first(), first().then()
    old.settle_scheme("blockade")
    for thin, full in zip(old.then().region.towns, quiet.region.towns, strict=True):
        assert 0 < len(thin.stock) < len(full.stock)


@pytest.mark.parametrize(("state", "purse"), [("done", 20), ("stopped", 33), ("running", 30)])
def test_a_racket_costs_money_and_a_stopped_scheme_brings_thanks(state, purse):
    old = first()
    old.settle_scheme("racket", state)
    old.story.purse = 30
    assert old.then().story.purse == purse


def test_an_alliance_gives_its_faction_a_head_start():
    old = first()
    faction = old.settle_scheme("alliance").faction
    started = [(plan.faction, plan.ticks) for plan in old.then().story.plans if plan.ticks]
    assert started == [(faction, sequels.HEAD_START)]


def test_a_villain_who_won_is_usually_back():
    olds = [first(str(seed)) for seed in range(16)]
    assert 8 <= sum(old.then("lost").story.villain == old.story.villain for old in olds) < 16


def test_friends_enemies_standing_and_the_players_own_threads_come_back():
    old = first()
    wardens = [one for one in old.story.people.values() if one.part == "warden"]
    friend, own = (people.meet_stranger(old.stage, "met on the road") for _ in range(2))
    for warden in wardens[:2]:
        people.remember(old.stage, warden, "ran from you", -2)
    people.remember(old.stage, friend, "was helped by you", 1)
    own.part, old.story.standing = "own", {old.story.faction: -9}
    old.story.threads = [Thread(text="Who sent it?", uses=2), Thread(text="Done", is_open=False)]
    fresh(old.stage, [incident := next(iter(old.library.incidents))])
    new = old.then()
    posted = [c.quarry for c in new.story.chapters if new.story.people[c.quarry].memories]
    at_large = [one.name for one in people.at_large(new.stage, friendly=False)]
    assert (len(posted), {*posted, *at_large}) == (1, {one.name for one in wardens[:2]})
    assert people.at_large(new.stage, friendly=True)[0].memories == ["was helped by you"]
    assert (own.name in new.story.people, friend.name in new.opening) == (True, True)
    assert new.story.standing == {old.story.faction: -legacies.MOST_STANDING}
    assert new.story.threads == [Thread(text="Who sent it?")]
    assert is_stale(new.stage, incident)


def test_a_long_campaign_stays_small_and_fresh_and_no_beaten_villain_returns():
    episodes = [first()]
    for _ in range(30):
        story = episodes[-1].story
        story.visited = [0, 1, 2]
        for person in story.people.values():
            people.remember(episodes[-1].stage, person, "met you", -1)
        episodes.append(episodes[-1].then())
    stories, plots = [one.story for one in episodes], episodes[0].library.plots
    assert len({story.villain for story in stories}) == len(stories)
    assert max(len(story.people) for story in stories) <= 2 * len(stories[0].people)
    assert len(episodes[30].options.legacy) < 1.15 * len(episodes[10].options.legacy)
    for old, new in pairwise(stories):
        assert plots[old.plot].shape != plots[new.plot].shape
        assert old.chapters[0].situation != new.chapters[0].situation


def test_content_that_has_gone_from_the_packs_is_named():
    old = first()
    options = old.ended()
    legacy = legacies.unseal(old.stage.rules, options.legacy)
    legacy.party[0].gear["my-own-sword"] = 1
    with pytest.raises(BrasshexError, match="needs the gear 'my-own-sword'"):
        Episode(replace(options, legacy=legacies.seal(legacy)))
