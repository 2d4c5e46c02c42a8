"""A run as it is being watched: the turn that is shown, and through whose eyes."""

from pathlib import Path

from engine.errors import BrasshexError
from engine.play.game import Game
from engine.world.events import Event
from saves.chronicle import Chronicle, Moment
from saves.runfile import RunFile
from saves.session import game_at

RECENT_TURNS = 40


class Reel:
    """It only reads the file, so a run can be watched while it is being played."""

    def __init__(self, path: Path, turn: int = 0, *, sees_all: bool = False) -> None:
        self.run = RunFile(path)
        self.chronicle = Chronicle(self.run)
        self.last = self.chronicle.last
        self.is_fight = self.chronicle.is_fight
        self.sees_all = sees_all or self.is_fight
        """A single fight hides nothing, so there this only shows the reasons."""
        self.seek(turn)

    def seek(self, turn: int) -> None:
        """If the turn cannot be shown, the reel stays where it was."""
        if not 0 <= turn <= self.last:
            raise BrasshexError(f"This run has turns 0 to {self.last}.")
        self._game = game_at(self.run, turn)
        self.turn = turn

    @property
    def game(self) -> Game:
        return self._game.all_seeing() if self.sees_all else self._game

    @property
    def moments(self) -> list[Moment]:
        return [m for m in self.chronicle.moments if self.sees_all or m.kind != "director"]

    @property
    def recent(self) -> range:
        return range(max(0, self.turn - RECENT_TURNS), self.turn + 1)

    def events(self, turn: int) -> list[Event]:
        return self.game.witness(self.run.turn(turn).events)

    def latest_with(self, *kinds: type[Event]) -> int:
        """The last recent turn that has such an event, seen or not; failing that, this one."""
        for turn in reversed(self.recent):
            if any(isinstance(event, kinds) for event in self.run.turn(turn).events):
                return turn
        return self.turn

    def next_stop(self, way: int, *, scenes_only: bool = False) -> int:
        """The turn of the next moment, scene or round; with a negative `way`, the one before."""
        stops = [m.turn for m in self.moments if m.kind in ("scene", "round") or not scenes_only]
        if way > 0:
            return min((turn for turn in stops if turn > self.turn), default=self.last)
        return max((turn for turn in stops if turn < self.turn), default=0)
