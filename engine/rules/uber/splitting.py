"""Attacking two foes in one action, with the pool divided between them."""

from engine.hexes.grid import Cell
from engine.rules.strikes import Spread
from engine.rules.uber import modifiers
from engine.rules.uber.attacks import Attack
from engine.rules.uber.blow import Plan
from engine.rules.uber.build import build_of
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.events import Modifiers


class SplitAttack(Attack):
    purpose, spread = "manoeuvre", Spread("sweep")
    about = "Divide its dice between the target and the nearest other foe in reach."

    def __init__(self, whole: Attack) -> None:
        super().__init__(option := whole.option)
        self._whole = whole
        self.key, self.name = f"split:{option.id}", f"Split attack: {option.name}"

    def tempts(self, stage: UberStage, actor: Fighter) -> bool:
        build = build_of(stage.library, actor)
        return actor.sheet.bout.is_pressed and build.dice(self.option) == build.mighty

    def is_hopeless(self, stage: UberStage, cell: Cell, origin: Cell) -> bool:
        """Half a pool does little, except to the defenceless."""
        return not stage.has(stage.occupant(cell), "helpless")

    def refuses(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        target = stage.at(cell)
        assert target
        return "" if self.victims(stage, actor, target, origin)[1:] else "No second foe in reach"

    def victims(
        self, stage: UberStage, actor: Fighter, target: Fighter, origin: Cell
    ) -> list[Fighter]:
        distance = stage.grid.distance
        others = [
            foe
            for foe in stage.foes_in_sight(actor)
            if foe is not target and distance(origin, foe.cell) <= self.reach
        ]
        return [target, *sorted(others, key=lambda foe: distance(origin, foe.cell))[:1]]

    def plan(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Plan:
        """Range, cover and the rest apply to each half."""
        half = self._whole.supposing(-self._elsewhere(stage, actor, victim, aimed_at))
        return half.plan(stage, actor, victim, origin, victim.cell)

    def reasons(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> tuple[Modifiers, Modifiers]:
        dice, protection = super().reasons(stage, actor, victim, origin, victim.cell)
        return (*dice, ("Split", -self._elsewhere(stage, actor, victim, aimed_at))), protection

    def _elsewhere(self, stage: UberStage, actor: Fighter, victim: Fighter, aimed_at: Cell) -> int:
        """The dice that go to the other foe. The target gets the odd one."""
        brought = self.dice(stage, actor) + modifiers.AIM * actor.sheet.turn.aimed
        return max(0, brought + (victim.cell != aimed_at)) // 2


def can_split(attack: Attack) -> bool:
    return not modifiers.is_area(attack.option) and not attack.is_scarce
