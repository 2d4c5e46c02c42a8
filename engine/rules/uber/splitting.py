"""Attacking two foes in one action, with the pool divided between them."""

from engine.hexes.grid import Cell
from engine.rules.uber import modifiers
from engine.rules.uber.attacks import Attack
from engine.rules.uber.defence import Blow
from engine.rules.uber.entries import Option
from engine.rules.uber.sheet import Fighter, UberStage


class SplitAttack(Attack):
    purpose = "manoeuvre"
    about = "Divide its dice between the target and the nearest other foe in reach."

    def __init__(self, option: Option) -> None:
        super().__init__(option)
        self.key, self.name = f"split:{option.id}", f"Split attack: {option.name}"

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

    def blow(
        self, stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Blow:
        """The target gets the odd die. Range, cover and the rest then apply to each half."""
        whole = super().blow(stage, actor, victim, origin, victim.cell)
        turn = actor.sheet.turn
        brought = sum(dice for _, dice in modifiers.own_dice(stage, actor, self.option))
        brought += turn.push + turn.sacrifice + modifiers.AIM * turn.aimed
        elsewhere = max(0, brought + (victim.cell != aimed_at)) // 2
        return whole._replace(dice=(*whole.dice, ("Split", -elsewhere)))


def can_split(option: Option) -> bool:
    return not modifiers.is_area(option) and "one-shot" not in option.properties
