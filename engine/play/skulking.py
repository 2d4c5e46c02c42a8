"""Getting past guards by hand: creeping, drawing them off, and dealing with them quietly."""

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.alarm import alert, make_noise, raise_alarm, stealth_edge, wariness
from engine.rules.conditions import drop
from engine.rules.display import Forecast
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Modifiers

CLATTER = 7
"""How far by foot a thrown thing is heard."""


class Sneak[S](Action[S]):
    key, name, purpose = "sneak", "Sneak", "order"
    about = "Start or stop creeping: half speed, noticed only from close by, and sure on ice."

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "Not in a fight" if stage.scene.fight else ""

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        """Of getting past the nearest guard's roll, from here."""
        if not (guard := _nearest_guard(stage, actor.cell)):
            return Forecast()
        edge = stealth_edge(stage, actor.cell)
        odds = stage.rules.check_odds(stage, actor, "sneak", (guard, "notice"), edge)
        return Forecast((("Unnoticed", odds.chance),), odds.terms)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        stage.scene.sneaking = not stage.scene.sneaking
        stage.say(actor, "start to sneak" if stage.scene.sneaking else "stop sneaking")


class Distract[S](Action[S]):
    key, name, purpose, aim, reach = "distract", "Distract", "approach", "hex", 8
    about = (
        "Throw something, and guards go to see what it was. If it fools nobody, they come to you."
    )

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "risks alarm +1"

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        is_unseen = not stage.scene.fight and _nearest_guard(stage, actor.cell)
        return "" if is_unseen else "No unwary guard is in view"

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        """The farthest corners that a guard would hear."""
        guard = _nearest_guard(stage, actor.cell)
        heard = stage.field.paths.field(guard.cell if guard else actor.cell)
        cells = [
            cell for cell in sorted(stage.view(actor)) if CLATTER - 2 <= heard[cell] <= CLATTER
        ]
        return [cell for cell in cells if stage.grid.distance(actor.cell, cell) > 3]

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        reason = super().refuses(stage, actor, cell, origin)
        return reason or ("" if stage.field.is_open(cell) else "It would not land there")

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        if not (guard := _nearest_guard(stage, cell)):
            return Forecast()
        return stage.rules.check_odds(stage, actor, "agility", (guard, "notice"), _ruse(stage))

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        guard = _nearest_guard(stage, cell)
        assert guard
        verdict = await stage.rules.check(stage, actor, "agility", (guard, "notice"), _ruse(stage))
        stage.say_attempt(actor, "draw $target off", verdict, guard)
        make_noise(stage, cell if verdict.success else actor.cell, CLATTER)
        raise_alarm(stage, int(not verdict.success))


class Subdue[S](Action[S]):
    key, name, purpose, aim = "subdue", "Subdue", "approach", "foe"
    about = "Put an unwary guard beside you out of the way, with no noise. A chief is too alert."

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "alarm +1; risks a fight"

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "Not in a fight" if stage.scene.fight else ""

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        guard = stage.occupant(cell)
        return "Too wary for that" if guard.mind.alert or guard.part == "quarry" else ""

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        against, edge = stage.occupant(cell), stealth_edge(stage, cell)
        return stage.rules.check_odds(stage, actor, "sneak", (against, "endure"), edge)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        guard, edge = stage.occupant(cell), stealth_edge(stage, cell)
        verdict = await stage.rules.check(stage, actor, "sneak", (guard, "endure"), edge)
        stage.say_attempt(actor, "subdue $target", verdict, guard)
        if verdict.success:
            drop(stage, guard, "go down without a sound")
        else:
            alert(stage, guard, actor.cell)
        raise_alarm(stage, 1)


def _ruse[S](stage: Stage[S]) -> Modifiers:
    return ("An old trick", 1), *wariness(stage)


def _nearest_guard[S](stage: Stage[S], cell: Cell) -> Actor[S] | None:
    guards = (foe for foe in stage.standing("foes") if stage.is_shown(foe) and not foe.mind.alert)
    return min(guards, key=lambda foe: stage.grid.distance(cell, foe.cell), default=None)
