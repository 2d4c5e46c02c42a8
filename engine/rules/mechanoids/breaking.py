"""An object needs no roll to hit. Every 3 damage is one step of its hardness or structure."""

from engine.dice.odds import Odds, mapped
from engine.entries.library import shaped
from engine.rules.demolition import Demolish
from engine.rules.display import Term
from engine.rules.mechanoids import aiming, power
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet
from engine.rules.strikes import Strike
from engine.world.events import Roll

STEP = 3


class Break(Demolish[Sheet]):
    def plan(
        self, stage: MechStage, actor: Mech, strike: Strike[Sheet], hardness: int
    ) -> tuple[Term, Odds[int]]:
        weapon = shaped(strike.arms, Weapon)
        damage = aiming.damage_of(stage, actor, weapon)
        return damage.term, mapped(damage.results(), lambda n: _steps(n, weapon, hardness))

    def roll(
        self, stage: MechStage, actor: Mech, strike: Strike[Sheet], hardness: int
    ) -> tuple[Roll, int]:
        weapon = shaped(strike.arms, Weapon)
        power.expend(stage, actor, weapon)
        damage = aiming.damage_of(stage, actor, weapon)
        dealt, scores = damage.roll(stage.dice_of(actor, "Damage"))
        return damage.shown(dealt, scores), _steps(dealt, weapon, hardness)


def _steps(damage: int, weapon: Weapon, hardness: int) -> int:
    return max(0, (damage - max(0, STEP * hardness - weapon.piercing)) // STEP)
