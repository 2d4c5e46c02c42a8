import pytest

from engine.play import departures, objectives
from engine.rules.outcomes import wreck
from engine.story.prose import chapter_of
from engine.world.commands import drive
from engine.world.state import ROUND
from tests.arena import library, library_with
from tests.engine.table import fell, give, leave, offers, play_until, scene_of

SCENES = [situation.id for situation in library().situations.values() if situation.tellings]
CLIMAXES = [name for name in library().situations if name not in SCENES]


def weaken_quarry(game):
    if quarry := objectives.playing(game.stage, "quarry"):
        fell(game, quarry)


@pytest.mark.parametrize("situation", SCENES)
def test_an_objective_can_be_met_and_is_rewarded(situation):
    game = scene_of(situation)
    story = game.stage.world.story
    weaken_quarry(game)
    purse = story.purse
    log = play_until(game, lambda: story.phase == "region")
    assert (story.chapters[0].met, story.clock) == (True, 0)
    assert "earn 1 Destiny" in log
    assert story.purse == purse + departures.PAY[story.chapters[0].difficulty]
    assert "enter" not in offers(game)


@pytest.mark.parametrize("situation", ["steal", "hunt", "rescue", "escape"])
def test_leaving_with_the_objective_open_is_a_retreat_and_costs_no_tick(situation):
    game = scene_of(situation)
    story = game.stage.world.story
    leave(game)
    assert (story.chapters[0].met, story.chapters[0].is_lead, story.clock) == (False, True, 0)


def test_a_place_is_reached_from_beside_it():
    game = scene_of("cold-store")
    stage, (mark,) = game.stage, objectives.places(game.stage)
    play_until(game, lambda: stage.scene.objective.step, game.to_objective)
    assert stage.grid.distance(stage.leader.cell, mark) == 1
    assert objectives.places(stage) == stage.scene.map.exits[-1:]


def test_a_site_is_clear_when_the_last_foe_is_down_or_gone_and_the_mark_follows_them():
    game = scene_of("eviction")
    stage, thug = game.stage, game.stage.library.creatures["thug"]
    first, last = (stage.enlist(thug, "foes", stage.scene.map.exits[-1]) for _ in range(2))
    stage.scene.objective.state, stage.scene.objective.marks = "open", [[stage.leader.cell]]
    fell(game, first)
    assert objectives.places(stage) == [last.cell]
    stage.set_status(last, "gone")
    assert "That is done" in give(game, "wait")


@pytest.mark.parametrize("situation", CLIMAXES)
def test_a_climax_is_won_when_all_its_steps_are_done_in_any_order(situation):
    game = scene_of(situation, climax=True)
    weaken_quarry(game)
    steps = library().situations[situation].steps
    assert bool(game.outcome) == all(step.do in ("defeat", "clear") for step in steps)
    play_until(game, lambda: game.outcome)
    assert game.outcome == "won"
    assert not game.offers()


def test_the_finale_can_be_left_and_is_lost_if_the_villain_gets_away():
    game = scene_of("showdown", climax=True)
    leave(game)
    give(game, "enter")
    game.stage.set_status(objectives.playing(game.stage, "quarry"), "gone")
    leave(game)
    assert game.outcome == "lost"


def test_a_climax_that_is_won_by_leaving_ends_the_scenario():
    steps = [{"do": "cross", "text": "Run"}]
    dash = {"id": "dash", "name": "Dash", "objective": "escape", "steps": steps, "cast": ["brute"]}
    game = scene_of("dash", climax=True, content=library_with("xaos", [("situation", dash)]))
    leave(game, by=-1)
    assert game.outcome == "won"


def test_breaking_an_engine_counts_as_much_as_sabotage():
    game = scene_of("sabotage")
    for count, cell in enumerate(list(objectives.places(game.stage))):
        assert game.outlook().objective.endswith(f"{count}/2")
        drive(wreck(game.stage, cell))
        give(game, "wait")
    assert game.stage.scene.objective.state == "met"


def test_holding_out_takes_the_stated_rounds():
    game = scene_of("survive")
    assert game.outlook().rounds_left == 5
    play_until(game, lambda: not game.outlook().objective_open, lambda: "wait")
    assert game.stage.world.time == 5 * ROUND


@pytest.mark.parametrize("situation", ["defuse", "rising-water"])
def test_a_missed_deadline_fails_the_objective(situation):
    game = scene_of(situation)
    stage = game.stage
    assert game.outlook().rounds_left == library().situations[situation].deadline
    assert offers(game)["breather"].barred
    stage.world.time = stage.scene.objective.deadline - 2
    give(game, "wait")
    assert game.outlook().rounds_left == 1
    assert "Time has run out" in give(game, "wait")
    leave(game)
    assert (chapter_of(stage).met, stage.world.story.clock) == (False, 1)


def test_a_bomb_that_runs_out_hurts_whoever_is_beside_it():
    game = scene_of("defuse", companions=0)
    stage = game.stage
    stage.place(stage.leader, stage.free_cell(objectives.places(stage)[0]))
    stage.world.time = stage.scene.objective.deadline
    assert "blast" in give(game, "wait")


def test_a_ward_cannot_be_left_behind_and_must_not_fall():
    game = scene_of("escort")
    stage, ward = game.stage, objectives.playing(game.stage, "ward")
    stage.place(stage.leader, stage.scene.map.exits[-1])
    assert {offer.key: offer.barred for offer in game.offers()}["leave"] == f"Wait for {ward.name}"
    assert "too badly hurt" in fell(game, ward)
    give(game, "leave")
    assert not chapter_of(stage).met


def test_a_hunt_fails_when_the_quarry_gets_away():
    game = scene_of("hunt")
    game.stage.set_status(objectives.playing(game.stage, "quarry"), "gone")
    assert "slipped through your fingers" in give(game, "wait")
    assert game.stage.scene.objective.state == "failed"
