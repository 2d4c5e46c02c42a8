"""An Über sheet in the book's own words, with the reason for each number."""

from typing import get_args

from engine.entries.library import Library
from engine.rules.aid import Kit
from engine.rules.display import Pool, Sections, SheetView, Stat, Track
from engine.rules.uber import chart, wounds
from engine.rules.uber.build import block_of, build_of, mighty_dice, speed_of
from engine.rules.uber.checks import ATTRIBUTE_OF, skill_dice
from engine.rules.uber.defence import dodge_pool
from engine.rules.uber.entries import Armour, Attribute, Effect, Option, Protection
from engine.rules.uber.sheet import Fighter, UberStage
from engine.rules.uber.turns import fresh_turn

_GOVERNS: dict[Attribute, str] = {
    "strength": "running, shoving and found blades",
    "dexterity": "the order of turns, Dodge, held actions and found guns",
    "constitution": "your row of the damage chart, and how long a wound waits",
    "intelligence": "Perception, First Aid and machinery",
    "wisdom": "your row of the chart against attacks on the soul",
    "charisma": "persuasion, and the morale of followers",
}
_SIZES = ("Ordinary", "Large", "Very Large")


def sheet_view(stage: UberStage, actor: Fighter) -> SheetView:
    library, sheet = stage.library, actor.sheet
    state = chart.SUBDUAL[sheet.senseless] or chart.LETHAL[sheet.wound]
    if sheet.wound == chart.KILLED and actor.status == "down":
        state = "Down" if sheet.treated else "Dying"
    track = Track("Wounds", (3,), max(0, sheet.wound - chart.DAZED), state)
    pools = [
        Pool("MDP", mighty_dice(library, actor), build_of(library, actor).mighty, "number"),
        Pool("Move", sheet.turn.move, fresh_turn(stage, actor).move, "number"),
    ]
    if block_of(library, actor).hero_points:
        pools.append(Pool("Hero", sheet.hero_points, sheet.hero_points, "gems"))
    return SheetView((track,), tuple(pools), _kit(stage, actor))


def _kit(stage: UberStage, actor: Fighter) -> tuple[Stat, ...]:
    build, sheet = build_of(stage.library, actor), actor.sheet
    reflexes = build.block.reflexes
    effects: tuple[Effect, ...] = "kinetic", "energy"
    kinetic, energy = (build.armour.against(e) + reflexes.against(e) for e in effects)
    lines = [
        Stat(option.name.capitalize(), f"{build.dice(option)}d6") for option in build.options[:1]
    ]
    lines.append(Stat("Protection", f"K{kinetic} E{energy}"))
    notes = (
        ("Pushing", "+", sheet.turn.push + sheet.turn.sacrifice),
        ("Dodging", "", sheet.guard.dodge),
        ("Parrying", "", sheet.guard.parry),
        ("Next attack", "−", sheet.guard.owed + sheet.bout.surprise),
    )
    lines += [Stat(name, f"{sign}{dice}d6") for name, sign, dice in notes if dice]
    if actor.status == "up" and wounds.is_worsening(stage, actor):
        lines.append(Stat("Turns until worse", str(wounds.rounds_to_worsen(stage, actor) + 1)))
    if sheet.bout.nerve != "steady":
        lines.append(Stat("Morale", sheet.bout.nerve.capitalize()))
    return tuple(lines)


def sections(stage: UberStage, actor: Fighter) -> Sections:
    build = build_of(stage.library, actor)
    block, armour = build.block, build.armour
    reflexes, constitution = block.reflexes, block.attributes.constitution
    row = {chart.level_of(n, constitution): n for n in range(12, 0, -1)}
    steps = ", ".join(f"{row[level]} {chart.LETHAL[level]}" for level in sorted(row) if level)
    fighting = [
        Stat("Mighty Dice Pool", str(build.mighty), "the best attack's dice"),
        Stat("Chart row", str(constitution), f"successes: {steps}"),
        Stat("Armour", _span(armour), _protection_text(armour)),
        Stat(
            "Reflexes", _span(reflexes), f"{_protection_text(reflexes)}; lost if Stunned or unaware"
        ),
        Stat("Most to Dodge with", f"{dodge_pool(stage, actor)}d6", "two dice buy 1 Protection"),
        Stat("Move", str(speed_of(stage, actor)), "hexes of ten feet, before the action"),
    ]
    if block.true_armour:
        fighting.append(Stat("True Armour", "", f"{block.true_armour} attacks only subdue"))
    if block.size or block.mass:
        why = f"ignores {block.mass} Wounded results in a fight"
        fighting.append(Stat("Size", _SIZES[min(2, block.size)], why))
    if block.feats:
        fighting.append(Stat("Feats", "", ", ".join(block.feats).replace("-", " ").title()))
    attacks = (
        Stat(one.name.capitalize(), f"{build.dice(one)}d6", _option_text(one))
        for one in build.options
    )
    attributes = (
        Stat(name.capitalize(), str(build.attribute(name)), _GOVERNS[name])
        for name in get_args(Attribute)
    )
    pools = (skill_dice(stage, actor, skill) for skill in ATTRIBUTE_OF)
    skills = ", ".join(f"{name} {dice}" for name, dice in pools if name != "Unskilled")
    return (
        ("Fighting", tuple(fighting)),
        ("Attacks", tuple(attacks)),
        ("Attributes", (*attributes, Stat("Skills", "", skills))),
    )


def gear_line(library: Library, actor: Fighter, item: str) -> Stat:
    gear = library.gear[item]
    match gear:
        case Option():
            why = f"{build_of(library, actor).dice(gear)}d6 {_option_text(gear)}"
            return Stat(gear.name, "", why)
        case Armour():
            why = _protection_text(gear.protection) + f", Stealth −{gear.bulk}" * bool(gear.bulk)
            return Stat(gear.name, "worn" * (build_of(library, actor).suit is gear), why)
        case Kit(first_aid=dice) if dice:
            return Stat(gear.name, "", f"First Aid +{dice}d6")
    return Stat(gear.name, "")


def _option_text(option: Option) -> str:
    reach = f"range {option.range}" if option.range else "hand to hand"
    reach += f" (at most {option.max_range})" * (option.max_range > option.range)
    parts = [f"{option.type} {option.effect}", f"cone {option.cone}" if option.cone else reach]
    parts += [f"radius {option.radius}"] * bool(option.radius)
    parts += [f"burns {option.burns} MDP"] * bool(option.burns)
    parts += [f"against {option.resisted_by.title()}"] * (option.resisted_by != "constitution")
    return ", ".join([*parts, *(name.replace("-", " ") for name in option.properties)])


def _span(protection: Protection) -> str:
    return f"{protection.kinetic}/{protection.energy}"


def _protection_text(protection: Protection) -> str:
    found = [(protection.against(effect), effect) for effect in get_args(Effect)]
    return ", ".join(f"{dice} {effect}" for dice, effect in found if dice) or "none"
