"""What a scenario and a single fight have in common: a stage, and one actor's view of it."""

from abc import ABC, abstractmethod
from typing import Literal

import msgspec

from engine.dice.hand import Hand
from engine.hexes.grid import Cell
from engine.play import observation, travel
from engine.play.view import Dossier, Manual, Offer, Route
from engine.rules import movement
from engine.rules.action import Action
from engine.rules.display import Forecast, SheetView
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.commands import Command, Controller, by_default
from engine.world.events import Event
from engine.world.state import Options, World
from engine.world.story import Outcome


class Run[S](ABC):
    """The shared part of the two kinds of `Game`, for one rule system."""

    def __init__(self, stage: Stage[S]) -> None:
        self.stage = stage

    @property
    @abstractmethod
    def actor(self) -> Actor[S]:
        """The one whom the view follows."""

    @abstractmethod
    def _actions(self) -> dict[str, Action[S]]:
        """All that the player could do, barred or not, by key."""

    @abstractmethod
    async def _play_turn(self, command: Command) -> None: ...

    @abstractmethod
    def _restaged(self, world: World[S]) -> Stage[S]: ...

    @abstractmethod
    def _knows(self, cell: Cell) -> bool:
        """The player knows what is in a cell now."""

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
        await self._play_turn(command)
        return self.stage.events

    def rewind(self, snapshot: bytes) -> None:
        self.stage = self._restaged(msgspec.json.decode(snapshot, type=self.stage.rules.world_type))

    def snapshot(self) -> bytes:
        return msgspec.json.encode(self.stage.world)

    def offers(self) -> list[Offer]:
        stage, actor = self.stage, self.actor
        return [
            Offer(
                a.key, a.name, a.about, a.purpose, a.aim, a.item,
                a.cost(stage, actor), a.barred(stage, actor), a.is_scarce,
            )
            for a in self._actions().values()
        ]  # fmt: skip

    def targets(self, action: str) -> list[Cell]:
        stage, actor = self.stage, self.actor
        cells = self._actions()[action].targets(stage, actor)
        return sorted(cells, key=lambda cell: stage.grid.distance(actor.cell, cell))

    def forecast(self, command: Command) -> Forecast | None:
        stage, actor = self.stage, self.actor
        action = self._actions().get(command.action)
        if not action or action.refuses(stage, actor, command.cell, actor.cell):
            return None
        return action.forecast(stage, actor, command.cell)

    def threat_from(self, cell: Cell) -> Forecast | None:
        stage, you = self.stage, self.actor.cell
        foe = stage.at(cell)
        if not foe or foe.side == self.actor.side or not stage.is_shown(foe):
            return None
        attacks = [
            action
            for action in repertoire(stage, foe).values()
            if action.purpose == "attack" and not action.refuses(stage, foe, you, cell)
        ]
        best = max(attacks, key=lambda action: action.worth(stage, foe, you, cell), default=None)
        return best.forecast(stage, foe, you) if best else None

    def sheet(self, actor: int) -> SheetView:
        return self.stage.rules.describe(self.stage, self._numbered(actor))

    def dossier(self, actor: int) -> Dossier:
        return observation.dossier(self.stage, self._numbered(actor))

    def route(self, goal: Cell) -> Route:
        stage, actor = self.stage, self.actor
        on_map = goal in stage.grid.inside and goal != actor.cell
        cells = movement.route(stage, actor, goal) if on_map else []
        gunners = [
            (
                foe,
                max((a.reach for a in repertoire(stage, foe).values() if a.is_hostile), default=0),
            )
            for foe in stage.foes_of(actor)
            if stage.is_shown(foe)
        ]
        dangers: dict[Cell, Literal["hazard", "fire"]] = {}
        cost, affordable, left = 0, 0, stage.rules.movement(actor)
        for index, cell in enumerate(cells):
            known = self._knows(cell)
            cost += max(1, movement.step_cost(stage, actor, cell)) if known else 1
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

    def _numbered(self, number: int) -> Actor[S]:
        actor = self.stage.actor(number)
        assert actor
        return actor
