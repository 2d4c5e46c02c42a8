"""The map, with a pointer that can drag."""

from typing import Literal

from textual import events
from textual.geometry import Offset
from textual.message import Message

from engine.hexes.grid import Cell
from game.tui.map_view import MapView

_LEFT, _MIDDLE = 1, 2


class Easel(MapView):
    MARGIN = 16

    class Touched(Message):
        """The cell is NOWHERE when the pointer is off the map."""

        def __init__(self, how: Literal["down", "up", "twice"], cell: Cell) -> None:
            super().__init__()
            self.how, self.cell = how, cell

    def __init__(self) -> None:
        super().__init__()
        self._pressed_at: Offset | None = None
        self._is_panning = False

    def drag_the_map(self) -> None:
        """Until the button is let go."""
        self._is_panning = self._pressed_at is not None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button in (_LEFT, _MIDDLE):
            self.capture_mouse()
            self._pressed_at, self._is_panning = event.offset, event.button == _MIDDLE
        if event.button == _LEFT:
            self.post_message(self.Touched("down", self.cell_at(event.x, event.y)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_panning and self._pressed_at is not None:
            event.prevent_default()
            self.pan(*(self._pressed_at - event.offset))
            self._pressed_at = event.offset

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._pressed_at is not None and event.button == _LEFT:
            self.post_message(self.Touched("up", self.cell_at(event.x, event.y)))
        self.release_mouse()
        self._pressed_at, self._is_panning = None, False

    def on_click(self, event: events.Click) -> None:
        if event.button == _LEFT and event.chain == 2:
            self.post_message(self.Touched("twice", self.cell_at(event.x, event.y)))
