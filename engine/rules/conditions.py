"""Conditions coming and going, and creatures falling and getting up."""

from engine.rules.stage import Stage
from engine.world.actors import NOBODY, Actor, Affliction
from engine.world.events import Dropped
from engine.world.state import ROUND


def afflict[S](
    stage: Stage[S],
    actor: Actor[S],
    condition: str,
    rounds: int = 0,
    level: int = 1,
    source: Actor[S] | None = None,
    *,
    quietly: bool = False,
) -> None:
    """Gives a condition for so many of the actor's own turns; 0 is until it is cured."""
    if actor.status != "up" or condition in stage.profiles[actor.id].immune:
        return
    until = None
    if rounds:
        until = (stage.round + rounds + _has_had_turn(stage, actor)) * ROUND
    had = actor.conditions.get(condition)
    if had:
        level = max(level, had.level)
        until = None if until is None or had.until is None else max(until, had.until)
    elif not quietly:
        stage.say(actor, f"be {stage.library.conditions[condition].name}")
    actor.conditions[condition] = Affliction(
        level=level, until=until, source=source.id if source else NOBODY
    )
    stage.refresh(actor)


def cure[S](stage: Stage[S], actor: Actor[S], condition: str, *, quietly: bool = False) -> None:
    if actor.conditions.pop(condition, None):
        stage.refresh(actor)
        if not quietly and actor.status == "up":
            stage.say(actor, f"be no longer {stage.library.conditions[condition].name}")


def lift[S](stage: Stage[S], actor: Actor[S], *conditions: str) -> None:
    """Ends conditions whose going is not worth telling."""
    for condition in conditions:
        cure(stage, actor, condition, quietly=True)


def expire[S](stage: Stage[S], actor: Actor[S]) -> None:
    """At the end of the actor's turn, removes what will not last into the next round.

    Out of danger this is called when the next round has just begun.
    """
    next_round = (stage.round + bool(stage.scene.fight)) * ROUND
    for name, affliction in list(actor.conditions.items()):
        if affliction.until is not None and affliction.until <= next_round:
            cure(stage, actor, name)


def shed[S](stage: Stage[S], actor: Actor[S], *, all_of_them: bool = False) -> None:
    """Removes the conditions that do not linger."""
    for name in list(actor.conditions):
        if all_of_them or not stage.library.conditions[name].lingers:
            cure(stage, actor, name, quietly=True)


def drop[S](stage: Stage[S], actor: Actor[S], says: str, *, dead: bool = False) -> None:
    """Takes an actor out of the fight. A foe's gear falls where it does."""
    if stage.watched:
        stage.report(Dropped(stage.who(actor), says))
        for mind in (one.mind for one in stage.foes_of(actor) if one.mind.intent_on == actor.id):
            mind.intent, mind.intent_on = "Looking for the next foe", NOBODY
    stage.set_status(actor, "dead" if dead else "down")
    stage.ledger.falls.setdefault(actor.id, actor.cell)
    if actor.conditions:
        shed(stage, actor)
    if actor.side == "foes" and actor.gear and not stage.scene.skirmish:
        pile = stage.scene.map.litter.setdefault(actor.cell, {})
        for item, count in list(actor.gear.items()):
            pile[item] = pile.get(item, 0) + count
            stage.give(actor, item, -count)


def get_up[S](stage: Stage[S], actor: Actor[S]) -> None:
    if actor.status == "down":
        if stage.at(actor.cell) or not stage.field.is_open(actor.cell):
            stage.place(actor, stage.free_cell(actor.cell))
        stage.set_status(actor, "up")
        stage.say(actor, "get up")


def _has_had_turn[S](stage: Stage[S], actor: Actor[S]) -> bool:
    """A turn in which the actor has yet to do anything still counts as to come."""
    fight = stage.scene.fight
    return fight is not None and actor.id in fight.order[: fight.turn + fight.acting]
