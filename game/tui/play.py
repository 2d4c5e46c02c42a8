"""Playing: what each intent does."""

import asyncio
import gc
from collections.abc import Awaitable, Callable

from engine.errors import BrasshexError, IllegalCommand
from engine.hexes.grid import NOWHERE
from engine.play.encounter_flow import taking_side
from engine.play.view import Quest
from engine.world.commands import Command
from engine.world.state import Options
from game import journeys
from game.replay.reel import Reel
from game.setup import another_like, sequel_to
from game.tui import decisions, gm, menus, pages
from game.tui.compendium import browse
from game.tui.deeds import Deeds
from game.tui.dialogs import Dialog
from game.tui.journal import director_dialog, journal_dialog
from game.tui.keys import BY_INTENT, INDOORS, key_for
from game.tui.oracle import consult
from game.tui.quitting import quit_app
from saves.runfile import read_header
from saves.session import Session
lazy from game.replay.viewer import Viewer

Next = str | Command | None
"""What one intent leads to: another, a command to play, or nothing more."""


class PlayScreen(Deeds):
    """One worker takes the player's intents in order, so a rule can wait on a dialog."""

    def __init__(self, session: Session, first: str = "") -> None:
        """`first` is an intent to begin with."""
        super().__init__(session)
        if first:
            self._want(first)

    def on_mount(self) -> None:
        for turn in self.session.backlog:
            self.journal.begin_turn()
            self.journal.add(turn)
        self.take_in([])
        self.run_worker(self._serve())
        # All that was loaded is here to stay, and walking through it would make a key stutter.
        gc.freeze()

    def on_unmount(self) -> None:
        self.session.close()

    async def _serve(self) -> None:
        while True:
            try:
                intent = await self._story()
                if not intent:
                    self.is_idle = self._intents.empty()
                    intent = await self._intents.get()
                self.notice = ""
                await self._obey(intent)
            except IllegalCommand as refusal:
                self.notice = str(refusal)
                self.repaint()
            except BrasshexError as error:
                self.app.exit(error)
                return

    def _meaning(self, verb: str, argument: str) -> Dialog | Awaitable[Next] | None:
        """A dialog to open or something to await. Either may give what comes next."""
        game, now, attention, target = self.game, self.now, self.attention, self.attention.target
        path = self.session.path
        table: dict[str, Callable[[], Dialog | Awaitable[Next]]] = {
            "actions": lambda: menus.action_menu(game, now, target),
            "orders": lambda: menus.order_menu(game, target),
            "palette": lambda: menus.palette(game, target),
            "approach": lambda: decisions.approaches(game, now, target),
            "help": lambda: pages.help_page(game),
            "situation": lambda: pages.situation(game, now),
            "sheet": lambda: pages.sheet(game, now, now.you.who.id),
            "figure": lambda: pages.sheet(game, now, int(argument)),
            "details": lambda: pages.details(game, now, int(argument)),
            "inspect": lambda: gm.menu_at(now, int(argument)) or table["details"](),
            "sides": lambda: gm.side_menu(now),
            "summary": lambda: pages.summary_page(Reel(path)),
            "oracle": lambda: consult(game, self._open),
            "compendium": lambda: browse(
                game.options.system, self._open, homebrew=game.options.homebrew
            ),
            "journal": lambda: journal_dialog(path),
            "director": lambda: director_dialog(path, self.size.width),
            "history": lambda: Dialog("Log", self.journal.everything(), broad=True, at_end=True),
            "step": lambda: self._step(argument),
            "do": lambda: self._do(argument),
            "aim": lambda: self._aim(*argument.split(":", 1)),
            "click": lambda: self._act_on(int(argument)),
            "fire": lambda: self._attack(attention.subject),
            "order-attack": lambda: self._aim(str(target), "order:attack"),
            "first": lambda: self._first(argument),
            "go": self._go,
            "travel": lambda: self._travel_to(int(argument)),
            "retreat": lambda: self._travel(journeys.going_out(game)),
            "explore": lambda: self._travel(journeys.exploring(game)),
            "finish": lambda: self._travel(journeys.playing_out(game)),
            "side": lambda: self._take_side(f"{verb}:{argument}"),
            "edit": lambda: self._edit(*argument.split(":")),
            "inventory": self._inventory,
            "undo": self._undo,
            "menu": self._menu,
            "game-menu": self._menu,
            "title": self._leave,
            "quit": lambda: quit_app(self.app),
            "watch": self._watch,
            "again": lambda: self._leave_for(another_like(read_header(path).options)),
            "sequel": lambda: self._leave_for(sequel_to(path)),
        }
        return table[verb]() if verb in table else None

    async def _obey(self, intent: Next) -> None:
        if isinstance(intent, Command):
            await self._play(intent)
        if not intent or isinstance(intent, Command):
            return
        if self.now.phase == "region" and intent in INDOORS:
            name = BY_INTENT[intent].name
            raise IllegalCommand(f"{name} is for sites. Out here, {key_for('go')} travels.")
        verb, _, argument = intent.partition(":")
        if self.attention.cursor != NOWHERE:
            verb, argument = self._with_cursor(verb, argument)
        meaning = self._meaning(verb, argument)
        if meaning is None:
            self._adjust_view(verb, argument)
        else:
            await self._obey(
                await (self._open(meaning) if isinstance(meaning, Dialog) else meaning)
            )

    def _adjust_view(self, verb: str, argument: str) -> None:
        match verb:
            case "zoom":
                self.map_view.change_zoom(int(argument))
            case "next" | "previous":
                self.attention.cycle(1 if verb == "next" else -1)
            case "target":
                self.attention.pick(int(argument))
            case "look":
                self.attention.look()
            case "release":
                self.attention.release()
        self.repaint()

    def _with_cursor(self, verb: str, argument: str) -> tuple[str, str]:
        """While there is a cursor, some keys mean something else."""
        verbs = {"actions": "click", "look": "details", "menu": "release"}
        verbs |= {"fire": "click"} if self.attention.aiming else {}
        return (verbs[verb], str(self.attention.cursor)) if verb in verbs else (verb, argument)

    async def _aim(self, cell: str, action: str) -> Command:
        return Command(action, int(cell))

    async def _go(self) -> str | None:
        if self.now.phase == "region" and isinstance(self.now.stakes, Quest):
            return await self._open(
                decisions.destinations(self.now.stakes, self.attention.bound_for)
            )
        await self._travel(journeys.going_to_objective(self.game))
        return None

    async def _inventory(self) -> str | None:
        while item := await self._open(menus.inventory(self.game, self.now)):
            held = next(h for h in self.game.dossier(self.now.you.who.id).gear if h.item == item)
            if intent := await self._open(menus.item_menu(self.game, held, self.attention.target)):
                return intent
        return None

    async def _menu(self) -> str | None:
        choice = None
        while choice := await self._open(
            menus.game_menu(self.game, self._settings, choice, real_dice=self.session.real_dice)
        ):
            if choice == "real-dice":
                self.session.real_dice = not self.session.real_dice
                continue
            if not choice.startswith("ask:"):
                return choice
            self._settings.toggle_asking(choice.removeprefix("ask:"))
        return None

    async def _watch(self) -> None:
        self.app.switch_screen(Viewer(Reel(self.session.path)))
        raise asyncio.CancelledError

    async def _leave(self) -> None:
        self.session.close()
        self.app.pop_screen()
        raise asyncio.CancelledError

    async def _leave_for(self, options: Options) -> None:
        session = Session.start(options)
        session.real_dice = self.session.real_dice
        self.app.switch_screen(PlayScreen(session, taking_side(self.now.played).action))
        raise asyncio.CancelledError
