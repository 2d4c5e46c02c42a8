"""The three wound tracks, the elements, shock, and getting better."""

from collections.abc import Iterable
from math import inf

from msgspec import Struct

from engine.dice.odds import mean
from engine.effects.payloads import Harm
from engine.effects.terms import Element
from engine.rules.circumstances import is_earthed, sensitivities, total
from engine.rules.conditions import afflict, cure, drop, get_up
from engine.rules.display import armour_stops, counted
from engine.rules.luck import has_close_call
from engine.rules.xaos import fudge
from engine.rules.xaos.build import Fighter, XaosStage, build_of, level_of
from engine.rules.xaos.checks import shown
from engine.rules.xaos.destiny import cheat_death
from engine.rules.xaos.kit import armour_left, mental_armour_left, wear_down, wears_metal
from engine.rules.xaos.sheet import BODY, LEVELS, MIND, PRIDE, TRACK_NAMES
from engine.world.events import Harmed, Modifiers, Roll

TRACKS = {"body": BODY, "mind": MIND, "pride": PRIDE}
SENSITIVE_DAMAGE = 2
FEET_PER_DAMAGE = 15
CATCHES_FIRE = 0.5
ROUNDS_PER_HOUR = 60
"""Out of a fight, the book counts a round as a minute."""


class Wound(Struct, gc=False):
    """Damage that has been through the armour."""

    amount: int
    absorbed: int = 0
    track: int = BODY
    element: Element = "impact"
    lethal: bool = True
    cause: str = ""
    rolls: tuple[Roll, ...] = ()


def through(raw: int, armour: int, times: int) -> tuple[int, int]:
    """How much damage gets through, and how much the armour takes."""
    raw = max(0, raw) * times
    absorbed = min(raw, armour)
    return raw - absorbed, absorbed


def weakness(
    stage: XaosStage, target: Fighter, element: Element, area: bool
) -> tuple[Modifiers, int]:
    """What the target's nature adds to damage, and what it multiplies it by."""
    if element in stage.profiles[target.id].immune:
        return (), 0
    more, times = [], 1
    if is_earthed(stage, target, element) or (element == "electric" and wears_metal(stage, target)):
        more.append(("Metal or water", 1))
    for sensitivity in sensitivities(stage, target, element, area=area):
        if sensitivity.double:
            times = 2
        else:
            more.append(("Sensitive", SENSITIVE_DAMAGE))
    return tuple(more), times


def boxes_left(stage: XaosStage, actor: Fighter, track: int = BODY) -> int:
    return build_of(stage, actor).capacity[track] - actor.sheet.wounds[track]


def needed_to_drop(stage: XaosStage, actor: Fighter, *, lethal: bool) -> int | None:
    """Non-lethal damage must first use up the Bruised boxes, and then outlast Fortitude."""
    build = build_of(stage, actor)
    if lethal or build.boxes[BODY][0] == build.capacity[BODY]:
        return boxes_left(stage, actor)
    if actor.sheet.wounds[BODY] < build.boxes[BODY][0]:
        return None
    return max(0, build.attributes.fortitude) - actor.sheet.drubbing + 1


def _plan(
    stage: XaosStage, actor: Fighter, harm: Harm, area: bool
) -> tuple[int, Modifiers, int, int]:
    """The track, the modifiers to the damage roll, the armour and the multiplier."""
    track = TRACKS[harm.track]
    more, times = weakness(stage, actor, harm.element, area)
    if not build_of(stage, actor).capacity[track] or harm.track in stage.profiles[actor.id].immune:
        times = 0
    armour = 0
    if track == BODY and not harm.ignores_armour:
        armour = armour_left(stage, actor, harm.element)
    elif track == MIND and not harm.ignores_armour:
        armour = mental_armour_left(stage, actor)
    return track, (("Severity", harm.severity), *more), armour, times


def suffer(stage: XaosStage, actor: Fighter, harm: Harm, cause: str, area: bool = False) -> int:
    """Harm with no attacker: a damage roll that nobody defends against."""
    track, modifiers, armour, times = _plan(stage, actor, harm, area)
    if not times:
        return 0
    rolls = () if harm.exact else (shown("damage", fudge.roll(stage.dice), modifiers),)
    amount, absorbed = through(rolls[0].total if rolls else total(modifiers), armour, times)
    inflict(stage, actor, Wound(amount, absorbed, track, harm.element, True, cause, rolls))
    return amount


def likely_share(stage: XaosStage, actor: Fighter, harm: Harm) -> float:
    track, modifiers, armour, times = _plan(stage, actor, harm, area=True)
    if not times:
        return 0.0
    left, bonus = boxes_left(stage, actor, track), total(modifiers)
    dice = {fudge.Throw(0): 1.0} if harm.exact else fudge.odds()
    lost = mean(dice, lambda throw: min(left, through(throw.total + bonus, armour, times)[0]))
    return lost / build_of(stage, actor).capacity[track]


def fall(stage: XaosStage, actor: Fighter, feet: int) -> None:
    severity = feet // FEET_PER_DAMAGE - build_of(stage, actor).attributes.fortitude
    suffer(stage, actor, Harm(severity=severity, ignores_armour=True), "fall")
    afflict(stage, actor, "prone")


def inflict(stage: XaosStage, actor: Fighter, wound: Wound) -> None:
    sheet, build, track = actor.sheet, build_of(stage, actor), wound.track
    boxes, capacity = build.boxes[track], build.capacity[track]
    if wound.absorbed:
        wear_down(actor, track, wound.absorbed)
    needed = None if wound.lethal else needed_to_drop(stage, actor, lethal=False)
    before = sheet.wounds[track]
    limit = capacity if wound.lethal else max(before, boxes[0])
    is_telling = min(limit, before + wound.amount) >= capacity or wound.amount >= (needed or inf)
    if wound.amount and is_telling and has_close_call(stage, actor):
        return
    sheet.wounds[track] = min(limit, before + wound.amount)
    stage.ledger.harm(actor, sheet.wounds[track] - before)
    emptied = sheet.wounds[track] >= capacity
    if stage.watched:
        _report(stage, actor, wound, before)
    if not wound.amount:
        return
    if emptied:
        sheet.overflow[track] = before + wound.amount - capacity
        _collapse(stage, actor, track)
    elif needed is not None and wound.amount >= needed:
        knock_out(stage, actor, boxes[0])
    elif not wound.lethal and sheet.wounds[BODY] >= boxes[0]:
        sheet.drubbing += wound.amount if needed is not None else 0
        afflict(stage, actor, "disoriented")
    elif wound.element != "impact":
        _feel_element(stage, actor, wound)


def _report(stage: XaosStage, actor: Fighter, wound: Wound, before: int) -> None:
    boxes, marked = build_of(stage, actor).boxes[wound.track], actor.sheet.wounds[wound.track]
    level = level_of(marked, boxes)
    unit = "" if wound.track == BODY else f" {TRACK_NAMES[wound.track]}"
    harm = f"{wound.amount}{unit if wound.lethal else ' non-lethal'}" if wound.amount else ""
    is_worse = level > max(1, level_of(before, boxes)) and marked < sum(boxes)
    state, stopped = LEVELS[level] if is_worse else "", armour_stops(wound.absorbed)
    stage.report(Harmed(stage.who(actor), harm, state, stopped, wound.cause, wound.rolls))


def _feel_element(stage: XaosStage, actor: Fighter, wound: Wound) -> None:
    if wound.element == "electric":
        afflict(stage, actor, "stunned", wound.amount)
    elif wound.element == "cold":
        afflict(stage, actor, "shaken", wound.amount)
    elif wound.element == "fire" and "burning" not in actor.conditions:
        is_dry = not stage.field.is_wet(actor.cell)
        if is_dry and stage.dice.chance(CATCHES_FIRE):
            afflict(stage, actor, "burning")


def _collapse(stage: XaosStage, actor: Fighter, track: int) -> None:
    actor.sheet.budget.held, actor.sheet.wakes_at = 0, None
    if track == PRIDE:
        drop(stage, actor, "withdraw, humiliated")
    elif track == MIND:
        drop(stage, actor, "black out")
        hours = build_of(stage, actor).capacity[MIND]
        actor.sheet.wakes_at = stage.round + hours * ROUNDS_PER_HOUR
    elif actor.side == "foes":
        drop(stage, actor, "go down")
    else:
        drop(stage, actor, "collapse in shock")
        if stage.scene.lethal:
            fortitude = build_of(stage, actor).attributes.fortitude
            actor.sheet.dies_at = stage.round + max(0, fortitude) + 1


def knock_out(stage: XaosStage, actor: Fighter, rounds: int, fleeting: int = 0) -> None:
    sheet = actor.sheet
    sheet.wakes_at, sheet.fleeting = stage.round + rounds + 1, fleeting
    sheet.drubbing = sheet.budget.held = 0
    drop(stage, actor, "be knocked out")


def _come_round(stage: XaosStage, actor: Fighter) -> None:
    """Sleep clears a box of Stress, or the damage of a blackout blow, but not a beating."""
    sheet = actor.sheet
    if is_blacked_out(stage, actor):
        heal(stage, actor, 1, MIND)
    elif sheet.fleeting:
        heal(stage, actor, 0, BODY)
    else:
        get_up(stage, actor)
        afflict(stage, actor, "disoriented")


def is_blacked_out(stage: XaosStage, actor: Fighter) -> bool:
    return actor.sheet.wounds[MIND] > 0 and not boxes_left(stage, actor, MIND)


async def lie_there(stage: XaosStage, actor: Fighter) -> None:
    """A round passes for one of the fallen. Beaten foes stay down once the fight is over."""
    sheet = actor.sheet
    if sheet.wakes_at is not None and stage.round >= sheet.wakes_at:
        sheet.wakes_at = None
        if stage.scene.fight or not actor.is_npc:
            _come_round(stage, actor)
    elif sheet.dies_at is not None and stage.round >= sheet.dies_at:
        await perish(stage, actor)
    elif sheet.dies_at is not None:
        left = sheet.dies_at - stage.round
        stage.say(actor, f"need first aid within {counted(left, 'round')}", success=False)


async def perish(stage: XaosStage, actor: Fighter) -> None:
    actor.sheet.dies_at = None
    if not await cheat_death(stage, actor):
        drop(stage, actor, "die", dead=True)


def worst_track(stage: XaosStage, actor: Fighter, among: Iterable[int] = (BODY, MIND)) -> int:
    """Body or Stress, whichever is nearer its end."""
    hurt = [track for track in among if actor.sheet.wounds[track]]
    return min(hurt, key=lambda track: boxes_left(stage, actor, track), default=BODY)


def heal(stage: XaosStage, actor: Fighter, amount: int, track: int) -> None:
    """Whatever wakes someone from a blackout blow also takes its damage away."""
    sheet = actor.sheet
    healed = min(amount + sheet.fleeting * (track == BODY), sheet.wounds[track])
    if not healed:
        return
    sheet.wounds[track] -= healed
    sheet.overflow[track] = 0
    if not sheet.wounds[track]:
        sheet.treated[track] = 0
    stage.say(actor, f"recover {healed} {TRACK_NAMES[track]}", success=True)
    if track == BODY:
        sheet.dies_at, sheet.drubbing = None, 0
        cure(stage, actor, "disoriented")
        cure(stage, actor, "bleeding")
    if all(boxes_left(stage, actor, t) or not sheet.wounds[t] for t in TRACKS.values()):
        sheet.wakes_at, sheet.fleeting = None, 0
        get_up(stage, actor)


def rest(stage: XaosStage, actor: Fighter, *, by_the_book: bool) -> None:
    """By the book a day mends Ego and one Bruised box; worse wounds take weeks, and heal first."""
    sheet, boxes = actor.sheet, build_of(stage, actor).boxes
    for track in TRACKS.values():
        is_out = sheet.wounds[track] and not boxes_left(stage, actor, track)
        if not by_the_book or track == PRIDE:
            sheet.wounds[track] = 0
        elif is_out or level_of(sheet.wounds[track], boxes[track]) == 1:
            sheet.wounds[track] -= 1
        if not sheet.wounds[track]:
            sheet.treated[track] = 0
    sheet.overflow, sheet.fleeting = [0, 0, 0], 0
    sheet.dies_at, sheet.wakes_at, sheet.drubbing = None, None, 0
