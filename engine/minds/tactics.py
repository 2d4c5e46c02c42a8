"""Sharp play: choosing the next thing to do in a fight, from what the actor can see."""

from typing import Generic

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.character import character_of
from engine.minds.choice import Choice
from engine.minds.ground import Virtue, read_ground
from engine.minds.moves import WORTH_THE_TURN, Moves
from engine.minds.options import Mark, best_here, best_on, best_preparation, better
from engine.minds.search import head_for
from engine.rules.openings import nearest
from engine.rules.repertoire import objection
from engine.rules.stage import Stage
from engine.rules.stance import Stance, stance_of, worth_if_allowed
from engine.world.actors import NOBODY, Actor, S

_WORTH_A_MOVE = 0.02
_PREFERENCES = {"ward": 0.15, "quarry": 1.3}
_ORDERED, _ROUTED = 4.0, 0.3
_A_THREAT_TO_THE_CHIEF = 0.3


class Tactician(Generic[S]):
    """One actor's turn. Once it has picked a foe it keeps at that one, until it falls."""

    __slots__ = ("_is_placed", "_mark", "actor", "character", "stage", "virtues")

    def __init__(self, stage: Stage[S], actor: Actor[S]) -> None:
        self.stage, self.actor = stage, actor
        self.character = character_of(stage.rules, actor.kind)
        self.virtues: list[Virtue[S]] = []
        """Its latest reading of the ground."""
        self._mark: Mark[S] | None = None
        self._is_placed = False

    def choose(self, goal: Cell) -> Choice[S] | None:
        """The best next step, or None to end the turn. With no foe, it makes for `goal`."""
        stage, actor = self.stage, self.actor
        stance = stance_of(stage, actor)
        if stance.is_idle:
            return None
        if self._mark and (choice := self._press(stance, self._mark)):
            return choice
        marks = self.marks()
        choice = best_here(stage, actor, stance, marks, self.character.focus)
        if choice and choice.action.purpose == "escape":
            return choice
        order = "follow" if actor.id == stage.world.leader else actor.mind.order
        if order == "fall-back":
            choice = self._fall_back(stance, marks) or choice
        elif order != "hold" and not self._is_placed:
            choice = self._consider_moving(stance, marks, choice, goal)
        self._mark = None
        if choice:
            self._is_placed = choice.action.purpose == "move" and choice.worth > 0
            self._mark = next((mark for mark in marks if mark[0] is choice.target), None)
        return choice

    def marks(self) -> list[Mark[S]]:
        """The nearest foes in sight. Companions leave the unaware alone, unless told otherwise."""
        stage, actor, character = self.stage, self.actor, self.character
        focus, protege = actor.mind.focus, self._protege()
        marks = []
        for foe in nearest(stage, actor, stage.foes_in_sight(actor)):
            mind = foe.mind
            if foe.id == focus:
                marks.append((foe, _ORDERED))
            elif mind.alert:
                weight = character.priority(foe.kind) * _PREFERENCES.get(foe.part, 1.0)
                if protege and stage.grid.distances(protege.cell)[foe.cell] == 1:
                    weight *= 1 + _A_THREAT_TO_THE_CHIEF * character.loyalty
                marks.append((foe, weight * _ROUTED if mind.routed else weight))
        return marks

    def _press(self, stance: Stance[S], mark: Mark[S]) -> Choice[S] | None:
        stage, actor, foe = self.stage, self.actor, mark[0]
        if foe.status != "up" or stance.own or not stage.sees(actor, foe.cell):
            return None
        choice = best_on(stage, actor, stance, mark, actor.cell, self.character.focus)
        if stance.preparations:
            choice = better(choice, best_preparation(stage, actor, stance, [foe], choice))
        if choice and choice.worth >= WORTH_THE_TURN and not (stance.blasts and self._is_placed):
            self._is_placed = False
            return choice
        return None

    def _consider_moving(
        self, stance: Stance[S], marks: list[Mark[S]], best: Choice[S] | None, goal: Cell
    ) -> Choice[S] | None:
        stage, actor, rules = self.stage, self.actor, self.stage.rules
        is_busy = best is not None and best.worth >= WORTH_THE_TURN
        if not stance.move:
            return best if is_busy else self._hurry(stance, marks, goal) or best
        tempo, risk = rules.tempo(stage, actor), rules.risk_of_moving(stage, actor)
        if (
            marks
            and is_busy
            and risk >= _WORTH_A_MOVE
            and best
            and 3 * risk > best.appeal * tempo
            and not stage.field.is_hazard(actor.cell)
        ):
            return best
        moves = self._moves(marks, rules.movement(actor))
        cost = moves.cost_here()
        to_beat = risk + _WORTH_A_MOVE - cost
        if best and is_busy:
            to_beat += best.appeal * tempo
        found = moves.to_act(stance, marks, tempo, to_beat if is_busy else min(to_beat, -1.0))
        if stance.charges and not (is_busy and risk):
            charge = self._charge(stance, marks, found[1] if found else best)
            if charge:
                return charge
        if found and (move := self._move(stance, *found)):
            return move
        if is_busy and not stage.field.is_hazard(actor.cell):
            return best
        if marks and (stance.ranges or actor.mind.waited):
            quarry = self._quarry(marks)
            cell, is_waiting = moves.toward(quarry.cell)
            motive = "lets the foe come" if is_waiting else "closes in"
            if cell != actor.cell:
                return self._move(stance, cell, None, motive, quarry, settles=is_waiting) or best
            if not is_waiting and (step := head_for(stage, actor, quarry.cell, motive)):
                return step
            return best
        if marks or cost:
            cell, lower = moves.safest()
            if cell != actor.cell and cost - lower > risk + _WORTH_A_MOVE:
                return self._move(stance, cell, None, "gets clear", settles=True) or best
            return best
        return (goal != NOWHERE and head_for(stage, actor, goal, "searches", looking=True)) or best

    def _charge(
        self, stance: Stance[S], marks: list[Mark[S]], plan: Choice[S] | None
    ) -> Choice[S] | None:
        """A charge at the foe that it had in mind, if that does better than walking."""
        if not marks:
            return None
        stage, actor = self.stage, self.actor
        foe = plan.target if plan and plan.target else self._quarry(marks)
        best, most = None, max(WORTH_THE_TURN, plan.worth if plan else 0.0)
        for action in stance.charges if foe.side != actor.side else ():
            worth = worth_if_allowed(stage, actor, action, foe.cell, actor.cell)
            if worth > most:
                best, most = action, worth
        return Choice(best, foe.cell, most, most, foe) if best else None

    def _hurry(self, stance: Stance[S], marks: list[Mark[S]], goal: Cell) -> Choice[S] | None:
        """Buys more movement, if it would then use it."""
        actor = self.actor
        if not stance.hasten or not marks or not (stance.ranges or actor.mind.waited):
            return None
        moves = self._moves(marks, self.character.fears(actor.kind).pace)
        cell, is_waiting = moves.toward(self._quarry(marks).cell)
        if is_waiting or cell == actor.cell:
            return None
        return Choice(stance.hasten, NOWHERE, motive="has ground to cover")

    def _fall_back(self, stance: Stance[S], marks: list[Mark[S]]) -> Choice[S] | None:
        if not stance.move or self._is_placed:
            return None
        moves = self._moves(marks, self.stage.rules.movement(self.actor))
        cell = moves.behind(self.stage.leader, [foe for foe, _ in marks])
        return self._move(stance, cell, None, "falls back on the leader", settles=True)

    def _moves(self, marks: list[Mark[S]], movement: int) -> Moves[S]:
        stage, actor, foes = self.stage, self.actor, [foe for foe, _ in marks]
        self.virtues = read_ground(
            stage, actor, self.character, foes, self._protege() if foes else None
        )
        return Moves(stage, actor, self.character, self.virtues, movement)

    def _move(
        self,
        stance: Stance[S],
        cell: Cell,
        then: Choice[S] | None,
        motive: str = "",
        target: Actor[S] | None = None,
        *,
        settles: bool = False,
    ) -> Choice[S] | None:
        stage, actor, move = self.stage, self.actor, stance.move
        if not move or cell == actor.cell:
            return None
        if actor.id == stage.world.leader and objection(stage, actor, move, cell):
            return None
        if then:
            return Choice(move, cell, then.worth, then.appeal, then.target, then.action.name)
        return Choice(move, cell, 1e-9 * settles, 0.0, target, motive)

    def _quarry(self, marks: list[Mark[S]]) -> Actor[S]:
        distances = self.stage.grid.distances(self.actor.cell)
        return max(marks, key=lambda mark: mark[1] / (1 + distances[mark[0].cell]))[0]

    def _protege(self) -> Actor[S] | None:
        chief = self.actor.mind.guards
        protege = self.stage.roster.by_id[chief] if chief != NOBODY else None
        return protege if protege and protege.status == "up" else None
