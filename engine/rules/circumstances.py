"""Facts of position that every system cares about. Each puts its own numbers on them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.effects.passives import Sensitivity
from engine.effects.terms import Element
from engine.hexes.grid import Cell
from engine.hexes.zones import Zone
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Modifiers
from engine.world.roster import OTHER

RANGE_NAMES = ("", "Medium range", "Long range")
_COVER_NAMES = ("", "Half cover", "Solid cover")


class Shelter(NamedTuple):
    name: str
    kind: Literal["cover", "concealment"]
    level: int
    """1 is partial and 2 nearly whole."""


def total(modifiers: Iterable[tuple[str, int]]) -> int:
    result = 0
    for _, amount in modifiers:
        result += amount
    return result


def named(*parts: tuple[str, int]) -> Modifiers:
    """Those parts that count for something. A yes counts for 1."""
    return tuple((name, int(amount)) for name, amount in parts if amount)


def band_of(distance: int, short: int, medium: int) -> int:
    """0 for short range, 1 for medium and 2 for long."""
    return (distance > short) + (distance > medium)


def pace[S](stage: Stage[S], actor: Actor[S], hexes: int) -> int:
    """A turn's movement, after whatever speeds or slows it."""
    profile = stage.profiles[actor.id]
    flags = profile.flags
    if hexes and "speed" in profile.modifiers:
        hexes = max(1, hexes + total(stage.modifiers(actor, "speed")))
    return (hexes + 1) // 2 if "half-speed" in flags or "half-actions" in flags else hexes


def cannot_run[S](stage: Stage[S], actor: Actor[S]) -> str:
    flags = stage.profiles[actor.id].flags
    return flags.get("no-sprint") or flags.get("grounded") or flags.get("half-actions", "")


def cannot_wield[S](
    stage: Stage[S], actor: Actor[S], *, held: bool, long: bool, why: str = "no room to swing it"
) -> str:
    """The disarmed lose a weapon that is `held`, and the cramped one that is `long`."""
    flags = stage.profiles[actor.id].flags
    if held and "disarmed" in flags:
        return flags["disarmed"]
    return f"{flags['no-reach']}: {why}" if long and "no-reach" in flags else ""


def is_creeping[S](stage: Stage[S], actor: Actor[S]) -> bool:
    return stage.scene.sneaking and actor.side == "party"


def is_in_gloom[S](stage: Stage[S], actor: Actor[S], target: Actor[S]) -> bool:
    return not stage.field.is_lit(target.cell) and not stage.has(actor, "night-vision")


def is_earthed[S](stage: Stage[S], actor: Actor[S], element: Element) -> bool:
    """Electricity has found someone who stands in water."""
    return element == "electric" and stage.field.is_wet(actor.cell)


def sensitivities[S](
    stage: Stage[S], actor: Actor[S], element: Element, *, area: bool
) -> list[Sensitivity]:
    """The actor's weaknesses to some harm: to its element, and then to its covering an area."""
    known = stage.profiles[actor.id].sensitive
    return [known[kind] for kind in (element, "area")[: 1 + area] if kind in known]


def shelter[S](
    stage: Stage[S], attacker: Actor[S], target: Actor[S], origin: Cell, *, melee: bool
) -> Shelter | None:
    """Cover and concealment do not add up, so this is the best of them."""
    field = stage.field
    found = []
    if not melee and stage.grid.distance(origin, target.cell) > 1:
        found += [Shelter(name, "cover", n) for name, n in stage.modifiers(target, "cover")]
        if cover := min(2, field.cover_from(origin, target.cell)):
            found.append(Shelter(_COVER_NAMES[cover], "cover", cover))
        if not field.map.light and is_in_gloom(stage, attacker, target):
            found.append(Shelter("Darkness", "concealment", 2))
    overlay = field.overlay(target.cell)
    if overlay and overlay.conceals:
        found.append(Shelter(overlay.name.capitalize(), "concealment", 2))
    return max(found, key=lambda one: one.level, default=None)


def is_menace[S](stage: Stage[S], actor: Actor[S]) -> bool:
    """It is awake to the fight, and able to strike."""
    awake = actor.status == "up" and actor.mind.alert and actor.part != "ward"
    return awake and not stage.has(actor, "helpless")


def can_react[S](stage: Stage[S], actor: Actor[S]) -> bool:
    return is_menace(stage, actor) and not stage.has(actor, "unready")


def can_defend[S](stage: Stage[S], actor: Actor[S]) -> bool:
    """It knows that the blow is coming, and can do something about it."""
    flags = stage.profiles[actor.id].flags
    return actor.mind.alert and "open" not in flags and "helpless" not in flags


def foes_beside[S](stage: Stage[S], actor: Actor[S]) -> list[Actor[S]]:
    zone = stage.field.lie.spot(actor.cell).beside & stage.roster.zones[OTHER[actor.side]]
    return [foe for foe in stage.foes_of(actor) if zone >> foe.cell & 1] if zone else []


def ringing[S](
    stage: Stage[S], target: Actor[S], attacker: Actor[S], origin: Cell
) -> list[Actor[S]]:
    """The foes beside a target who could strike it, with the attacker counted at `origin`."""
    ring = [
        foe for foe in foes_beside(stage, target) if foe is not attacker and is_menace(stage, foe)
    ]
    is_beside = attacker.side != target.side and stage.grid.distances(target.cell)[origin] == 1
    return [attacker, *ring] if is_beside else ring


def engaged_with[S](stage: Stage[S], actor: Actor[S], to: Cell | None = None) -> list[Actor[S]]:
    """The foes who could react to an actor; given a step, those whom it would leave behind."""
    return [
        foe
        for foe in foes_beside(stage, actor)
        if (to is None or stage.grid.distance(to, foe.cell) > 1) and can_react(stage, foe)
    ]


def beside_foes[S](stage: Stage[S], actor: Actor[S]) -> Zone:
    return stage.grid.grow(stage.roster.zones[OTHER[actor.side]])
