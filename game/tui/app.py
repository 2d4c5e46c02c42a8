"""The application: its look, and which screen comes first."""

import sys
from collections.abc import Callable

from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen
from textual.theme import Theme
from textual.widgets import Static

from engine.errors import BrasshexError
from game import colours
from game.tui.quitting import quit_app
from game.tui.title import TitleScreen
lazy from game.tui.play import PlayScreen
lazy from saves.session import Session

LEAST_SIZE = (70, 20)
Opener = Callable[[], Screen[None]]
"""Makes a screen to open with. Leaving that screen leaves the application."""

BRASS = Theme(
    name="brass",
    primary=colours.BRASS,
    accent=colours.BRASS,
    foreground=colours.PAPER,
    background=colours.SOOT,
    surface="#1c1a15",
    panel="#3d3420",
    success=colours.GOOD,
    warning=colours.WARNING,
    error=colours.FOE,
)


class TooSmall(Screen[None]):
    def compose(self) -> ComposeResult:
        yield Static("Brasshex needs a window of\nat least {} by {}.".format(*LEAST_SIZE))


class Brasshex(App[BrasshexError]):
    """It exits with an error if the run could not be saved."""

    TITLE = "Brasshex"
    CSS_PATH = "brasshex.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, session: Session | None = None, first: Opener | None = None, intent: str = ""
    ) -> None:
        """A session's screen begins with the `intent`, if there is one."""
        super().__init__()
        self._first_session, self._first, self._intent = session, first, intent
        self.register_theme(BRASS)
        self.theme = BRASS.name

    def get_default_screen(self) -> Screen[None]:
        return TitleScreen()

    def on_mount(self) -> None:
        if self._first_session:
            self.push_screen(PlayScreen(self._first_session, self._intent))
        elif self._first:
            self.push_screen(self._first(), lambda _: self.exit())

    async def action_quit(self) -> None:
        if not any(worker.group == "quit" and worker.is_running for worker in self.workers):
            self.run_worker(quit_app(self), group="quit")

    def on_resize(self, event: events.Resize) -> None:
        fits = event.size.width >= LEAST_SIZE[0] and event.size.height >= LEAST_SIZE[1]
        if fits and isinstance(self.screen, TooSmall):
            self.pop_screen()
        elif not fits and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BrasshexError("The screen needs a terminal. Try `brasshex play --plain`.")


def open_screen(
    session: Session | None = None, first: Opener | None = None, intent: str = ""
) -> None:
    require_terminal()
    app = Brasshex(session, first, intent)
    if error := app.run():
        raise error
    if app.return_code:
        raise SystemExit(app.return_code)
