"""The real application under Textual's pilot."""

import asyncio
from functools import cache, wraps

from content.store import library_for
from engine.play.game import new_game
from engine.world.commands import drive
from game.setup import choose_options
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from game.tui.play import PlayScreen
from game.tui.tables import Table
from saves.session import Session


def on_screen(test):
    """Lets a test be a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def quiet_session():
    return Session.start(choose_options(quiet_seed(), hero="ada-quill"))


def quiet_app():
    return Brasshex(quiet_session())


def session_when(holds, **options):
    """The automatic player's first moment of which something holds, in whichever seed has one."""
    for seed in range(1, 30):
        session = Session.start(choose_options(str(seed), **options))
        while not session.game.outcome:
            if holds(session.game, session.game.outlook()):
                return session
            session.backlog = [drive(session.play(session.game.suggest()))]
        session.close()
    raise AssertionError("No seed comes to that.")


@cache
def quiet_seed():
    """One whose first site lets Ada walk a few steps in peace, and then shows her unwary guards."""
    for seed in map(str, range(1, 60)):
        options = choose_options(seed, hero="ada-quill")
        game, steps = new_game(library_for(options), options)[0], 0
        while not any(((now := game.outlook()).foes, now.round, now.dilemma, steps > 30)):
            if now.phase != "scene":
                break
            drive(game.play(game.to_objective()))
            steps += 1
        if steps > 5 and now.foes and not (now.round or now.dilemma):
            return seed
    raise AssertionError("No seed opens quietly.")


async def settle(pilot):
    """Waits until the game wants a key."""
    await pilot.pause(0)
    while isinstance(pilot.app.screen, PlayScreen) and not pilot.app.screen.is_idle:
        await pilot.pause(0.005)
    await pilot.pause(0)


async def press(pilot, *keys):
    """Presses keys one at a time, as someone who is watching the screen."""
    for key in keys:
        await settle(pilot)
        for screen in pilot.app.screen_stack:
            if isinstance(screen, PlayScreen):
                screen.let_go()
        await pilot.press(key)
    await settle(pilot)


async def past_the_story(pilot):
    """Turns the pages, as far as the map or a dilemma."""
    await settle(pilot)
    while isinstance(pilot.app.screen, Dialog) and not isinstance(pilot.app.screen, Table):
        await press(pilot, "enter")
    return next(one for one in reversed(pilot.app.screen_stack) if isinstance(one, PlayScreen))


def text_of(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips)
