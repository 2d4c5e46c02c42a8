"""Power: what weapons take of it, how it comes back, and recharging a pack."""

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.circumstances import cannot_wield
from engine.rules.mechanoids import body, budget
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet

ROUNDS_A_POINT = 100
POWER_WORTH = 0.04
"""What minds think a point of Power is worth, unspent."""
_A_JOURNEY = 5
"""As many points as this at one go mean that there was time to rebuild drones."""


def regain(stage: MechStage, actor: Mech) -> None:
    sheet = actor.sheet
    since = stage.round if sheet.charged_at is None else sheet.charged_at
    points = (stage.round - since) // ROUNDS_A_POINT
    sheet.charged_at = since + points * ROUNDS_A_POINT
    if points:
        sheet.power = min(body.chassis(stage, actor).power, sheet.power + points)
    if points >= _A_JOURNEY:
        sheet.detached = {}


def charges(actor: Mech, weapon: Weapon) -> int:
    return weapon.pack - actor.sheet.drained.get(weapon.id, 0)


def is_flat(actor: Mech, weapon: Weapon) -> bool:
    return charges(actor, weapon) < weapon.drain


def unusable(stage: MechStage, actor: Mech, weapon: Weapon) -> str:
    """Why a weapon cannot be used now; empty if it can."""
    for kind in actor.sheet.detached:
        if weapon in body.design(stage, kind).attacks:
            return "Its drone is not docked"
    long = weapon.is_melee and weapon.reach > 1
    if reason := cannot_wield(stage, actor, held=weapon.id in actor.gear, long=long):
        return reason
    if weapon.pack and is_flat(actor, weapon):
        return "Its power pack is flat"
    return budget.short_of_power(actor, weapon.draw)


def expend(stage: MechStage, actor: Mech, weapon: Weapon) -> None:
    sheet = actor.sheet
    if weapon.draw:
        sheet.power = max(0, sheet.power - weapon.draw)
    if weapon.pack:
        sheet.drained[weapon.id] = sheet.drained.get(weapon.id, 0) + weapon.drain
    if weapon.id in actor.gear and weapon.is_thrown:
        stage.give(actor, weapon.id, -1)


class Recharge(Action[Sheet]):
    purpose, effort, is_personal = "reload", "action", True
    about = "Fill its power pack from your own Power. The price is the same however low it is."

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.power = weapon, weapon.recharge
        self.use_gear("Recharge", weapon)

    def cost(self, stage: MechStage, actor: Mech) -> str:
        return f"Action + {self.power} Power"

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        if 2 * charges(actor, self.weapon) > self.weapon.pack:
            return "More than half full"
        return budget.short_of_power(actor, self.power)

    def tempts(self, stage: MechStage, actor: Mech) -> bool:
        return not stage.scene.fight or is_flat(actor, self.weapon)

    def worth(self, stage: MechStage, actor: Mech, cell: Cell, origin: Cell) -> float:
        return 0.45 if is_flat(actor, self.weapon) else 0.01

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        actor.sheet.power -= self.power
        del actor.sheet.drained[self.weapon.id]
        stage.say(actor, f"spend {self.power} Power to recharge the {self.weapon.name}")
