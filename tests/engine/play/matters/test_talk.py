import pytest

from engine.dice.stream import Dice
from engine.play import flow, objectives
from engine.play.matters import parleys, tacks
from engine.rules import fight
from engine.rules.mechanoids.sheet import Link
from engine.rules.outcomes import follow
from engine.rules.registry import SYSTEMS
from engine.story import people
from engine.story.prose import chapter_of
from engine.world.commands import Command, drive
from engine.world.events import Acted
from tests.engine.table import (
    facing_guards,
    fell,
    give,
    leave,
    luck,
    offers,
    play_until,
    win_here,
)


def talking(situation="steal", *, knows=False, difficulty="hard", **more):
    game = facing_guards(situation, **more)
    stage, story = game.stage, game.stage.world.story
    person = story.people[chapter_of(stage).quarry]
    person.knows_want = person.knows_secret = knows
    chapter_of(stage).difficulty, story.purse = difficulty, 99
    give(game, "talk")
    return game, story.matters[0], person


def chance(game, key):
    return game.forecast(Command(key)).chance


def win_over(game):
    with luck(game, True):
        play_until(game, lambda: not game.stage.world.story.matters, lambda: "argue:sway", most=9)


def rewards(game):
    story = game.stage.world.story
    found = [site.is_lead for site in story.chapters]
    return story.purse, story.clock, found, [(a.gear, a.sheet) for a in game.stage.members()]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_talk_opens_with_choices_that_show_odds_and_differ_in_cost(system):
    game, _, person = talking(system=system)
    answers = {key: one for key, one in offers(game).items() if key != "leave"}
    assert person.name in game.outlook().dilemma.title
    assert len({one.cost for one in answers.values()}) >= 3
    assert all(game.forecast(Command(key)).terms for key in answers)
    assert game.objection(Command("wait"))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("key", ["want", "secret"])
def test_a_want_or_a_secret_is_leverage_once_found_and_works_once(system, key):
    game, parley, person = talking(system=system)
    assert f"argue:{key}" not in offers(game)
    setattr(person, f"knows_{key}", True)
    # A plain threat from the stronger side has an edge of its own.
    for member in game.stage.members():
        game.stage.enlist(game.stage.creature(member), "foes", member.cell)
    plain = "argue:sway" if key == "want" else "argue:menace"
    assert chance(game, f"argue:{key}") > chance(game, plain)
    doubts = parley.doubts
    with luck(game, True):
        give(game, f"argue:{key}")
    assert doubts - parley.doubts > 1
    assert offers(game)[f"argue:{key}"].barred == "That has been tried"
    assert game.stage.world.story.hour == tacks.FAVOUR_HOURS * (key == "want")


@pytest.mark.parametrize("success", [True, False])
def test_listening_finds_the_want_or_costs_patience(success):
    game, parley, _ = talking()
    patience = parley.patience
    with luck(game, success):
        give(game, "read")
    assert ("argue:want" in offers(game), parley.patience) == (success, patience - (not success))
    assert game.objection(Command("read"))


@pytest.mark.parametrize("key", ["sway", "bluff", "menace", "bribe", "want", "secret"])
def test_a_failed_tack_costs_patience_and_cannot_be_tried_again(key):
    game, parley, _ = talking(knows=True)
    parley.patience = 9
    with luck(game, False):
        give(game, f"argue:{key}")
    assert parley.patience < 9
    assert offers(game)[f"argue:{key}"].barred == "That has been tried"
    assert game.stage.world.story.purse == 99 - tacks.BRIBES["hard"] * (key == "bribe")


def test_a_bribe_needs_the_coin():
    game, _, _ = talking()
    game.stage.world.story.purse = tacks.BRIBES["hard"] - 1
    assert offers(game)["argue:bribe"].barred.startswith("You have")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("answer", ["argue:sway", "leave"])
def test_a_talk_that_breaks_down_is_a_fight_and_there_is_no_second(system, answer):
    game, parley, _ = talking(system=system)
    parley.patience = 1
    assert offers(game)["argue:sway"].cost == "risks a fight"
    with luck(game, False):
        give(game, answer)
    assert game.stage.scene.fought
    assert "talk" in game.stage.world.story.chapters[0].tried
    assert game.objection(Command("talk"))


def test_a_retreat_does_not_buy_another_talk():
    game, _, _ = talking()
    stage = game.stage
    stage.world.story.matters = []
    leave(game)
    give(game, "enter")
    stage.place(stage.leader, stage.free_cell(people.warden(stage).cell))
    assert game.objection(Command("talk")) == "That has been tried"


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_one_argument_is_enough(system):
    game, parley, _ = talking(system=system, knows=True, difficulty="easy")
    with luck(game, True, degree=9):
        give(game, "argue:secret")
    assert game.stage.world.story.matters == [parley]


@pytest.mark.parametrize("system", SYSTEMS)
def test_talk_earns_what_a_fight_does(system):
    talked, _, _ = talking(system=system)
    talked.stage.world.story.was_true = True
    win_over(talked)
    assert not talked.stage.standing("foes")
    leave(talked)
    fought = facing_guards(system=system)
    chapter_of(fought.stage).difficulty, fought.stage.world.story.purse = "hard", 99
    fought.stage.scene.fought = True
    fell(fought, *fought.stage.standing("foes"))
    win_here(fought)
    assert rewards(talked) == rewards(fought)
    assert [game.scenes()[0].resolved_by for game in (talked, fought)] == ["talk", "fight"]


@pytest.mark.parametrize("situation", ["rescue", "hunt", "eviction", "signal", "escort", "meeting"])
def test_talk_meets_each_kind_of_step(situation):
    game, _, _ = talking(situation)
    win_over(game)
    give(game, "wait")
    assert bool(objectives.playing(game.stage, "ward")) == (situation in ("rescue", "escort"))
    leave(game)
    assert (game.scenes()[0].met, game.scenes()[0].resolved_by) == (True, "talk")


@pytest.mark.parametrize(("key", "sign"), [("sway", 1), ("bluff", -1), ("menace", -1)])
def test_the_listener_remembers_how_it_was_done(key, sign):
    game, parley, person = talking()
    parley.doubts = 1
    with luck(game, True):
        give(game, f"argue:{key}")
    assert sign * person.regard > 0
    assert chapter_of(game.stage).name in person.memories[-1]


def test_regard_sets_the_attitude_and_the_patience():
    def opening(regard):
        game = facing_guards()
        story = game.stage.world.story
        story.people[chapter_of(game.stage).quarry].regard = regard
        give(game, "talk")
        return story.matters[0].attitude, story.matters[0].patience

    assert opening(0) == (0, parleys.PATIENCE)
    assert all(sore < fond for sore, fond in zip(opening(-3), opening(3), strict=True))


def test_talk_can_begin_when_only_a_summoned_foe_is_in_view():
    game = facing_guards(system="mechanoids")
    stage, master = game.stage, people.warden(game.stage)
    for foe in stage.standing("foes"):
        foe.mind.spotted = False
    kind = stage.library.creatures["terrier"]
    drone = stage.enlist(kind, "foes", stage.leader.cell)
    follow(stage, drone, master)
    drone.sheet.link, master.sheet.detached[kind.id] = Link(master=master.id), drone.id
    fight.open_fight(stage)
    give(game, "talk")
    assert master.name in game.outlook().dilemma.title


def test_there_is_no_talk_with_nobody_in_view_or_once_blood_is_drawn():
    game = facing_guards()
    stage = game.stage
    assert not game.objection(Command("talk"))
    stage.scene.fought, people.warden(stage).sheet.wounds[0] = True, 1
    assert game.objection(Command("talk")) == "It is too late for words"
    for foe in stage.standing("foes"):
        foe.mind.spotted = False
    assert game.objection(Command("talk")) == "Nobody is near enough to talk to"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("key", ["argue:bribe", "argue:menace", "read"])
def test_the_odds_shown_are_the_odds_rolled(system, key):
    game, parley, _ = talking(system=system, companions=0)
    parley.doubts = parley.patience = 99
    shown, before, trials, wins = chance(game, key), game.snapshot(), 150, 0

    async def decline(prompt):
        """The first answer spends nothing on a second chance."""
        return 0

    for trial in range(trials):
        game.rewind(before)
        stage = game.stage
        stage.dice, stage.controller = Dice("odds", trial), decline
        drive(flow.legal_actions(stage)[key].carry_out(stage))
        wins += next(
            e.success for e in stage.events if isinstance(e, Acted) and e.success is not None
        )
    assert abs(wins / trials - shown) <= 4 * (shown * (1 - shown) / trials) ** 0.5 + 0.01
