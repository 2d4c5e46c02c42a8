"""Hardness is an object's Protection, and each success takes a point of its structure."""

from engine.dice.odds import Odds
from engine.rules.circumstances import named
from engine.rules.demolition import Demolish
from engine.rules.display import Term
from engine.rules.strikes import Strike
from engine.rules.uber import mighty, modifiers, pool
from engine.rules.uber.attacks import attack_of
from engine.rules.uber.entries import Option
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.world.events import Roll


class Break(Demolish[Sheet]):
    def plan(
        self, stage: UberStage, actor: Fighter, strike: Strike[Sheet], hardness: int
    ) -> tuple[Term, Odds[int]]:
        dice = _pool(stage, actor, attack_of(strike).option, hardness)
        return dice.term(), pool.scores(dice.size)

    def roll(
        self, stage: UberStage, actor: Fighter, strike: Strike[Sheet], hardness: int
    ) -> tuple[Roll, int]:
        option = attack_of(strike).option
        dice = _pool(stage, actor, option, hardness)
        throw, faces = pool.cast(stage.dice_of(actor, dice.name), dice.size)
        mighty.pay_for(stage, actor, option, throw)
        return dice.shown(throw, faces), throw.score


def _pool(stage: UberStage, actor: Fighter, option: Option, hardness: int) -> Pool:
    if option.effect == "mental" or option.type == "drain":
        return Pool("Attack", ())
    stopped = named(("Protection", -(hardness // (1 + ("piercing" in option.properties)))))
    return Pool("Attack", modifiers.own_dice(stage, actor, option) + stopped)
