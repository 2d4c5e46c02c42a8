"""A run in progress, as screens, saves and the automatic player use it."""

from typing import Protocol

import msgspec

from engine.dice.hand import Hand
from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.play.bout import Bout
from engine.play.musings.desk import Desk, desk
from engine.play.scenario import Scenario
from engine.play.view import Dossier, Manual, Note, Offer, Outlook, Route, SceneReport
from engine.rules.display import Forecast, SheetView
from engine.rules.registry import with_rules
from engine.rules.system import Rules
from engine.world.commands import Command, Controller, by_default
from engine.world.events import Event
from engine.world.state import Options
from engine.world.story import Outcome


class Game(Protocol):
    """A `Scenario` or a `Bout`. Only `play` and `rewind` change it, and only `play` uses dice."""

    @property
    def options(self) -> Options: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def manual(self) -> Manual: ...

    async def play(
        self, command: Command, controller: Controller = by_default, hand: Hand | None = None
    ) -> list[Event]:
        """Raises `IllegalCommand`, and changes nothing, if the rules do not allow it.

        A `hand` gives the faces of the player's own rolls, and may stop the turn part-way.
        """

    def rewind(self, snapshot: bytes) -> None:
        """Returns to an earlier state of this game."""

    def snapshot(self) -> bytes:
        """The whole state as JSON."""

    def all_seeing(self) -> Game:
        """The same game with nothing hidden, for watching a replay."""

    def witness(self, events: list[Event]) -> list[Event]:
        """Recorded events as the player is to be told them."""

    def outlook(self) -> Outlook: ...
    def scenes(self) -> list[SceneReport]: ...
    def offers(self) -> list[Offer]: ...
    def targets(self, action: str) -> list[Cell]: ...
    def objection(self, command: Command) -> str: ...
    def forecast(self, command: Command) -> Forecast | None:
        """The odds, whatever the budget; None if it cannot be aimed there."""

    def threat_from(self, cell: Cell) -> Forecast | None:
        """The odds of a foe's best attack on the player's actor, from where it stands."""

    def sheet(self, actor: int) -> SheetView: ...
    def dossier(self, actor: int) -> Dossier: ...
    def survey(self, cell: Cell) -> list[Note]: ...
    def route(self, goal: Cell) -> Route: ...
    def attack_on(self, cell: Cell) -> Command | None: ...
    def bump(self, cell: Cell) -> Command: ...
    def toward(self, goal: Cell) -> Command: ...
    def to_objective(self) -> Command: ...
    def explore(self) -> Command: ...
    def suggest(self) -> Command: ...
    def is_walkover(self) -> bool: ...


def new_game(library: Library, options: Options) -> tuple[Game, list[Event]]:
    """A game at its first decision, and the events that lead up to that.

    For an encounter, the library must be the `adjusted` one.
    """

    def start[S](rules: Rules[S]) -> tuple[Game, list[Event]]:
        game = Bout.begin(rules, options) if options.encounter else Scenario.begin(rules, options)
        return game, game.stage.events

    return with_rules(options.system, library, start)


def desk_of(game: Game) -> Desk | None:
    """The open threads, and what else the oracle's menus need. A single fight has no oracle."""
    return desk(game.stage) if isinstance(game, Scenario) else None


def restore_game(library: Library, system: str, snapshot: bytes) -> Game:
    def restore[S](rules: Rules[S]) -> Game:
        world = msgspec.json.decode(snapshot, type=rules.world_type)
        return Bout.restore(rules, world) if world.sitting else Scenario.restore(rules, world)

    return with_rules(system, library, restore)
