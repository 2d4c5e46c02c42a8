"""A run in progress, as screens, saves and the automatic player use it."""

from typing import Generic, Literal, Protocol

import msgspec

from engine.dice.hand import Hand
from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.errors import BrasshexError, UnknownName
from engine.hexes.grid import Cell
from engine.play import auto, chapters, flow, oversight, travel, view
from engine.play.view import Dossier, Manual, Note, Offer, Outlook, Route, SceneReport
from engine.rules import movement
from engine.rules.display import Forecast, SheetView
from engine.rules.registry import with_rules
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.world.actors import Actor, S
from engine.world.commands import Command, Controller, by_default, drive
from engine.world.events import Event
from engine.world.state import Options, Outcome


class Game(Protocol):
    """Only `play` and `rewind` change anything, and only `play` uses any dice."""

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

    def all_seeing(self) -> "Game":
        """The same game with nothing hidden, for watching a replay."""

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
    """A game at its first decision, and the events that lead up to that."""
    if options.hero not in library.heroes:
        raise UnknownName("hero", options.hero, library.heroes)
    if not 0 <= options.companions <= chapters.MOST_COMPANIONS:
        raise BrasshexError(f"A hero can have 0 to {chapters.MOST_COMPANIONS} companions.")

    def start(rules: Rules[S]) -> tuple[Game, list[Event]]:
        # The library is chosen by now, and a share code must reach the same state as its run.
        stage = chapters.begin(rules, msgspec.structs.replace(options, homebrew=True))
        drive(flow.settle(stage))
        return Run(stage), stage.events

    return with_rules(options.system, library, start)


def restore_game(library: Library, system: str, snapshot: bytes) -> Game:
    def restore(rules: Rules[S]) -> Game:
        return Run(_restaged(rules, snapshot))

    return with_rules(system, library, restore)


def _restaged(rules: Rules[S], snapshot: bytes) -> Stage[S]:
    world = msgspec.json.decode(snapshot, type=rules.world_type)
    return Stage(rules, world, Dice(world.options.seed, "turn", world.turn))


class Run(Generic[S]):
    """The `Game` of one rule system."""

    def __init__(self, stage: Stage[S]) -> None:
        self.stage = stage

    @property
    def options(self) -> Options:
        return self.stage.world.options

    @property
    def outcome(self) -> Outcome | None:
        return self.stage.world.story.outcome

    @property
    def manual(self) -> Manual:
        rules = self.stage.rules
        return Manual(rules.title, rules.primer, rules.prompts)

    async def play(
        self, command: Command, controller: Controller = by_default, hand: Hand | None = None
    ) -> list[Event]:
        self.stage.controller, self.stage.hand, self.stage.events = controller, hand, []
        await flow.play_turn(self.stage, command)
        return self.stage.events

    def rewind(self, snapshot: bytes) -> None:
        self.stage = _restaged(self.stage.rules, snapshot)

    def snapshot(self) -> bytes:
        return msgspec.json.encode(self.stage.world)

    def all_seeing(self) -> Game:
        return _Overseen(self.stage)

    def outlook(self) -> Outlook:
        return view.outlook(self.stage)

    def scenes(self) -> list[SceneReport]:
        return view.scene_reports(self.stage)

    def offers(self) -> list[Offer]:
        stage, leader = self.stage, self.stage.leader
        return [
            Offer(
                a.key, a.name, a.about, a.purpose, a.aim, a.item,
                a.cost(stage, leader), a.barred(stage, leader), a.is_scarce,
            )
            for a in flow.legal_actions(stage).values()
        ]  # fmt: skip

    def targets(self, action: str) -> list[Cell]:
        stage, leader = self.stage, self.stage.leader
        cells = flow.legal_actions(stage)[action].targets(stage, leader)
        return sorted(cells, key=lambda cell: stage.grid.distance(leader.cell, cell))

    def objection(self, command: Command) -> str:
        return flow.objection_to(self.stage, command)

    def forecast(self, command: Command) -> Forecast | None:
        stage, leader = self.stage, self.stage.leader
        action = flow.legal_actions(stage).get(command.action)
        if not action or action.refuses(stage, leader, command.cell, leader.cell):
            return None
        return action.forecast(stage, leader, command.cell)

    def threat_from(self, cell: Cell) -> Forecast | None:
        stage, you = self.stage, self.stage.leader.cell
        foe = stage.at(cell)
        if not foe or foe.side == "party" or not stage.is_shown(foe):
            return None
        attacks = [
            action
            for action in repertoire(stage, foe).values()
            if action.purpose == "attack" and not action.refuses(stage, foe, you, cell)
        ]
        best = max(attacks, key=lambda action: action.worth(stage, foe, you, cell), default=None)
        return best.forecast(stage, foe, you) if best else None

    def sheet(self, actor: int) -> SheetView:
        return self.stage.rules.describe(self.stage, self._actor(actor))

    def dossier(self, actor: int) -> Dossier:
        return view.dossier(self.stage, self._actor(actor))

    def survey(self, cell: Cell) -> list[Note]:
        return view.survey(self.stage, cell)

    def route(self, goal: Cell) -> Route:
        stage, leader, plan = self.stage, self.stage.leader, self.stage.scene.map
        on_map = goal in stage.grid.inside and goal != leader.cell
        cells = movement.route(stage, leader, goal) if on_map else []
        gunners = [
            (
                foe,
                max((a.reach for a in repertoire(stage, foe).values() if a.is_hostile), default=0),
            )
            for foe in stage.standing("foes")
            if stage.is_shown(foe)
        ]
        dangers: dict[Cell, Literal["hazard", "fire"]] = {}
        cost, affordable, left = 0, 0, stage.rules.movement(leader)
        for index, cell in enumerate(cells):
            known = plan.remembered[cell] == stage.field.top(cell)
            cost += max(1, movement.step_cost(stage, leader, cell)) if known else 1
            affordable += not stage.scene.fight or cost <= left or (not index and left > 0)
            if known and stage.field.is_hazard(cell):
                dangers[cell] = "hazard"
            elif any(
                stage.grid.distance(foe.cell, cell) <= reach and stage.sees(foe, cell)
                for foe, reach in gunners
            ):
                dangers[cell] = "fire"
        return Route(tuple(cells), cost, affordable, dangers)

    def attack_on(self, cell: Cell) -> Command | None:
        attack = travel.best_attack(self.stage, cell)
        return Command(attack.key, cell) if attack else None

    def bump(self, cell: Cell) -> Command:
        return travel.bump(self.stage, cell)

    def toward(self, goal: Cell) -> Command:
        return travel.toward(self.stage, goal)

    def to_objective(self) -> Command:
        return travel.to_objective(self.stage)

    def explore(self) -> Command:
        return travel.explore(self.stage)

    def suggest(self) -> Command:
        return auto.suggest(self.stage)

    def is_walkover(self) -> bool:
        return auto.is_walkover(self.stage)

    def _actor(self, number: int) -> Actor[S]:
        return next(actor for actor in self.stage.world.actors if actor.id == number)


class _Overseen(Run[S]):
    def outlook(self) -> Outlook:
        return oversight.outlook(self.stage)

    def survey(self, cell: Cell) -> list[Note]:
        return oversight.survey(self.stage, cell)
