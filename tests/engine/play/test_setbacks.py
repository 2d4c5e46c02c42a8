import pytest

from engine.dice.stream import Dice
from engine.errors import IllegalCommand
from engine.play.departures import CAPTURE_TICKS
from engine.world.commands import Command
from engine.world.events import Passage
from tests.engine.table import Table, fell, give, go_in, leave, scene_of


def defeat(game):
    for member in game.stage.members():
        member.sheet.destiny = 0
    return fell(game, *game.stage.members())


def test_a_breather_heals_and_raises_the_fallen_for_a_tick():
    game = scene_of("steal")
    stage, (hero, companion) = game.stage, game.stage.members()
    assert game.objection(Command("breather")) == "Nobody needs one"
    hero.sheet.wounds[0] = 4
    fell(game, companion)
    give(game, "breather")
    assert [stage.rules.vigour(member) for member in (hero, companion)] == [1, 1]
    assert stage.world.story.clock == 1


def test_a_breather_is_refused_near_foes_or_on_the_last_tick():
    table = Table(f"@ {'. ' * 10}t", {"@": "thug", "t": "thug"})
    table["@"].sheet.wounds[0] = 2
    with pytest.raises(IllegalCommand, match="foes about"):
        table.play("breather")
    fell(table.game, table["t"])
    table.stage.world.story.clock = table.stage.world.story.clock_size - 1
    with pytest.raises(IllegalCommand, match="clock would run out"):
        table.play("breather")


def test_a_gritty_breather_heals_only_by_the_book():
    game = scene_of("steal", mode="gritty")
    game.stage.leader.sheet.wounds[0] = 2
    give(game, "breather")
    assert game.stage.leader.sheet.wounds[0] == 1


def test_a_party_cut_down_as_it_leaves_is_defeated():
    axe = {"id": "axe", "name": "axe", "verb": "hew", "bonus": 12}
    table = Table("@ t", {"@": "thug", "t": {"attacks": [axe]}})
    table.game.options.mode = "gritty"
    table.turn_of("@")
    table["t"].mind.alert = True
    table["@"].sheet.budget.defence = 0
    table["@"].sheet.wounds[0] = 5
    table.play("leave")
    assert table.stage.world.story.defeats == 1


def test_wounds_and_loot_carry_over_and_ammunition_is_made_good():
    game = scene_of("steal")
    stage, hero = game.stage, game.stage.leader
    hero.sheet.wounds[0] = 2
    for item, count in (("antidote", 1), ("smoke-bomb", -1), ("revolver-bullets", -20)):
        stage.give(hero, item, count)
    leave(game)
    go_in(game, 1)
    assert (stage.world.story.chapter, hero.sheet.wounds[0]) == (1, 2)
    carried = [hero.gear.get(item) for item in ("antidote", "smoke-bomb", "revolver-bullets")]
    assert carried == [1, None, 30]


def test_the_player_takes_over_a_companion_and_the_hero_leads_the_next_scene():
    game = scene_of("steal")
    hero, companion = game.stage.members()
    assert f"You now play {companion.name}" in fell(game, hero)
    assert game.outlook().you.who.id == companion.id
    leave(game)
    go_in(game, 1)
    assert (game.stage.leader, hero.status) == (hero, "up")


def test_the_player_can_choose_to_lead_as_a_companion():
    game = scene_of("steal")
    companion = game.stage.members()[1]
    give(game, "lead", companion.cell)
    assert game.stage.leader is companion


def test_a_first_defeat_is_rescue_robbery_or_capture():
    fates = set()
    for seed in range(20):
        game = scene_of("steal")
        game.stage.dice = Dice(str(seed))
        defeat(game)
        stage, hero = game.stage, game.stage.leader
        title = next(event.title for event in stage.events if isinstance(event, Passage))
        fates.add((title, stage.world.story.clock, "revitalizer" in hero.gear))
        assert (game.outcome, stage.rules.vigour(hero)) == (None, 1)
    assert fates == {("Rescued", 1, True), ("Robbed", 1, False), ("Captured", CAPTURE_TICKS, True)}


@pytest.mark.parametrize(
    ("mode", "earlier", "climax", "outcome", "dies"),
    [
        ("standard", 0, False, None, False),
        ("standard", 1, False, "lost", True),
        ("standard", 0, True, "lost", True),
        ("story", 2, False, None, False),
        ("story", 0, True, "lost", False),
        ("gritty", 0, False, "lost", True),
    ],
)
def test_what_a_defeat_costs_in_each_mode(mode, earlier, climax, outcome, dies):
    game = scene_of("showdown" if climax else "steal", climax=climax, mode=mode)
    game.stage.world.story.defeats = earlier
    defeat(game)
    assert (game.outcome, game.stage.leader.status == "dead") == (outcome, dies)


def test_the_villain_wins_when_the_clock_runs_out():
    game = scene_of("steal")
    story = game.stage.world.story
    story.clock = story.clock_size - 1
    game.stage.scene.objective.state = "failed"
    leave(game)
    assert (game.outcome, story.chapter) == ("lost", 0)
