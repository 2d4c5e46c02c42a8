"""Against an object, each success of an attack beyond its hardness takes a step of structure."""

from engine.dice.odds import Odds, mapped
from engine.entries.library import shaped
from engine.rules.aetherium.attacks import use_up
from engine.rules.aetherium.blow import attack_pool, dmg_of
from engine.rules.aetherium.checks import D6, pool_term, roll, size
from engine.rules.aetherium.entries import Weapon
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.demolition import Demolish
from engine.rules.display import Term
from engine.rules.strikes import Strike
from engine.world.events import Modifiers, Roll


class Smash(Demolish[Sheet]):
    def plan(
        self, stage: Ruin, actor: Bear, strike: Strike[Sheet], hardness: int
    ) -> tuple[Term, Odds[int]]:
        pool, resists = _blow(stage, actor, shaped(strike.arms, Weapon), hardness)
        return pool_term("Attack", pool), mapped(D6.odds(size(pool)), lambda n: max(0, n - resists))

    def roll(
        self, stage: Ruin, actor: Bear, strike: Strike[Sheet], hardness: int
    ) -> tuple[Roll, int]:
        weapon = shaped(strike.arms, Weapon)
        pool, resists = _blow(stage, actor, weapon, hardness)
        rolled = roll(stage, actor, "attack", pool)
        use_up(stage, actor, weapon)
        return rolled, max(0, rolled.total - resists)


def _blow(stage: Ruin, actor: Bear, weapon: Weapon, hardness: int) -> tuple[Modifiers, int]:
    """The pool, and the hardness that is left. Enough Breaking ignores it all."""
    pool = attack_pool(stage, actor, weapon, dmg_of(stage, actor, weapon))
    return pool, 0 if weapon.breaking >= hardness else hardness
