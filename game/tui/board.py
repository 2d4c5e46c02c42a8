"""The panes of a game, and keeping them true to it."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from engine.hexes.grid import Cell
from engine.play.game import Game
from engine.play.view import Outlook, Quest
from engine.world.events import Event
from game.choices import can_approach
from game.colours import WARNING
from game.tui import panels, region_panels
from game.tui.focus import Focus
from game.tui.hints import Hints
from game.tui.keys import EDITS
from game.tui.log import Log
from game.tui.pane import Block, Pane, stack
from game.tui.region_map import GameMap, land_tiles
from game.tui.tiles import Tile, highlighted, terrain_tiles

_CURSOR_KEYS = (("actions", "Confirm"), "next", ("menu", "Cancel"), "help")
_LOOK_KEYS = (("actions", "Go there"), ("look", "Details"), "next", ("menu", "Cancel"), "help")
_SURVEY_KEYS = (*_LOOK_KEYS[:2], ("next", "Next place"), *_LOOK_KEYS[3:])
_FIGHT_KEYS = ("fire", "actions", "do:wait", "next", "inventory", "look", "go", "zoom:1", "zoom:-1")
_EDIT_KEYS = tuple(key.intent for key in EDITS)
_SIDE_KEYS = ("fire", "actions", "do:wait", "sides", "look", *_EDIT_KEYS, "undo")
_STEPPING_KEYS = (("do:wait", "Next turn"), ("finish", "Play out"), "sides", "look", *_EDIT_KEYS)
_GM_LOOK_KEYS = (("look", "Details"), *_EDIT_KEYS, ("next", "Next"), ("menu", "Cancel"), "help")
_ROAD_KEYS = (
    "situation",
    "journal",
    "oracle",
    "look",
    "explore",
    "inventory",
    "sheet",
    "zoom:1",
    "zoom:-1",
)
_TIMELY_KEYS = {
    "enter": ("do:use", "Go in"),
    "breather": ("do:breather", "Breather"),
    "wait": ("do:wait", "Shelter"),
}
_CALM_KEYS = (
    "go",
    "explore",
    "actions",
    "inventory",
    "do:sneak",
    "look",
    ("do:wait", "Wait"),
    "zoom:1",
    "zoom:-1",
)


class Board(Screen[None]):
    """It shows a game and takes no input; `PlayScreen` adds that."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.now = game, game.outlook()
        self.attention = Focus(game, self.now)
        self.notice = ""
        self.journal = Log()
        self.map_view = GameMap()
        self._hints = Hints()
        self._terrain = _tiles(self.now)
        self._command = self.attention.command()
        self._can_approach = self._is_walkover = False
        self._log_rows = 8
        self._stacked: tuple[object, list[Text]] = None, []
        self._log = Pane("log", lambda width, _: self.journal.draw(width, self._log_rows))
        self._banner = Pane("banner", lambda width, _: [panels.banner(self.game, self.now, width)])
        self._side = Pane("side", self._draw_side)
        self._keys = Pane("keys", self._draw_keys)

    def compose(self) -> ComposeResult:
        yield self._banner
        with Horizontal(id="middle"):
            yield self.map_view
            yield self._side
        yield self._log
        yield self._keys

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self._side.styles.width = 30 if width < 100 else 36 if width < 140 else 42
        self._log_rows = 6 if height < 30 else 8 if height < 44 else 12
        self._fit_log()

    def take_in(self, events: list[Event]) -> None:
        """Shows the game as it is after a turn."""
        before, self.now = self.now, self.game.outlook()
        if (before.site, before.phase) != (self.now.site, self.now.phase):
            self.map_view.recentre()
        self._can_approach = can_approach(self.game, self.now)
        self._is_walkover = bool(self.now.round) and self.game.is_walkover()
        self.journal.add(events)
        self.journal.add([*self._hints.due(self.now, is_walkover=self._is_walkover)])
        self.attention.update(self.now)
        self._terrain = _tiles(self.now)
        self._fit_log()
        self._banner.redraw()
        self.repaint()

    def repaint(self) -> None:
        """Shows where the player's attention is."""
        now, attention = self.now, self.attention
        self._command = attention.command() if now.phase == "scene" else None
        marks = attention.highlights(self._command)
        status = Text(self.notice, f"bold {WARNING}") if self.notice else attention.status(marks)
        tiles = highlighted(self._terrain, now, marks)
        busy = frozenset((marks.cursor, *(marks.route.cells if marks.route else ())))
        self.map_view.set_region(now if now.is_outside else None, busy)
        self.map_view.show(now.chart.grid, tiles, attention.wanted_in_view(), now.area, status)
        self._side.redraw()
        self._keys.redraw()

    def _fit_log(self) -> None:
        """The log borrows a few rows from the map after a busy turn."""
        if self.size.width:
            rows = len(self.journal.draw(self.size.width, self._log_rows))
            if rows != self._log.size.height:
                self._log.styles.height = rows
            self._log.redraw()

    def _side_blocks(self, width: int) -> list[Block]:
        game, now, subject = self.game, self.now, self.attention.subject
        if now.is_outside and isinstance(now.stakes, Quest):
            height = self._side.size.height
            return region_panels.side_blocks(game, now, now.stakes, subject, width, height)
        return panels.side_blocks(game, now, subject, self._command, self.attention.target, width)

    def _draw_side(self, width: int, height: int) -> list[Text]:
        blocks = self._side_blocks(width - 4)
        if self._stacked[0] != (blocks, width, height):
            self._stacked = (blocks, width, height), stack(blocks, width, height)
        return self._stacked[1]

    def _draw_keys(self, width: int, height: int) -> list[Text]:
        now, attention = self.now, self.attention
        if attention.aiming or attention.carried:
            return [panels.key_bar(_CURSOR_KEYS, width)]
        if attention.cursor >= 0:
            looking = _SURVEY_KEYS if now.is_outside else _LOOK_KEYS
            return [panels.key_bar(_GM_LOOK_KEYS if now.is_fight else looking, width)]
        if not now.is_played:
            return [panels.key_bar((*_STEPPING_KEYS, "undo", "menu", "help"), width)]
        if now.is_outside:
            return [panels.key_bar((*self._road_keys(), "menu", "help"), width)]
        usual = _SIDE_KEYS if now.is_fight else _FIGHT_KEYS if now.round else _CALM_KEYS
        buttons: list[str | tuple[str, str]] = [*usual, "menu", "help"]
        if self._is_walkover:
            buttons.insert(1, "finish")
        elif self.now.foes and not self.now.round:
            buttons.insert(0, "fire")
        if self._can_approach:
            buttons.insert(1 if now.round else 0, "approach")
        if self.now.you.conditions:
            ways_out = [offer for offer in self.game.offers() if offer.purpose == "escape"]
            buttons[:0] = [("first:escape", offer.name) for offer in ways_out[:1]]
        return [panels.key_bar(tuple(buttons), width)]

    def _road_keys(self) -> list[str | tuple[str, str]]:
        open_now = [offer.key for offer in self.game.offers() if not offer.barred]
        timely = [button for key, button in _TIMELY_KEYS.items() if key in open_now]
        return [("go", "Go to…"), *timely, *_ROAD_KEYS]


def _tiles(now: Outlook) -> dict[Cell, Tile]:
    return land_tiles(now) if now.is_outside else terrain_tiles(now)
