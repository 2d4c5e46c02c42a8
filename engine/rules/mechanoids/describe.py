"""A mechanoid's sheet, with the reason for each number."""

from engine.entries.beings import Gear
from engine.rules.display import Pool, Sections, SheetView, Stat, Track
from engine.rules.mechanoids import body, links, power
from engine.rules.mechanoids.acing import Damage
from engine.rules.mechanoids.cards import card_name, is_synchronous
from engine.rules.mechanoids.entries import Attribute, Plating, Weapon
from engine.rules.mechanoids.injury import MOST_WOUNDS
from engine.rules.mechanoids.sheet import NO_CARD, SHAKEN, Mech, MechStage

_GOVERNS: dict[Attribute, str] = {
    "agility": "stability, getting up and interrupting",
    "smarts": "knowing things",
    "spirit": "recovering from Shaken",
    "strength": "melee damage and shoving",
    "vigor": "Toughness, soaking, start-ups and control range",
}


def sheet_view(stage: MechStage, actor: Mech) -> SheetView:
    frame, sheet, turn = body.chassis(stage, actor), actor.sheet, actor.sheet.turn
    state = "Shaken" if SHAKEN in actor.conditions else ""
    state = {"down": "Shut down", "dead": "Wrecked"}.get(actor.status, state)
    track = Track("Wounds", (MOST_WOUNDS,), sheet.wounds, state)
    if not frame.wild_card:
        track = Track("Extra", (1,), int(actor.status == "dead"), state)
    pools = [
        Pool("Action", turn.actions, max(1, turn.actions)),
        Pool("Pace", turn.move, turn.pace, "number"),
        Pool("Power", sheet.power, frame.power, "number"),
    ]
    if frame.wild_card:
        pools.append(Pool("Bennies", sheet.bennies, sheet.bennies, "gems"))
    kit = [Stat(f"Parry {body.parry(stage, actor)}", f"Toughness {body.toughness(stage, actor)}")]
    if sheet.card != NO_CARD:
        note = "on Hold" if turn.holding else f"−{2 * turn.extra} to act" * bool(turn.extra)
        kit.append(Stat(f"Card {card_name(sheet.card)}", note))
    for kind in frame.drones:
        kit.append(Stat(body.design(stage, kind).name.capitalize(), _drone(stage, actor, kind)))
    for weapon in body.weapons(stage, actor):
        note = f"{power.charges(actor, weapon)}/{weapon.pack}" if weapon.pack else _damage(weapon)
        kit.append(Stat(weapon.name.capitalize(), note))
    return SheetView((track,), tuple(pools), tuple(kit))


def sections(stage: MechStage, actor: Mech) -> Sections:
    frame, gait = body.chassis(stage, actor), body.gait(stage, actor)
    size = f" + size {frame.size}" * bool(frame.size)
    fighting = (
        Stat("Wild Card", "", "rolls a d6 beside each trait die, and keeps the better")
        if frame.wild_card
        else Stat("Extra", "", "one wound wrecks it"),
        Stat("Parry", str(body.parry(stage, actor)), "2 + half Fighting; 2 when off guard"),
        Stat(
            "Toughness",
            str(body.toughness(stage, actor)),
            f"2 + half Vigor + armour {body.armour(stage, actor)}{size}",
        ),
        Stat("Pace", str(gait.pace), f"{frame.locomotion}, running d{gait.run}; −1 for each wound"),
        Stat("Stability", f"{gait.stability:+}", "helps against knockback, and hinders getting up"),
    )
    fitted = [
        Stat(w.name.capitalize(), f"d{frame.skills.get(w.skill, '4−2')}", _weapon(w))
        for w in body.arsenal(stage, actor).weapons
    ]
    for kind in frame.drones:
        drone, hexes = body.design(stage, kind), links.control_range(stage, actor)
        why = f"{_drone(stage, actor, kind)}; controlled to {hexes} hexes. {drone.text}"
        fitted.append(Stat(drone.name.capitalize(), "", why))
    traits = [
        Stat(name.capitalize(), f"d{getattr(frame.attributes, name)}", governs)
        for name, governs in _GOVERNS.items()
    ]
    skills = ", ".join(f"{name.capitalize()} d{sides}" for name, sides in frame.skills.items())
    traits.append(Stat("Skills", "", skills or "all unskilled, at d4−2"))
    if frame.charisma:
        traits.append(Stat("Charisma", f"{frame.charisma:+}", "Persuasion and first impressions"))
    if frame.multi_nodal:
        why = "a volley, or a synchronous drone, has this many attacks before any penalty"
        traits.append(Stat("Multi-Nodal", str(frame.multi_nodal), why))
    return ("Fighting", fighting), ("Hard points", tuple(fitted)), ("Traits", tuple(traits))


def gear_line(actor: Mech, gear: Gear) -> Stat:
    if isinstance(gear, Weapon):
        return Stat(gear.name, "mounted" * (gear.id in actor.sheet.mounted), _weapon(gear))
    plated = f"armour {gear.armour}; the best counts" if isinstance(gear, Plating) else ""
    return Stat(gear.name, "", plated)


def _drone(stage: MechStage, master: Mech, kind: str) -> str:
    drone = links.drone_of(stage, master, kind)
    if not drone or not drone.sheet.link:
        return "wrecked" if kind in master.sheet.detached else "docked"
    if drone.status == "down":
        return "shut down"
    rounds = drone.sheet.link.rounds
    return ("sync, " if is_synchronous(drone) else "auto, ") + (
        f"{rounds} left" if rounds else "upkeep"
    )


def _damage(weapon: Weapon) -> str:
    parts = ["Str" * weapon.is_melee, Damage(weapon.damage).notation]
    return "+".join(filter(None, parts)) + f"{weapon.bonus:+}" * bool(weapon.bonus)


def _weapon(weapon: Weapon) -> str:
    bands = f"range {weapon.range}/{2 * weapon.range}/{weapon.reach}"
    facts = {
        _damage(weapon) + f" {weapon.element}" * (weapon.element != "impact"): True,
        bands: not weapon.is_melee and not weapon.cone,
        f"reach {weapon.reach}": weapon.is_melee and weapon.reach > 1,
        f"cone {weapon.range}": weapon.cone,
        f"burst {weapon.burst}": weapon.burst,
        f"pierces {weapon.piercing}": weapon.piercing,
        f"Parry {weapon.parry:+}": weapon.parry,
        f"{weapon.drain} of {weapon.pack} charges a shot": weapon.pack,
        f"{weapon.draw} Power a shot": weapon.draw,
        "raises knock back": weapon.rams,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)
