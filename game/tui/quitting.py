"""Quitting, which a screen with unsaved work may refuse even from under other screens."""

from typing import Protocol, runtime_checkable

from textual.app import App


@runtime_checkable
class HoldsWork(Protocol):
    async def may_close(self) -> bool:
        """It may ask the user."""


async def quit_app[T](app: App[T]) -> None:
    """Call it from a worker."""
    for screen in app.screen_stack:
        if isinstance(screen, HoldsWork) and not await screen.may_close():
            return
    app.exit()
