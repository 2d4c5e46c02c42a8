"""The real application under Textual's pilot."""

import asyncio
from functools import wraps

from game.setup import choose_options
from game.tui.app import Brasshex
from game.tui.dialogs import Dialog
from game.tui.play import PlayScreen
from saves.session import Session


def on_screen(test):
    """Lets a test be a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def app_for(seed, **options):
    return Brasshex(Session.start(choose_options(seed, **options)))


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
        if isinstance(pilot.app.screen, PlayScreen):
            pilot.app.screen.let_go()
        await pilot.press(key)
    await settle(pilot)


async def past_the_story(pilot):
    await settle(pilot)
    while isinstance(pilot.app.screen, Dialog):
        await press(pilot, "enter")
    return pilot.app.screen


def text_of(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips)
