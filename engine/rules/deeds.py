"""Actions that work alike in every rule system, which prices them and rolls their checks."""

from collections.abc import Hashable

from engine.effects.passives import Power
from engine.effects.payloads import Burst, Paint, Save
from engine.entries.beings import Condition, Escape
from engine.entries.library import Library
from engine.entries.places import Use
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.appraisal import appraise, loss, reach_of
from engine.rules.conditions import cure
from engine.rules.display import Forecast, works
from engine.rules.movement import pick_up
from engine.rules.outcomes import BOTTOMLESS, Cause, apply, burst_cells, push
from engine.rules.stage import Stage
from engine.world.actors import Actor

SEARCH_REACH = 3
SEARCH_DIFFICULTY = 1
_SAVED_FOR_LATER = 0.2
"""What a mind thinks an item is worth unspent."""
_OVER_THE_EDGE, _A_FALL = 1.5, 0.3


class UsePower[S](Action[S]):
    """A creature's own power, or an item's."""

    def __init__(self, library: Library, power: Power, item: str = "") -> None:
        self.power, self.item, self.about = power, item, library.gear[item].text if item else ""
        self.key, self.name = f"power:{item or power.name}", power.name
        self.aim, self.reach, self.effort = power.aim, power.reach, power.effort
        self.is_scarce = bool(item or power.uses)
        self.purpose = "attack" if power.aim == "foe" else "aid"
        radius = reach_of(library, power.effects)
        self.radius, self._is_weighable = radius or 0, radius is not None
        self.is_settled = bool(item) or not power.uses
        self.is_personal = self.is_settled and not radius

    def tempts(self, stage: Stage[S], actor: Actor[S]) -> bool:
        return self._is_weighable

    def knack(self, stage: Stage[S], actor: Actor[S]) -> Hashable:
        return None

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        uses = self.power.uses
        return "Used up" if uses and not self.item and actor.spent.get(self.key, 0) >= uses else ""

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        """Something thrown at a hex can always be dropped at one's own feet."""
        return super().candidates(stage, actor) + [actor.cell] * (self.aim == "hex")

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        gain = appraise(stage, actor, self.power.effects, *self._mark(stage, actor, cell))
        return gain - _SAVED_FOR_LATER if self.item else gain

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        cell, target = self._mark(stage, actor, cell)
        for effect in self.power.effects:
            if isinstance(effect, Burst | Paint):
                return Forecast(area=tuple(burst_cells(stage, cell, effect.radius)))
            if isinstance(effect, Save) and target:
                odds = stage.rules.check_odds(stage, target, effect.check, effect.difficulty)
                return works(1 - odds.chance, *odds.terms)
        return Forecast()

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        cell, target = self._mark(stage, actor, cell)
        if self.item:
            stage.give(actor, self.item, -1)
        else:
            actor.spent[self.key] = actor.spent.get(self.key, 0) + 1
        stage.say(actor, self.power.says, target)
        await apply(stage, self.power.effects, Cause(self.name.lower(), actor), cell, target)

    def _mark(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> tuple[Cell, Actor[S] | None]:
        if self.aim == "self":
            return actor.cell, actor
        return cell, stage.friend_at(actor, cell) if self.aim == "friend" else stage.at(cell)


class ShakeOff[S](Action[S]):
    purpose, is_personal = "escape", True

    def __init__(self, condition: Condition, escape: Escape) -> None:
        self.condition, self.escape = condition, escape
        self.key, self.name, self.effort = f"escape:{condition.id}", escape.name, escape.effort
        self.about = f"Stop being {condition.name}."

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        if not self.escape.check:
            return Forecast()
        return stage.rules.check_odds(stage, actor, self.escape.check, self.escape.difficulty)

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        return 2 * self.condition.burden * self.forecast(stage, actor, cell).chance

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        escape = self.escape
        if escape.check:
            verdict = await stage.rules.check(stage, actor, escape.check, escape.difficulty)
            stage.say_attempt(actor, escape.says, verdict)
            if not verdict.success:
                return
        else:
            stage.say(actor, escape.says)
        cure(stage, actor, self.condition.id, quietly=True)


class Handle[S](Action[S]):
    """Uses a feature beside the actor: a chest, a lock, a valve, an open door."""

    key, name, purpose, aim = "use", "Use", "handle", "hex"
    about = "Open, close, unlock or work something beside you. Walking into it does the same."

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        return [cell for cell in stage.grid.neighbours(actor.cell) if use_at(stage, cell)]

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        use = use_at(stage, cell)
        if not use:
            return "Nothing to use there"
        return "Someone is in the way" if stage.at(cell) else stage.rules.lacks(actor, use.effort)

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        use = use_at(stage, cell)
        if not use or not use.check:
            return Forecast()
        return stage.rules.check_odds(stage, actor, use.check, use.difficulty)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        feature = stage.field.feature(cell)
        assert feature and feature.use
        use, cause = feature.use, Cause(feature.name, actor, cell)
        stage.rules.pay(actor, use.effort)
        if use.check:
            verdict = await stage.rules.check(stage, actor, use.check, use.difficulty)
            stage.say_attempt(actor, use.says, verdict)
            if not verdict.success:
                await apply(stage, use.failure, cause, actor.cell, actor)
                return
        else:
            stage.say(actor, use.says)
        stage.field.lay(cell, use.becomes)
        pick_up(stage, actor, cell)
        await apply(stage, use.effects, cause, cell, None)


def use_at[S](stage: Stage[S], cell: Cell) -> Use | None:
    feature = stage.field.feature(cell)
    return feature.use if feature else None


class Shove[S](Action[S]):
    key, name, purpose, aim, effort = "shove", "Shove", "manoeuvre", "foe", "action"
    about = "Drive a foe back a hex, into whatever is behind it."

    def is_hopeless(self, stage: Stage[S], cell: Cell, origin: Cell) -> bool:
        return not stage.field.lie.spot(cell).brinks >> origin & 1

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        target = stage.occupant(cell)
        return stage.rules.check_odds(stage, actor, "force", (target, "force"))

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        behind, target = 2 * cell - origin, stage.occupant(cell)
        if self.is_hopeless(stage, cell, origin) or stage.at(behind) or stage.has(target, "flying"):
            return 0.0
        if feet := stage.field.drop(behind):
            gain = _OVER_THE_EDGE if feet >= BOTTOMLESS and target.is_npc else _A_FALL
        else:
            gain = max(loss(stage, kind.on_enter, target) for kind in stage.field.stack(behind))
        return gain * self.forecast(stage, actor, cell).chance

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        target = stage.occupant(cell)
        verdict = await stage.rules.check(stage, actor, "force", (target, "force"))
        says = "shove $target back" if verdict.success else "fail to budge $target"
        stage.say(actor, says, target, verdict.rolls, verdict.success)
        if verdict.success:
            await push(stage, target, actor.cell, 1)


class Search[S](Action[S]):
    key, name, purpose, effort = "search", "Search", "handle", "action"
    about = f"Look for traps and hidden ways within {SEARCH_REACH} hexes."

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        return stage.rules.check_odds(stage, actor, "search", SEARCH_DIFFICULTY)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        verdict = await stage.rules.check(stage, actor, "search", SEARCH_DIFFICULTY)
        found = secrets_near(stage, actor) if verdict.success else []
        stage.say(actor, "search" if found else "search in vain", None, verdict.rolls)
        for secret in found:
            reveal(stage, actor, secret)


def secrets_near[S](stage: Stage[S], actor: Actor[S]) -> list[Cell]:
    return [
        cell
        for cell in stage.scene.map.hidden
        if stage.grid.distance(actor.cell, cell) <= SEARCH_REACH and stage.sees(actor, cell)
    ]


def reveal[S](stage: Stage[S], finder: Actor[S], cell: Cell) -> None:
    secret = stage.library.terrain[stage.scene.map.hidden.pop(cell)]
    if secret.is_door:
        stage.field.lay(cell, _floor_near(stage, cell))
    stage.field.lay(cell, secret.id)
    stage.say(finder, f"discover a {secret.name}", success=True)


def _floor_near[S](stage: Stage[S], cell: Cell) -> str:
    """The nearest plain ground: not water, molten iron or a way out."""
    near = stage.grid.disc(cell, SEARCH_REACH)
    grounds = [stage.field.stack(spot)[0] for spot in near if stage.field.cost[spot]]
    return min(grounds, key=lambda kind: (kind.is_hazard or kind.is_exit, kind.cost)).id
