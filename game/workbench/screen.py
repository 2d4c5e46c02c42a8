"""The lab: from keys and the mouse to changes."""

import gc
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count

from rich.text import Text
from textual import events

from content.encounters import party_named
from engine.entries.encounters import Troop
from engine.errors import BrasshexError
from engine.hexes.grid import NOWHERE, Cell
from game.colours import WARNING
from game.setup import side_named
from game.tui.dialogs import Dialog
from game.tui.fights import play_fight, watch_fight
from game.tui.map_view import MapView
from game.tui.pane import Clicked
from game.workbench import filing, pages, pickers, scene_forms, troops, tuning
from game.workbench.backroom import Backroom
from game.workbench.board import LabBoard
from game.workbench.creature_form import creature_form
from game.workbench.documents import Document
from game.workbench.easel import Easel
from game.workbench.keys import INTENTS
from game.workbench.reckoning import FIGHTS, Reckoner
from game.workbench.tools import Brush, Lifted, Stamp

_RIGHT_BUTTON = 3


def open_lab(document: Document | None = None, fights: int | None = None) -> LabScreen:
    return LabScreen(document or Document.begin(), Reckoner(Backroom(), fights or FIGHTS))


class LabScreen(LabBoard):
    """What needs no dialog is done at once. The rest is an errand, of which one runs at a time."""

    def __init__(self, document: Document, reckoner: Reckoner) -> None:
        super().__init__(document, reckoner)
        self.is_idle = True
        self._fight_numbers = count(1)
        self._reroller = tuning.Reroller()
        self._is_dragging = False

    def on_mount(self) -> None:
        self.run_worker(self.reckoner.run(lambda: self.bench, self.repaint))
        self.repaint()
        # All that was loaded is here to stay, and walking through it would make a key stutter.
        gc.freeze()

    def on_unmount(self) -> None:
        self.reckoner.backroom.close()

    async def may_close(self) -> bool:
        try:
            return await filing.may_let_go(self.document, self.bench, self._ask)
        except BrasshexError as error:
            await self._ask(Dialog("It was not saved", [Text(str(error), WARNING)]))
            return False

    # Input

    def on_key(self, event: events.Key) -> None:
        if event.key in INTENTS:
            event.stop()
            event.prevent_default()
            self.easel.follows = True
            self.obey(INTENTS[event.key])

    def on_clicked(self, event: Clicked) -> None:
        self.obey(event.intent)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        if event.cell != NOWHERE and (event.button == _RIGHT_BUTTON or self.hand.tool):
            self.easel.follows = False
            if event.button == _RIGHT_BUTTON:
                self.hand.hold(None)
                self.hand.cursor = event.cell
                self.obey("here")
            elif not event.button:
                self._attempt(partial(self.hand.go_to, event.cell))

    def on_easel_touched(self, event: Easel.Touched) -> None:
        self.easel.follows = False
        if event.how == "down":
            self._attempt(partial(self._press, event.cell))
        elif event.how == "up":
            self._attempt(partial(self._release, event.cell))
        elif self.hand.piece and not self.hand.tool:
            self.obey("edit")

    def _press(self, cell: Cell) -> None:
        hand = self.hand
        hand.cursor, self.notice = hand.cursor if cell == NOWHERE else cell, ""
        if cell == NOWHERE or not (hand.tool or hand.piece):
            self.easel.drag_the_map()
        elif isinstance(hand.tool, Brush):
            hand.press(is_down=True)
        else:
            self._is_dragging = not hand.tool
            hand.use()

    def _release(self, cell: Cell) -> None:
        hand, was_dragging, self._is_dragging = self.hand, self._is_dragging, False
        hand.is_down = False
        if was_dragging and isinstance(lifted := hand.tool, Lifted):
            try:
                hand.cursor = lifted.cell if cell == NOWHERE else cell
                hand.use()
            finally:
                hand.hold(None)

    def _attempt(self, deed: Callable[[], object]) -> None:
        try:
            if self.is_idle:
                deed()
        except BrasshexError as error:
            self.tell(str(error), WARNING)
        self.repaint()

    # Intents

    def obey(self, intent: str) -> None:
        self.notice = ""
        self._attempt(partial(self._start, intent))

    def _start(self, intent: str) -> None:
        verb, _, argument = intent.partition(":")
        hand = self.hand
        deeds: dict[str, Callable[[], object]] = {
            "step": lambda: hand.step(argument),
            "point": lambda: self._point(int(argument)),
            "cycle": lambda: hand.cycle(int(argument)),
            "widen": lambda: hand.widen(int(argument)),
            "zoom": lambda: self.easel.change_zoom(int(argument)),
            "pen": lambda: hand.press(not hand.is_down),
            "use": hand.use,
            "lift": hand.lift,
            "sample": hand.sample,
            "duplicate": hand.duplicate,
            "remove": hand.remove,
            "undo": self.bench.undo,
            "redo": self.bench.redo,
            "heat": self._switch_heat,
            "watch": lambda: self._watch(next(self._fight_numbers)),
        }
        if hand.tool:
            deeds |= {"here": hand.use, "menu": lambda: hand.hold(None)}
        if verb in deeds:
            deeds[verb]()
        else:
            self.is_idle = False
            self.run_worker(self._run_errand(verb, argument))

    async def _run_errand(self, verb: str, argument: str) -> None:
        bench, hand, document, ask = self.bench, self.hand, self.document, self._ask
        menus: dict[str, Callable[[], Dialog]] = {
            "menu": pages.main_menu,
            "here": lambda: pages.menu_at(hand),
            "help": pages.help_page,
            "report": lambda: pages.report(bench, self.size.width),
            "sheet": lambda: (
                pages.sheet(p, self.dossier(p)) if (p := hand.piece) else pages.survey(hand)
            ),
            "edit": lambda: creature_form(bench, hand.require_piece()),
            "sides": lambda: scene_forms.sides_form(bench),
            "scene": lambda: scene_forms.scene_form(bench),
            "templates": lambda: scene_forms.templates_form(bench),
        }
        errands: dict[str, Callable[[], Awaitable[str | None]]] = {
            "terrain": self._choose_terrain,
            "add": lambda: self._choose_creature(int(argument)),
            "party": self._choose_party,
            "reroll": lambda: self._reroller.reroll(hand, ask),
            "fit": lambda: tuning.fit(bench, self.reckoner.backroom, ask),
            "example": self._watch_example,
            "play": self._play,
            "save": lambda: filing.save(document, bench, ask),
            "save-as": lambda: filing.save(document, bench, ask, anew=True),
            "export": lambda: filing.export(document, bench, ask),
            "open": lambda: self._turn_to(filing.choose_file(document, ask)),
            "new": lambda: self._turn_to(filing.choose_system(bench, ask)),
            "leave": self._leave,
        }
        intent = None
        try:
            if verb in menus:
                intent = await ask(menus[verb]())
            else:
                self.tell(await errands[verb]() or "")
        except BrasshexError as error:
            self.tell(str(error), WARNING)
        self.is_idle = True
        self.obey(intent) if intent else self.repaint()

    async def _ask(self, dialog: Dialog) -> str | None:
        return await self.app.push_screen_wait(dialog)

    def _point(self, cell: Cell) -> None:
        self.hand.cursor, self.easel.follows = cell, True

    def _switch_heat(self) -> None:
        self.shows_heat = not self.shows_heat

    async def _choose_terrain(self) -> None:
        if key := await self._ask(pickers.palette(self.bench.layout)):
            self.hand.hold(Brush(pickers.paint_of(key)))

    async def _choose_creature(self, side: int) -> None:
        bench = self.bench
        if key := await self._ask(pickers.bestiary(bench.library, bench.encounter.system, side)):
            self.hand.take_up(Stamp(side, Troop(creature=key)))

    async def _choose_party(self) -> None:
        bench, system = self.bench, self.bench.encounter.system
        if name := await self._ask(pickers.party_list(system)):
            party = party_named(bench.library, system, name)
            bench.change(troops.restaffed(bench.layout, 0, party), "Swapped the party")

    def _watch(self, number: int) -> None:
        watch_fight(self.app, self.bench.draft.require_sound(), number, playing=True)

    async def _watch_example(self) -> None:
        if key := await self._ask(pages.examples(self.bench)):
            self._watch(int(key.partition(":")[2]))

    async def _play(self) -> None:
        if key := await self._ask(pages.sides_to_run(self.bench)):
            play_fight(self.app, self.bench.encounter, side_named(key), next(self._fight_numbers))

    async def _turn_to(self, choosing: Awaitable[Document | None]) -> None:
        """The file is read again after the question, whose answer may have been to save it."""
        if (document := await choosing) and await self.may_close():
            self.take_up(Document.read(document.path) if document.path else document)

    async def _leave(self) -> None:
        if await self.may_close():
            self.dismiss()
