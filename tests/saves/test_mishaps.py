"""Kills, cuts, full disks, second writers and damage."""

import errno
import os
import subprocess
from random import Random

import pytest

from game.setup import choose_options
from saves import writer
from saves.runfile import BadRun, RunFile
from saves.session import Session
from saves.shelf import runs_folder
from saves.verify import verify
from tests.benchmarks.kills import BRASSHEX, kill_and_resume, whole_run
from tests.saves.playing import play

TURNS = 4


@pytest.fixture
def run(tmp_path):
    with Session.start(choose_options("3"), tmp_path / "run") as session:
        play(session, TURNS)
    return session.path


@pytest.fixture
def disk(monkeypatch):
    """A disk on which no file can grow past `disk.room` bytes."""

    class Disk:
        room = 10**9

    def write(file, data, write=writer._write):
        fits = data[: max(0, Disk.room - file.tell())]
        write(file, fits)
        if fits != data:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(writer, "_write", write)
    return Disk


def test_a_killed_run_resumes_and_ends_as_the_whole_one_did(tmp_path):
    whole = whole_run(tmp_path, "xaos")
    assert kill_and_resume(tmp_path / "killed", "xaos", whole, Random(1)) < 1


def test_a_cut_at_any_byte_loses_only_the_turn_in_progress(run):
    whole = run.read_bytes()
    ends = [at + 1 for at, byte in enumerate(whole) if byte == ord("\n")]
    resumed = {end + by for end in ends for by in (-1, 0, 1)} - {ends[0] - 1, len(whole) + 1}
    for size in sorted({*range(ends[0], ends[1], 997), *range(ends[1], len(whole)), *resumed})[
        ::-1
    ]:
        os.truncate(run, size)
        cut = RunFile(run)
        assert (len(cut), cut.is_cut) == (sum(end <= size for end in ends) - 1, size not in ends)
        if size in resumed:
            with Session.resume(run) as session:
                assert session.was_cut == cut.is_cut
                play(session, TURNS - session.turns)
            assert run.read_bytes() == whole


@pytest.mark.parametrize("short_by", [1, 40, 20_000])
def test_a_full_disk_is_explained_and_loses_one_turn(run, disk, tmp_path, short_by):
    whole, path = run.read_bytes(), tmp_path / "full"
    disk.room = len(whole) - short_by
    with pytest.raises(BadRun, match=r"Cannot save: No space.*safe"):
        play(Session.start(choose_options("3"), path), TURNS)
    assert path.read_bytes() == whole[:-short_by]
    disk.room = len(whole)
    with Session.resume(path) as session:
        assert "not saved" in session.backlog[-1][-1].text
        play(session, TURNS - session.turns)
    assert path.read_bytes() == whole


def test_nothing_is_written_after_half_a_line(run, disk):
    with Session.resume(run) as session:
        disk.room = run.stat().st_size + 9
        with pytest.raises(BadRun, match="No space"):
            play(session, 1)
        disk.room *= 2
        with pytest.raises(BadRun, match="closed"):
            play(session, 1)
    assert verify(run)[::2] == (TURNS, None, False)


def test_a_run_or_branch_that_does_not_fit_leaves_no_file(run, disk):
    disk.room = 20
    with pytest.raises(BadRun, match="not started"):
        Session.start(choose_options("3"))
    with pytest.raises(BadRun, match="not started"):
        Session.branch(RunFile(run), 2)
    assert not list(runs_folder().iterdir())


def test_another_process_cannot_write_an_open_run_even_by_another_name(run, tmp_path):
    (tmp_path / "link").symlink_to(run)
    with Session.resume(run) as session:
        command = [*BRASSHEX, "resume", "--auto", tmp_path / "link"]
        other = subprocess.run(command, capture_output=True, text=True)
        play(session, 1)
    assert other.returncode == 1
    assert other.stderr.endswith("This run is open in another Brasshex.\n")
    assert verify(run)[::2] == (TURNS + 1, None, False)


def test_a_spoilt_byte_is_explained_or_harmless(run):
    whole, chance, refused = run.read_bytes(), Random(0), 0
    header, opening = (len(line) for line in whole.split(b"\n")[:2])
    places = [*range(header + 200), *range(header + opening - 200, len(whole))]
    for at in chance.sample(places, 120):
        spoilt = whole[:at] + bytes([chance.choice(b'\0\xff\n"7a{')]) + whole[at + 1 :] + b"{"
        run.write_bytes(spoilt)
        try:
            Session.resume(run).close()
        except BadRun as error:
            refused += 1
            assert str(error).startswith(str(run))
            assert run.read_bytes() == spoilt
    assert refused > 60
