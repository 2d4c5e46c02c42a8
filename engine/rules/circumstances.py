"""Facts of position that every system cares about. Each puts its own numbers on them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.world.actors import Actor, S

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


def pace(stage: Stage[S], actor: Actor[S], hexes: int) -> int:
    """A turn's movement, after whatever speeds or slows it."""
    flags = stage.profile(actor).flags
    hexes = hexes and max(1, hexes + total(stage.modifiers(actor, "speed")))
    return (hexes + 1) // 2 if "half-speed" in flags or "half-actions" in flags else hexes


def cannot_run(stage: Stage[S], actor: Actor[S]) -> str:
    flags = stage.profile(actor).flags
    return flags.get("no-sprint") or flags.get("grounded") or flags.get("half-actions", "")


def shelter(
    stage: Stage[S], attacker: Actor[S], target: Actor[S], origin: Cell, *, melee: bool
) -> Shelter | None:
    """Cover and concealment do not add up, so this is the best of them."""
    field = stage.field
    found = []
    if not melee and stage.grid.distance(origin, target.cell) > 1:
        found += [Shelter(name, "cover", n) for name, n in stage.modifiers(target, "cover")]
        if cover := min(2, field.cover_from(origin, target.cell)):
            found.append(Shelter(_COVER_NAMES[cover], "cover", cover))
        in_dark = not field.map.light and not field.is_lit(target.cell)
        if in_dark and not stage.has(attacker, "night-vision"):
            found.append(Shelter("Darkness", "concealment", 2))
    overlay = field.overlay(target.cell)
    if overlay and overlay.conceals:
        found.append(Shelter(overlay.name.capitalize(), "concealment", 2))
    return max(found, key=lambda one: one.level, default=None)


def is_menace(stage: Stage[S], actor: Actor[S]) -> bool:
    """It is awake to the fight, and able to strike."""
    awake = actor.status == "up" and actor.mind.alert and actor.part != "ward"
    return awake and not stage.has(actor, "helpless")


def can_react(stage: Stage[S], actor: Actor[S]) -> bool:
    return is_menace(stage, actor) and not stage.has(actor, "unready")


def can_defend(stage: Stage[S], actor: Actor[S]) -> bool:
    """It knows that the blow is coming, and can do something about it."""
    flags = stage.profile(actor).flags
    return actor.mind.alert and "open" not in flags and "helpless" not in flags


def ringing(stage: Stage[S], target: Actor[S], attacker: Actor[S], origin: Cell) -> list[Actor[S]]:
    """The foes beside a target who could strike it, with the attacker counted at `origin`."""
    distance = stage.grid.distance
    return [
        foe
        for foe in stage.foes_of(target)
        if distance(origin if foe is attacker else foe.cell, target.cell) == 1
        and (foe is attacker or is_menace(stage, foe))
    ]


def engaged_with(stage: Stage[S], actor: Actor[S], to: Cell | None = None) -> list[Actor[S]]:
    """The foes who could react to an actor; given a step, those whom it would leave behind."""
    distance = stage.grid.distance
    return [
        foe
        for foe in stage.foes_of(actor)
        if distance(actor.cell, foe.cell) == 1
        and (to is None or distance(to, foe.cell) > 1)
        and can_react(stage, foe)
    ]
