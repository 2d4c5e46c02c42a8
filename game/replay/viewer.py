"""The replay viewer: from keys and clicks to a place in the run."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from rich.text import Text
from textual import events

from engine.errors import BrasshexError
from engine.hexes.grid import NOWHERE
from engine.world.events import Decided, Directed
from game.replay import controls
from game.replay.commentary import in_full
from game.replay.reel import Reel
from game.replay.theatre import SPEEDS, Theatre
from game.tui import gm, pages
from game.tui.dialogs import Dialog
from game.tui.focus import cells_toward
from game.tui.keys import STEPS
from game.tui.log import KEPT_TURNS
from game.tui.map_view import MapView
from game.tui.pane import Clicked
from game.tui.play import PlayScreen
from saves.session import Session

_MOST_WAITING = 4
_WHILE_LOOKING = {
    **{name: f"cursor:{key.intent.removeprefix('step:')}" for key in STEPS for name in key.keys},
    "enter": "inspect",
    "escape": "look",
}


class Viewer(Theatre):
    """One worker takes the intents in order, and plays the next turn when there are none."""

    def __init__(self, reel: Reel) -> None:
        super().__init__(reel)
        self.is_idle = False
        self.notice = self._plainly(reel.chronicle.damage)
        self._intents: asyncio.Queue[str] = asyncio.Queue(_MOST_WAITING)
        self._due = 0.0

    def on_mount(self) -> None:
        self.run_worker(self._serve())

    def on_key(self, event: events.Key) -> None:
        intents = controls.INTENTS | (_WHILE_LOOKING if self._is_looking else {})
        if event.key in intents:
            event.stop()
            event.prevent_default()
            self._want(intents[event.key])

    def on_clicked(self, event: Clicked) -> None:
        self._want(event.intent)

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        if event.button:
            self._want(f"{'point' if event.button == 1 else 'details'}:{event.cell}")
        elif self.is_idle and not self.playing:
            self.attention.hover = event.cell
            self.repaint()

    @property
    def _is_looking(self) -> bool:
        return self.attention.cursor != NOWHERE

    def _draw_keys(self, width: int, height: int) -> list[Text]:
        return [controls.key_bar(width, playing=self.playing, looking=self._is_looking)]

    def _want(self, intent: str) -> None:
        if not self._intents.full():
            self.is_idle = False
            self._intents.put_nowait(intent)

    async def _serve(self) -> None:
        while True:
            self.is_idle = self._intents.empty()
            intent = "advance"
            with suppress(TimeoutError):
                async with asyncio.timeout(self._patience()):
                    intent = await self._intents.get()
            self.notice = ""
            try:
                await self._obey(intent)
            except BrasshexError as error:
                self.notice, self.playing = self._plainly(str(error)), False
            self.repaint()

    def _patience(self) -> float | None:
        """However late the next turn is, keys and painting get a moment."""
        return max(0.005, self._due - monotonic()) if self.playing else None

    def _plainly(self, message: str) -> str:
        return message.removeprefix(f"{self.reel.run.path}: ")

    async def _open(self, dialog: Dialog) -> str | None:
        self.playing = False
        self.repaint()
        return await self.app.push_screen_wait(dialog)

    async def _obey(self, intent: str | None) -> None:
        verb, argument, *_ = f"{intent}:".split(":")
        game, now, reel = self.game, self.now, self.reel
        menus: dict[str, Callable[[], Dialog]] = {
            "help": controls.help_menu,
            "moments": lambda: controls.moment_menu(reel),
            "situation": lambda: pages.situation(game, now),
            "sheet": lambda: pages.sheet(game, now, now.you.who.id),
            "figure": lambda: pages.sheet(game, now, int(argument)),
            "details": lambda: pages.details(game, now, int(argument)),
            "inspect": lambda: pages.details(game, now, self.attention.cursor),
            "history": self._history,
            "why": self._why,
            "summary": lambda: pages.summary_page(reel),
        }
        errands: dict[str, Callable[[], Awaitable[None]]] = {
            "turn": self._ask_turn,
            "export": self._ask_export,
            "take-over": self._take_over,
            "leave": self._leave,
        }
        if verb in menus:
            await self._obey(await self._open(menus[verb]()))
        elif verb in errands:
            await errands[verb]()
        else:
            self._wind(verb, argument)
            self._look(verb, argument)

    def _wind(self, verb: str, argument: str) -> None:
        reel = self.reel
        match verb:
            case "play":
                self.playing = not self.playing
                if self.playing:
                    self._go(0 if reel.turn == reel.last else reel.turn + 1)
            case "advance":
                self._go(reel.turn + 1)
            case "step":
                self.playing = False
                self._go(reel.turn + int(argument))
            case "speed":
                index = SPEEDS.index(self.speed) + int(argument)
                self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, index))]
                self._due = min(self._due, monotonic() + self.dwell())
            case "moment" | "scene":
                self._go(reel.next_stop(int(argument), scenes_only=verb == "scene"))
            case "seek":
                self._go(int(argument))
            case "end":
                self._go(reel.last)
            case "view":
                reel.sees_all = not reel.sees_all
                self.show(reel.turn)

    def _go(self, turn: int) -> None:
        began = monotonic()
        self.show(max(0, min(self.reel.last, turn)))
        self._due = began + self.dwell()
        if self.reel.turn == self.reel.last:
            self.playing = False
            self.notice = self._plainly(self.reel.chronicle.damage) or "The end. s is the summary."

    def _look(self, verb: str, argument: str) -> None:
        attention, grid = self.attention, self.now.chart.grid
        match verb:
            case "zoom":
                self.map_view.change_zoom(int(argument))
            case "next":
                attention.cursor = attention.cursor if self._is_looking else self.now.you.cell
                attention.cycle(1)
            case "target" | "point" | "travel":
                attention.cursor = int(argument)
            case "look":
                attention.cursor = NOWHERE if self._is_looking else self.now.you.cell
            case "cursor" if self._is_looking:
                ways = cells_toward(grid, attention.cursor, argument)
                attention.cursor = next((c for c in ways if c in grid.inside), attention.cursor)

    def _history(self) -> Dialog:
        turns = range(max(0, self.reel.turn - KEPT_TURNS), self.reel.turn + 1)
        lines = [line for turn in turns for line in in_full(self.reel.events(turn))]
        return Dialog("Log", lines, broad=True, at_end=True)

    def _why(self) -> Dialog:
        turn = self.reel.latest_with(Directed, Decided)
        lines = in_full(self.game.all_seeing().witness(self.reel.run.turn(turn).events))
        return Dialog(f"Turn {turn}", lines or [Text("Nothing to tell.")], broad=True)

    async def _ask_turn(self) -> None:
        typed = await self._open(Dialog("Go to turn", field=f"From 0 to {self.reel.last}"))
        if typed := (typed or "").strip():
            self.show(int(typed) if typed.isdecimal() and len(typed) < 10 else -1)

    async def _ask_export(self) -> None:
        if not (suffix := await self._open(controls.export_menu())):
            return
        usual = self.reel.run.path.stem + f"-{self.reel.turn}" * (suffix == ".svg") + suffix
        typed = await self._open(Dialog("Save as", [Text(f"In {Path.cwd()}")], field=usual))
        if typed is not None:
            name = typed.strip() or usual
            path = Path(name.removesuffix(suffix) + suffix)
            with suppress(RuntimeError):
                path = path.expanduser()
            saved = await self.export(path, lambda: not self._intents.empty())
            self.notice = f"Saved {path}" if saved else "Stopped. Nothing was saved."
            while not self._intents.empty():
                self._intents.get_nowait()

    async def _take_over(self) -> None:
        if self.game.outcome:
            raise BrasshexError("The run is over here. Step back first.")
        first = await self._open(gm.side_menu(self.now)) if self.now.is_fight else ""
        if first is not None:
            self.app.switch_screen(PlayScreen(Session.branch(self.reel.run, self.reel.turn), first))
            raise asyncio.CancelledError

    async def _leave(self) -> None:
        self.dismiss()
        raise asyncio.CancelledError
