"""Two paws, the armour on a bear's back, and what each War Pattern is trained to use."""

from engine.entries.library import shaped
from engine.rules.aetherium.entries import Armour, DamageType, Husk, Weapon
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of
from engine.rules.circumstances import cannot_wield, named, total
from engine.world.events import Modifiers

PAWS, TOOL, BOLT = "paws", "conjured-tool", "jumping-bolt"
_LUMBERING = 4


def weapon_named(stage: Ruin, name: str) -> Weapon:
    return shaped(stage.library.gear[name], Weapon)


def weapons_of(stage: Ruin, actor: Bear) -> list[Weapon]:
    own = build_of(stage, actor).husk.attacks or (weapon_named(stage, PAWS),)
    conjured = [weapon_named(stage, TOOL)] * ("ice-armed" in actor.conditions)
    return [*stage.library.carried(actor.gear, Weapon), *conjured, *own]


def must_equip(actor: Bear, weapon: Weapon) -> bool:
    """Changing weapons costs Stamina. Filling an empty paw does not."""
    held = actor.sheet.held
    return weapon.id in actor.gear and held in actor.gear and held != weapon.id


def is_trained(husk: Husk, gear: Weapon | Armour) -> bool:
    if not gear.advanced or husk.pattern == "Heavy Hide":
        return True
    return husk.pattern == "Operator" and isinstance(gear, Weapon)


def is_burden(husk: Husk, gear: Weapon | Armour) -> bool:
    return gear.heavy and "heavy-hitter" not in husk.abilities


def stamina_for(stage: Ruin, actor: Bear, weapon: Weapon) -> int:
    """The price of a turn's first attack."""
    return 1 + is_burden(build_of(stage, actor).husk, weapon) + must_equip(actor, weapon)


def rating_of(husk: Husk, armour: Armour) -> int:
    return armour.rating if is_trained(husk, armour) else armour.rating // 2


def worn(stage: Ruin, actor: Bear) -> list[Armour]:
    """The best suit that it carries, and the best shield if it has a paw free."""
    carried, husk = stage.library.carried(actor.gear, Armour), build_of(stage, actor).husk
    if not carried:
        return []

    def merit(armour: Armour) -> int:
        reduction = sum(armour.reduces.values())
        return 2 * rating_of(husk, armour) + reduction - _LUMBERING * is_burden(husk, armour)

    held = actor.sheet.held
    is_full = held in actor.gear and weapon_named(stage, held).paws > 1
    suits = [armour for armour in carried if not armour.is_shield]
    has_paw = not is_full and "ice-armed" not in actor.conditions
    shields = [armour for armour in carried if armour.is_shield and has_paw]
    return [max(choice, key=merit) for choice in (suits, shields) if choice]


def armour_rating(stage: Ruin, actor: Bear, pieces: list[Armour]) -> Modifiers:
    build, flags = build_of(stage, actor), stage.profile(actor).flags
    husk = build.husk
    is_flat = not actor.mind.alert or "no-dodge" in flags or "helpless" in flags
    parts = [("Footwork", 0 if is_flat else build.footwork), ("Grit", build.grit)]
    parts += [("Hide", husk.hide), *stage.modifiers(actor, "dodge")]
    parts += [("Shield" if one.is_shield else "Armour", rating_of(husk, one)) for one in pieces]
    return named(*parts)


def to_hit(rating: Modifiers) -> int:
    return max(1, total(rating))


def reduction(husk: Husk, pieces: list[Armour], kind: DamageType) -> int:
    return husk.reduces.get(kind, 0) + sum(armour.reduces.get(kind, 0) for armour in pieces)


def unusable(stage: Ruin, actor: Bear, weapon: Weapon) -> str:
    held = weapon.id in actor.gear
    long = held and weapon.range == 2
    if reason := cannot_wield(stage, actor, held=held, long=long, why="it is too long"):
        return reason
    if weapon.id in actor.sheet.broken and not weapon.is_melee:
        return "Broken"
    is_empty = weapon.ammunition and weapon.ammunition not in actor.gear
    return "Nothing left to shoot" if is_empty else ""


def expend(stage: Ruin, actor: Bear, weapon: Weapon) -> None:
    """Takes a weapon in paw and uses its ammunition. A ruckster core may shatter."""
    if weapon.id in actor.gear and weapon.id != actor.sheet.held:
        actor.sheet.held = weapon.id
        stage.refresh(actor)
    if weapon.ammunition:
        stage.give(actor, weapon.ammunition, -1)
    if weapon.ruckster and stage.dice_of(actor, "Core").throw(range(1, 7))[0] < weapon.ruckster:
        shatter(stage, actor, weapon, f"hear the core of the {weapon.name} shatter")


def shatter(stage: Ruin, owner: Bear, gear: Weapon | Armour, says: str) -> None:
    if gear.id not in owner.sheet.broken and owner.status == "up":
        owner.sheet.broken.append(gear.id)
        stage.refresh(owner)
        stage.say(owner, says, success=False)


def restore(stage: Ruin, owner: Bear, gear: Weapon | Armour) -> None:
    owner.sheet.broken.remove(gear.id)
    stage.refresh(owner)
