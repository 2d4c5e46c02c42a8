"""The plan of one attack: its modifiers, the number to reach, and the damage."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.circumstances import RANGE_NAMES, band_of, is_menace, named, shelter
from engine.rules.mechanoids import body, wounds
from engine.rules.mechanoids.acing import TARGET, Damage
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
        gang = gang_up(stage, bearer, victim)
        attack = attack.plus(("Gang-up", gang), ("Prone", -2 * (PRONE in bearer.conditions)))
    else:
        band = _band(weapon, hexes)
        reach = RANGE_NAMES[band], -2 * band
        attack = attack.plus(reach, *stage.modifiers(actor, "ranged-attack"))
    if not weapon.is_area:
        attack = attack.plus(_cover(stage, bearer, weapon, victim, origin))
    boosts = (*stage.modifiers(actor, "damage", target=victim), *body.joker(actor))
    damage = damage_of(stage, bearer, weapon).plus(*boosts)
    parried = weapon.is_melee or (hexes == 1 and not weapon.is_area)
    return Shot(
        attack,
        "Parry" if parried else "TN",
        body.parry(stage, victim) if parried else TARGET,
        wounds.exposure(stage, victim, damage, weapon.element, area=weapon.is_area),
        wounds.resistance(stage, victim, weapon.element, weapon.piercing),
        weapon.rams and weapon.is_melee,
    )


def angle(stage: MechStage, drone: Mech, weapon: Weapon, victim: Mech) -> Hashable:
    """A key for what a synchronous drone brings to the `plan` of its shot."""
    spot = stage.field.lie.spot(victim.cell)
    hexes = spot.distances[drone.cell]
    lie = hexes == 1, _band(weapon, hexes), spot.cover[drone.cell], is_lying_low(victim, hexes)
    return stage.profiles[drone.id], weapon.id, lie


def gang_up(stage: MechStage, bearer: Mech, victim: Mech) -> int:
    """Synchronous drones neither give it nor gain from it."""
    ring = stage.field.lie.spot(victim.cell).beside & stage.roster.zones[bearer.side]
    gang = 0
    if ring and ring != 1 << bearer.cell and not is_synchronous(bearer):
        for other in stage.within(ring):
            gang += other is not bearer and not is_synchronous(other) and is_menace(stage, other)
    return min(MOST_GANG_UP, gang)


def is_lying_low(victim: Mech, hexes: int) -> bool:
    return hexes >= LYING_LOW_FROM and PRONE in victim.conditions


def _band(weapon: Weapon, hexes: int) -> int:
    return 0 if weapon.cone else band_of(hexes, weapon.range, 2 * weapon.range)


def _cover(
    stage: MechStage, bearer: Mech, weapon: Weapon, victim: Mech, origin: Cell
) -> tuple[str, int]:
    """The best one thing that hides the victim."""
    found = [("", 0)]
    if best := shelter(stage, bearer, victim, origin, melee=weapon.is_melee):
        found.append((best.name, -min(2, best.level) * (2 if best.kind == "cover" else 1)))
    if is_lying_low(victim, stage.grid.distance(origin, victim.cell)):
        found.append(("Prone target", -2))
    return min(found, key=lambda one: one[1])
