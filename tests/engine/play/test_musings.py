import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.director import entrances
from engine.director.incidents import raise_incident
from engine.errors import IllegalCommand
from engine.play.game import desk_of
from engine.play.musings import commands
from engine.rules.registry import SYSTEMS
from engine.rules.system import Verdict
from engine.world.commands import Command, drive
from game.setup import choose_options
from saves.session import Session
from saves.verify import verify
from tests.engine.play.musing import in_a_fight, in_a_site, kept, on_the_road, play

AWKWARD = "$villain owes [red]$5[/] {x}"


@pytest.fixture
def rolled(monkeypatch):
    def script(game, success):
        async def check(*_):
            return Verdict(success, 1, ())

        monkeypatch.setattr(game.stage.rules, "check", check)

    return script


def test_words_stay_words():
    game = in_a_site()
    assert kept(play(game, commands.note(f" {AWKWARD}\n# two\x1b\x00\ud800\u202e"))) == (
        f"{AWKWARD} # two"
    )
    for make in commands.ask, commands.thread, commands.person:
        assert AWKWARD in kept(play(game, make(AWKWARD)))


@pytest.mark.parametrize(
    "command",
    [
        commands.note("x" * 301),
        commands.note(" \n\x07"),
        commands.ask(""),
        commands.ask("Is it?", 4),
        commands.close(1),
        commands.person(", a nobody"),
        commands.person("Ann", 2),
        commands.venture("Leap", "luck", 1, "story"),
        commands.venture("Leap", "agility", 9, "story"),
        commands.venture("Leap", "agility", 0, "supplies"),
        commands.venture("Leap", "agility", 2, "hinder"),
        commands.venture("Hush", "sneak", 2, "calm"),
        Command("oracle:sing"),
    ],
)
def test_a_refusal_changes_nothing(command):
    game = in_a_site()
    before = game.snapshot()
    with pytest.raises(IllegalCommand):
        play(game, command)
    assert game.snapshot() == before


@given(st.text(max_size=40))
def test_any_text_is_taken_or_refused(text):
    game = in_a_site()
    for make in commands.ask, commands.note, commands.thread, commands.person:
        if not game.objection(make(text)):
            assert kept(play(game, make(text)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_a_fight_only_a_try_costs_anything(system):
    game = in_a_fight(1, system)
    stage = game.stage

    def turn():
        return repr((stage.world.time, stage.scene.fight, stage.world.actors))

    before = turn()
    for command in commands.note("Ow"), commands.inspire(), commands.ask("Are foes near?"):
        assert kept(play(game, command))
    assert turn() == before
    play(game, commands.venture("Swing from the lamp", "agility", 1, "story"))
    assert turn() != before


@pytest.mark.parametrize("success", [True, False])
def test_a_try_is_paid_for_or_paid_out_once(rolled, success):
    game = in_a_site()
    stage = game.stage
    rolled(game, success)
    stage.scene.alarm, carried = 1, sum(stage.leader.gear.values())
    hour = stage.world.story.hour
    play(game, commands.venture("Mew like a cat", "bluff", 2, "calm"))
    play(game, commands.venture("Rifle the desk", "search", 2, "supplies"))
    assert stage.scene.alarm == (0 if success else 2)
    assert (sum(stage.leader.gear.values()) > carried) == success
    assert stage.world.story.hour == hour + 2 * (not success)
    assert "tried for that" in game.objection(commands.venture("Dig", "force", 2, "supplies"))
    assert "stands" in game.objection(commands.venture("rifle the DESK!", "force", 0, "story"))


@pytest.mark.parametrize("success", [True, False])
def test_hindering_a_foe(rolled, monkeypatch, success):
    game = in_a_fight()
    stage = game.stage
    rolled(game, success)
    monkeypatch.setattr(stage.rules, "is_spent", lambda *_: False)
    wager = next(one for one in desk_of(game).wagers if one.stake == "hinder")
    play(game, commands.venture("Throw soot", "agility", 2, "hinder", wager.foe))
    assert ("dazzled" in stage.at(wager.foe).conditions) == success
    assert ("prone" in stage.leader.conditions) != success


def test_the_check_is_guessed_and_its_odds_are_the_rules_own():
    game = in_a_site()
    guess, stage = desk_of(game).guess_check, game.stage
    deeds = "I pick the lock", "Look for a key", "Kick the door and run", "Whistle"
    assert list(map(guess, deeds)) == ["tinker", "search", "force", "agility"]
    odds = stage.rules.check_odds(stage, stage.leader, "lore", 2)
    assert game.forecast(commands.venture("Recall", "lore", 2, "story")) == odds


def brought_up(game):
    story, episodes = game.stage.world.story, []
    for _ in range(12):
        if raise_incident(game.stage, "road"):
            episodes.append((story.matters[0], game.outlook().dilemma.text))
            story.matters = []
    return episodes


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_director_brings_up_open_threads_and_added_people(system):
    game = on_the_road(1, system)
    play(game, commands.thread("Who sent the letter?"))
    play(game, commands.thread(AWKWARD))
    play(game, commands.close(1, "It was the cook."))
    play(game, commands.person("Aunt Vi, a retired forger.", 1))
    assert desk_of(game).threads == [AWKWARD]
    assert "already" in game.objection(commands.person("aunt vi"))
    episodes = brought_up(game)
    assert {one.thread for one, _ in episodes} == {"", AWKWARD}
    assert all(one.thread in text for one, text in episodes)
    assert any("Aunt Vi is a retired forger." in text for _, text in episodes)


def test_an_added_enemy_comes_with_a_patrol():
    game = in_a_site()
    stage = game.stage
    play(game, commands.person("Cousin Wilf, the rightful heir", -1))
    stage.scene.reserve = [stage.library.setting.tough]
    assert entrances.send_foes(stage, alert=False)
    assert stage.standing("foes")[-1].name == "Cousin Wilf"


def test_it_is_all_saved_undone_and_verified(tmp_path):
    with Session.start(choose_options("1"), tmp_path / "run") as session:
        for command in (
            *map(commands.ask, desk_of(session.game).questions),
            commands.inspire(),
            commands.note(f"{AWKWARD}\n“é”"),
            commands.venture("Climb", "agility", 1, "story"),
            commands.person("Aunt Vi"),
            commands.thread("Who?"),
        ):
            drive(session.play(command))
        session.undo()
        assert not desk_of(session.game).threads
        assert "Aunt Vi" in session.game.stage.world.story.people
    assert verify(session.path).first_difference is None
