"""The plan of one attack: its modifiers, the number to reach, and the damage."""

from engine.hexes.grid import Cell
from engine.rules.circumstances import RANGE_NAMES, band_of, named, ringing, shelter
from engine.rules.mechanoids import body, wounds
from engine.rules.mechanoids.acing import TARGET, Damage, Trait
from engine.rules.mechanoids.cards import is_synchronous
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.injury import Shot
from engine.rules.mechanoids.sheet import PRONE, Mech, MechStage

MOST_GANG_UP = 4
LYING_LOW_FROM = 3


def multi_attack(attacks: int, multi_nodal: int) -> int:
    return -2 * max(0, attacks - max(1, multi_nodal))


def damage_of(stage: MechStage, bearer: Mech, weapon: Weapon) -> Damage:
    strength = (body.chassis(stage, bearer).attributes.strength,) * weapon.is_melee
    bonus = named((weapon.name.capitalize(), weapon.bonus))
    return Damage((*strength, *weapon.damage), bonus)


def plan(
    stage: MechStage,
    actor: Mech,
    bearer: Mech,
    weapon: Weapon,
    victim: Mech,
    origin: Cell,
    at: Cell,
) -> Shot:
    """The `bearer` of the weapon stands at `origin`: the actor, or a drone that it controls."""
    hexes = stage.grid.distance(origin, at)
    attack = body.skill(stage, actor, weapon.skill).plus(
        body.multi_action(actor), *stage.modifiers(actor, "attack", target=victim)
    )
    if weapon.is_melee:
        attack = _in_melee(stage, attack, bearer, victim, origin)
    else:
        band = 0 if weapon.cone else band_of(hexes, weapon.range, 2 * weapon.range)
        reach = RANGE_NAMES[band], -2 * band
        attack = attack.plus(reach, *stage.modifiers(actor, "ranged-attack"))
    if not weapon.is_area:
        attack = attack.plus(_cover(stage, bearer, weapon, victim, origin))
    damage = damage_of(stage, bearer, weapon)
    boosts = (*stage.modifiers(actor, "damage", target=victim), *body.joker(actor))
    damage = damage._replace(modifiers=damage.modifiers + boosts)
    parried = weapon.is_melee or (hexes == 1 and not weapon.is_area)
    return Shot(
        attack,
        "Parry" if parried else "TN",
        body.parry(stage, victim) if parried else TARGET,
        wounds.exposure(stage, victim, damage, weapon.element, area=weapon.is_area),
        wounds.resistance(stage, victim, weapon.element, weapon.piercing),
        weapon.rams and weapon.is_melee,
    )


def _in_melee(stage: MechStage, attack: Trait, bearer: Mech, victim: Mech, origin: Cell) -> Trait:
    others = [a for a in ringing(stage, victim, bearer, origin) if a is not bearer]
    gang = 0 if is_synchronous(bearer) else sum(not is_synchronous(other) for other in others)
    prone = -2 * (PRONE in bearer.conditions)
    return attack.plus(("Gang-up", min(MOST_GANG_UP, gang)), ("Prone", prone))


def _cover(
    stage: MechStage, bearer: Mech, weapon: Weapon, victim: Mech, origin: Cell
) -> tuple[str, int]:
    """The best one thing that hides the victim."""
    found = [("", 0)]
    if best := shelter(stage, bearer, victim, origin, melee=weapon.is_melee):
        found.append((best.name, -min(2, best.level) * (2 if best.kind == "cover" else 1)))
    if PRONE in victim.conditions and stage.grid.distance(origin, victim.cell) >= LYING_LOW_FROM:
        found.append(("Prone target", -2))
    return min(found, key=lambda one: one[1])
