"""A scenario as a `Game`: a plot in a region, seen through the party's eyes."""

from typing import Self

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.errors import BrasshexError, IllegalCommand, UnknownName
from engine.hexes.grid import Cell
from engine.minds.perception import party_view
from engine.play import (
    atlas,
    auto,
    flow,
    matters,
    musings,
    objectives,
    observation,
    openings,
    oversight,
    quests,
    travel,
)
from engine.play.run import Run
from engine.play.view import Chart, Note, Outlook, Route, SceneReport
from engine.rules.action import Action
from engine.rules.display import Forecast
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.story.company import MOST_COMPANIONS
from engine.story.leads import country_of
from engine.story.prose import capitalised, chapter_of, region_of
from engine.world.actors import Actor
from engine.world.commands import Command, drive
from engine.world.events import Event
from engine.world.state import NO_DIRECTOR, Options, World


class Scenario[S](Run[S]):
    @classmethod
    def begin(cls, rules: Rules[S], options: Options) -> Self:
        if options.hero not in rules.library.heroes:
            raise UnknownName("hero", options.hero, rules.library.heroes)
        if not 0 <= options.companions <= MOST_COMPANIONS:
            raise BrasshexError(f"A hero can have 0 to {MOST_COMPANIONS} companions.")
        if options.director not in (directors := [*rules.library.directors, NO_DIRECTOR]):
            raise UnknownName("director", options.director, directors)
        # The library is chosen by now, and a share code must reach the same state as its run.
        stage = openings.begin(rules, replace(options, homebrew=True))
        drive(flow.settle(stage))
        return cls(stage)

    @classmethod
    def restore(cls, rules: Rules[S], world: World[S]) -> Self:
        return cls(Stage(rules, world, Dice(world.options.seed, "turn", world.turn)))

    @property
    def actor(self) -> Actor[S]:
        return self.stage.leader

    def all_seeing(self) -> Scenario[S]:
        return _Overseen(self.stage)

    def witness(self, events: list[Event]) -> list[Event]:
        return observation.witnessed(events)

    @property
    def _is_on_road(self) -> bool:
        return self.stage.world.story.is_outside

    def outlook(self) -> Outlook:
        stage, leader = self.stage, self.actor
        story, scene = stage.world.story, stage.scene
        inside = Outlook(
            phase=story.phase,
            outcome=story.outcome,
            turn=stage.world.turn,
            title=story.title,
            stakes=quests.quest(stage),
            site=capitalised(chapter_of(stage).name),
            area=stage.field.area_name(leader.cell),
            objective=objectives.summary(stage),
            objective_open=scene.objective.state == "open",
            rounds_left=objectives.rounds_left(stage),
            templates=observation.templates(stage),
            round=scene.fight.round if scene.fight else 0,
            sneaking=scene.sneaking and not scene.fight,
            calling=stage.creature(leader).calling,
            you=observation.figure(stage, leader),
            others=tuple(
                observation.figure(stage, a) for a in observation.in_view(stage) if a is not leader
            ),
            chart=atlas.chart(stage) if self._is_on_road else self._chart(),
            dilemma=matters.dilemma(stage, story.matters[0]) if story.matters else None,
        )
        return self._outside(inside) if self._is_on_road else inside

    def _outside(self, inside: Outlook) -> Outlook:
        region = region_of(self.stage)
        return inside._replace(
            site=capitalised(region.name),
            area=capitalised(country_of(self.stage).tract(region.at)),
            is_outside=True,
            objective="The end" if inside.outcome else "Follow a lead",
            objective_open=True,
            rounds_left=None,
            templates=(),
            sneaking=False,
            you=inside.you._replace(cell=region.at),
            others=tuple(one._replace(cell=region.at) for one in inside.others if one.is_member),
        )

    def scenes(self) -> list[SceneReport]:
        return quests.scenes(self.stage)

    def objection(self, command: Command) -> str:
        return flow.objection_to(self.stage, command)

    def forecast(self, command: Command) -> Forecast | None:
        if musings.is_musing(command):
            return musings.forecast(self.stage, command)
        return super().forecast(command)

    def survey(self, cell: Cell) -> list[Note]:
        return (atlas.survey if self._is_on_road else observation.survey)(self.stage, cell)

    def route(self, goal: Cell) -> Route:
        return atlas.route(self.stage, goal) if self._is_on_road else super().route(goal)

    def targets(self, action: str) -> list[Cell]:
        if self._is_on_road:
            return self._actions()[action].targets(self.stage, self.actor)
        return super().targets(action)

    def threat_from(self, cell: Cell) -> Forecast | None:
        return None if self._is_on_road else super().threat_from(cell)

    def attack_on(self, cell: Cell) -> Command | None:
        return None if self._is_on_road else super().attack_on(cell)

    def bump(self, cell: Cell) -> Command:
        return Command("move", cell) if self._is_on_road else super().bump(cell)

    def toward(self, goal: Cell) -> Command:
        return (atlas.toward if self._is_on_road else travel.toward)(self.stage, goal)

    def to_objective(self) -> Command:
        if self._is_on_road:
            raise IllegalCommand("Choose where to go.")
        return travel.to_objective(self.stage)

    def explore(self) -> Command:
        return (atlas.explore if self._is_on_road else travel.explore)(self.stage)

    def suggest(self) -> Command:
        return auto.suggest(self.stage)

    def is_walkover(self) -> bool:
        return auto.is_walkover(self.stage)

    def _actions(self) -> dict[str, Action[S]]:
        return flow.legal_actions(self.stage)

    async def _play_turn(self, command: Command) -> None:
        await flow.play_turn(self.stage, command)

    def _restaged(self, world: World[S]) -> Stage[S]:
        return self.restore(self.stage.rules, world).stage

    def _knows(self, cell: Cell) -> bool:
        return self.stage.scene.map.remembered[cell] == self.stage.field.top(cell)

    def _chart(self) -> Chart:
        stage = self.stage
        plan, field, seen = stage.scene.map, stage.field, party_view(stage)
        return Chart(
            stage.grid,
            field.kinds,
            bytes(plan.remembered),
            {cell: plan.ground[cell] for cell in seen},
            {cell: glow for cell, glow in field.lamplight.items() if cell in seen},
            plan.light,
            tuple(cell for cell in plan.litter if plan.remembered[cell] and field.is_open(cell)),
            tuple(objectives.places(stage)),
        )


class _Overseen[S](Scenario[S]):
    def witness(self, events: list[Event]) -> list[Event]:
        return oversight.unveiled(events)

    def outlook(self) -> Outlook:
        if self._is_on_road:
            return super().outlook()._replace(chart=atlas.chart(self.stage, whole=True))
        return oversight.outlook(self.stage, super().outlook())

    def survey(self, cell: Cell) -> list[Note]:
        if self._is_on_road:
            return atlas.survey(self.stage, cell, whole=True)
        return oversight.survey(self.stage, cell)
