"""A Xaos sheet in the book's own words, with the reason for each number."""

from typing import get_args

from engine.rules.display import INNATE, Pool, Sections, SheetView, Stat, Track
from engine.rules.xaos import kit
from engine.rules.xaos.budget import full_budget
from engine.rules.xaos.build import (
    HEX_FEET,
    Attribute,
    Catalogue,
    Fighter,
    XaosStage,
    build_of,
    level_of,
    title,
)
from engine.rules.xaos.entries import Armour, Weapon
from engine.rules.xaos.sheet import LEVELS, TRACK_NAMES

_EMPTIED = ("Shock", "Out cold", "Withdrawn")
_GOVERNS: dict[Attribute, str] = {
    "strength": "heavy gear, charges, power attacks and shoving",
    "agility": "actions, initiative, dodging, parries and light armour",
    "fortitude": "Body boxes, blocks, heavy armour and surviving shock",
    "intellect": "first aid and machinery",
    "willpower": "Stress boxes, fear and mental armour",
    "perception": "aiming, long shots and noticing",
    "presence": "Ego boxes, argument, leverage and feints",
}


def track_of(stage: XaosStage, actor: Fighter, track: int) -> Track:
    boxes, wounds = build_of(stage, actor).boxes[track], actor.sheet.wounds[track]
    state = _EMPTIED[track] if wounds >= sum(boxes) else LEVELS[level_of(wounds, boxes)]
    return Track(TRACK_NAMES[track], boxes, wounds, state)


def sheet_view(stage: XaosStage, actor: Fighter) -> SheetView:
    build, sheet = build_of(stage, actor), actor.sheet
    tracks = [track_of(stage, actor, track) for track, size in enumerate(build.capacity) if size]
    turn, full = sheet.budget, full_budget(stage, actor)
    pools = [
        Pool("Combat", turn.combat + turn.held, full.combat),
        Pool("Defence", turn.defence, full.defence),
        Pool("Move", turn.move, full.move, "number"),
    ]
    if build.block.destiny:
        pools.append(Pool("Destiny", sheet.destiny, sheet.destiny, "gems"))
    return SheetView(tuple(tracks), tuple(pools), _kit(stage, actor))


def _kit(stage: XaosStage, actor: Fighter) -> tuple[Stat, ...]:
    build, sheet = build_of(stage, actor), actor.sheet
    weapon = kit.in_hand(stage, actor) or kit.weapons_of(stage, actor)[0]
    note = f"damage {weapon.damage}"
    if sheet.jammed.get(weapon.id, 0) > stage.round:
        note = "jammed"
    elif weapon.clip:
        note = f"{kit.loaded(actor, weapon)}/{weapon.clip} loaded"
    lines = [Stat(f"{weapon.name.capitalize()} {build.skill_with(weapon)[1]:+}", note)]
    if suit := kit.worn(stage, actor, sheet.armour):
        lines.append(Stat(suit.name.capitalize(), f"armour {suit.defence}"))
    elif build.block.armour:
        lines.append(Stat("Hide", f"armour {build.block.armour}"))
    if shield := kit.worn(stage, actor, sheet.shield):
        lines.append(Stat(shield.name.capitalize(), f"block {shield.defence:+}"))
    return tuple(lines)


def sections(stage: XaosStage, actor: Fighter) -> Sections:
    build = build_of(stage, actor)
    block, agility = build.block, f"Agility {build.attributes.agility:+}"

    def why(printed: int | None, reason: str) -> str:
        return reason if printed is None else INNATE

    fighting = (
        Stat("Combat Actions", str(build.combat_actions), why(block.combat_actions, agility)),
        Stat(
            "Defensive Actions", str(build.defensive_actions), why(block.defensive_actions, agility)
        ),
        Stat("Dodge", f"{build.dodge:+}", why(block.dodge, "the better of Agility and Athletics")),
        Stat("Move", str(build.pace), f"{block.speed} feet, at {HEX_FEET} to a hex"),
        Stat("Size", block.size.capitalize()),
    )
    attributes = (
        Stat(name.capitalize(), f"{build.attribute(name):+}", _GOVERNS[name])
        for name in get_args(Attribute)
    )
    weapons = (
        Stat(weapon.name.capitalize(), f"{build.skill_with(weapon)[1]:+}", _weapon_text(weapon))
        for weapon in kit.weapons_of(stage, actor)
    )
    skills = ", ".join(f"{title(name)} {level:+}" for name, level in block.skills.items())
    return (
        ("Fighting", fighting),
        ("Weapons", tuple(weapons)),
        ("Attributes", (*attributes, Stat("Skills", "", skills or "all untrained, at −1"))),
    )


def gear_line(known: Catalogue, actor: Fighter, item: str) -> Stat:
    sheet = actor.sheet
    if weapon := known.weapons.get(item):
        name, bonus = known.builds[actor.kind].skill_with(weapon)
        state = "in hand" if sheet.in_hand == item else ""
        return Stat(weapon.name, state, f"{name} {bonus:+}, {_weapon_text(weapon)}")
    if armour := known.armours.get(item):
        state = "worn" if item in (sheet.armour, sheet.shield) else ""
        return Stat(armour.name, state, _armour_text(armour))
    supply = known.supplies[item]
    return Stat(supply.name, "", f"First aid {supply.first_aid:+}" if supply.first_aid else "")


def _weapon_text(weapon: Weapon) -> str:
    parts = [f"damage {weapon.damage}" + f" {weapon.element}" * (weapon.element != "impact")]
    if weapon.ranges:
        parts.append("range " + "/".join(str(feet // HEX_FEET) for feet in weapon.ranges))
    if weapon.parry is not None:
        parts.append(f"parry {weapon.parry:+}")
    parts += [f"pierces {weapon.piercing}"] * bool(weapon.piercing)
    parts += [name.replace("-", " ") for name in weapon.properties]
    parts += [f"needs Strength {weapon.strength:+}"] * bool(weapon.strength)
    parts += [f"needs Agility {weapon.agility:+}"] * bool(weapon.agility)
    return ", ".join(parts)


def _armour_text(armour: Armour) -> str:
    if armour.weight == "shield":
        return f"block {armour.defence:+}"
    text = f"{armour.weight}, stops {armour.defence}, or {armour.bullet_resistance} from bullets"
    return text + f", needs Strength {armour.strength:+}" * bool(armour.strength)
