"""Runs an encounter's fight: who acts, who arrives, when it is over, and what follows."""

from typing import Generic

from engine.minds import conduct
from engine.rules import fight
from engine.rules.stage import Stage
from engine.world.actors import SIDES, Actor, S
from engine.world.state import Verdict

MOST_ROUNDS = 40


class Umpire(Generic[S]):
    """A `Referee` under whom minds run both sides. All that it knows is in the state."""

    def __init__(self, stage: Stage[S]) -> None:
        encounter, skirmish = stage.world.options.encounter, stage.scene.skirmish
        assert encounter and skirmish
        self.stage, self.encounter, self.skirmish = stage, encounter, skirmish
        self.actor_turns = 0

    def begin(self) -> None:
        stage = self.stage
        for side, team in zip(SIDES, self.encounter.sides, strict=True):
            for actor in stage.standing(side) if team.surprised else ():
                stage.rules.surprise(stage, actor)
        fight.open_fight(stage)

    async def act(self, actor: Actor[S]) -> bool:
        self.actor_turns += 1
        await conduct.take_turn(self.stage, actor)
        return True

    async def between_rounds(self) -> None:
        stage = self.stage
        for actor in stage.world.actors:
            if actor.status == "due" and actor.mind.band <= self.skirmish.rounds:
                actor.cell, actor.status = stage.free_cell(actor.cell), "up"
                stage.say(actor, "arrive")
            actor.mind.alert, actor.mind.lost_for = True, 0

    def is_over(self) -> bool:
        stage, skirmish = self.stage, self.skirmish
        skirmish.rounds = stage.scene.fight.round if stage.scene.fight else skirmish.rounds
        skirmish.verdict = self._verdict()
        return skirmish.verdict is not None

    async def aftermath(self) -> None:
        """Once the fight is over, the first side's dying are tended or lost."""

    def _verdict(self) -> Verdict | None:
        if not self.stage.standing("party"):
            return "loss"
        if not self.stage.standing("foes"):
            return "win"
        return "draw" if self.skirmish.rounds > MOST_ROUNDS else None
