"""The dice of an attack: the option, the combat modifiers, and the target's Protection."""

from engine.hexes.grid import Cell
from engine.rules.circumstances import can_defend, foes_beside, is_menace, named, shelter
from engine.rules.fight import acting
from engine.rules.uber.build import WALK, block_of, build_of, mighty_dice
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

WALKING, RUNNING, CHARGING = range(3)
Circumstances = tuple[bool, int, int, bool, bool, bool]
"""Whether the attacker is aiming; its gait and the victim's; and whether the victim is rushing on
to the blow, has been set upon by another in this round, and is in a melee with others."""


def is_area(option: Option) -> bool:
    return bool(option.radius or option.cone)


def own_dice(stage: UberStage, actor: Fighter, option: Option) -> Modifiers:
    """What the attacker brings, whatever the target. The Mighty Dice Pool caps the option first."""
    dice, flags = build_of(stage.library, actor).dice(option), stage.profile(actor).flags
    cap = dice if "one-shot" in option.properties else mighty_dice(stage.library, actor)
    return named(
        (option.name.capitalize(), dice),
        ("Low MDP", min(0, cap - dice)),
        ("Dodged or parried", -actor.sheet.guard.owed),
        *hindrances(stage, actor),
        *((flags[flag], -2) for flag in flags if flag in _HAMPERED),
        *(stage.modifiers(actor, "flux") if option.effect == "mental" else ()),
        ("Push", actor.sheet.turn.push + actor.sheet.turn.sacrifice),
    )


def doublings(hexes: int, base: int) -> int:
    count = 0
    while hexes > base << count:
        count += 1
    return count


def circumstances(stage: UberStage, actor: Fighter, victim: Fighter, origin: Cell) -> Circumstances:
    """Those that come and go in a round, for an attacker who has first gone to `origin`."""
    turn, theirs, assailants = actor.sheet.turn, victim.sheet.turn, victim.sheet.bout.assailants
    spot, is_here = stage.field.lie.spot(victim.cell), origin == actor.cell
    moved = turn.moved if is_here else turn.moved + stage.grid.distances(actor.cell)[origin]
    gait = _haste(victim) if theirs.moved > WALK else WALKING
    return (
        turn.aimed and is_here,
        _haste(actor) if moved > WALK else WALKING,
        gait,
        gait == CHARGING and acting(stage) is victim,
        bool(assailants) and assailants != [actor.id],
        spot.distances[origin] > 1
        and bool(spot.beside & stage.roster.zones[actor.side])
        and bool(in_the_way(stage, actor, victim)),
    )


def _haste(actor: Fighter) -> int:
    """The gait of someone who has gone further than a walk."""
    is_fast = (actor.sheet.turn.run or 0) >= CHARGE_NEEDS
    return CHARGING if is_fast and not actor.sheet.guard.parry else RUNNING


def in_the_way(stage: UberStage, actor: Fighter, victim: Fighter) -> list[Fighter]:
    """The shooter's friends who are in a melee with the target."""
    return [one for one in foes_beside(stage, victim) if one is not actor and is_menace(stage, one)]


def can_stray(option: Option) -> bool:
    """It is a shot, which may hit someone who is in the way."""
    return bool(option.range) and not is_area(option) and option.effect != "mental"


def situation(
    stage: UberStage,
    actor: Fighter,
    option: Option,
    victim: Fighter,
    hexes: int,
    now: Circumstances,
) -> Modifiers:
    """`hexes` is the distance to where the attack is aimed."""
    is_aimed, gait, their_gait, rushes_on, is_beset, _ = now
    overlay, area = stage.field.overlay(victim.cell), is_area(option)
    flags, theirs = stage.profile(victim).flags, block_of(stage.library, victim)
    found = [("Aim", AIM * is_aimed), *stage.modifiers(actor, "attack", "damage", target=victim)]
    if "helpless" in flags:
        found.append((f"Target {flags['helpless']}", DEFENCELESS))
    elif not victim.mind.alert or "unready" in flags:
        found.append(("Target unaware", DEFENCELESS))
    found += weaknesses(stage, victim, option.element, area)
    if overlay and overlay.opaque and not area:
        found.append(("Unseen", _UNSEEN_RANGED if option.range else _UNSEEN_MELEE))
    if option.range:
        far = doublings(hexes, option.range)
        return named(
            *found,
            ("Range", -far),
            ("Large target", min(far, 2 * theirs.size)),
            ("Running", ON_THE_MOVE * (gait != WALKING)),
            ("Target running", ON_THE_MOVE * (their_gait != WALKING and not area)),
            *stage.modifiers(actor, "ranged-attack"),
        )
    ours = block_of(stage.library, actor)
    return named(
        *found,
        ("Ganging up", is_beset),
        ("Charge", (gait == CHARGING) * _impetus(ours.move)),
        ("Set against a charge", rushes_on * _impetus(theirs.move)),
        ("Size", max(0, ours.size - theirs.size)),
    )


def _impetus(move: int) -> int:
    """A die, and another for each doubling of the usual speed."""
    return max(1, (move // WALK).bit_length())


def armour(stage: UberStage, option: Option, victim: Fighter) -> Modifiers:
    is_ignored = "ignores-armour" in option.properties
    return () if is_ignored else armour_against(stage, victim, option.effect)


def protection(
    stage: UberStage, actor: Fighter, option: Option, victim: Fighter, source: Cell, in_melee: bool
) -> Modifiers:
    """All but Dodge and Parry, against harm from `source`. Only the best kind of cover counts."""
    found = [*armour(stage, option, victim)]
    if can_defend(stage, victim):
        found.append(("Reflexes", block_of(stage.library, victim).reflexes.against(option.effect)))
    if option.range and option.effect != "mental":
        screen = shelter(stage, actor, victim, source, melee=False)
        if screen and screen.kind == "concealment" and is_area(option):
            screen = None
        name, level = (screen.name, screen.level) if screen else ("Prone", 0)
        cover = COVER[min(3, level + ("prone" in victim.conditions))]
        melee = INTO_MELEE * (in_melee and can_stray(option))
        found.append(("Into a melee", melee) if melee > cover else (name, cover))
    return named(*found)
