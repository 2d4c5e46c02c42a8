"""One attack on one target, as a plan that can be rolled or read for its odds."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from engine.dice.odds import Odds, combine
from engine.hexes.grid import Cell
from engine.rules.circumstances import RANGE_NAMES, total
from engine.rules.strikes import Prospect
from engine.rules.xaos import fudge
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import hindrances
from engine.rules.xaos.defence import Defence
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.fudge import Throw
from engine.rules.xaos.kit import (
    armour_left,
    is_melee,
    lacking,
    range_band,
)
from engine.rules.xaos.sheet import BODY
from engine.rules.xaos.wounds import boxes_left, needed_to_drop, through, weakness
from engine.world.events import Modifiers


class Style(NamedTuple):
    """How an attack is made."""

    charge: bool = False
    power: bool = False
    called: bool = False
    sighted_by: int = 0


class Landing(NamedTuple):
    hit: bool
    critical: bool = False
    wounds: int = 0
    absorbed: int = 0


class Blow(NamedTuple):
    """The numbers that decide an attack, and nothing else."""

    attack: int
    defence: int
    damage: int = 0
    armour: int = 0
    times: int = 1
    halved: bool = False
    critical_damage: int = 0
    critical_piercing: int = 0
    sonic: bool = False
    called: bool = False
    proof: bool = False
    """The target suffers no critical effects."""

    def settle(self, margin: int, critical: bool) -> Landing:
        if margin <= 0:
            return Landing(hit=False)
        critical = (critical or self.called) and not self.proof
        raw, armour = margin + self.damage, self.armour
        if critical:
            raw += self.critical_damage
            armour = max(0, armour - self.critical_piercing)
        if self.halved:
            raw = max(1, (raw + 1) // 2)
        wounds, absorbed = through(raw, armour, self.times)
        rings = critical and self.sonic and self.times > 0
        return Landing(True, critical, wounds + rings, absorbed)


def _clash(lead: int, attack: Throw, defence: Throw) -> tuple[int, bool]:
    """The margin of a hit, or 0; and whether the dice were critical."""
    return max(0, fudge.margin(attack, lead, defence, 0)), attack.critical


@cache
def _clashes(lead: int, improved: bool) -> Odds[tuple[int, bool]]:
    return combine(fudge.odds(improved=improved), fudge.odds(), partial(_clash, lead))


@lru_cache(maxsize=8000)
def prospect(blow: Blow, left: int, boxes: int, needed: int | None, blackout: bool) -> Prospect:
    """Exact odds against a target with `left` of its boxes, who drops at `needed` wounds."""
    settle, hit, drop, lost = _settler(blow), 0.0, 0.0, 0.0
    for clash, chance in _clashes(blow.attack - blow.defence, blow.sonic).items():
        if (landing := settle(*clash)).hit:
            hit += chance
            drop += chance * drops(landing, needed, blackout)
            lost += chance * min(left, landing.wounds)
    return Prospect(hit, drop, lost / max(1, boxes))


def drops(landing: Landing, needed: int | None, blackout: bool = False) -> bool:
    if blackout and landing.critical and landing.wounds:
        return True
    return needed is not None and landing.wounds >= max(1, needed)


@lru_cache(maxsize=4000)
def _settler(blow: Blow) -> Callable[[int, bool], Landing]:
    return cache(blow.settle)


class Plan:
    """A blow, with the names of its modifiers."""

    __slots__ = ("_lead", "_settle", "attack", "blow", "damage", "defence")

    def __init__(self, blow: Blow, attack: Modifiers, defence: Defence, damage: Modifiers) -> None:
        self.blow, self.attack, self.defence, self.damage = blow, attack, defence, damage
        self._lead, self._settle = blow.attack - blow.defence, _settler(blow)

    def land(self, attack: Throw, defence: Throw) -> Landing:
        return self._settle(fudge.margin(attack, self._lead, defence, 0), attack.critical)

    def odds(self, stage: XaosStage, target: Fighter, weapon: Weapon) -> Prospect:
        lethal = "non-lethal" not in weapon.properties
        needed, left = needed_to_drop(stage, target, lethal=lethal), boxes_left(stage, target)
        # Bruises count for half as much as wounds.
        boxes = build_of(stage, target).capacity[BODY] * (1 if lethal else 2)
        return prospect(self.blow, left, boxes, needed, "blackout" in weapon.properties)


def plan_blow(
    stage: XaosStage,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    style: Style,
    origin: Cell,
    defence: Defence,
    aimed_at: Cell,
) -> Plan:
    build, distance = build_of(stage, attacker), stage.grid.distance(origin, target.cell)
    stats, melee = build.attributes, is_melee(weapon)
    band = range_band(weapon, distance)
    bigger = build.size - build_of(stage, target).size
    attack = [build.skill_with(weapon), *hindrances(stage, attacker, "agility")]
    attack += stage.modifiers(attacker, "attack", target=target)
    damage = [(weapon.name.capitalize(), weapon.damage)]
    damage += stage.modifiers(attacker, "damage", target=target)
    piercing = weapon.piercing

    if weak := lacking(weapon.strength, stats.strength):
        attack.append(("Too heavy", -weak))
        damage.append(("Too heavy", -weak))
    if clumsy := lacking(weapon.agility, stats.agility):
        attack.append(("Too tricky", -clumsy))
    if not melee:
        attack += stage.modifiers(attacker, "ranged-attack")
        attack += _range_modifiers(weapon, band, min(stats.perception, stats.agility))
    if "scatter" in weapon.properties:
        damage += [("Scatter", -band)] if band else []
    elif aim := stats.perception // 2 if style.sighted_by else attacker.sheet.budget.aim:
        attack += [("Aimed", aim)] if aim > 0 and weapon.ranges else []
    if "feinted" in target.conditions:
        attack.append(("Feint", 1))
    if style.sighted_by:
        damage.append(("Sighted", style.sighted_by))
    if style.charge:
        attack.append(("Charge", -1))
        damage.append(("Charge", max(stats.strength, stats.agility, 0)))
    if style.power:
        damage.append(("Power attack", stats.strength))
        piercing += (stats.strength + 1) // 2
    if melee and bigger > 0:
        damage.append(("Size", bigger))

    area = not {"grenade", "scatter", "sweep"}.isdisjoint(weapon.properties)
    more, times = weakness(stage, target, weapon.element, area)
    damage += more
    bullets, bulk = "bullets" in weapon.properties, max(0, -bigger) // 2
    armour = armour_left(stage, target, weapon.element, bullets=bullets, bulk=bulk)
    attacks, damages = tuple(attack), tuple(damage)
    blow = Blow(
        total(attacks),
        total(defence.modifiers),
        total(damages),
        max(0, armour - piercing),
        times,
        "grenade" in weapon.properties and target.cell != aimed_at,
        weapon.critical_damage,
        weapon.critical_piercing,
        weapon.element == "sonic",
        style.called,
        "critical" in stage.profiles[target.id].immune,
    )
    return Plan(blow, attacks, defence, damages)


def _range_modifiers(weapon: Weapon, band: int, steadiness: int) -> list[tuple[str, int]]:
    """Each level of Perception, up to Agility, ignores one band of range."""
    if not band:
        return []
    found = [(RANGE_NAMES[band], -band)]
    if steadiness > 0:
        found.append(("Keen eye", min(band, steadiness)))
    if "inaccurate" in weapon.properties:
        found.append(("Inaccurate", -1))
    return found
