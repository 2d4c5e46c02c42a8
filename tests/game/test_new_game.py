from content.store import load_library
from game.tui.app import Brasshex
from tests.game.driver import on_screen, press, text_of


@on_screen
async def test_a_new_game_asks_for_a_director_and_describes_each(monkeypatch):
    opened, directors = [], load_library("xaos").directors
    monkeypatch.setattr("game.tui.title.TitleScreen._play", lambda _, start: opened.append(start()))
    async with Brasshex().run_test(size=(120, 36)) as pilot:
        await press(pilot, "down", "enter")
        for _ in ("game", "hero", "companions", "mode"):
            await pilot.pause()
            await press(pilot, "enter")
        await pilot.pause()
        assert all(one.name in text_of(pilot.app) for one in directors.values())
        assert directors["storyteller"].text in text_of(pilot.app)
        await press(pilot, "end", "enter", "enter", "7", "enter")
        await pilot.app.workers.wait_for_complete()
    with opened[0] as session:
        assert (session.game.options.seed, session.game.options.director) == ("7", "off")
