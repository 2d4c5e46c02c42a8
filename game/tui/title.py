"""The title screen. The engine is loaded behind it, after it has been drawn."""

from collections.abc import Callable
from importlib import import_module

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Center
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from engine.errors import BrasshexError
from game.colours import BRASS, FADED, WARNING
from saves.shelf import latest_to_follow, latest_unfinished
lazy from game.replay.run_list import choose_run
lazy from game.setup import choose_options, sequel_to
lazy from game.tui.compendium import browse
lazy from game.tui.new_game import ask_daily, ask_options, ask_system
lazy from game.tui.play import PlayScreen
lazy from game.workbench.screen import open_lab
lazy from saves.session import Session

LOGO = """\
 ▄▀▀▀▄   █▀▀▄ █▀▀▄ ▄▀▀▄ ▄▀▀▀ ▄▀▀▀ █  █ █▀▀▀ █  █   ▄▀▀▀▄ 
█  ▄  █  █▄▄▀ █▄▄▀ █▄▄█ ▀▄▄  ▀▄▄  █▄▄█ █▄▄  ▀▄▄▀  █  ▄  █
█  ▀  █  █  █ █ ▀▄ █  █    █    █ █  █ █    ▄▀▀▄  █  ▀  █
 ▀▄▄▄▀   █▄▄▀ █  █ █  █ ▄▄▄▀ ▄▄▄▀ █  █ █▄▄▄ █  █   ▀▄▄▄▀ """  # noqa: W291
_CHOICES = {
    "sequel": ("Sequel", "carry on from your last ending"),
    "continue": ("Continue", "your last run"),
    "quick": ("Quick start", "a hero, a friend, a villain"),
    "new": ("New game", "choose hero, mode and seed"),
    "daily": ("Daily", "today's seed, the same for all"),
    "lab": ("Lab", "build a fight and see its odds"),
    "runs": ("Runs", "continue, watch or tidy"),
    "compendium": ("Compendium", "look anything up"),
    "quit": ("Quit", ""),
}


class TitleScreen(Screen[None]):
    def compose(self) -> ComposeResult:
        yield Static(Text(LOGO.replace(" ", "\N{NO-BREAK SPACE}"), BRASS))
        yield Static(Text("\nA steampunk tabletop RPG that runs itself", FADED))
        with Center():
            yield OptionList()
        yield Static(Text("↑ ↓ and Enter, or click", FADED), id="note")

    def on_mount(self) -> None:
        self.on_screen_resume()
        self.call_after_refresh(self._warm_up)

    def on_screen_resume(self) -> None:
        menu = self.query_one(OptionList)
        runs = {"sequel": latest_to_follow(), "continue": latest_unfinished()}
        options = [
            Option(Text.assemble(f"{name:<13}", (about, FADED)), key)
            for key, (name, about) in _CHOICES.items()
            if runs.get(key, True)
        ]
        if [one.id for one in options] != [one.id for one in menu.options]:
            menu.set_options(options)
            menu.highlighted = 0
        menu.focus()

    @work(thread=True)
    def _warm_up(self) -> None:
        import_module("game.tui.play")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option.id == "quit":
            self.app.exit()
        else:
            self.begin(event.option.id or "")

    @work(exclusive=True)
    async def begin(self, choice: str) -> None:
        try:
            if choice == "continue" and (path := latest_unfinished()):
                self._play(lambda: Session.resume(path))
            elif choice == "sequel" and (last := latest_to_follow()):
                self._play(lambda: Session.start(sequel_to(last)))
            elif choice == "lab":
                self.app.push_screen(open_lab())
            elif choice == "compendium":
                if system := await ask_system(self.app):
                    await browse(system, self.app.push_screen_wait)
            elif choice == "runs":
                if session := await choose_run(self.app):
                    self._play(lambda: session)
            else:
                ask = {"new": ask_options, "daily": ask_daily}.get(choice)
                if options := await ask(self.app) if ask else choose_options():
                    self._play(lambda: Session.start(options))
        except BrasshexError as error:
            self.query_one("#note", Static).update(Text(str(error), WARNING))

    def _play(self, opener: Callable[[], Session]) -> None:
        self.app.push_screen(PlayScreen(opener()))
