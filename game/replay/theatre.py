"""The board of a run that is being watched, and pictures of it."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from engine.errors import BrasshexError
from engine.hexes.grid import NOWHERE
from engine.world.events import Passage
from game.narration import narrate
from game.replay import pictures, timeline
from game.replay.commentary import Recap, dilemma_blocks, reasons_pane
from game.replay.reel import Reel
from game.tui.board import Board
from game.tui.focus import Focus
from game.tui.pane import Block, Pane, Strips

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
FORMATS = (".svg", ".cast")
_STEP_SECONDS, _LETTERS_A_SECOND, _MOST_SECONDS = 0.15, 90, 4.0
_A_HEX_OF_COUNTRY = 20
"""It is shown for as long as this many letters."""


class Theatre(Board):
    """It shows a reel and takes no input; `Viewer` adds that. No pane changes size in play."""

    DEFAULT_CSS = """
    Theatre #timeline { height: 2; }
    Theatre #reasons { height: 5; }
    """

    def __init__(self, reel: Reel) -> None:
        super().__init__(reel.game)
        self.reel, self.speed, self.playing = reel, 1.0, False
        self.journal = Recap()
        self._timeline = Pane("timeline", self._draw_timeline)
        self._reasons = Pane("reasons", lambda width, height: reasons_pane(reel, width, height))

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            if widget.id == "keys":
                yield from (self._reasons, self._timeline)
            yield widget

    def on_mount(self) -> None:
        self.show(self.reel.turn)

    def on_resize(self, event: events.Resize) -> None:
        height = event.size.height
        self._reasons.styles.height = 4 if height < 30 else 6 if height < 44 else 10

    def show(self, turn: int) -> None:
        reel, cursor = self.reel, self.attention.cursor
        follows = turn == reel.turn + 1
        if turn != reel.turn:
            reel.seek(turn)
        if not follows:
            self.journal = Recap()
        for number in [turn] if follows else reel.recent:
            self.journal.add(reel.events(number))
        self.game = reel.game
        self.attention = Focus(self.game, self.now)
        self._reasons.display = reel.sees_all
        self.take_in([])
        if cursor in self.now.chart.grid.inside:
            self.attention.cursor = cursor
            self.repaint()
        self._reasons.redraw()

    def repaint(self) -> None:
        super().repaint()
        self._timeline.redraw()

    def _side_blocks(self, width: int) -> list[Block]:
        """A dilemma has no dialog here. It takes the side pane, unless the cursor needs that."""
        blocks, reel = super()._side_blocks(width), self.reel
        if not self.now.dilemma or self.attention.pointed != NOWHERE:
            return blocks
        taken = reel.run.turn(reel.turn + 1).command if reel.turn < reel.last else None
        return dilemma_blocks(self.game, self.now.dilemma, taken, width)

    def dwell(self) -> float:
        """The seconds for which this turn stays: a walk is brisk, and there is time to read."""
        told = self.reel.events(self.reel.turn)
        letters = sum(len(line) for line in narrate(told, "words"))
        letters += sum(len(event.text) for event in told if isinstance(event, Passage))
        letters += len(self.now.dilemma.text) if self.now.dilemma else 0
        letters += _A_HEX_OF_COUNTRY * (self.now.phase == "region")
        return min(_MOST_SECONDS, _STEP_SECONDS + letters / _LETTERS_A_SECOND) / self.speed

    async def export(self, path: Path, stopped: Callable[[], bool] = lambda: False) -> bool:
        """Saves this moment or the whole run, by the suffix. Returns False if it was stopped."""
        check_export(path)
        title, shown = self.now.title, self.reel.turn
        self.notice = ""
        self.repaint()
        if path.suffix.lower() == ".svg":
            _write(path, pictures.svg(self._frame(), f"{title}, turn {shown}"))
            return True
        cast, self.playing = pictures.Cast(title), True
        try:
            for turn in range(self.reel.last + 1):
                self.show(turn)
                cast.add(self._frame(), self.dwell())
                await asyncio.sleep(0)
                if stopped():
                    return False
        finally:
            self.playing = False
            self.show(shown)
        _write(path, cast.finish())
        return True

    def _frame(self) -> pictures.Frame:
        return pictures.capture(pane for pane in self.query(Strips) if pane.id != "keys")

    def _draw_timeline(self, width: int, height: int) -> list[Text]:
        position = timeline.position(self.reel, self.speed, width, playing=self.playing)
        return [timeline.bar(self.reel, width), position]


def check_export(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise BrasshexError(f"{path}: The name must end in {' or '.join(FORMATS)}.")
    if os.path.lexists(path):
        raise BrasshexError(f"{path}: That name is taken.")
    if not os.path.lexists(path.parent):
        raise BrasshexError(f"{path}: There is no such folder.")


def _write(path: Path, text: str) -> None:
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
        try:
            with file:
                file.write(text)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        raise BrasshexError(f"{path}: {error.strerror}.") from error
