"""The dice of an attack: the option, the combat modifiers, and the target's Protection."""

from engine.hexes.grid import Cell
from engine.rules.circumstances import can_defend, named, ringing, shelter
from engine.rules.uber.build import WALK, block_of, dice_of, mighty_dice
from engine.rules.uber.checks import hindrances
from engine.rules.uber.entries import Option
from engine.rules.uber.perils import armour_against, weaknesses
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.events import Modifiers

AIM = 3
DEFENCELESS = 4
ON_THE_MOVE = -2
CHARGE_NEEDS = 3
INTO_MELEE = 3
COVER = (0, 1, 3, 6)
"""Protection for being slightly, mostly and almost wholly hidden."""
_UNSEEN_MELEE, _UNSEEN_RANGED = -3, -5
_HAMPERED = ("half-actions", "one-attack-less")


def is_area(option: Option) -> bool:
    return bool(option.radius or option.cone)


def own_dice(stage: UberStage, actor: Fighter, option: Option) -> Modifiers:
    """What the attacker brings, whatever the target. The Mighty Dice Pool caps the option first."""
    dice, flags = dice_of(stage.library, actor, option), stage.profile(actor).flags
    cap = dice if "one-shot" in option.properties else mighty_dice(stage.library, actor)
    return named(
        (option.name.capitalize(), dice),
        ("Low MDP", min(0, cap - dice)),
        ("Dodged or parried", -actor.sheet.guard.owed),
        *hindrances(stage, actor),
        *((flags[flag], -2) for flag in flags if flag in _HAMPERED),
        *(stage.modifiers(actor, "flux") if option.effect == "mental" else ()),
    )


def doublings(hexes: int, base: int) -> int:
    count = 0
    while hexes > base << count:
        count += 1
    return count


def situation(
    stage: UberStage, actor: Fighter, option: Option, victim: Fighter, origin: Cell, aimed_at: Cell
) -> Modifiers:
    overlay = stage.field.overlay(victim.cell)
    unseen = bool(overlay and overlay.opaque) and not is_area(option)
    found = [*stage.modifiers(actor, "attack", "damage", target=victim)]
    if stage.has(victim, "helpless"):
        found.append((f"Target {stage.profile(victim).flags['helpless']}", DEFENCELESS))
    elif not victim.mind.alert or stage.has(victim, "unready"):
        found.append(("Target unaware", DEFENCELESS))
    found += weaknesses(stage, victim, option.element, is_area(option))
    found.append(("Unseen", unseen * (_UNSEEN_RANGED if option.range else _UNSEEN_MELEE)))
    if option.range:
        return named(*found, *_at_range(stage, actor, option, victim, origin, aimed_at))
    return named(*found, *_hand_to_hand(stage, actor, victim))


def _at_range(
    stage: UberStage, actor: Fighter, option: Option, victim: Fighter, origin: Cell, aimed_at: Cell
) -> Modifiers:
    far = doublings(stage.grid.distance(origin, aimed_at), option.range)
    return (
        ("Range", -far),
        ("Large target", min(far, 2 * block_of(stage.library, victim).size)),
        ("Running", ON_THE_MOVE * (actor.sheet.turn.moved > WALK)),
        ("Target running", ON_THE_MOVE * (victim.sheet.turn.moved > WALK and not is_area(option))),
        *stage.modifiers(actor, "ranged-attack"),
    )


def _hand_to_hand(stage: UberStage, actor: Fighter, victim: Fighter) -> Modifiers:
    block, fight = block_of(stage.library, actor), stage.scene.fight
    interrupts = fight is not None and fight.order[fight.turn : fight.turn + 1] == [victim.id]
    return (
        ("Ganging up", int(any(other != actor.id for other in victim.sheet.bout.assailants))),
        ("Charge", _charge(stage, actor)),
        ("Set against a charge", interrupts * _charge(stage, victim)),
        ("Size", max(0, block.size - block_of(stage.library, victim).size)),
    )


def _charge(stage: UberStage, actor: Fighter) -> int:
    turn = actor.sheet.turn
    charges = turn.moved > WALK and (turn.run or 0) >= CHARGE_NEEDS and not actor.sheet.guard.parry
    return charges * max(1, (block_of(stage.library, actor).move // WALK).bit_length())


def in_the_way(
    stage: UberStage, actor: Fighter, option: Option, victim: Fighter, origin: Cell
) -> list[Fighter]:
    """The shooter's friends who are in a melee with the target."""
    if not option.range or is_area(option) or option.effect == "mental":
        return []
    ring = ringing(stage, victim, actor, origin)
    return [] if any(one is actor for one in ring) else ring


def protection(
    stage: UberStage, actor: Fighter, option: Option, victim: Fighter, origin: Cell, aimed_at: Cell
) -> Modifiers:
    """All but Dodge and Parry. Only the best kind of cover counts."""
    found: list[tuple[str, int]] = []
    if "ignores-armour" not in option.properties:
        found += armour_against(stage, victim, option.effect)
    if can_defend(stage, victim):
        found.append(("Reflexes", block_of(stage.library, victim).reflexes.against(option.effect)))
    if option.range and option.effect != "mental":
        source = aimed_at if option.radius else origin
        screen = shelter(stage, actor, victim, source, melee=False)
        if screen and screen.kind == "concealment" and is_area(option):
            screen = None
        prone = "prone" in victim.conditions
        name, level = (screen.name, screen.level) if screen else ("Prone", 0)
        cover = name, COVER[min(3, level + prone)]
        melee = "Into a melee", INTO_MELEE * bool(in_the_way(stage, actor, option, victim, origin))
        found.append(max(cover, melee, key=lambda one: one[1]))
    return named(*found)
