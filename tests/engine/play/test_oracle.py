from collections import Counter

import pytest

from content.store import load_library
from engine.dice.stream import Dice
from engine.director import oracle
from engine.director.oracle.reading import read
from engine.hexes.paths import UNREACHABLE
from engine.play.game import desk_of
from engine.play.musings import commands, questions
from engine.rules.registry import SYSTEMS
from engine.story.clocks import hours_left
from engine.world.commands import Command
from engine.world.events import Directed
from engine.world.matters import Visit
from tests.engine.play.musing import answer, in_a_fight, in_a_site, kept, on_the_road, play


@pytest.fixture
def thrown(monkeypatch):
    def script(is_yes=True, has_twist=False):
        monkeypatch.setattr(oracle, "throw", lambda *_: oracle.Throw(is_yes, "", has_twist))

    return script


def bare(game):
    """A site with no loot, no patrol and no reserve."""
    stage = game.stage
    stage.scene.map.litter.clear()
    stage.scene.reserve = []
    for foe in stage.standing("foes"):
        foe.mind.patrol = [foe.cell]
    return game


@pytest.mark.parametrize("step", oracle.ODDS)
def test_each_step_says_yes_as_often_as_it_shows(step):
    dice = Dice("odds", step)
    throws = [oracle.throw(dice, step) for _ in range(4000)]
    shades = Counter(one.shade for one in throws)
    assert sum(t.is_yes for t in throws) / 4000 == pytest.approx(oracle.ODDS[step].chance, abs=0.03)
    assert shades["and"] / 4000 == pytest.approx(oracle.SHADED, abs=0.03)
    assert shades["but"] / 4000 == pytest.approx(oracle.SHADED, abs=0.03)
    assert sum(t.has_twist for t in throws) / 4000 == pytest.approx(oracle.TWIST_CHANCE, abs=0.02)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_tables_are_full_and_hold_no_row_twice(system):
    tables = load_library(system).tables
    for name, least in ("action", 60), ("theme", 60), ("detail", 40):
        rows = tables[f"oracle-{name}"].rows
        assert len(set(rows)) == len(rows) >= least


READINGS = {
    "Is there another way out?": ("exit", False),
    "is there a rusty back door behind the boiler": ("exit", False),
    "Isn't there an exit?": ("exit", False),
    "Is there no way out?": ("exit", True),
    "Is there an exit that isn't guarded?": ("exit", False),
    "Do we find a hidden cache of weapons?": ("cache", False),
    "Does help arrive?": ("ally", False),
    "Is anyone coming to help?": ("ally", False),
    "Any patrols?": ("patrol", False),
    "Is the road free of patrols?": ("patrol", True),
    "Is there a patrol near the exit?": ("patrol", False),
    "Are all the guards dead?": ("foes", True),
    "Is there a trap or a secret door near?": ("trap-or-door", False),
    "Is it raining?": ("weather-rain", False),
    "Is the villain here?": ("present", False),
    "Is the villain not dead?": ("dead", True),
    "Is this the finale?": ("finale", False),
    "Is the exit locked?": None,
    "Is there a key to the exit?": None,
    "Is there a patrol schedule?": None,
    "Did the patrol see us?": None,
    "Will it help?": None,
    "Is there a dead guard?": None,
    "Is there an exit or a cache?": None,
    "Is the road not free of patrols?": None,
    "Will it rain tomorrow?": None,
    "Is the villain's dog alive?": None,
    "Will the villain die?": None,
    "Is the villain coming here?": None,
    "Is it a trap?": None,
    "???": None,
}


def test_questions_are_read_or_left_alone():
    stage = in_a_site().stage
    readings = {text: read(stage, text) for text in READINGS}
    assert {text: one and one[:2] for text, one in readings.items()} == READINGS


@pytest.mark.parametrize("start", [in_a_site, on_the_road])
def test_the_ready_questions_are_read_as_their_subjects(start):
    game = start()
    topics = [read(game.stage, text).topic for text in desk_of(game).questions]
    assert topics == list(questions.SUBJECTS)


def test_an_answer_stands_at_any_odds_and_after_an_undo():
    game = in_a_site()
    start = game.snapshot()
    first = answer(game, "Is the clock slow?", -3).split(") ")[1]
    again = answer(game, "is the CLOCK  slow", 3)
    assert again.startswith("The oracle has ruled on that here.")
    assert first.startswith(again.split("here. ")[1])
    game.rewind(start)
    play(game, commands.note("A different turn"))
    assert answer(game, "Is the clock slow?", -3).split(") ")[1][:3] == first[:3]


@pytest.mark.parametrize("system", SYSTEMS)
def test_facts_are_told_truly_whatever_the_odds(system):
    game = in_a_site(2, system)
    stage = game.stage
    story, villain = stage.world.story, stage.world.story.villain
    truths = {
        "Is the villain here?": False,
        f"Is {villain} alive?": True,
        f"Is {villain} friendly?": False,
        f"Is {villain} hiding something?": True,
        f"Is {villain} at {story.chapters[-1].name}?": True,
        f"Is {story.chapters[-1].name} the finale?": True,
        f"Is {story.chapters[1].name} the finale?": False,
        f"Is {stage.leader.name} dead?": False,
        "Are there any foes left?": True,
        "Is this place free of enemies?": False,
    }
    for question, is_so in truths.items():
        assert answer(game, question, -3 if is_so else 3).startswith("Yes." if is_so else "No.")
    assert not story.rulings.answers


def test_facts_follow_the_state():
    game = in_a_site()
    stage = game.stage
    stage.scene.map.hidden = {}
    assert answer(game, "Is there a secret door?", 3).startswith("No.")
    stage.scene.map.hidden[stage.grid.disc(stage.leader.cell, 6)[-1]] = "secret-door"
    assert answer(game, "Is there a secret door?", -3).startswith("Yes.")
    assert game.forecast(commands.ask("Are there guards with keys?"))
    for foe in list(stage.standing("foes")):
        stage.set_status(foe, "dead")
    assert answer(game, "Are there guards with keys?", 3).startswith("No.")
    game = on_the_road()
    for weather, word in ("rain", "Yes."), ("fair", "No."):
        game.stage.world.region.weather = weather
        assert answer(game, "Is it raining?").startswith(word)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_yes_comes_true_in_a_site(thrown, system, seed):
    thrown()
    game = bare(in_a_site(seed, system))
    stage = game.stage
    plan, seen, time = stage.scene.map, bytes(stage.scene.map.remembered), stage.world.time
    exits, foes = list(plan.exits), len(stage.standing("foes"))
    is_open = [game.forecast(commands.ask(text)) for text in desk_of(game).questions]
    for text in desk_of(game).questions * 2:
        assert "Yes." in answer(game, text)
    assert len(plan.exits) == len(exits) + bool(is_open[0])
    assert (plan.exits[0], plan.exits[-1]) == (exits[0], exits[-1])
    (cache,) = plan.litter
    assert cache in game.outlook().chart.loot
    for cell in [cache, *(cell for cell in plan.exits if cell not in exits)]:
        assert plan.remembered[cell] and not seen[cell]
        assert stage.field.paths.field(stage.leader.cell)[cell] < UNREACHABLE
    assert [one.part for one in stage.standing("party")].count("ally") == 1
    patrol = stage.standing("foes")[foes:]
    assert patrol and all(foe.mind.patrol[0] in plan.exits for foe in patrol)
    assert stage.world.time == time


def test_the_party_can_leave_by_a_new_exit(thrown):
    thrown()
    game = in_a_site()
    stage = game.stage
    for foe in list(stage.standing("foes")):
        stage.set_status(foe, "gone")
    answer(game, "Is there another way out?")
    way_out = stage.scene.map.exits[1]
    for _ in range(40):
        if stage.leader.cell != way_out:
            play(game, game.suggest() if game.outlook().dilemma else game.toward(way_out))
    play(game, Command("leave"))
    assert stage.scene.departure == way_out != stage.scene.map.exits[-1]


def test_a_favour_is_capped_and_ruled_on_once(thrown):
    game = bare(in_a_site())
    assert game.forecast(commands.ask("Is there a cache?", 3)).chance == 0.5
    assert game.forecast(commands.ask("Is there no cache?", -3)).chance == 0.5
    assert game.forecast(commands.ask("Is there a patrol?", 3)).chance == 0.95
    thrown()
    assert "even, 50%; the oracle gives no better" in answer(game, "Is there a cache?", 3)
    game.stage.scene.map.litter.clear()
    assert "has ruled" in answer(game, "Do we find any treasure?")
    assert not game.stage.scene.map.litter


def test_a_denial_is_answered_as_it_was_put(thrown):
    thrown(is_yes=False)
    game = bare(in_a_site())
    assert "Yes. No patrol" in answer(game, "Is this place free of patrols?")
    assert "No. No patrol" in answer(game, "Is a patrol coming?")


def test_nothing_new_appears_in_a_site_that_is_explored(thrown):
    thrown()
    game = bare(in_a_site())
    game.stage.field.remember(game.stage.grid.cells)
    assert answer(game, "Is there a cache?").startswith("No.")
    assert answer(game, "Is there another exit?").startswith("Yes.")
    assert not game.stage.world.story.rulings.answers


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_yes_comes_true_on_the_road(thrown, system):
    thrown()
    game = on_the_road(1, system)
    stage = game.stage
    hours, carried = hours_left(stage), sum(stage.leader.gear.values())
    *favours, patrol = desk_of(game).questions
    for text in favours * 2:
        answer(game, text)
    assert hours_left(stage) == hours + questions.SHORT_CUT
    assert sum(stage.leader.gear.values()) > carried
    assert [one.regard for one in stage.world.story.people.values() if one.regard] == [1]
    answer(game, patrol)
    assert stage.world.story.chapters[stage.world.story.chapter].kind == "road"


def test_a_patrol_and_a_twist_wait_for_a_dilemma(thrown):
    thrown(has_twist=True)
    game = on_the_road()
    story = game.stage.world.story
    story.matters.append(visit := Visit(town=0))
    assert "Yes." in answer(game, "Is a patrol coming?")
    assert story.matters == [visit] and story.phase == "region" and story.rulings.is_twist_owed
    play(game, Command("leave"))
    assert story.phase == "scene" and not story.rulings.patrols_owed


@pytest.mark.parametrize("start", [in_a_site, in_a_fight, on_the_road])
def test_a_twist_is_a_move_of_the_directors_and_comes_once(thrown, start):
    thrown(has_twist=True)
    game = start()
    events = [e for n in range(4) for e in play(game, commands.ask(f"Is omen {n} good?"))]
    assert ["oracle" in e.reason for e in events if isinstance(e, Directed)] == [True]
    assert not (game.stage.scene.fight and game.outlook().dilemma)
    assert "omen 3" in kept(events)
