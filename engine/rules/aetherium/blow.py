"""One attack on one victim, as a plan that is both read for odds and rolled."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct

from engine.hexes.grid import Cell
from engine.rules.aetherium import kit, wounds
from engine.rules.aetherium.entries import Attribute, Weapon
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import build_of, score
from engine.rules.circumstances import can_react, is_in_gloom, is_menace, named, shelter, total
from engine.rules.system import Rules
from engine.world.events import Modifiers
from engine.world.roster import OTHER

BASE_DICE = 3
UNTRAINED = -2
CROWDED_SHOT = -2
LONG_SHOT = -2
POINT_BLANK = 4
"""A shot is long beyond half its range, but never within this."""


class Blow(Struct, gc=False):
    """It leaves out the victim's wounds and reactions, so it can be kept."""

    pool: Modifiers
    dice: int
    murk: int
    """The dice lost to gloom, darkness or fog."""
    rating: Modifiers
    armour: int
    dmg: Modifiers
    damage: int
    """DMG as the victim feels it."""
    reduction: int
    strain: int


def short_range(weapon: Weapon) -> int:
    return min(weapon.range, max(weapon.range // 2, POINT_BLANK))


def wielded_with(stage: Ruin, actor: Bear, weapon: Weapon) -> Attribute:
    if weapon.id == kit.BOLT:
        return "ABS"
    if not weapon.is_melee:
        return "DEX"
    is_deft = "weak-spots" in build_of(stage, actor).knows
    return "DEX" if is_deft and score(stage, actor, "DEX") > score(stage, actor, "STR") else "STR"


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
    if not kit.is_trained(build_of(stage, actor).husk, weapon):
        pool.append(("Untrained", UNTRAINED))
    pool += stage.modifiers(actor, "every-roll", "attack", target=target)
    return *pool, *(() if weapon.is_melee else stage.modifiers(actor, "ranged-attack"))


def outnumbering(stage: Ruin, actor: Bear, victim: Bear) -> int:
    """How many others beside the victim could strike it."""
    cell, at, others = victim.cell, stage.roster.at, 0
    for step in stage.grid.steps:
        if cell + step in at and (other := at[cell + step]) is not actor:
            others += other.side != victim.side and is_menace(stage, other)
    return others


def is_pressed(stage: Ruin, actor: Bear, origin: Cell) -> bool:
    """A foe beside a hex would spoil a shot from it."""
    zone = stage.roster.zones[OTHER[actor.side]] & stage.grid.around(origin, 1)
    return zone > 0 and any(can_react(stage, foe) for foe in stage.within(zone))


def plan(
    stage: Ruin, actor: Bear, victim: Bear, weapon: Weapon, origin: Cell, *, cracks: bool = False
) -> Blow:
    """With `cracks`, it is a Crackdown."""
    spot, rules = stage.field.lie.spot(victim.cell), stage.rules
    distance = spot.distances[origin]
    if weapon.is_melee:
        position = "Outnumbered", outnumbering(stage, actor, victim)
    elif distance == 1 or is_pressed(stage, actor, origin):
        position = "Foe beside", CROWDED_SHOT
    else:
        position = "Long range", LONG_SHOT * (distance > short_range(weapon))
    key = (
        stage.footing_on(actor),
        weapon.id,
        cracks,
        position,
        spot.cover[origin],
        spot.nature,
        stage.profiles[victim.id],
        victim.mind.alert,
    )
    blows = _blows(rules)
    return blows.get(key) or rules.memory.keep(
        blows, key, _plan(stage, actor, victim, weapon, origin, position, cracks=cracks)
    )


@lru_cache(maxsize=8)
def _blows(rules: Rules[Sheet]) -> dict[Hashable, Blow]:
    return {}


def _plan(
    stage: Ruin,
    actor: Bear,
    victim: Bear,
    weapon: Weapon,
    origin: Cell,
    position: tuple[str, int],
    *,
    cracks: bool,
) -> Blow:
    dmg = dmg_of(stage, actor, weapon, victim)
    dmg += named(("Crackdown", cracks * score(stage, actor, "STR")))
    hidden, murk = shelter(stage, actor, victim, origin, melee=weapon.is_melee), 0
    if hidden and hidden.kind == "cover":
        veil = hidden.name, -hidden.level
    elif hidden and "seeing-arcana" not in actor.conditions:
        veil = hidden.name, -(murk := hidden.level)
    else:
        veil = "Gloom", -(murk := is_in_gloom(stage, actor, victim))
    pool = attack_pool(stage, actor, weapon, dmg, victim) + named(veil, position)
    piercing = 0 if weapon.id in actor.sheet.broken else weapon.piercing
    pieces = outfit_of(stage, victim).guarding(piercing)
    rating = kit.armour_rating(stage, victim, pieces)
    return Blow(
        pool=pool,
        dice=total(pool),
        murk=murk,
        rating=rating,
        armour=total(rating),
        dmg=dmg,
        damage=wounds.felt(stage, victim, max(0, total(dmg)), weapon.element),
        reduction=kit.reduction(build_of(stage, victim).husk, pieces, weapon.deals),
        strain=wounds.warded(stage, victim, weapon.strain),
    )
