"""One attack on one victim, as a plan that is both read for odds and rolled."""

from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.aetherium import kit, reactions, stats, wounds
from engine.rules.aetherium.checks import at_least, size
from engine.rules.aetherium.entries import Attribute, Weapon
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import husk_of, knows, score
from engine.rules.circumstances import engaged_with, ringing, shelter, total
from engine.rules.strikes import Prospect
from engine.world.events import Modifiers

BASE_DICE = 3
UNTRAINED = -2
CROWDED_SHOT = -2
LONG_SHOT = -2
POINT_BLANK = 4
"""A shot is long beyond half its range, but never within this."""
WORTH_DODGING = 0.2
"""By default, nobody spends Arcana on a blow that is less likely than this to land."""
_DODGE_DRAWN = 0.5
"""What share of a blow's worth there is in making its victim dodge."""


class Blow(NamedTuple):
    pool: Modifiers
    rating: Modifiers
    guard: int
    """The AR that reactions can add."""
    can_dodge: bool
    dmg: Modifiers
    damage: int
    """DMG as the victim feels it."""
    reduction: int
    strain: int

    @property
    def through(self) -> int:
        return max(0, self.damage - self.reduction)

    @property
    def chance(self) -> float:
        """Of hitting, if it is rolled at all."""
        return at_least(size(self.pool), kit.to_hit(self.rating) + self.guard)

    @property
    def is_dodged(self) -> bool:
        return self.can_dodge and bool(self.through or self.strain) and self.chance >= WORTH_DODGING

    def shifted(self, *, dmg: int = 0, rating: int = 0, dice: int = 0) -> "Blow":
        """As it would be after some preparation, for minds to weigh."""
        return self._replace(
            pool=(*self.pool, ("", dmg + dice)),
            rating=(*self.rating, ("", rating)),
            damage=max(0, self.damage + dmg),
        )

    def prospect(self, stage: Ruin, victim: Bear) -> Prospect:
        husk, sheet = husk_of(stage, victim), victim.sheet
        damage = self.through - reactions.soakable(stage, victim, self.through)[1]
        share = self.chance * wounds.share(husk, sheet, self.through, self.strain)
        if self.is_dodged:
            return Prospect(0.0, 0.0, share * _DODGE_DRAWN)
        cracks = damage >= wounds.endurance(husk, sheet)
        drains = sheet.strain + self.strain > stats.strain_limit(husk)
        return Prospect(self.chance, self.chance * (cracks or drains), share)


def wielded_with(stage: Ruin, actor: Bear, weapon: Weapon) -> Attribute:
    if weapon.id == kit.BOLT:
        return "ABS"
    if not weapon.is_melee:
        return "DEX"
    is_defter = score(stage, actor, "DEX") > score(stage, actor, "STR")
    return "DEX" if is_defter and knows(stage, actor, "weak-spots") else "STR"


def dmg_of(stage: Ruin, actor: Bear, weapon: Weapon, target: Bear | None = None) -> Modifiers:
    attribute = wielded_with(stage, actor, weapon)
    parts: list[tuple[str, int]] = [(attribute, score(stage, actor, attribute))]
    if weapon.id in actor.sheet.broken:
        parts.append(("Broken weapon", weapon.damage // 2))
    elif weapon.damage:
        parts.append(("Weapon", weapon.damage))
    if weapon.id != kit.BOLT:
        parts += stage.modifiers(actor, "damage", target=target)
    return tuple(parts)


def attack_pool(
    stage: Ruin, actor: Bear, weapon: Weapon, dmg: Modifiers, target: Bear | None = None
) -> Modifiers:
    """A die for each point of DMG and of SKL, and three more."""
    pool = [("Base", BASE_DICE), ("DMG", max(0, total(dmg))), ("SKL", score(stage, actor, "SKL"))]
    if not kit.is_trained(husk_of(stage, actor), weapon):
        pool.append(("Untrained", UNTRAINED))
    pool += stage.modifiers(actor, "every-roll", "attack", target=target)
    return *pool, *(() if weapon.is_melee else stage.modifiers(actor, "ranged-attack"))


def is_in_gloom(stage: Ruin, actor: Bear, victim: Bear) -> bool:
    return not stage.field.is_lit(victim.cell) and not stage.has(actor, "night-vision")


def _position(stage: Ruin, actor: Bear, victim: Bear, weapon: Weapon, origin: Cell) -> Modifiers:
    found = []
    hidden = shelter(stage, actor, victim, origin, melee=weapon.is_melee)
    if hidden and (hidden.kind == "cover" or "seeing-arcana" not in actor.conditions):
        found.append((hidden.name, -hidden.level))
    elif is_in_gloom(stage, actor, victim):
        found.append(("Gloom", -1))
    if weapon.is_melee:
        if others := sum(one is not actor for one in ringing(stage, victim, actor, origin)):
            found.append(("Outnumbered", others))
    elif stage.grid.distance(origin, victim.cell) == 1 or (
        origin == actor.cell and engaged_with(stage, actor)
    ):
        found.append(("Foe beside", CROWDED_SHOT))
    elif 2 * stage.grid.distance(origin, victim.cell) > max(weapon.range, 2 * POINT_BLANK):
        found.append(("Long range", LONG_SHOT))
    return tuple(found)


def plan(
    stage: Ruin, actor: Bear, victim: Bear, weapon: Weapon, dmg: Modifiers, origin: Cell
) -> Blow:
    pieces = kit.guarding(stage, victim, 0 if weapon.id in actor.sheet.broken else weapon.piercing)
    guards = reactions.guards(stage, actor, victim, single=not weapon.sweeps)
    pool = attack_pool(stage, actor, weapon, dmg, victim)
    return Blow(
        pool=pool + _position(stage, actor, victim, weapon, origin),
        rating=kit.armour_rating(stage, victim, pieces),
        guard=sum(guard.bonus for guard in guards),
        can_dodge=reactions.can_dodge(stage, victim, origin),
        dmg=dmg,
        damage=wounds.felt(stage, victim, max(0, total(dmg)), weapon.element),
        reduction=kit.reduction(husk_of(stage, victim), pieces, weapon.deals),
        strain=wounds.warded(stage, victim, weapon.strain),
    )
