import io

import pytest

from game.cli.commands import app
from game.plain.adventure import PlainGame
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from game.tui.play import PlayScreen
from saves.runfile import RunFile
from saves.verify import verify
from tests.game.driver import on_screen, past_the_story, press, quiet_app, quiet_session, text_of
from tests.saves.playing import to_a_blow


@pytest.fixture
def session():
    with quiet_session() as session:
        yield session


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))


@on_screen
async def test_one_key_takes_back_a_whole_journey(monkeypatch):
    monkeypatch.setattr("game.tui.turns.STEP_PAUSE", 0)
    async with quiet_app().run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        start = screen.now.you.cell
        await press(pilot, "g")
        assert screen.session.turns > 1
        await press(pilot, "U")
        assert screen.now.you.cell == start
        assert "Undone" in text_of(pilot.app)
        await press(pilot, "U")
        assert "nothing to undo" in text_of(pilot.app)
    assert verify(screen.session.path).first_difference is None


@on_screen
async def test_real_dice_are_turned_on_in_the_menu_and_typed(session):
    to_a_blow(session)
    blow = session.turns + 1
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        await past_the_story(pilot)
        await press(pilot, "escape")
        while "■ Type the faces" not in text_of(pilot.app):
            menu = pilot.app.screen.query_one("OptionList")
            await press(pilot, "enter" if menu.highlighted_option.id == "real-dice" else "down")
        await press(pilot, "escape", "f")
        assert "Attack: throw 4dF" in text_of(pilot.app)
        await press(pilot, "7", "enter")
        assert "'7' is not on this die" in text_of(pilot.app)
        await press(pilot, "plus", "space", "minus", "space", "0", "space", "plus", "enter")
        while not isinstance(pilot.app.screen, PlayScreen):
            await press(pilot, "escape")
    assert RunFile(session.path).turn(blow).faces[0] == [1, -1, 0, 1]
    assert verify(session.path).first_difference is None


@on_screen
async def test_a_new_game_can_be_ironman():
    async with Brasshex().run_test(size=(80, 24)) as pilot:
        await press(pilot, "down", "enter")
        while not isinstance(pilot.app.screen, Dialog):
            await pilot.pause(0.01)
        while "Ironman" not in text_of(pilot.app):
            await press(pilot, "enter")
        await press(pilot, "down", "enter", "3", "enter")
        while not any(isinstance(screen, PlayScreen) for screen in pilot.app.screen_stack):
            await pilot.pause(0.01)
        await past_the_story(pilot)
        await press(pilot, "U")
        assert "no undo in an ironman run" in text_of(pilot.app)


def test_plain_mode_undoes_a_journey(session, typing, capsys):
    start = session.game.snapshot()
    typing("go", "undo", "undo")
    PlainGame(session).run()
    assert session.turns > 2
    assert session.game.snapshot() == start
    assert "nothing to undo" in capsys.readouterr().out


def test_plain_mode_takes_faces_and_can_be_left_in_mid_throw(session, typing, capsys):
    to_a_blow(session)
    blow = session.turns + 1
    typing("dice", "attack", "quit")
    with pytest.raises(SystemExit):
        PlainGame(session).run()
    assert session.turns < blow
    typing("attack", "+ +", "++-0")
    PlainGame(session).run()
    assert "4dF shows 4 faces, not 2." in capsys.readouterr().out
    assert RunFile(session.path).turn(blow).faces[0] == [1, 1, -1, 0]
    assert verify(session.path).first_difference is None


def test_the_options_reach_the_run(tmp_path, typing):
    typing("wait")
    arguments = ["play", "--plain", "--seed", "3", "--ironman", "--real-dice"]
    app([*arguments, "--save", str(tmp_path / "run")], standalone_mode=False)
    run = RunFile(tmp_path / "run")
    assert run.header.options.ironman
    assert run.turn(1).real_dice


@on_screen
async def test_a_run_mixed_with_help_looking_odds_zoom_and_resizing_verifies(session):
    to_a_blow(session)
    before = session.turns
    async with Brasshex(session).run_test(size=(80, 24)) as pilot:
        await past_the_story(pilot)
        await press(pilot, "question_mark", "escape", "f", "x", "l", "escape", "plus")
        await pilot.resize_terminal(120, 36)
        await press(pilot, "enter", "escape", "space", "minus", "U", "space")
    assert session.turns == before + 4
    assert verify(session.path).first_difference is None
