"""From keys and clicks to a queue of intents."""

import asyncio
from time import monotonic

from textual import events

from engine.hexes.grid import NOWHERE
from game.tui.board import Board
from game.tui.dialogs import Dialog
from game.tui.keys import intents_for
from game.tui.map_view import MapView
from game.tui.pane import Clicked
from saves.session import Session

FIRST_REPEAT = 0.5
REPEAT_GAP = 0.1
"""A held key repeats within the first of these times, and then within the second."""
_MOST_WAITING = 8


class Listener(Board):
    def __init__(self, session: Session) -> None:
        super().__init__(session.game)
        self.is_idle = False
        self._meanings = intents_for(session.game.options)
        self._intents: asyncio.Queue[str] = asyncio.Queue(_MOST_WAITING)
        self._last_key, self._void_until = "", 0.0

    def on_key(self, event: events.Key) -> None:
        if event.key not in self._meanings:
            return
        event.stop()
        event.prevent_default()
        if not self._is_held(event.key):
            self._last_key, self._void_until = event.key, 0.0
            self._want(self._meanings[event.key])

    def _is_held(self, key: str) -> bool:
        """It has been down since before an alarm."""
        is_held = key == self._last_key and monotonic() < self._void_until
        if is_held:
            self._void_until = max(self._void_until, monotonic() + REPEAT_GAP)
        return is_held

    def _is_hasty(self, key: str) -> bool:
        """A new dilemma must not take a held key, or an Enter that was for the page before."""
        self._last_key = key if key in ("enter", "space") else self._last_key
        return self._is_held(key)

    def let_go(self) -> None:
        """Terminals do not report this, so it is otherwise guessed from the time between keys."""
        self._void_until = 0.0

    def on_clicked(self, event: Clicked) -> None:
        self._want(event.intent)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        if event.button:
            self._want(f"{'click' if event.button == 1 else 'inspect'}:{event.cell}")
        elif self.is_idle:
            self.attention.hover, self.notice = event.cell, ""
            if self.attention.cursor != NOWHERE and event.cell != NOWHERE:
                self.attention.cursor = event.cell
            self.repaint()

    def _want(self, intent: str) -> None:
        if not self._intents.full():
            self.is_idle = False
            self._intents.put_nowait(intent)

    def _drop_waiting_keys(self) -> None:
        """Forgets what was pressed before an alarm, and ignores the last key until it is let go."""
        self._void_until = monotonic() + FIRST_REPEAT
        self._forget_intents()

    def _forget_intents(self) -> None:
        while not self._intents.empty():
            self._intents.get_nowait()

    async def _open(self, dialog: Dialog) -> str | None:
        self.is_idle = False
        return await self.app.push_screen_wait(dialog)
