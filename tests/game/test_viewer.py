import subprocess
import sys

import pytest

from engine.world.events import Directed
from game.replay.reel import Reel
from game.replay.viewer import Viewer
from game.setup import choose_options
from game.summary import code_of
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from game.tui.play import PlayScreen
from saves.runfile import RunFile, read_header
from saves.session import Session, game_at
from saves.share import daily_seed, write_code
from saves.shelf import saved_runs
from tests.game.driver import on_screen, past_the_story, text_of
from tests.saves.playing import play, rewrite


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """A whole run by the automatic player."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRASSHEX_HOME", str(tmp_path_factory.mktemp("home")))
        with Session.start(choose_options("2", mode="story")) as session:
            play(session, 3000)
    return session.path


def watching(reel):
    return Brasshex(first=lambda: Viewer(reel))


async def until(pilot, holds):
    for _ in range(2000):
        if holds():
            return
        await pilot.pause(0.01)
    raise AssertionError(text_of(pilot.app))


async def keys(pilot, *names):
    """Presses each once the viewer has dealt with the last."""
    for name in (*names, None):
        await pilot.pause(0)
        await until(pilot, lambda: getattr(pilot.app.screen, "is_idle", True))
        if name:
            await pilot.press(name)


async def then(pilot, words, *names):
    await until(pilot, lambda: words in text_of(pilot.app))
    await pilot.press(*names)


@on_screen
async def test_the_viewer_steps_jumps_and_plays_at_80_by_24(example):
    reel = Reel(example)
    scenes = [moment.turn for moment in reel.moments if moment.kind == "scene"]
    app = watching(reel)
    async with app.run_test(size=(80, 24)) as pilot:
        await keys(pilot, "left", "right", "right", "left")
        assert f"Turn 1 of {reel.last}" in text_of(app)
        await keys(pilot, "pagedown")
        assert reel.turn == scenes[1]
        assert app.screen.now == game_at(reel.run, scenes[1]).outlook()
        await keys(pilot, "p", "n", "pageup")
        assert reel.turn == 0
        bar = text_of(app).splitlines()[21]
        await pilot.click(offset=(bar.rindex("┃"), 21))
        await until(pilot, lambda: reel.turn in scenes[1:])
        await keys(pilot, "colon")
        await then(pilot, "Go to turn", "x", "enter")
        await then(pilot, "has turns 0 to", "colon")
        await then(pilot, "Go to turn", *str(reel.last - 3), "enter")
        await keys(pilot, "up", "up", "up", "up", "up", "space")
        await then(pilot, "The end.", "t")
        await then(pilot, "Step back first", "s")
        await then(pilot, code_of(reel.run.header))
    assert not saved_runs()


@on_screen
async def test_only_the_view_of_everything_shows_the_directors_reasons(example):
    reel = Reel(example)
    moment = next(one for one in reel.chronicle.moments if isinstance(one.event, Directed))
    reel.seek(moment.turn)
    app = watching(reel)
    async with app.run_test(size=(80, 24)) as pilot:
        await keys(pilot, "x", "right", "tab", "escape")
        assert "Director" not in text_of(app)
        await keys(pilot, "v")
        await then(pilot, moment.event.reason[:20], "home")
        await keys(pilot, "g")
        await then(pilot, "Type to search", *"director", "enter")
        await until(pilot, lambda: reel.turn == moment.turn)


@on_screen
async def test_taking_over_starts_a_new_run_and_leaves_the_original(example):
    before, app = example.read_bytes(), watching(Reel(example, 5, sees_all=True))
    async with app.run_test(size=(80, 24)) as pilot:
        await keys(pilot, "t")
        await until(pilot, lambda: isinstance(app.screen, PlayScreen))
        assert app.screen.now == game_at(RunFile(example), 5).outlook()
        await past_the_story(pilot)
        await keys(pilot, "U")
    assert [len(RunFile(path)) for path in saved_runs()] == [7]
    assert example.read_bytes() == before


@on_screen
async def test_a_turn_whose_state_is_damaged_is_named_and_the_viewer_stays(example, tmp_path):
    (path := tmp_path / "run").write_bytes(example.read_bytes())
    rewrite(path, 1, lambda line: line.update(hash="0"))
    app = watching(reel := Reel(path))
    async with app.run_test(size=(120, 36)) as pilot:
        await keys(pilot, "space")
        await then(pilot, "Turn 1 (line 3) is damaged")
        assert (reel.turn, app.screen.playing) == (0, False)


@on_screen
async def test_a_listed_run_is_watched_renamed_and_deleted_only_when_confirmed():
    with Session.start(choose_options("3", hero="ada")) as session:
        play(session, 2)
    app = Brasshex()
    async with app.run_test(size=(80, 24)) as pilot:
        await then(pilot, "Runs", "up", "up", "up", "enter")
        await then(pilot, "Ada Quill", "enter")
        await then(pilot, "Rename", "down", "enter")
        await then(pilot, "Turn 0 of 2", "escape")
        await then(pilot, "Your runs", "enter")
        await then(pilot, "Rename", "up", "up", "enter")
        await then(pilot, "A new name", *"[b]=1", "enter")
        await then(pilot, "[b]=1  ", "enter")
        await then(pilot, "Rename", "up", "enter")
        await then(pilot, "Delete [b]=1?", "enter")
        await then(pilot, "Your runs", "enter")
        assert [path.name for path in saved_runs()] == ["[b]=1.brasshex"]
        await then(pilot, "Rename", "up", "enter")
        await then(pilot, "for good", "down", "enter")
        await then(pilot, "no runs yet")
    assert not saved_runs()


@on_screen
async def test_a_finished_run_ends_with_its_code_and_can_be_watched(example):
    app = Brasshex(Session.branch(run := RunFile(example), len(run) - 1))
    async with app.run_test(size=(80, 24)) as pilot:
        await then(pilot, code_of(run.header), *["down"] * 4, "enter")
        await then(pilot, "attacks hit", "escape")
        await then(pilot, "Watch it", *["down"] * 5, "enter")
        await then(pilot, "Turn 0 of", "escape")
        await then(pilot, "Quick start")


@on_screen
async def test_new_game_takes_a_code_and_warns_of_other_content():
    options, app = choose_options("41", companions=3), Brasshex()
    async with app.run_test(size=(80, 24)) as pilot:
        await then(pilot, "New game", "down", "enter")
        await then(pilot, "share code", "up", "enter")
        await until(pilot, lambda: app.screen.query("Input"))
        app.screen.query_one("Input").value = write_code(options, "older")
        await pilot.press("enter")
        await then(pilot, "other content", "enter")
        await until(pilot, lambda: saved_runs() and isinstance(app.screen, Dialog))
    begun = read_header(saved_runs()[0]).options
    assert (begun.seed, begun.companions, begun.homebrew) == ("41", 3, False)


@on_screen
async def test_the_title_starts_the_daily_seed():
    app, today = Brasshex(), daily_seed()
    async with app.run_test(size=(80, 24)) as pilot:
        await then(pilot, "Daily", "down", "down", "enter")
        await then(pilot, "which game?", "enter")
        await then(pilot, "Your goal")
    assert read_header(saved_runs()[0]).options.seed in (today, daily_seed())


def test_the_title_screen_imports_none_of_the_engine_but_its_errors():
    script = "import sys, game.tui.app; print(*(m for m in sys.modules if m[:7] == 'engine.'))"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"engine.errors"]
