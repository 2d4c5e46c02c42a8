"""Asking for the faces of real dice."""

from collections.abc import Awaitable, Callable

from rich.text import Text

from engine.dice.hand import Call
from engine.errors import IllegalCommand
from game.colours import WARNING
from game.tui.dialogs import Dialog


async def ask_faces(call: Call, show: Callable[[Dialog], Awaitable[str | None]]) -> list[int]:
    """Asks until the faces are possible. Closing the dialog leaves the throw to the game."""
    lines = [Text(call.advice)]
    while True:
        typed = await show(Dialog(call.title, lines, field=""))
        try:
            return call.read(typed or "")
        except IllegalCommand as refusal:
            lines = [lines[0], Text(str(refusal), WARNING)]
