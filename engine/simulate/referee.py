"""Runs an encounter's fight: who acts, who arrives, when it is over, and what follows."""

from math import fsum

from engine.minds import conduct
from engine.rules import fight
from engine.rules.stage import Stage
from engine.simulate import vigil
from engine.world.actors import SIDES, Actor, Side
from engine.world.roster import OTHER
from engine.world.state import Verdict

MOST_ROUNDS = 60
STALEMATE = 12
"""Rounds in which nobody is harmed, after which it is a draw."""
_LONGEST_VIGIL = 10


class Umpire[S]:
    """A `Referee` under whom minds run both sides. All that it knows is in the state."""

    def __init__(self, stage: Stage[S]) -> None:
        encounter, skirmish = stage.world.options.encounter, stage.scene.skirmish
        assert encounter and skirmish
        self.stage, self.encounter, self.skirmish = stage, encounter, skirmish
        self.actor_turns = 0
        self._teams = dict(zip(SIDES, encounter.sides, strict=True))
        self._has_aims = any(team.aim != "rout" for team in encounter.sides)
        self._longest_stand = max(team.rounds for team in encounter.sides)

    def begin(self) -> None:
        stage = self.stage
        for side, team in self._teams.items():
            for actor in stage.standing(side) if team.surprised else ():
                stage.rules.surprise(stage, actor)
        self.skirmish.vigour = self._vigour()
        fight.open_fight(stage)

    async def act(self, actor: Actor[S]) -> bool:
        self.actor_turns += 1
        await conduct.take_turn(self.stage, actor)
        return True

    async def between_rounds(self) -> None:
        stage, skirmish = self.stage, self.skirmish
        skirmish.rounds += 1
        if (vigour := self._vigour()) != skirmish.vigour:
            skirmish.vigour, skirmish.stirred_at = vigour, skirmish.rounds
        for actor in stage.world.actors:
            if actor.status == "due" and self._is_time(actor):
                stage.place(actor, stage.free_cell(actor.cell))
                stage.set_status(actor, "up")
                stage.say(actor, "arrive")
                skirmish.stirred_at = skirmish.rounds
            if actor.mind.lost_for > 1 and actor.status == "up":
                self._listen(actor)

    def is_over(self) -> bool:
        if verdict := self._verdict():
            state, skirmish = self.stage.scene.fight, self.skirmish
            skirmish.verdict, skirmish.rounds = verdict, state.round if state else skirmish.rounds
        return verdict is not None

    async def aftermath(self) -> None:
        """The first side's dying are tended by whoever can, round by round, or else are lost."""
        stage, rules = self.stage, self.stage.rules
        is_spared = self.skirmish.verdict == "loss" and self.encounter.quarter
        for _ in range(_LONGEST_VIGIL if self.skirmish.verdict != "loss" else 0):
            if not self._dying():
                return
            await vigil.keep_watch(stage, self._dying())
        for actor in self._dying():
            if is_spared:
                rules.stabilise(actor)
            else:
                await rules.perish(stage, actor)

    def _vigour(self) -> float:
        return fsum(map(self.stage.rules.standing_vigour, self.stage.standing()))

    def _dying(self) -> list[Actor[S]]:
        fallen = (a for a in self.stage.world.actors if a.status == "down" and a.side == "party")
        return [actor for actor in fallen if self.stage.rules.is_dying(self.stage, actor)]

    def _is_time(self, actor: Actor[S]) -> bool:
        """A wave comes early rather than leave the field empty."""
        if actor.mind.band <= self.skirmish.rounds:
            return True
        ours = [one for one in self.stage.world.actors if one.side == actor.side]
        up = {one.mind.band for one in ours if one.status == "up" and not one.mind.routed}
        next_wave = min(one.mind.band for one in ours if one.status == "due")
        return up <= {actor.mind.band} and actor.mind.band == next_wave

    def _listen(self, actor: Actor[S]) -> None:
        """The sides are looking for each other, so whoever has lost touch soon hears something."""
        if cells := [foe.cell for foe in self.stage.foes_of(actor)]:
            actor.mind.lead = min(cells, key=self.stage.grid.distances(actor.cell).__getitem__)

    def _verdict(self) -> Verdict | None:
        has_won, has_lost = self._is_beaten("foes"), self._is_beaten("party")
        if has_won or has_lost:
            return "draw" if has_won and has_lost else "win" if has_won else "loss"
        rounds = self.skirmish.rounds
        is_stale = rounds - self.skirmish.stirred_at >= STALEMATE and not self._has_aims
        return "draw" if is_stale or rounds >= MOST_ROUNDS + self._longest_stand else None

    def _is_beaten(self, side: Side) -> bool:
        if self._has_aims and self._has_met_aim(OTHER[side]):
            return True
        for actor in self.stage.roster.sides[side]:
            if not actor.mind.routed and not actor.summoned:
                return False
        return not any(a.status == "due" and a.side == side for a in self.stage.world.actors)

    def _has_met_aim(self, side: Side) -> bool:
        team = self._teams[side]
        if team.aim != "leader":
            return team.aim == "survive" and self.skirmish.rounds >= team.rounds
        chiefs = [a for a in self.stage.world.actors if a.mind.is_chief and a.side != side]
        return bool(chiefs) and all(chief.status not in ("up", "due") for chief in chiefs)
