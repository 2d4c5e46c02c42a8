"""Runs outlive the rules, the content and the fields that they were played with."""

import base64
import json
import shutil
import zlib

import pytest

from content.store import load_library
from engine.play import flow
from engine.play.run import Run
from engine.rules.registry import SYSTEMS
from game.narration import narrate
from game.setup import choose_options
from saves import carried
from saves.runfile import BadRun, RunFile
from saves.session import Session, game_at, library_of
from saves.verify import verify
from tests.saves.playing import play, rewrite, to_a_blow
from tests.saves.stored_runs import stored_run


@pytest.fixture
def run(tmp_path):
    with Session.start(choose_options("3"), tmp_path / "run") as session:
        to_a_blow(session)
        play(session, 5)
    return session.path


def watch_and_continue(path):
    run = RunFile(path)
    assert [line for turn in run for line in narrate(turn.events)]
    assert all(game_at(run, turn).outlook().title for turn in range(len(run)))
    with Session.resume(path) as session:
        play(session, 15)
    assert session.turns > len(run)
    assert RunFile(path).state_after(session.turns) == session.game.snapshot()


def move_house(monkeypatch, home, **tables):
    """Another machine, with a pack of these entries."""
    monkeypatch.setenv("BRASSHEX_HOME", str(home))
    (home / "packs" / "xaos").mkdir(parents=True)
    pack = {kind: dict(enumerate(entries, 1)) for kind, entries in tables.items()}
    (home / "packs" / "xaos" / "mine.json").write_text(json.dumps(pack))


def repack(path, change):
    def in_line(line):
        kinds = json.loads(zlib.decompress(base64.b64decode(line["library"])))
        change(kinds)
        line["library"] = base64.b64encode(zlib.compress(json.dumps(kinds).encode())).decode()

    rewrite(path, 0, in_line)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_stored_run_opens_is_watched_and_continues(system, tmp_path):
    assert stored_run(system).exists(), f"Run: python -m tests.saves.stored_runs {system}"
    watch_and_continue(shutil.copy(stored_run(system), tmp_path / "run"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_content_comes_back_as_it_was_packed(system):
    library = load_library(system)
    assert carried.unpack(system, carried.pack(library)).kinds == library.kinds


def test_a_run_with_homebrew_goes_on_where_there_is_none(monkeypatch, tmp_path):
    mine = {"id": "zed", "name": "Zed", "extends": "ada-quill"}
    move_house(monkeypatch, tmp_path / "first", hero=[mine])
    with Session.start(choose_options("3", hero="zed"), tmp_path / "run") as session:
        to_a_blow(session)
    move_house(monkeypatch, tmp_path / "second")
    watch_and_continue(session.path)
    result = verify(session.path)
    assert (result.first_difference, result.content_changed) == (0, True)
    assert "no hero called 'zed'" in result.reason


def test_a_broken_pack_does_not_stop_a_run(run, monkeypatch, tmp_path):
    move_house(monkeypatch, tmp_path / "other", creature=[{"id": "half-written"}])
    watch_and_continue(run)


def test_a_changed_creature_shows_in_verifying_and_not_in_play(run, monkeypatch, tmp_path):
    twin = shutil.copy(run, tmp_path / "twin")
    watch_and_continue(twin)
    actors = json.loads(RunFile(run).state_after(0))["actors"]
    foe = next(a for a in actors if a["side"] == "foes" and not a["named"])
    changed = {"id": foe["kind"], "extends": foe["kind"], "name": "changeling"}
    move_house(monkeypatch, tmp_path / "other", creature=[changed])
    result = verify(run)
    assert (result.first_difference, result.content_changed) == (0, True)
    watch_and_continue(run)
    assert run.read_bytes() == twin.read_bytes()


def test_a_changed_rule_is_named_at_the_first_turn_that_it_touches(run, monkeypatch):
    async def with_a_toll(stage, command, play_turn=flow.play_turn):
        await play_turn(stage, command)
        stage.world.story.purse += stage.world.turn == 4

    monkeypatch.setattr(flow, "play_turn", with_a_toll)
    result = verify(run)
    assert result.first_difference == 4
    assert not result.content_changed
    watch_and_continue(run)


def test_state_may_gain_and_lose_fields(tmp_path, monkeypatch):
    def as_of_old(self, snapshot=Run.snapshot):
        state = json.loads(snapshot(self))
        del state["options"]["ironman"]
        state["weather"] = state["turn"]
        return json.dumps(state, separators=(",", ":"), ensure_ascii=False).encode()

    with monkeypatch.context() as old:
        old.setattr(Run, "snapshot", as_of_old)
        with Session.start(choose_options("3"), tmp_path / "run") as session:
            play(session, 10)
    with Session.resume(session.path) as session:
        session.undo()
    watch_and_continue(session.path)
    assert verify(session.path).first_difference is None


def test_entries_may_gain_and_lose_fields_and_kinds(run):
    def age(kinds):
        kinds["omen"] = [{"id": "comet"}]
        del kinds["twist"]
        del kinds["condition"][0]
        kinds["terrain"][0]["name"] = ["was", "a", "list"]
        old = next(flaw for flaw in kinds["flaw"] if flaw.get("effects"))
        effects = [effect | {"dropped": 1} for effect in old["effects"]]
        kinds["flaw"].append(old | {"id": "mine", "dropped": 1, "effects": effects})
        kinds["flaw"][-1]["name"] = old["id"]

    repack(run, age)
    kinds, today = library_of(RunFile(run)).kinds, load_library("xaos").kinds
    mine = kinds["flaw"]["mine"]
    assert mine.effects == today["flaw"][mine.name].effects
    assert all(kinds[kind] == today[kind] for kind in today if kind != "flaw")


@pytest.mark.parametrize(
    ("library", "reason"),
    [
        (b"", "incomplete"),
        (b"not zlib", "cannot be unpacked"),
        (zlib.compress(b" " * 21_000_000), "more than 20 MB"),
        (zlib.compress(b"[1]"), "Expected `object`"),
        (zlib.compress(b'{"flaw": [{"id": "x", "deep": ' + b"[" * 100_000), "damaged"),
        (zlib.compress(b'{"creature": [{"id": "x"}]}'), "x: .*missing"),
    ],
    ids=range(6),
)
def test_content_that_cannot_be_read_is_refused(run, library, reason):
    rewrite(run, 0, lambda line: line.update(library=base64.b64encode(library).decode()))
    before = run.read_bytes()
    for attempt in (Session.resume, verify):
        with pytest.raises(BadRun, match=reason):
            attempt(run)
    assert run.read_bytes() == before


def test_carried_content_may_not_name_what_is_not_there(run):
    repack(run, lambda kinds: kinds["creature"][0].update(traits=["no-such-trait"]))
    with pytest.raises(BadRun, match=r"content is damaged.*no-such-trait"):
        Session.resume(run)
