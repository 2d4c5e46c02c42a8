"""The plan of one attack: its modifiers, the number to reach, and the damage."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from engine.entries.library import shaped
from engine.hexes.grid import Cell
from engine.rules.circumstances import RANGE_NAMES, band_of, is_menace, named, shelter
from engine.rules.mechanoids import body, links, wounds
from engine.rules.mechanoids.acing import TARGET, Damage
from engine.rules.mechanoids.build import build_of
from engine.rules.mechanoids.cards import JOKER, is_synchronous
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.injury import Plan, Shot
from engine.rules.mechanoids.sheet import PRONE, Mech, MechStage, Sheet
from engine.rules.stance import stance_of
from engine.rules.strikes import Strike

MOST_GANG_UP = 4
LYING_LOW_FROM = 3


class Part(Struct, gc=False):
    """One weapon's share in an attack. Its bearer is the attacker, or a synchronous drone."""

    bearer: Mech
    origin: Cell
    strike: Strike[Sheet]
    weapon: Weapon


def drone_parts(stage: MechStage, master: Mech, at: Cell) -> list[Part]:
    """What its synchronous drones would add to an attack on a cell."""
    parts = []
    for drone in links.in_step(stage, master):
        hexes = stage.grid.distances(at)[drone.cell]
        for strike in stance_of(stage, drone).openings.strikes if stage.sees(drone, at) else ():
            if hexes <= strike.reach:
                parts.append(Part(drone, drone.cell, strike, shaped(strike.arms, Weapon)))
                break
    return parts


def multi_attack(attacks: int, multi_nodal: int) -> int:
    return -2 * max(0, attacks - max(1, multi_nodal))


def damage_of(stage: MechStage, bearer: Mech, weapon: Weapon) -> Damage:
    strength = (body.chassis(stage, bearer).attributes.strength,) * weapon.is_melee
    bonus = named((weapon.name.capitalize(), weapon.bonus))
    return Damage((*strength, *weapon.damage), bonus)


def plan_of(stage: MechStage, actor: Mech, parts: list[Part], victim: Mech, at: Cell) -> Plan:
    """There is one wild die, which goes with the first shot."""
    sheet, build = actor.sheet, build_of(stage.rules, actor.kind)
    key = (
        stage.footing_on(actor),
        sheet.wounds,
        sheet.card >= JOKER,
        sheet.turn.extra,
        stage.profiles[victim.id],
        stage.field.lie.spot(victim.cell).nature,
        victim.mind.alert,
        *[angle(stage, part, victim, at) for part in parts],
    )
    if plan := build.plans.get(key):
        return plan
    shots = [_shot(stage, actor, part, victim, at) for part in parts]
    penalty = f"{len(parts)} attacks", multi_attack(len(parts), build.frame.multi_nodal)
    for index, shot in enumerate(shots if parts[1:] else ()):
        attack = replace(shot.attack.plus(penalty), wild=shot.attack.wild and not index)
        shots[index] = replace(shot, attack=attack)
    return stage.rules.memory.keep(build.plans, key, tuple(shots))


def _shot(stage: MechStage, actor: Mech, part: Part, victim: Mech, at: Cell) -> Shot:
    bearer, weapon, origin = part.bearer, part.weapon, part.origin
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


def angle(stage: MechStage, part: Part, victim: Mech, at: Cell) -> Hashable:
    """A key for all that a part brings to its shot."""
    weapon, bearer, origin = part.weapon, part.bearer, part.origin
    hexes, who = stage.grid.distances(at)[origin], stage.profiles[bearer.id]
    if weapon.is_melee:
        return who, weapon.id, is_lying_low(victim, hexes), gang_up(stage, bearer, victim)
    if weapon.is_area or hexes == 1:
        return who, weapon.id, _band(weapon, hexes)
    cover = min(2, stage.field.lie.spot(at).cover[origin])
    return who, weapon.id, _band(weapon, hexes), cover, is_lying_low(victim, hexes)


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
