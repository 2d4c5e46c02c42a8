import pytest

from engine.play.matters import markets, towns
from engine.rules.registry import SYSTEMS
from engine.story import company, leads
from tests.arena import library
from tests.engine.table import give, go_in, go_to_town, luck, offers, on_the_road

PURSE = 500


def in_town(number=0, after=None, **more):
    """`after` is the outcome of a scheme that has come about."""
    game = on_the_road(**more)
    story, schemes = game.stage.world.story, game.stage.library.schemes.values()
    story.purse = PURSE
    if after:
        plan = story.plans[0]
        plan.state, plan.scheme = "done", next(one.id for one in schemes if one.outcome == after)
    return game, story, go_to_town(game, number)


def with_rails(**more):
    game, story, town = in_town(**more)
    for number, other in enumerate(game.stage.world.region.towns):
        other.has_station = number < 2
    return game, story, town


def facts_known(story):
    return sum(one.knows_want + one.knows_secret for one in story.people.values())


@pytest.mark.parametrize("success", [True, False])
def test_asking_around_gives_a_lead_and_either_leverage_or_a_warning(success):
    game, story, _ = in_town()
    before = len(leads.open_leads(game.stage)), facts_known(story)
    with luck(game, success):
        give(game, "rumours")
    after = len(leads.open_leads(game.stage)), facts_known(story)
    assert after == (before[0] + 1, before[1] + success)
    assert (story.hour, story.warning > 0) == (towns.RUMOUR_HOURS, not success)
    give(game, "leave")
    story.chapters[1].situation = "steal"
    go_in(game, 1)
    assert (game.stage.scene.alarm > 0, story.warning) == (not success, 0)


def test_a_town_runs_out_of_rumours_for_good():
    game, _, _ = in_town()
    for _ in range(towns.MOST_RUMOURS):
        give(game, "rumours")
    give(game, "leave")
    give(game, "enter")
    assert offers(game)["rumours"].barred == "You have heard it all"


@pytest.mark.parametrize(("key", "price"), [("inn", towns.BED), ("healer", towns.HEALER)])
@pytest.mark.parametrize("racket", [False, True])
def test_rest_is_bought_and_is_quicker_than_a_breather(key, price, racket):
    game, story, _ = in_town(after="racket" * racket)
    price *= markets.RACKET if racket else 1
    assert offers(game)[key].barred == "Nobody needs it"
    game.stage.leader.sheet.wounds[0], story.purse = 3, price - 1
    assert offers(game)[key].barred.startswith("You have")
    story.purse = price
    assert offers(game)[key].cost.startswith(f"{price} ")
    give(game, key)
    assert (company.weakest(game.stage), story.purse) == (1, 0)
    assert 0 < story.hour < story.tick_hours


def test_no_service_can_run_out_the_clock():
    game, story, _ = with_rails()
    game.stage.leader.sheet.wounds[0] = 3
    story.clock, story.banked = story.clock_size - 1, story.tick_hours - 1
    barred = {offers(game)[key].barred for key in ("rumours", "inn", "healer", "train:2")}
    assert barred == {"The clock would run out"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_companions_are_hired_once_each_until_the_party_is_full(system):
    game = on_the_road(system=system, companions=0)
    stage, story = game.stage, game.stage.world.story
    story.purse = PURSE
    for number in range(len(stage.world.region.towns)):
        go_to_town(game, number)
        if "hire" in offers(game) and not offers(game)["hire"].barred:
            give(game, "hire")
            assert "hire" not in offers(game)
        give(game, "leave")
    hired = len({member.kind for member in stage.members()}) - 1
    assert 0 < hired == len(stage.members()) - 1 <= company.MOST_COMPANIONS
    assert story.purse == PURSE - hired * towns.WAGE
    go_in(game, 1)
    assert len({member.cell for member in stage.members()}) == hired + 1


def test_the_train_runs_between_stations_and_beats_walking():
    game, story, _ = with_rails()
    there = game.stage.world.region.towns[1]
    assert [key for key in offers(game) if key.startswith("train")] == ["train:2"]
    on_foot = game.route(there.cell).cost
    give(game, "train:2")
    assert (game.outlook().you.cell, there.visits) == (there.cell, 1)
    assert (story.purse, 0 < story.hour < on_foot) == (PURSE - towns.FARE, True)


def test_a_blockade_stops_the_train_and_a_raid_shuts_everything():
    game, _, town = with_rails(after="blockade")
    assert offers(game)["train:2"].barred == "The line is blocked"
    town.is_shut = True
    assert list(offers(game)) == ["leave"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_market_sells_each_ware_at_its_price_and_only_supplies_twice(system):
    game, story, town = in_town(system=system)
    content, hero = game.stage.library, game.stage.leader
    give(game, "market")
    for gear in map(content.gear.get, list(town.stock)):
        had, story.purse = hero.gear.get(gear.id, 0), gear.price - 1
        assert offers(game)[f"buy:{gear.id}"].barred
        story.purse = gear.price
        give(game, f"buy:{gear.id}")
        assert (story.purse, hero.gear[gear.id]) == (0, had + gear.bundle)
        assert (f"buy:{gear.id}" in offers(game)) == (gear.id in content.setting.supplies)
    give(game, "leave")
    assert "rumours" in offers(game)


def test_a_spare_is_sold_for_a_fraction_and_the_heros_own_kit_is_not():
    game, story, _ = in_town()
    stage, hero = game.stage, game.stage.leader
    kit = map(stage.library.gear.get, hero.gear)
    gear = next(g for g in kit if g.price >= markets.RESALE and hero.gear[g.id] == g.bundle)
    give(game, "market")
    stage.give(hero, gear.id, gear.bundle)
    give(game, f"sell:{gear.id}")
    assert story.purse == PURSE + gear.price // markets.RESALE
    assert f"sell:{gear.id}" not in offers(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_is_made_good_at_each_site_cannot_be_sold_for_a_living(system):
    gear = library(system).gear
    assert not [
        (hero.id, item)
        for hero in library(system).heroes.values()
        for item, number in hero.gear.items()
        if gear[item].restocks and number >= 2 * gear[item].bundle
        if gear[item].price >= markets.RESALE
    ]
