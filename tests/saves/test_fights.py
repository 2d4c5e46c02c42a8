import pytest

from content.store import load_library
from engine.errors import BrasshexError
from engine.rules.registry import SYSTEMS
from engine.simulate.trials import prepare
from engine.world.actors import NOBODY
from engine.world.commands import drive
from engine.world.events import Decided
from saves.fights import keep_fight
from saves.runfile import RunFile
from saves.session import Session, game_at, library_of
from saves.verify import verify
from tests.saves.fights import skirmish

every_system = pytest.mark.parametrize("system", SYSTEMS)


def assert_same_fight(path, result):
    run = RunFile(path)
    stage = game_at(run, len(run) - 1).stage
    ending = stage.scene.skirmish
    assert (ending.verdict, ending.rounds) == (result.verdict, result.rounds)
    fates = [(actor.status, stage.rules.vigour(actor)) for actor in stage.world.actors]
    assert fates[: len(result.fates)] == [(fate.status, fate.vigour) for fate in result.fates]
    assert len(run) - 1 == result.actor_turns


@every_system
def test_a_kept_fight_is_the_one_that_was_fought_in_bulk(system, tmp_path):
    encounter = skirmish(system)
    trials = prepare(load_library(system), encounter)
    for number in (1, 7):
        result = trials.fight(number)
        assert_same_fight(keep_fight(encounter, number, tmp_path / f"{number}"), result)
    veterans = trials.veterans()
    path = keep_fight(encounter, 8, tmp_path / "after", veterans)
    assert_same_fight(path, trials.fight(8, veterans))
    assert verify(path).first_difference is None


@every_system
def test_a_branch_takes_up_the_dice_where_they_were(system, tmp_path):
    run = RunFile(keep_fight(skirmish(system), 2, tmp_path / "fight"))
    with Session.branch(run, len(run) // 2) as session:
        while not session.game.outcome:
            assert session.game.stage.world.leader == NOBODY
            drive(session.play(session.game.suggest()))
    assert session.hash == run.turn(len(run) - 1).hash


def test_a_turn_is_one_actors_and_the_run_carries_its_adjusted_creatures(tmp_path):
    run = RunFile(keep_fight(skirmish(), 1, tmp_path / "fight"))
    deciders = [{e.who.id for e in turn.events if isinstance(e, Decided)} for turn in run]
    assert max(map(len, deciders)) == 1
    assert "Adjusted in place." in [one.text for one in library_of(run).creatures.values()]


def test_keeping_a_fight_overwrites_nothing(tmp_path):
    (tmp_path / "mine").write_text("mine")
    with pytest.raises(BrasshexError, match="name is taken"):
        keep_fight(skirmish(), 1, tmp_path / "mine")
    assert (tmp_path / "mine").read_text() == "mine"


def test_a_fight_whose_creature_has_left_the_packs_is_watched_but_does_not_verify(tmp_path):
    encounter = skirmish()
    path = keep_fight(encounter, 1, tmp_path / "fight")
    header, turns = path.read_bytes().split(b"\n", 1)
    gone = header.replace(encounter.sides[1].troops[0].creature.encode(), b"lost-homebrew")
    path.write_bytes(gone + b"\n" + turns)
    assert game_at(RunFile(path), 1).outlook().is_fight
    assert "cannot begin" in verify(path).reason
