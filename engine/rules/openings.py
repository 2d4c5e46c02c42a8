"""Attacks made out of turn: a free one at someone who turns away, or one that was held back."""

from collections.abc import Callable

from engine.rules.armoury import armoury_of
from engine.rules.circumstances import can_react
from engine.rules.stage import Stage, called
from engine.rules.stance import Stance, stance_of
from engine.rules.strikes import Opening, Strike
from engine.world.actors import Actor
from engine.world.commands import Prompt

FREE_ATTACK_RISK = 0.3
"""About what share of its strength a mind expects a free attack to cost."""
MOST_WEIGHED = 4
"""A mind weighs only so many foes, the nearest."""


def nearest[S](stage: Stage[S], actor: Actor[S], foes: list[Actor[S]]) -> list[Actor[S]]:
    if len(foes) <= MOST_WEIGHED:
        return foes
    distances = stage.grid.distances(actor.cell)
    return sorted(foes, key=lambda foe: distances[foe.cell])[:MOST_WEIGHED]


def best_opening[S](
    stage: Stage[S],
    actor: Actor[S],
    only: Actor[S] | None = None,
    *,
    fits: Callable[[Strike[S]], bool] | None = None,
) -> Opening[S] | None:
    """The best plain attack from where the actor stands, whatever its budget."""
    foes = [only] if only else nearest(stage, actor, stage.foes_in_sight(actor))
    return opening_on(stage, actor, stance_of(stage, actor), foes, fits) if foes else None


def opening_on[S](
    stage: Stage[S],
    actor: Actor[S],
    stance: Stance[S],
    foes: list[Actor[S]],
    fits: Callable[[Strike[S]], bool] | None = None,
) -> Opening[S] | None:
    armoury, wide, here = stance.openings, stance.wide_openings, actor.cell
    distances, best, most = stage.grid.distances(here), None, 0.0
    if fits and not all(map(fits, armoury.strikes)):
        armoury = armoury_of(stage, actor, tuple(filter(fits, armoury.strikes)))
    for foe in foes:
        if distances[foe.cell] <= armoury.reach:
            pick = armoury.best(stage, actor, foe, here)
            if pick.strike and pick.worth > most:
                best, most = Opening(pick.worth, pick.strike, foe), pick.worth
        for strike in wide:
            if distances[foe.cell] <= strike.reach and (not fits or fits(strike)):
                worth = strike.net(stage, actor, strike.gain(stage, actor, foe, here))
                if worth > most:
                    best, most = Opening(worth, strike, foe), worth
    return best


async def free_attack[S](stage: Stage[S], actor: Actor[S], target: Actor[S]) -> None:
    opening = best_opening(stage, actor, target, fits=lambda strike: strike.melee)
    if opening and actor.status == target.status == "up":
        stage.say(actor, "get a free attack")
        await opening.strike.deliver(stage, actor, target)


async def offer_held[S](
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
    if not stage.is_played(holder):
        return opening
    question = f"Use your held action on {called(opening.target)} now?"
    keeps = await stage.ask(holder, Prompt("held", question, ("Attack", "Keep holding")))
    return None if keeps else opening
