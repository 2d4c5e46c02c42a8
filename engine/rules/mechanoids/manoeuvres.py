"""Ways to shape a turn: running, doing two things, holding, and buying off Shaken."""

from engine.hexes.grid import NOWHERE, Cell
from engine.rules.action import Action
from engine.rules.circumstances import cannot_run
from engine.rules.mechanoids import body, budget, turns
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet
from engine.rules.stance import stance_of
from engine.rules.strikes import Opening, Preparation

_AT_MINUS_TWO = 0.62
"""About how much of an action's worth is left at −2."""
_WORTH_DOING = 0.1


class Run(Action[Sheet]):
    key, name, purpose, needs_fight = "run", "Run", "hasten", True
    about = "Add your running die to this turn's movement. Your action is then at −2."

    def cost(self, stage: MechStage, actor: Mech) -> str:
        return "Action" if self._is_declared(stage, actor) else "−2 to actions"

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        turn = actor.sheet.turn
        if "run" in turn.done:
            return "Already running"
        if turn.acted and not turn.actions:
            return "Run before you act"
        return cannot_run(stage, actor) or budget.lacks(actor, "action")

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        turn = actor.sheet.turn
        if self._is_declared(stage, actor):
            turn.actions -= 1
        else:
            turn.extra += 1
        (hexes,) = stage.dice_of(actor, "Run").throw(range(1, body.gait(stage, actor).run + 1))
        turn.move += hexes
        turn.done += ("run",)
        stage.say(actor, f"run (+{hexes})")

    def _is_declared(self, stage: MechStage, actor: Mech) -> bool:
        """It comes out of the actions in hand, when no more can be added."""
        return bool(budget.cannot_add(stage, actor))


class Declare(Preparation[Sheet]):
    key, name = "declare", "Take two actions"
    about = "Do two things in this turn, both at −2. Only one may be an attack."

    def __init__(self, chores: list[Action[Sheet]]) -> None:
        self.chores = chores
        """What a mind might do besides attacking."""

    def cost(self, stage: MechStage, actor: Mech) -> str:
        return "−2 to actions"

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        turn = actor.sheet.turn
        again = "Already declared" if turn.actions > 1 else ""
        return budget.cannot_add(stage, actor) or budget.lacks(actor, "action") or again

    def tempts(self, stage: MechStage, actor: Mech) -> bool:
        return any(one.tempts(stage, actor) and not one.barred(stage, actor) for one in self.chores)

    def gain(self, stage: MechStage, actor: Mech, opening: Opening[Sheet] | None) -> float:
        """The best attack and the best chore together. Both must be worth doing."""
        if not opening or opening.worth < _WORTH_DOING:
            return 0.0
        stance = stance_of(stage, actor)
        best = stance.own[0] if stance.own and stance.own[1] in self.chores else 0.0
        for chore in stance.others:
            if chore in self.chores:
                best = max(best, chore.worth(stage, actor, NOWHERE, actor.cell))
        return _AT_MINUS_TWO * (opening.worth + best) if best >= _WORTH_DOING else 0.0

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        actor.sheet.turn.actions += 1
        actor.sheet.turn.extra += 1
        stage.say(actor, "try two things at once")


class Hold(Preparation[Sheet]):
    key, name, effort = "hold", "Hold", "action"
    about = "End your turn, and attack the first foe to come in reach; or brace against knockback."

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        return "You have already acted" if actor.sheet.turn.acted else ""

    def gain(self, stage: MechStage, actor: Mech, opening: Opening[Sheet] | None) -> float:
        """Only better than doing nothing."""
        return 0.0 if opening else 0.005

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        turn = actor.sheet.turn
        turn.holding, turn.actions, turn.move = True, 0, 0
        stage.say(actor, "go on Hold")


class ShakeOff(Action[Sheet]):
    key, name, purpose, needs_fight = "benny", "Benny: act at once", "prepare", True
    about = "Stop being Shaken, and have back the action that it cost."

    def cost(self, stage: MechStage, actor: Mech) -> str:
        return "1 benny"

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        if actor.sheet.turn.denied not in ("Shaken", "Recovering"):
            return "Not Shaken"
        return "" if actor.sheet.bennies else "No bennies left"

    def tempts(self, stage: MechStage, actor: Mech) -> bool:
        """A mind has already had the choice, as its turn began."""
        return False

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        turns.shake_off(stage, actor)
        turn, pace = actor.sheet.turn, budget.fresh_turn(stage, actor).pace
        turn.move, turn.pace = turn.move + max(0, pace - turn.pace), pace
        turn.actions, turn.denied = int(not turn.acted), ""
