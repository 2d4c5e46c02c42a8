"""Attacks made out of turn: a free one at someone who turns away, or one that was held back."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from engine.rules.circumstances import can_react
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage, called
from engine.rules.strikes import Strike
from engine.world.actors import Actor, S
from engine.world.commands import Prompt

FREE_ATTACK_RISK = 0.3
"""About what share of its strength a mind expects a free attack to cost."""


class Opening(NamedTuple, Generic[S]):
    worth: float
    strike: Strike[S]
    target: Actor[S]


def plain_strikes(stage: Stage[S], actor: Actor[S]) -> list[Strike[S]]:
    """The attacks that are ready to hand, and use nothing up."""
    return [
        action
        for action in repertoire(stage, actor).values()
        if isinstance(action, Strike) and action.purpose == "attack" and not action.is_scarce
        if not action.unready(stage, actor)
    ]


def best_opening(
    stage: Stage[S],
    actor: Actor[S],
    only: Actor[S] | None = None,
    *,
    fits: Callable[[Strike[S]], bool] | None = None,
) -> Opening[S] | None:
    """The best plain attack from where the actor stands, whatever its budget."""
    foes = [only] if only else stage.foes_in_sight(actor)
    best = None
    for strike in filter(fits, plain_strikes(stage, actor)) if foes else ():
        for foe in foes:
            if stage.grid.distance(actor.cell, foe.cell) <= strike.reach:
                worth = strike.gain(stage, actor, foe, actor.cell)
                if worth > (best.worth if best else 0):
                    best = Opening(worth, strike, foe)
    return best


async def free_attack(stage: Stage[S], actor: Actor[S], target: Actor[S]) -> None:
    opening = best_opening(stage, actor, target, fits=lambda strike: strike.melee)
    if opening and actor.status == target.status == "up":
        stage.say(actor, "get a free attack")
        await opening.strike.deliver(stage, actor, target)


async def offer_held(
    stage: Stage[S],
    holder: Actor[S],
    only: Actor[S] | None = None,
    *,
    fits: Callable[[Strike[S]], bool] | None = None,
) -> Opening[S] | None:
    """The attack that someone chooses to make now with a held action, if any."""
    opening = best_opening(stage, holder, only, fits=fits) if can_react(stage, holder) else None
    if not opening:
        return None
    question = f"Use your held action on {called(opening.target)} now?"
    keeps = await stage.ask(holder, Prompt("held", question, ("Attack", "Keep holding")))
    return None if keeps else opening
