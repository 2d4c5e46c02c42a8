"""One fight of an encounter as a `Game`, in which the game master sees everything."""

from functools import cached_property
from typing import Self

import msgspec
from msgspec.structs import replace

from engine.dice.counted import CountedDice
from engine.entries.encounters import Encounter, Team
from engine.errors import IllegalCommand
from engine.generate.marks import troop_marks
from engine.hexes.grid import Cell
from engine.play import auto, encounter_flow, observation, oversight
from engine.play.encounter_flow import followed, side_name, sitting_of
from engine.play.run import Run
from engine.play.view import Contest, Dossier, Figure, Lineup, Note, Outlook, SceneReport
from engine.rules import fight
from engine.rules.action import Action
from engine.rules.stage import Stage, called
from engine.rules.system import Rules
from engine.simulate.muster import muster
from engine.simulate.referee import Umpire
from engine.simulate.series import MOST_FIGHTS
from engine.simulate.trials import carry_over, dice_for
from engine.story.prose import capitalised
from engine.world.actors import SIDES, Actor, Side
from engine.world.commands import Command, drive
from engine.world.events import Event, Spotted, Who, recast
from engine.world.state import Options, Sitting, World


class Bout[S](Run[S]):
    """Left to the minds, it is the very fight that `Trials.fight` fights for its number.

    Events are recorded as the first side sees them, whoever is played, and name everyone.
    """

    @classmethod
    def begin(cls, rules: Rules[S], options: Options) -> Self:
        assert options.encounter
        opening = msgspec.msgpack.encode(muster(rules, options.encounter).world)
        world = msgspec.msgpack.decode(opening, type=rules.world_type)
        world.options = replace(options, veterans=b"")
        world.sitting = Sitting(followed=world.actors[0].id)
        bout = cls.restore(rules, world)
        if options.veterans:
            carry_over(bout.stage, options.veterans)
        Umpire(bout.stage).begin()
        drive(encounter_flow.settle(bout.stage))
        if first := fight.acting(bout.stage):
            world.sitting.followed = first.id
        bout._close_record()
        return bout

    @classmethod
    def restore(cls, rules: Rules[S], world: World[S]) -> Self:
        assert world.sitting
        stream = dice_for(world.options.seed, world.options.fight)
        return cls(Stage(rules, world, CountedDice(stream, world.sitting.drawn)))

    @property
    def actor(self) -> Actor[S]:
        return followed(self.stage)

    def all_seeing(self) -> Self:
        return self

    def witness(self, events: list[Event]) -> list[Event]:
        told: list[Event] = [event for event in events if not isinstance(event, Spotted)]
        return self._as_seen_by(self._our_side, told)

    def outlook(self) -> Outlook:
        stage, actor, encounter = self.stage, self.actor, self.options.encounter
        story, skirmish = stage.world.story, stage.scene.skirmish
        assert encounter and skirmish
        figures = {one.id: self._figure(one) for one in stage.world.actors}
        first, second = (
            Lineup(
                side_name(stage, side),
                _aim_of(team),
                tuple(figures[one.id] for one in stage.world.actors if one.side == side),
                side,
                side == stage.world.played,
            )
            for side, team in zip(SIDES, encounter.sides, strict=True)
        )
        up_next = fight.acting(stage)
        return Outlook(
            phase=story.phase,
            outcome=story.outcome,
            turn=stage.world.turn,
            title=story.title or _title_of(encounter),
            stakes=Contest((first, second), called(up_next) if up_next else ""),
            site=_numbered(self.options.fight),
            area=stage.field.area_name(actor.cell),
            objective=(first, second)[SIDES.index(self._our_side)].aim,
            objective_open=not story.outcome,
            rounds_left=None,
            templates=observation.templates(stage),
            round=max(1, skirmish.rounds),
            sneaking=False,
            calling=stage.creature(actor).calling,
            you=figures[actor.id],
            others=tuple(figures[one.id] for one in observation.in_view(stage) if one is not actor),
            chart=oversight.chart(stage),
        )

    def scenes(self) -> list[SceneReport]:
        return []

    def objection(self, command: Command) -> str:
        return encounter_flow.objection_to(self.stage, command)

    def dossier(self, actor: int) -> Dossier:
        choices = sitting_of(self.stage).choices.get(actor, ())
        return super().dossier(actor)._replace(choices=tuple(choices))

    def survey(self, cell: Cell) -> list[Note]:
        return oversight.survey(self.stage, cell)

    def attack_on(self, cell: Cell) -> Command | None:
        return super().attack_on(cell) if self._is_played else None

    def bump(self, cell: Cell) -> Command:
        return super().bump(cell) if self._is_played else Command("move", cell)

    def toward(self, goal: Cell) -> Command:
        return super().toward(goal) if self._is_played else Command("move", goal)

    def to_objective(self) -> Command:
        raise IllegalCommand("There is nowhere to go but the fight.")

    def explore(self) -> Command:
        raise IllegalCommand("Not in a fight.")

    def suggest(self) -> Command:
        return (auto.fight_on(self.stage) if self._is_played else None) or Command("wait")

    def is_walkover(self) -> bool:
        return False

    def _actions(self) -> dict[str, Action[S]]:
        return encounter_flow.legal_actions(self.stage)

    async def _play_turn(self, command: Command) -> None:
        await encounter_flow.play_turn(self.stage, command)
        self._close_record()

    def _restaged(self, world: World[S]) -> Stage[S]:
        return self.restore(self.stage.rules, world).stage

    def _knows(self, cell: Cell) -> bool:
        return True

    @property
    def _is_played(self) -> bool:
        return self.stage.world.leader == self.actor.id

    @property
    def _our_side(self) -> Side:
        return self.stage.world.played or "party"

    @cached_property
    def _letters(self) -> dict[int, str]:
        """Each has its troop's, as in the lab and on paper. The summoned belong to no troop."""
        encounter = self.options.encounter
        assert encounter
        letters = [
            mark
            for team, marks in zip(
                encounter.sides, troop_marks(self.stage.library, encounter), strict=True
            )
            for troop, mark in zip(team.troops, marks, strict=True)
            for _ in range(troop.count)
        ]
        return dict(zip((actor.id for actor in self.stage.world.actors), letters, strict=False))

    def _close_record(self) -> None:
        stage = self.stage
        assert isinstance(stage.dice, CountedDice)
        sitting_of(stage).drawn = stage.dice.drawn
        stage.events = self._as_seen_by("party", stage.events)

    def _as_seen_by(self, side: Side, events: list[Event]) -> list[Event]:
        """Nobody is 'you', because the player is someone else with each turn."""
        friends = {actor.id for actor in self.stage.world.actors if actor.side == side}

        def placed(who: Who) -> Who:
            return replace(who, stance="friend" if who.id in friends else "foe")

        return [recast(event, placed) for event in events]

    def _figure(self, actor: Actor[S]) -> Figure:
        figure = observation.figure(self.stage, actor)
        if figure.who.stance == "you":
            return figure._replace(doing="Taking its turn")
        is_ours = actor.side == self._our_side
        doings = {"up": actor.mind.intent or "Ready", "due": f"due after round {actor.mind.band}"}
        return figure._replace(
            who=replace(figure.who, stance="friend" if is_ours else "foe"),
            glyph=self._letters.get(actor.id, figure.glyph),
            doing=doings.get(actor.status, actor.status),
        )


def _title_of(encounter: Encounter) -> str:
    names = [team.name for team in encounter.sides]
    return capitalised(" against ".join(names)) if all(names) else "An encounter"


def _numbered(fight: int) -> str:
    """The later stages of a series are fought under numbers beyond any that can be asked for."""
    earlier = max(0, fight - 1) // MOST_FIGHTS
    return f"Fight {fight - earlier * MOST_FIGHTS}" + f" (stage {earlier + 1})" * bool(earlier)


def _aim_of(team: Team) -> str:
    aims = {"leader": "Fell their leader", "survive": f"Last until round {team.rounds} ends"}
    return aims.get(team.aim, "Hold the field")
