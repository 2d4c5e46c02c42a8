"""Playing: from keys and clicks to commands."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from time import monotonic

from textual import events

from engine.dice.hand import Call
from engine.errors import BrasshexError, IllegalCommand
from engine.hexes.grid import NOWHERE, Cell
from engine.play.encounter_flow import taking_side
from engine.world.commands import Command, Prompt
from engine.world.events import Event, Passage
from game import journeys
from game.journeys import Journey
from game.replay.reel import Reel
from game.settings import load_settings
from game.setup import another_like
from game.tui import gm, pages
from game.tui.board import Board
from game.tui.dialogs import Dialog
from game.tui.focus import cells_toward
from game.tui.keys import intents_for
from game.tui.map_view import MapView
from game.tui.pane import Clicked
from game.tui.quitting import quit_app
from game.tui.throwing import ask_faces
from saves.runfile import read_header
from saves.session import Session

STEP_PAUSE = 0.015
"""Seconds between the steps of a journey, in which any key stops it."""
FIRST_REPEAT = 0.5
REPEAT_GAP = 0.1
"""A held key repeats within the first of these times, and then within the second."""
_MOST_WAITING = 8


class PlayScreen(Board):
    """One worker takes the player's intents in order, so a rule can wait on a dialog."""

    def __init__(self, session: Session, first: str = "") -> None:
        """`first` is an intent to begin with."""
        self._settings = load_settings()
        super().__init__(session.game)
        self.session = session
        self.is_idle = False
        self._meanings = intents_for(session.game.options)
        self._intents: asyncio.Queue[str] = asyncio.Queue(_MOST_WAITING)
        self._pages: list[Passage] = []
        self._last_key, self._void_until = "", 0.0
        if first:
            self._want(first)

    def on_mount(self) -> None:
        for turn in self.session.backlog:
            self.journal.begin_turn()
            self.journal.add(turn)
        self._pages = _passages(self.session.backlog[-1])
        self.take_in([])
        self.run_worker(self._serve())
        # All that was loaded is here to stay, and walking through it would make a key stutter.
        gc.freeze()

    def on_unmount(self) -> None:
        self.session.close()

    # Input

    def on_key(self, event: events.Key) -> None:
        if event.key not in self._meanings:
            return
        event.stop()
        event.prevent_default()
        if event.key == self._last_key and monotonic() < self._void_until:
            self._void_until = max(self._void_until, monotonic() + REPEAT_GAP)
        else:
            self._last_key, self._void_until = event.key, 0.0
            self._want(self._meanings[event.key])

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
        while not self._intents.empty():
            self._intents.get_nowait()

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

    async def _story(self) -> str | None:
        """Shows any pages that are due. Outside a scene, the last one asks what comes next."""
        now = self.now
        while len(self._pages) > (now.phase != "scene"):
            await self._open(pages.passage(self._pages.pop(0)))
        page = self._pages[0] if self._pages else None
        if now.phase == "between":
            return await self._open(pages.interlude(self.game, now, page, self.journal.latest))
        if now.phase == "over":
            reel = Reel(self.session.path)
            return await self._open(pages.ending(self.game, now, page, self.journal.latest, reel))
        return None

    async def _open(self, dialog: Dialog) -> str | None:
        self.is_idle = False
        return await self.app.push_screen_wait(dialog)

    # Intents

    async def _obey(self, intent: str | None) -> None:
        if not intent:
            return
        verb, _, argument = intent.partition(":")
        game, attention = self.game, self.attention
        menus: dict[str, Callable[[], Dialog]] = {
            "actions": lambda: pages.action_menu(game, attention.target),
            "orders": lambda: pages.order_menu(game, attention.target),
            "palette": lambda: pages.palette(game, attention.target),
            "help": lambda: pages.help_page(game),
            "situation": lambda: pages.situation(game, self.now),
            "sheet": lambda: pages.details(game, self.now, self.now.you.cell),
            "details": lambda: pages.details(game, self.now, int(argument)),
            "inspect": lambda: gm.menu_at(self.now, int(argument)) or menus["details"](),
            "sides": lambda: gm.side_menu(self.now),
            "summary": lambda: pages.summary_page(Reel(self.session.path)),
            "history": lambda: Dialog("Log", self.journal.everything(), broad=True, at_end=True),
        }
        deeds: dict[str, Callable[[], Awaitable[object]]] = {
            "step": lambda: self._step(argument),
            "do": lambda: self._do(argument),
            "click": lambda: self._act_on(int(argument)),
            "fire": lambda: self._attack(attention.subject),
            "order-attack": lambda: self._play(Command("order:attack", attention.target)),
            "first": lambda: self._first(argument),
            "go": lambda: self._travel(journeys.going_to_objective(game)),
            "retreat": lambda: self._travel(journeys.going_out(game)),
            "explore": lambda: self._travel(journeys.exploring(game)),
            "finish": lambda: self._travel(journeys.playing_out(game)),
            "side": lambda: self._take_side(intent),
            "edit": lambda: self._edit(*argument.split(":")),
            "inventory": self._inventory,
            "undo": self._undo,
            "menu": self._menu,
            "title": self._leave,
            "quit": lambda: quit_app(self.app),
            "watch": self._watch,
            "again": self._leave_for_another,
        }
        if attention.cursor != NOWHERE and await self._with_cursor(verb):
            return
        if verb in menus:
            await self._obey(await self._open(menus[verb]()))
        elif verb in deeds:
            await deeds[verb]()
        else:
            self._adjust_view(verb, argument)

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
        self.repaint()

    async def _with_cursor(self, verb: str) -> bool:
        """While there is a cursor, some keys mean something else."""
        attention = self.attention
        if verb == "actions" or (verb == "fire" and attention.aiming):
            await self._act_on(attention.cursor)
        elif verb == "look":
            await self._open(pages.details(self.game, self.now, attention.cursor))
        elif verb == "menu":
            attention.release()
            self.repaint()
        else:
            return False
        return True

    async def _step(self, way: str) -> None:
        attention, grid = self.attention, self.now.chart.grid
        if not self.now.is_played:
            attention.look()
        start = self.now.you.cell if attention.cursor == NOWHERE else attention.cursor
        cells = cells_toward(grid, start, way)
        if attention.cursor != NOWHERE:
            attention.cursor = next((cell for cell in cells if cell in grid.inside), start)
            self.repaint()
            return
        commands = [self.game.bump(cell) for cell in cells]
        ways = [c for c in commands if attention.foe_at(c.cell) or not self.game.objection(c)]
        if attention.foe_at((ways or commands)[0].cell):
            await self._attack((ways or commands)[0].cell)
        else:
            await self._play((ways or commands)[0])

    async def _act_on(self, cell: Cell) -> None:
        """A click, or Enter on the cursor."""
        attention = self.attention
        attack = self.game.attack_on(cell) if attention.foe_at(cell) else None
        if attention.aiming:
            await self._play(Command(attention.aiming.key, cell))
        elif attention.carried:
            await self._play(Command("put", cell, attention.carried.who.id))
        elif not self.now.is_played:
            await self._obey(f"inspect:{cell}")
        elif cell == self.now.you.cell:
            attention.release()
            await self._obey("actions")
        elif attack and self.game.forecast(attack):
            await self._attack(cell)
        else:
            await self._travel(journeys.going_to(self.game, cell))

    async def _attack(self, cell: Cell) -> None:
        """With every attack spent, attacking again ends the turn, as it would in a roguelike."""
        journeys.require_control(self.now)
        cell = cell if self.attention.foe_at(cell) else self.attention.target
        command = self.game.attack_on(cell) if cell != NOWHERE else None
        if not command:
            raise IllegalCommand("There is no foe in view.")
        self.attention.choose(cell)
        journeys.require_a_chance(self.game, command)
        spent = all(offer.barred for offer in self.game.offers() if offer.purpose == "attack")
        await self._play(Command("wait") if spent else command)

    async def _do(self, key: str) -> None:
        offer = next((offer for offer in self.game.offers() if offer.key == key), None)
        if not offer or offer.barred or offer.aim == "self":
            await self._play(Command(key))
            return
        targets, target = self.game.targets(key), self.attention.target
        command = Command(key, target if target in targets or not targets else targets[0])
        if not targets and offer.aim != "foe":
            raise IllegalCommand("There is nothing here for that.")
        forecast = self.game.forecast(command)
        is_plain = len(targets) == 1 or (command.cell == target and offer.aim != "hex")
        if not forecast or (
            is_plain and not forecast.area and (offer.aim != "hex" or key == "use")
        ):
            await self._play(command)
        else:
            self.attention.aiming, self.attention.cursor = offer, command.cell
            self.repaint()

    async def _first(self, purpose: str) -> None:
        offers = [offer for offer in self.game.offers() if offer.purpose == purpose]
        if not offers:
            raise IllegalCommand("There is no need.")
        await self._play(Command(min(offers, key=lambda offer: bool(offer.barred)).key))

    async def _take_side(self, action: str) -> None:
        """Choosing what is so already does nothing."""
        if not self.game.objection(Command(action)):
            await self._play(Command(action))

    async def _edit(self, edit: str, number: str = "") -> None:
        """The cursor stays where it was, so that one edit can follow another."""
        attention, cursor = self.attention, self.attention.cursor
        figure = await gm.choose_figure(self.now, edit, number, attention.pointed, self._open)
        if figure and edit == "put":
            attention.aiming, attention.carried, attention.cursor = None, figure, figure.cell
        elif figure and (command := await gm.edit_of(self.game, edit, figure, self._open)):
            await self._play(command)
            attention.cursor = cursor
        self.repaint()

    async def _inventory(self) -> None:
        while item := await self._open(pages.inventory(self.game, self.now)):
            held = next(h for h in self.game.dossier(self.now.you.who.id).gear if h.item == item)
            if intent := await self._open(pages.item_menu(self.game, held, self.attention.target)):
                await self._obey(intent)
                return

    async def _menu(self) -> None:
        choice = None
        while choice := await self._open(
            pages.game_menu(self.game, self._settings, choice, real_dice=self.session.real_dice)
        ):
            if choice == "real-dice":
                self.session.real_dice = not self.session.real_dice
                continue
            if not choice.startswith("ask:"):
                await self._obey(choice)
                return
            self._settings.toggle_asking(choice.removeprefix("ask:"))

    async def _watch(self) -> None:
        from game.replay.viewer import Viewer

        self.app.switch_screen(Viewer(Reel(self.session.path)))
        raise asyncio.CancelledError

    async def _leave(self) -> None:
        self.session.close()
        self.app.pop_screen()
        raise asyncio.CancelledError

    async def _leave_for_another(self) -> None:
        session = Session.start(another_like(read_header(self.session.path).options))
        session.real_dice = self.session.real_dice
        self.app.switch_screen(PlayScreen(session, taking_side(self.now.played).action))
        raise asyncio.CancelledError

    # Turns

    async def _travel(self, journey: Journey) -> None:
        intent = self._meanings.get(self._last_key)
        for step in range(journeys.MOST_STEPS):
            command = journey.next_command()
            happened = await self._play(command, continuing=step > 0)
            if journey.is_done(self.now, command, happened):
                return
            await asyncio.sleep(STEP_PAUSE)
            while not self._intents.empty():
                # Holding the key that began a journey does not stop it.
                if self._intents.get_nowait() != intent:
                    raise IllegalCommand("You stop.")

    async def _play(self, command: Command, *, continuing: bool = False) -> list[Event]:
        happened = await self.session.play(
            command, self._answer, self._throw, continuing=continuing
        )
        if not continuing:
            self.journal.begin_turn()
        self._pages = _passages(happened) or (self._pages if command.action == "breather" else [])
        self.take_in(happened)
        if journeys.is_alarming(happened) or self._pages:
            self._drop_waiting_keys()
        return happened

    async def _undo(self) -> None:
        happened, self._pages = self.session.undo(), []
        self.journal.begin_turn()
        self.take_in(happened)

    async def _throw(self, call: Call) -> list[int]:
        self.take_in([])
        return await ask_faces(call, self._open)

    async def _answer(self, prompt: Prompt) -> int:
        if prompt.kind not in self._settings.ask:
            return prompt.default
        self.take_in([])
        answer = await self._open(pages.question(prompt))
        return prompt.default if answer is None else int(answer)


def _passages(happened: list[Event]) -> list[Passage]:
    return [event for event in happened if isinstance(event, Passage)]
