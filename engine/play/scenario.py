"""A scenario as a `Game`: a plot in chapters, seen through the party's eyes."""

from typing import Self

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.errors import BrasshexError, UnknownName
from engine.hexes.grid import Cell
from engine.minds.perception import party_view
from engine.play import auto, chapters, flow, objectives, oversight, travel, view
from engine.play.prose import capitalised, chapter_of, fill, plot_of, telling_of
from engine.play.run import Run
from engine.play.view import Chart, Note, Outlook, Quest, SceneReport
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.world.actors import Actor, S
from engine.world.commands import Command, drive
from engine.world.events import Event
from engine.world.state import Options, World


class Scenario(Run[S]):
    @classmethod
    def begin(cls, rules: Rules[S], options: Options) -> Self:
        if options.hero not in rules.library.heroes:
            raise UnknownName("hero", options.hero, rules.library.heroes)
        if not 0 <= options.companions <= chapters.MOST_COMPANIONS:
            raise BrasshexError(f"A hero can have 0 to {chapters.MOST_COMPANIONS} companions.")
        # The library is chosen by now, and a share code must reach the same state as its run.
        stage = chapters.begin(rules, replace(options, homebrew=True))
        drive(flow.settle(stage))
        return cls(stage)

    @classmethod
    def restore(cls, rules: Rules[S], world: World[S]) -> Self:
        return cls(Stage(rules, world, Dice(world.options.seed, "turn", world.turn)))

    @property
    def actor(self) -> Actor[S]:
        return self.stage.leader

    def all_seeing(self) -> "Scenario[S]":
        return _Overseen(self.stage)

    def witness(self, events: list[Event]) -> list[Event]:
        return view.witnessed(events)

    def outlook(self) -> Outlook:
        stage, leader = self.stage, self.actor
        story, scene, plot = stage.world.story, stage.scene, plot_of(stage)
        return Outlook(
            phase=story.phase,
            outcome=story.outcome,
            turn=stage.world.turn,
            title=story.title,
            stakes=Quest(
                goal=fill(stage, plot.goal, of_plot=True),
                brief=fill(stage, telling_of(stage).brief),
                chapter=(story.chapter + 1, len(story.chapters)),
                clock=(fill(stage, plot.clock), story.clock, story.clock_size),
            ),
            site=capitalised(chapter_of(stage).name),
            area=stage.field.area_name(leader.cell),
            objective=objectives.summary(stage),
            objective_open=scene.objective.state == "open",
            rounds_left=objectives.rounds_left(stage),
            templates=view.templates(stage),
            round=scene.fight.round if scene.fight else 0,
            sneaking=scene.sneaking and not scene.fight,
            calling=stage.creature(leader).calling,
            you=view.figure(stage, leader),
            others=tuple(view.figure(stage, a) for a in view.in_view(stage) if a is not leader),
            chart=self._chart(),
        )

    def scenes(self) -> list[SceneReport]:
        story = self.stage.world.story
        return [
            SceneReport(
                capitalised(chapter.name),
                chapter.situation,
                self.stage.library.situations[chapter.situation].objective,
                chapter.templates,
                chapter.met,
                chapter.resolved_by,
                chapter is story.chapters[-1],
            )
            for chapter in story.chapters[: story.chapter + 1]
        ]

    def objection(self, command: Command) -> str:
        return flow.objection_to(self.stage, command)

    def survey(self, cell: Cell) -> list[Note]:
        return view.survey(self.stage, cell)

    def to_objective(self) -> Command:
        return travel.to_objective(self.stage)

    def explore(self) -> Command:
        return travel.explore(self.stage)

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


class _Overseen(Scenario[S]):
    def witness(self, events: list[Event]) -> list[Event]:
        return oversight.unveiled(events)

    def outlook(self) -> Outlook:
        return oversight.outlook(self.stage, super().outlook())

    def survey(self, cell: Cell) -> list[Note]:
        return oversight.survey(self.stage, cell)
