import pytest

from engine.director import pacing, tension
from engine.rules import fight
from engine.world.commands import Command, drive
from engine.world.events import Directed, Gauged
from engine.world.state import NO_DIRECTOR, ROUND
from tests.arena import library
from tests.engine.table import ADA, Table, facing_guards, give, on_the_road, pass_by, scene_of

HALL = "> . . . . . . @ . . . + . . . . t >"
DIRECTORS = list(library().directors)
TROUBLE = {"complication", "patrol", "reinforcements", "hazard"}


def hall(foe="thug", wounds=0, fighting=False, director="storyteller"):
    table = Table(HALL, {"@": ADA, "t": foe}, director=director)
    table.stage.scene.reserve = ["wolf", "worg", "imp"]
    table["@"].sheet.wounds[0] = wounds
    tension.gauge(table.stage, library().directors["storyteller"], 0)
    table.stage.world.story.pacing.tension, table.stage.world.story.pacing.swell = 0, "build-up"
    if fighting:
        table["t"].mind.alert = True
        fight.open_fight(table.stage)
        table.stage.scene.fight.round = 2
    return table.game


def beats(game, count):
    """The moves that the director makes."""
    stage = game.stage
    stage.events = []
    for _ in range(count):
        stage.world.time += ROUND
        pacing.direct(stage)
        pass_by(game)
    moves = [event for event in stage.events if isinstance(event, Directed)]
    assert all(event.reason for event in moves)
    return [event.move for event in moves]


@pytest.mark.parametrize("name", DIRECTORS)
def test_tension_builds_to_a_peak_that_lasts_the_fight_and_then_there_is_relief(name):
    game, director = hall(fighting=True, director=name), library().directors[name]
    stage, state = game.stage, game.stage.world.story.pacing
    tension.gauge(stage, director, 1)
    assert (state.swell, state.tension > 0) == ("build-up", True)
    stage.leader.sheet.wounds[0], state.tension = 4, director.peak
    for _ in range(20):
        tension.gauge(stage, director, 1)
        assert state.swell == "peak"
    stage.standing("foes")[0].mind.alert, stage.events = False, []
    for _ in range(director.relief + 1):
        tension.gauge(stage, director, 1)
    readings = [event for event in stage.events if isinstance(event, Gauged)]
    assert [one.swell for one in readings] == ["relief"] * director.relief + ["build-up"]
    assert readings[0].tension > readings[-1].tension


@pytest.mark.parametrize("name", DIRECTORS)
def test_a_lull_lasts_as_long_as_the_temperaments_patience(name):
    game = hall(director=name)
    assert not beats(game, library().directors[name].patience - 1)
    assert len(beats(game, 1)) == 1
    assert not beats(game, 1)


@pytest.mark.parametrize("name", DIRECTORS)
def test_no_trouble_comes_during_relief(name):
    game, moves = hall(director=name), []
    for _ in range(80):
        game.stage.world.story.pacing.swell, game.stage.world.story.pacing.beats = "relief", 0
        moves += beats(game, 1)
    assert moves
    assert not TROUBLE.intersection(moves)


def test_no_trouble_comes_once_the_objective_is_settled():
    game = hall()
    game.stage.scene.objective.state = "met"
    assert not TROUBLE.intersection(beats(game, 80))


def test_waiting_about_in_an_empty_site_is_no_way_to_get_rich():
    game = scene_of("steal", director="storyteller")
    litter = game.stage.scene.map.litter

    def piled():
        return sum(sum(pile.values()) for pile in litter.values())

    beats(game, 150)
    before = piled()
    beats(game, 150)
    assert piled() == before


@pytest.mark.parametrize(("wounds", "is_pressed"), [(0, True), (3, False)])
def test_only_a_cruising_party_is_pressed_in_a_fight(wounds, is_pressed):
    moves = beats(hall(wounds=wounds, fighting=True), pacing.PRESS_EVERY)
    assert len(moves) == is_pressed
    assert set(moves) <= {"reinforcements", "hazard"}


def test_a_failing_party_that_is_outmatched_gets_help_once():
    game = hall(foe="revenant", wounds=5, fighting=True)
    assert beats(game, 5) == ["help"]
    (ally,) = game.stage.standing("party")[1:]
    assert (ally.part, ally.is_member) == ("ally", False)


def test_a_battered_party_finds_supplies_once_after_the_fight():
    game = hall(wounds=5)
    stage = game.stage
    assert beats(game, 1) == ["supplies"]
    ((cell, pile),) = stage.scene.map.litter.items()
    assert stage.grid.distance(cell, stage.leader.cell) == 1
    assert set(pile) <= set(stage.library.setting.supplies)
    assert not {"supplies", *TROUBLE}.intersection(beats(game, 40))


@pytest.mark.parametrize("fighting", [False, True])
def test_gritty_mode_gives_no_relief(fighting):
    game = hall(foe="revenant", wounds=5, fighting=fighting)
    game.options.mode = "gritty"
    assert not {"help", "supplies"}.intersection(beats(game, 5))


@pytest.mark.parametrize(("wounds", "fighting"), [(0, False), (0, True), (5, False), (5, True)])
def test_with_no_director_nothing_is_done_to_a_site(wounds, fighting):
    game = hall("revenant", wounds, fighting, NO_DIRECTOR)
    before = game.snapshot()
    beats(game, 60)
    game.stage.world.time -= 60 * ROUND
    assert (game.snapshot(), game.stage.events) == (before, [])


@pytest.mark.parametrize("name", [*DIRECTORS, NO_DIRECTOR])
def test_the_road_brings_incidents_with_or_without_a_director(name):
    game = on_the_road(director=name)
    story = game.stage.world.story
    for _ in range(200):
        pacing.direct(game.stage)
    assert game.stage.library.incidents[story.matters[0].incident].where == "road"
    assert name == NO_DIRECTOR or len(story.matters) == 1


def test_a_twist_is_a_move_at_once_even_with_no_director():
    game = hall(director=NO_DIRECTOR)
    assert pacing.twist(game.stage, "the oracle")
    assert [e.reason for e in game.stage.events if isinstance(e, Directed)] == ["the oracle"]


def test_the_director_changes_no_odds_and_no_roll():
    def first_word(name, swell, strain):
        game = facing_guards(director=name)
        state = game.stage.world.story.pacing
        state.swell, state.tension, state.calm = swell, strain, 99
        give(game, "talk")
        return game.forecast(Command("argue:sway")), drive(game.play(Command("argue:sway")))

    def first_blow(name, swell, strain):
        game = Table("@ t", {"@": ADA, "t": "revenant"}, director=name).game
        game.stage.world.story.pacing.swell, game.stage.world.story.pacing.tension = swell, strain
        command = game.attack_on(game.stage.standing("foes")[0].cell)
        odds, events = game.forecast(command), drive(game.play(command))
        return odds, next(event.rolls for event in events if getattr(event, "rolls", ()))

    for deed in (first_word, first_blow):
        plain = deed(NO_DIRECTOR, "build-up", 0)
        for name in DIRECTORS:
            assert deed(name, "peak", 1) == deed(name, "relief", 0) == plain
