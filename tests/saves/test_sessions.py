import pytest

from engine.errors import IllegalCommand
from engine.world.commands import Command, drive
from game.setup import choose_options
from saves.runfile import BadRun, RunFile
from saves.session import Session
from saves.shelf import fresh_path, latest_unfinished, runs_folder
from saves.verify import verify
from tests.saves.playing import play, rewrite, to_a_blow


@pytest.fixture
def run(tmp_path):
    """Sixty turns of a run, closed."""
    with Session.start(choose_options("3"), tmp_path / "run") as session:
        play(session, 60)
    return session.path


def test_every_turn_is_on_disk_as_soon_as_it_is_played(tmp_path, monkeypatch):
    for module in ("runfile", "writer"):
        monkeypatch.setattr(f"saves.{module}.CHECKPOINT_EVERY", 40)
    with Session.start(choose_options("3"), tmp_path / "run") as session:
        while not session.game.outcome:
            play(session, 1)
            if session.turns % 20 in (0, 1) or session.game.outcome:
                assert RunFile(session.path).state_after(session.turns) == session.game.snapshot()


def test_a_cut_run_loses_one_turn_and_goes_on_as_the_whole_one_did(run):
    whole = run.read_bytes()
    run.write_bytes(whole[: whole.index(b'{"turn":30,') + 20])
    with Session.resume(run) as session:
        assert "not saved" in session.backlog[-1][-1].text
        play(session, 60 - session.turns)
    assert run.read_bytes() == whole


def test_a_run_cut_before_its_first_turn_starts_again(run):
    whole = run.read_bytes()
    run.write_bytes(whole[: whole.index(b"\n") + 9])
    with Session.resume(run) as session:
        play(session, 60)
    assert run.read_bytes() == whole


def test_answers_to_prompts_are_recorded_and_replayed(tmp_path):
    async def contrary(prompt):
        return len(prompt.options) - 1

    with Session.start(choose_options("3"), tmp_path / "run") as session:
        to_a_blow(session)
        play(session, 60, contrary)
    assert any(any(turn.answers) for turn in RunFile(session.path))
    assert verify(session.path).first_difference is None


def test_an_illegal_command_writes_nothing(run):
    before = run.read_bytes()
    with Session.resume(run) as session, pytest.raises(IllegalCommand):
        drive(session.play(Command("move", -5)))
    assert run.read_bytes() == before


def test_an_altered_decision_is_named_and_the_run_still_opens(run):
    rewrite(run, 7, lambda line: line.update(command=["sneak"]))
    assert verify(run).first_difference == 7
    with Session.resume(run) as session:
        assert session.turns == 60


def test_a_run_cannot_be_opened_twice(run):
    with Session.resume(run), pytest.raises(BadRun, match="open in another"):
        Session.resume(run)
    assert [path.name for path in run.parent.glob("run*")] == ["run"]


def test_a_new_run_never_overwrites_a_file(run):
    before = run.read_bytes()
    with pytest.raises(BadRun, match="taken"):
        Session.start(choose_options("4"), run)
    assert run.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"Dear diary\n" + data, "not a Brasshex run"),
        (lambda data: b"", "not a Brasshex run"),
        (lambda data: b"\xff\xfe" * 50, "not a Brasshex run"),
        (lambda data: data.replace(b'"version":2', b'"version":99'), "newer"),
        (lambda data: data.replace(b'"version":2', b'"version":1'), "early Brasshex"),
        (lambda data: data.replace(b'{"turn":30,', b'{"turn":30;'), "Turn 30 .* damaged"),
        (lambda data: data.replace(b'["turn"],', b'["turn"],1'), "damaged"),
    ],
)
def test_a_bad_file_is_explained_and_left_as_it_was(run, spoil, reason):
    run.write_bytes(spoilt := spoil(run.read_bytes()))
    with pytest.raises(BadRun, match=reason):
        Session.resume(run)
    assert run.read_bytes() == spoilt


def test_a_seed_cannot_choose_where_its_run_is_kept():
    assert fresh_path("../../etc/x y").parent == runs_folder()


def test_the_latest_unfinished_run_is_the_one_to_continue():
    assert latest_unfinished() is None
    with Session.start(choose_options("3")) as unfinished:
        play(unfinished, 5)
    with Session.start(choose_options("3")) as finished:
        play(finished, 5000)
    assert finished.game.outcome
    assert latest_unfinished() == unfinished.path


def test_a_run_is_found_to_continue_however_long_its_last_line(monkeypatch):
    monkeypatch.setattr("saves.shelf._TAIL_BYTES", 100)
    with Session.start(choose_options("3")) as session:
        assert latest_unfinished() == session.path


def test_a_new_scenario_begun_in_mid_fight_keeps_to_its_own_file():
    with Session.start(choose_options("3")) as first:
        to_a_blow(first)
        with Session.start(choose_options("3")) as second:
            for session in (first, second) * 3:
                play(session, 1)
    assert verify(first.path)[::2] == (first.turns, None, False)
    assert verify(second.path)[::2] == (3, None, False)
