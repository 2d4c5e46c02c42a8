"""Careless play, for comparison: attack the nearest foe with the best weapon, or walk toward it."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.choice import Choice
from engine.minds.ground import Virtue
from engine.minds.search import head_for
from engine.rules.stage import Stage
from engine.rules.stance import stance_of, worth_if_allowed
from engine.world.actors import Actor


class Charger[S]:
    """It defends itself, shakes things off and reloads just as a `Tactician` does."""

    def __init__(self, stage: Stage[S], actor: Actor[S]) -> None:
        self.stage, self.actor = stage, actor
        self.virtues: list[Virtue[S]] = []
        """It never reads the ground."""

    def choose(self, goal: Cell) -> Choice[S] | None:
        stage, actor = self.stage, self.actor
        stance = stance_of(stage, actor)
        if stance.own and stance.own[1].purpose in ("escape", "reload"):
            return Choice(stance.own[1], NOWHERE, stance.own[0])
        distances = stage.grid.distances(actor.cell)
        foe = min(stage.foes_in_sight(actor), key=lambda one: distances[one.cell], default=None)
        if not foe:
            return head_for(stage, actor, goal, "searches", looking=True) if stance.move else None
        pick = stance.weapons.best(stage, actor, foe, actor.cell)
        best = Choice(pick.strike, foe.cell, pick.worth, target=foe) if pick.strike else None
        for action in (*stance.deeds, *stance.blasts):
            if action.purpose == "attack" and distances[foe.cell] <= action.reach:
                worth = worth_if_allowed(stage, actor, action, foe.cell, actor.cell)
                if worth > (best.worth if best else 0):
                    best = Choice(action, foe.cell, worth, target=foe)
        if best or not stance.move or not actor.mind.waited:
            return best
        return head_for(stage, actor, foe.cell, "closes in")
