"""An object needs no roll to hit, so the whole roll is damage, less its Hardness."""

from engine.dice.odds import Odds, mapped
from engine.rules.circumstances import total
from engine.rules.demolition import Demolish
from engine.rules.display import Term
from engine.rules.strikes import Strike
from engine.rules.xaos import fudge, kit
from engine.rules.xaos.attacks import weapon_of
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import hindrances, shown
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.sheet import Sheet
from engine.world.events import Modifiers, Roll

_GIANT = 5


class Break(Demolish[Sheet]):
    def plan(
        self, stage: XaosStage, actor: Fighter, strike: Strike[Sheet], hardness: int
    ) -> tuple[Term, Odds[int]]:
        modifiers = _modifiers(stage, actor, weapon_of(strike), hardness)
        odds = mapped(fudge.odds(), lambda throw: _damage(throw, modifiers))
        return Term("Damage", fudge.NOTATION, modifiers), odds

    def roll(
        self, stage: XaosStage, actor: Fighter, strike: Strike[Sheet], hardness: int
    ) -> tuple[Roll, int]:
        modifiers = _modifiers(stage, actor, weapon_of(strike), hardness)
        kit.ready(stage, actor, weapon_of(strike))
        faces = fudge.roll(stage.dice_of(actor, "Damage"))
        return shown("damage", faces, modifiers), _damage(faces.throw, modifiers)


def _damage(throw: fudge.Throw, modifiers: Modifiers) -> int:
    return 0 if throw.fumble else max(0, throw.total + total(modifiers))


def _modifiers(stage: XaosStage, actor: Fighter, weapon: Weapon, hardness: int) -> Modifiers:
    build = build_of(stage, actor)
    if weapon.element == "acid" or build.size >= _GIANT:
        hardness //= 2
    found = [build.skill_with(weapon), (weapon.name.capitalize(), weapon.damage)]
    found += hindrances(stage, actor, "strength")
    if weak := kit.lacking(weapon.strength, build.attributes.strength):
        found.append(("Too heavy", -weak))
    return *found, ("Hardness", -max(0, hardness - weapon.piercing))
