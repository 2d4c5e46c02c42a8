"""Sharp play: choosing the next thing to do in a fight, from what the actor can see."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.character import character_of
from engine.minds.choice import Choice
from engine.minds.ground import Virtue, read_ground
from engine.minds.moves import WORTH_THE_TURN, Moves
from engine.minds.options import Mark, best_charge, best_here, best_on, best_preparation, in_need
from engine.minds.search import head_for
from engine.rules.openings import nearest
from engine.rules.repertoire import objection
from engine.rules.stage import Stage
from engine.rules.stance import Stance, stance_of
from engine.world.actors import Actor

_WORTH_A_MOVE = 0.02
_GOOD_ENOUGH = 0.6
"""When its foe falls, it stays put for another who is worth this share of the last."""
_HELD_FAST = 3
"""It stays in a melee, unless its attacks there are worth this many times the risk of leaving."""
_PREFERENCES = {"ward": 0.15, "quarry": 1.3}
_ORDERED, _ROUTED = 4.0, 0.3
_A_THREAT_TO_THE_CHIEF = 0.3


class Tactician[S]:
    """One actor's turn. Once it has picked a foe it keeps at that one, until it falls."""

    __slots__ = (
        "_has_looked", "_is_placed", "_last", "_mark", "_needy", "_plan", "_protege",
        "actor", "character", "stage", "virtues",
    )  # fmt: skip

    def __init__(self, stage: Stage[S], actor: Actor[S]) -> None:
        self.stage, self.actor = stage, actor
        self.character = character_of(stage.rules, actor.kind)
        self.virtues: list[Virtue[S]] = []
        """Its latest reading of the ground."""
        chief = stage.roster.by_id.get(actor.mind.guards)
        self._protege = chief if chief and chief.status == "up" else None
        self._mark: Mark[S] | None = None
        self._plan: Choice[S] | None = None
        """The choice by which it picked its mark."""
        self._needy: list[Actor[S]] = []
        self._has_looked = False
        """It looks round for friends in need once a turn."""
        self._is_placed = False
        """It has moved to where it wants to be, and has done nothing since."""
        self._last = 0.0
        """The appeal of its latest attack."""

    def choose(self, goal: Cell) -> Choice[S] | None:
        """The best next step, or None to end the turn. With no foe, it makes for `goal`."""
        stage, actor = self.stage, self.actor
        stance, is_placed = stance_of(stage, actor), self._is_placed
        if stance.is_spent and (is_placed or not (stance.move or stance.hasten)):
            return None
        self._is_placed = False
        if self._mark and (choice := self._press(stance, self._mark, is_placed)):
            return choice
        marks = self._marks()
        choice, character = None, self.character
        if stance.aids and not self._has_looked:
            self._needy = in_need(stage, actor, stance.aid_reach + character.pace)
            self._has_looked = True
        if not stance.is_spent:
            choice = best_here(stage, actor, stance, marks, self._needy, character.focus)
        order = "follow" if actor.id == stage.world.leader else actor.mind.order
        if not is_placed and order != "hold" and not (choice and choice.action.purpose == "escape"):
            if order == "fall-back":
                choice = self._fall_back(stance, marks) or choice
            else:
                choice = self._manoeuvre(stance, marks, choice, goal) or choice
        self._mark = None
        if choice and choice.appeal:
            for mark in marks:
                if mark[0] is choice.target:
                    self._mark, self._last, self._plan = mark, choice.appeal, choice
        return choice

    def _marks(self) -> list[Mark[S]]:
        """The nearest foes in sight. Companions leave the unaware alone, unless told otherwise."""
        stage, actor, character = self.stage, self.actor, self.character
        focus, protege, priority = actor.mind.focus, self._protege, character.priority
        marks = []
        for foe in nearest(stage, actor, stage.foes_in_sight(actor)):
            if foe.id == focus:
                marks.append((foe, _ORDERED))
            elif foe.mind.alert:
                weight = priority(foe.kind)
                if foe.part in _PREFERENCES:
                    weight *= _PREFERENCES[foe.part]
                if protege and stage.grid.distances(protege.cell)[foe.cell] == 1:
                    weight *= 1 + _A_THREAT_TO_THE_CHIEF * character.loyalty
                marks.append((foe, weight * _ROUTED if foe.mind.routed else weight))
        return marks

    def _press(self, stance: Stance[S], mark: Mark[S], is_placed: bool) -> Choice[S] | None:
        """More against the foe that it has picked, unless something else might be better."""
        stage, actor, foe = self.stage, self.actor, mark[0]
        if foe.status != "up" or (stance.blasts and is_placed) or not stage.sees(actor, foe.cell):
            return None
        choice, plan = None, self._plan
        then = plan.then if plan and is_placed and plan.cell == actor.cell else None
        for strike in stance.armoury.strikes if then else ():
            # By key, for the rules may have forgotten their actions and made them again.
            if plan and then and strike.key == then.key:
                choice = Choice(strike, foe.cell, plan.worth, plan.appeal, foe)
        if not choice and stance.is_armed:
            choice = best_on(stage, actor, stance, mark, actor.cell, self.character.focus)
        if stance.preparations:
            choice = best_preparation(stage, actor, stance, [foe], choice) or choice
        least = max(WORTH_THE_TURN, stance.own[0]) if stance.own else WORTH_THE_TURN
        return choice if choice and choice.worth >= least else None

    def _manoeuvre(
        self, stance: Stance[S], marks: list[Mark[S]], here: Choice[S] | None, goal: Cell
    ) -> Choice[S] | None:
        """A move, a charge or a dash that is better than what it can do from here."""
        stage, actor, rules = self.stage, self.actor, self.stage.rules
        here = here if here and here.worth >= WORTH_THE_TURN else None
        if not stance.move:
            return None if here else self._hurry(stance, marks)
        risk, tempo = rules.risk_of_moving(stage, actor), rules.tempo(stage, actor)
        if here and marks and not stage.field.is_hazard(actor.cell):
            is_content = self._last and here.appeal >= _GOOD_ENOUGH * self._last
            if is_content or _HELD_FAST * risk > here.appeal * tempo:
                return None
        moves = self._moves(marks, rules.movement(actor))
        to_beat = risk + _WORTH_A_MOVE - moves.cost_here
        found = None
        if not stance.is_spent:
            score = to_beat + here.appeal * tempo if here else min(to_beat, -1.0)
            found = moves.to_act(stance, marks, self._needy, here, tempo, score)
        if stance.charges and marks and not (here and risk):
            plan = found[1] if found else here
            foe = plan.target if plan else self._quarry(marks)
            if foe and (charge := best_charge(stage, actor, stance, foe, plan)):
                return charge
        if found:
            cell, then = found
            move = Choice(stance.move, cell, then.worth, then.appeal, then.target, "", then.action)
            return self._settle_on(move)
        if here and not stage.field.is_hazard(actor.cell):
            return None
        if marks and (stance.ranges or actor.mind.waited) and not here:
            return self._approach(stance, moves, self._quarry(marks))
        if marks and to_beat >= 0:
            return None
        if marks or moves.cost_here:
            cell, cost = moves.safest()
            move = Choice(stance.move, cell, motive="gets clear")
            return self._settle_on(move) if -cost > to_beat else None
        return head_for(stage, actor, goal, "searches", looking=True)

    def _approach(self, stance: Stance[S], moves: Moves[S], quarry: Actor[S]) -> Choice[S] | None:
        cell, is_waiting = moves.toward(quarry.cell)
        assert stance.move
        if is_waiting:
            return self._settle_on(Choice(stance.move, cell, 0, 0, quarry, "lets the foe come"))
        if cell == self.actor.cell:
            return head_for(self.stage, self.actor, quarry.cell, "closes in")
        return self._legal(Choice(stance.move, cell, target=quarry, motive="closes in"))

    def _hurry(self, stance: Stance[S], marks: list[Mark[S]]) -> Choice[S] | None:
        """Buys more movement, if it would then use it."""
        actor = self.actor
        if not stance.hasten or not marks or not (stance.ranges or actor.mind.waited):
            return None
        moves = self._moves(marks, self.character.pace)
        cell, is_waiting = moves.toward(self._quarry(marks).cell)
        if is_waiting or cell == actor.cell:
            return None
        return Choice(stance.hasten, NOWHERE, motive="has ground to cover")

    def _fall_back(self, stance: Stance[S], marks: list[Mark[S]]) -> Choice[S] | None:
        if not stance.move:
            return None
        moves = self._moves(marks, self.stage.rules.movement(self.actor))
        cell = moves.behind(self.stage.leader, [foe for foe, _ in marks])
        return self._settle_on(Choice(stance.move, cell, motive="falls back on the leader"))

    def _moves(self, marks: list[Mark[S]], movement: int) -> Moves[S]:
        stage, actor = self.stage, self.actor
        self.virtues = read_ground(stage, actor, self.character, marks, self._protege)
        return Moves(stage, actor, self.character, self.virtues, movement)

    def _settle_on(self, move: Choice[S]) -> Choice[S] | None:
        legal = self._legal(move)
        self._is_placed = legal is not None
        return legal

    def _legal(self, move: Choice[S]) -> Choice[S] | None:
        """The player's actor goes only by ways that the party knows."""
        stage, actor = self.stage, self.actor
        if actor.id == stage.world.leader and objection(stage, actor, move.action, move.cell):
            return None
        return None if move.cell == actor.cell else move

    def _quarry(self, marks: list[Mark[S]]) -> Actor[S]:
        distances = self.stage.grid.distances(self.actor.cell)
        return max(marks, key=lambda mark: mark[1] / (1 + distances[mark[0].cell]))[0]
