"""A bear's sheet in the book's own terms, with the reason for each number."""

from typing import get_args

from engine.entries.beings import Gear
from engine.rules.aetherium import budget, kit
from engine.rules.aetherium.blow import attack_pool, dmg_of
from engine.rules.aetherium.checks import size
from engine.rules.aetherium.entries import Ability, Armour, Attribute, DamageType, Weapon
from engine.rules.aetherium.moving import hexes_left
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of
from engine.rules.aetherium.wounds import endurance
from engine.rules.circumstances import total
from engine.rules.display import Pool, Sections, SheetView, Stat, Track
from engine.world.events import Modifiers

_USES: dict[Attribute, str] = {
    "STR": "Strength: melee damage, shoving and breaking free",
    "SKL": "Skill: attack dice, Arcana regained, locks and machines",
    "DEX": "Dexterity: ranged damage, Stamina regained, speed and initiative",
    "BRV": "Brave: Life Points",
    "SAN": "Sanity: Arcana, and keeping your head",
    "ABS": "Abuse: Stamina, and enduring",
    "Knowledge": "remembering",
    "Perception": "noticing and searching",
    "Speechcraft": "persuading, lying and seeing through lies",
}


def sheet_view(stage: Ruin, actor: Bear) -> SheetView:
    """The first track is all the damage that it can take: Life Points, then Lethal Wounds."""
    build, outfit, sheet = build_of(stage, actor), outfit_of(stage, actor), actor.sheet
    life, wounds, strain = build.life, build.wound_limit, build.strain_limit
    lost = build.whole - endurance(build, sheet)
    tracks = [Track("Life", (life, wounds + 1), lost)]
    if sheet.wounds and build.husk.hardy:
        tracks.append(Track("Wounds", (wounds + 1,), sheet.wounds))
    if sheet.strain or actor.is_member:
        tracks.append(Track("Strain", (strain + 1,), sheet.strain))
    pools = [
        Pool("SP", budget.left(actor, "SP"), max(sheet.stamina, outfit.most_stamina(sheet))),
        Pool("AP", budget.left(actor, "AP"), max(sheet.arcana, outfit.most_arcana(sheet))),
        Pool("Move", hexes_left(actor), max(sheet.turn.pace, hexes_left(actor)), "number"),
    ]
    if sheet.heart:
        pools.append(Pool("Heart", sheet.heart, sheet.heart, "gems"))
    weapons = kit.weapons_of(stage, actor)
    weapon = next((one for one in weapons if one.id == sheet.held), weapons[0])
    dmg = "broken" if weapon.id in sheet.broken else f"DMG {total(dmg_of(stage, actor, weapon))}"
    gear = (
        Stat(weapon.name, dmg),
        Stat(f"AR {kit.to_hit(_rating(stage, actor))}", _dr(stage, actor)),
    )
    return SheetView(tuple(tracks), tuple(pools), gear)


def sections(stage: Ruin, actor: Bear) -> Sections:
    build, outfit, sheet = build_of(stage, actor), outfit_of(stage, actor), actor.sheet
    husk, rating = build.husk, _rating(stage, actor)
    cracks = f"Cracks at {build.wound_limit + 1}; each lowers LP until it is mended"
    drains = f"Dormant at {build.strain_limit + 1}; each lowers SP and AP"
    summary = (
        Stat("AR", str(kit.to_hit(rating)), f"successes needed to hit: {_sum(rating)}"),
        Stat("Reduction", "", _dr(stage, actor) or "none"),
        Stat("MOV", str(build.move), "hexes a Move: the lower of SKL and STR, + 2 × DEX"),
        Stat("SP", str(outfit.most_stamina(sheet)), _regained("ABS", outfit.stamina_regained)),
        Stat("AP", str(outfit.most_arcana(sheet)), _regained("SAN", outfit.arcana_regained)),
        Stat("LP", str(sheet.life), f"of {build.life}; they return after a fight"),
        Stat("Lethal Wounds", str(sheet.wounds), cracks),
        Stat("Void Strain", str(sheet.strain), drains),
    )
    attacks = tuple(_attack(stage, actor, weapon) for weapon in kit.weapons_of(stage, actor))
    known = tuple(map(_ability, build.knows.values()))
    scores = [Stat(name, str(husk.score(name)), _USES[name]) for name in get_args(Attribute)]
    if trade := husk.profession:
        scores.append(Stat(trade.name, str(trade.points), f"adds to {', '.join(trade.helps)}"))
    found = ("Summary", summary), ("Attacks", attacks), ("Abilities", known)
    return *(section for section in found if section[1]), ("Attributes", tuple(scores))


def gear_line(gear: Gear, actor: Bear) -> Stat:
    state = "in paw" if actor.sheet.held == gear.id else ""
    state = "broken" if gear.id in actor.sheet.broken else state
    if isinstance(gear, Weapon):
        return Stat(gear.name, state, f"+{gear.damage} {gear.deals}, {_traits(gear)}")
    if isinstance(gear, Armour):
        less = "".join(f", −{points} {kind}" for kind, points in gear.reduces.items())
        return Stat(gear.name, state, f"AR +{gear.rating}{less}, {_traits(gear)}")
    return Stat(gear.name, "")


def _rating(stage: Ruin, actor: Bear) -> Modifiers:
    return kit.armour_rating(stage, actor, outfit_of(stage, actor).guarding())


def _dr(stage: Ruin, actor: Bear) -> str:
    husk, pieces = build_of(stage, actor).husk, outfit_of(stage, actor).guarding()
    points = ((kind, kit.reduction(husk, pieces, kind)) for kind in get_args(DamageType))
    return " ".join(
        f"−{n} {kind.removesuffix('ping').removesuffix('ing')}" for kind, n in points if n
    )


def _regained(attribute: Attribute, points: int) -> str:
    return f"{attribute} + 2, less Void Strain; {points} back a turn"


def _sum(modifiers: Modifiers) -> str:
    return ", ".join(f"{name} {amount}" for name, amount in modifiers)


def _attack(stage: Ruin, actor: Bear, weapon: Weapon) -> Stat:
    dmg = dmg_of(stage, actor, weapon)
    dice = size(attack_pool(stage, actor, weapon, dmg))
    why = f"{total(dmg)} {weapon.deals} ({_sum(dmg)}), {_traits(weapon)}"
    return Stat(weapon.name, f"{dice}d6", why)


def _ability(entry: Ability) -> Stat:
    price = f"{entry.cost} {entry.currency} " if entry.cost and entry.type != "passive" else ""
    return Stat(entry.name, "", f"{price}{entry.type}: {entry.text}")


def _traits(gear: Weapon | Armour) -> str:
    traits = [f"TGH {gear.toughness}"] + ["Heavy"] * gear.heavy + ["Advanced"] * gear.advanced
    if isinstance(gear, Weapon):
        numbers = {
            "Range": gear.range * (gear.range > 1),
            "Breaking": gear.breaking,
            "Piercing": gear.piercing,
            "Ruckster": gear.ruckster,
            "Void": gear.strain,
        }
        traits += [f"{name} {number}" for name, number in numbers.items() if number]
        traits += ["two paws"] * (gear.paws > 1) + ["hits every foe beside it"] * gear.sweeps
    return ", ".join(traits)
