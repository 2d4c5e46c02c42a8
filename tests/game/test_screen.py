import json
import re

import pytest

from engine.world.commands import Command, drive
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from game.tui.keys import COMMANDS, FIGHT_COMMANDS, STEPS
from game.tui.play import PlayScreen
from game.tui.tables import Table
from saves.session import Session
from saves.verify import verify
from tests.game.driver import (
    on_screen,
    past_the_story,
    press,
    quiet_app,
    session_when,
    settle,
    text_of,
)
from tests.keyplayer import STEP_KEYS, next_key


def app_in_a_fight():
    """At the player's turn, with an attack to make."""

    def can_attack(game, now):
        is_ada = now.you.who.name == "Ada Quill"
        return now.round and is_ada and game.suggest().action.startswith("attack")

    return Brasshex(session_when(can_attack, hero="ada-quill"))


def app_about_to_be_attacked():
    """At a turn whose ending gives the player a defence to choose."""

    def must_defend(game, now):
        asked = []

        async def note(prompt):
            asked.append(prompt.kind)
            return prompt.default

        if now.round and not now.dilemma:
            before = game.snapshot()
            drive(game.play(Command("wait"), note))
            game.rewind(before)
        return asked[:1] == ["defence"]

    return Brasshex(session_when(must_defend, hero="ada-quill", companions=0))


@on_screen
async def test_quick_start_is_played_to_its_end_by_keys_and_then_another_begins(monkeypatch):
    seeds = iter((7, 8))
    monkeypatch.setattr("secrets.randbelow", lambda limit: next(seeds))
    monkeypatch.setattr("game.tui.turns.STEP_PAUSE", 0)
    app = Brasshex()
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("enter")
        while not isinstance(app.screen, Dialog):
            await pilot.pause(0.01)
        screen = await past_the_story(pilot)
        game = screen.game
        for _ in range(1500):
            if game.outcome:
                break
            now = game.outlook()
            is_open = app.screen is not screen and not (
                now.dilemma and isinstance(app.screen, Table)
            )
            key = "enter" if is_open else next_key(game)
            calm = key in STEP_KEYS and not now.round and now.phase == "scene"
            await press(pilot, "g" if calm else key)
        assert game.outcome
        while "Play another" not in text_of(app):
            await press(pilot, "enter")
        assert ("Victory" in text_of(app)) == (game.outcome == "won")
        await press(pilot, "enter")
        another = await past_the_story(pilot)
        assert another.game.options.seed != game.options.seed
    assert verify(screen.session.path).first_difference is None


@on_screen
async def test_looking_round_the_screen_changes_nothing():
    app = app_in_a_fight()
    async with app.run_test(size=(120, 36)) as pilot:
        screen = await past_the_story(pilot)
        before = screen.game.snapshot()
        pages = {
            "question_mark": "Moving",
            "c": "Combat Actions",
            "i": "Revolver",
            "m": "Log",
            "q": f"Seed {screen.game.options.seed}",
            "enter": "Not now",
            "colon": "Type to search",
            "escape": "Ask me before",
        }
        for key, words in pages.items():
            await press(pilot, key)
            await pilot.pause()
            assert words in text_of(app)
            await press(pilot, "escape")
        await press(pilot, "tab", "plus", "minus", "minus", "x", "l", "k", "escape")
        assert app.screen is screen
        assert screen.game.snapshot() == before


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (160, 50)])
@on_screen
async def test_a_fight_shows_the_sheet_the_odds_and_the_foes(size):
    app = app_in_a_fight()
    async with app.run_test(size=size) as pilot:
        screen = await past_the_story(pilot)
        odds = screen.game.forecast(screen.game.attack_on(screen.attention.target))
        shown = text_of(app)
        for words in ("@", "Body", "Combat", "in turn order", "Round", "Help", "Log"):
            assert words in shown
        assert f"{odds.chances[0][1]:.0%}" in shown


@on_screen
async def test_up_keeps_to_one_column():
    app = quiet_app()
    async with app.run_test(size=(120, 36)) as pilot:
        screen = await past_the_story(pilot)
        grid, attention = screen.now.chart.grid, screen.attention
        for row in (12, 13):
            attention.cursor = grid.cell(9, row)
            await press(pilot, "up", "k", "8", "up")
            assert grid.position(attention.cursor) == (9, row - 4)


@on_screen
async def test_the_mouse_shows_a_path_walks_it_and_works_the_key_bar():
    app = quiet_app()
    async with app.run_test(size=(120, 36)) as pilot:
        screen = await past_the_story(pilot)
        routes = ((cell, screen.game.route(cell)) for cell in sorted(screen.now.chart.beneath))
        goal = next(
            cell
            for cell, route in routes
            if route.cost == len(route.cells) == 3 and screen.game.survey(cell)[1:] == []
            if screen.game.stage.field.is_open(cell) and not route.dangers
        )
        await pilot.hover(screen.map_view, screen.map_view.offset_of(goal))
        await settle(pilot)
        assert "Costs 3 movement" in text_of(app)
        await pilot.click(screen.map_view, screen.map_view.offset_of(goal))
        await settle(pilot)
        assert screen.now.you.cell == goal
        await pilot.click("#keys", (text_of(app).splitlines()[-1].index("Sneak"), 0))
        await settle(pilot)
        assert screen.now.sneaking


@on_screen
async def test_a_click_on_a_foe_attacks_it():
    app = app_in_a_fight()
    async with app.run_test(size=(160, 50)) as pilot:
        screen = await past_the_story(pilot)
        await pilot.click(screen.map_view, screen.map_view.offset_of(screen.attention.target))
        await settle(pilot)
        assert re.search("You (shoot|stab)", text_of(app))


@on_screen
async def test_the_palette_finds_and_runs_an_action():
    app = quiet_app()
    async with app.run_test(size=(120, 36)) as pilot:
        screen = await past_the_story(pilot)
        await press(pilot, "ctrl+p", *"snea", "enter")
        await pilot.pause()
        assert screen.now.sneaking


@on_screen
async def test_a_held_key_stops_when_a_foe_appears(monkeypatch):
    monkeypatch.setattr("game.tui.listener.monotonic", lambda: 1.0)
    app = quiet_app()
    async with app.run_test(size=(120, 36)) as pilot:
        screen = await past_the_story(pilot)
        while not screen.now.foes:
            await press(pilot, "g")
        turn = screen.now.turn
        await pilot.press(*"ggggg")
        await settle(pilot)
        assert screen.now.turn == turn
        assert "You see" in text_of(app)


@on_screen
async def test_a_choice_is_asked_once_it_is_set_to_ask(home):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"ask": ["defence"]}))
    app = app_about_to_be_attacked()
    async with app.run_test(size=(120, 36)) as pilot:
        screen = await past_the_story(pilot)
        await press(pilot, "space")
        await pilot.pause()
        assert isinstance(app.screen, Dialog) and "─ Choose ─" in text_of(app)
        turns = screen.session.turns
    with Session.resume(screen.session.path) as resumed:
        assert resumed.turns == turns


@on_screen
async def test_a_tiny_window_gets_a_notice_and_then_all_is_as_before():
    app = quiet_app()
    async with app.run_test(size=(80, 24)) as pilot:
        await past_the_story(pilot)
        await press(pilot, "question_mark")
        await pilot.pause()
        before = text_of(app)
        await pilot.resize_terminal(50, 15)
        await pilot.pause()
        assert "needs a window" in text_of(app)
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert text_of(app) == before


@on_screen
async def test_a_run_is_left_for_the_title_and_continued():
    app = quiet_app()
    async with app.run_test(size=(80, 24)) as pilot:
        screen = await past_the_story(pilot)
        await press(pilot, "space", "space", "escape", "down", "down", "down", "enter")
        await pilot.pause()
        assert "Continue" in text_of(app)
        await pilot.press("enter")
        while not isinstance(app.screen, PlayScreen):
            await pilot.pause(0.01)
        assert app.screen is not screen
        assert app.screen.now.turn == 2


def test_no_key_has_two_meanings():
    for commands in (COMMANDS, FIGHT_COMMANDS):
        names = [name for key in (*STEPS, *commands) for name in key.keys]
        assert len(names) == len(set(names))
