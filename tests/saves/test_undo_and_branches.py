import pytest

from engine.errors import IllegalCommand
from engine.rules.registry import SYSTEMS
from engine.world.commands import drive
from game.setup import choose_options
from saves.runfile import BadRun, RunFile
from saves.session import Session
from saves.shelf import latest_unfinished, runs_folder
from saves.verify import verify
from tests.saves.playing import play, rewrite, to_a_blow


@pytest.fixture
def session():
    with Session.start(choose_options("3")) as session:
        yield session


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_undone_blow_meets_the_same_dice_again_and_verifies(system):
    with Session.start(choose_options("3", system)) as session:
        to_a_blow(session)
        before, blow = session.game.snapshot(), session.game.suggest()
        first = drive(session.play(blow))
        session.undo()
        assert session.game.snapshot() == before
        assert drive(session.play(blow)) == first
    assert verify(session.path).first_difference is None


def test_undo_goes_back_a_decision_at_a_time_to_the_opening(session):
    states = []
    for steps in (1, 4, 1):
        states.append(session.game.snapshot())
        for step in range(steps):
            drive(session.play(session.game.suggest(), continuing=step > 0))
    session.undo()
    play(session, 1)
    for state in reversed(states):
        session.undo()
        assert session.game.snapshot() == state
    with pytest.raises(IllegalCommand, match="nothing to undo"):
        session.undo()
    assert verify(session.path)[::2] == (11, None, False)


def test_undo_reaches_past_a_resume_and_may_fall_on_a_checkpoint(monkeypatch):
    for module in ("runfile", "writer"):
        monkeypatch.setattr(f"saves.{module}.CHECKPOINT_EVERY", 4)
    with Session.start(choose_options("3")) as session:
        play(session, 3)
    with Session.resume(session.path) as session:
        session.undo()
    run = RunFile(session.path)
    assert run.turn(4).checkpoint
    assert run.state_after(4) == run.state_after(2)


def test_an_ending_can_be_undone(session):
    play(session, 5000)
    assert latest_unfinished() is None
    session.undo()
    assert not session.game.outcome
    assert latest_unfinished() == session.path


def test_ironman_has_no_undo_even_after_resuming():
    with Session.start(choose_options("3", ironman=True)) as session:
        play(session, 2)
    with Session.resume(session.path) as session, pytest.raises(IllegalCommand, match="ironman"):
        session.undo()
    assert session.turns == 2


def test_an_altered_undo_is_named(session):
    play(session, 3)
    session.undo()
    rewrite(session.path, 4, lambda line: line.update(undo=1))
    assert verify(session.path).first_difference == 4
    rewrite(session.path, 4, lambda line: line.update(undo=4))
    with pytest.raises(BadRun, match=r"Turn 4 .* damaged"):
        verify(session.path)


def test_a_branch_is_a_run_of_its_own_and_leaves_the_original_alone(session):
    play(session, 20)
    original = session.path.read_bytes()
    with Session.branch(RunFile(session.path), 8) as branch:
        assert branch.turns == 8
        play(branch, 12)
        assert branch.path.read_bytes() == original
        branch.undo()
    assert session.path.read_bytes() == original
    assert verify(branch.path).first_difference is None


@pytest.mark.parametrize("turn", [-1, 1])
def test_a_branch_from_no_turn_makes_no_file(session, turn):
    with pytest.raises(BadRun, match="no turn"):
        Session.branch(RunFile(session.path), turn)
    assert list(runs_folder().glob("*.brasshex")) == [session.path]


def test_seeking_gives_the_same_states_in_any_order(session):
    play(session, 12)
    forward, leaping = RunFile(session.path), RunFile(session.path)
    states = [forward.state_after(turn) for turn in range(13)]
    assert all(leaping.state_after(turn) == states[turn] for turn in (9, 9, 3, 12, 0, 1))
