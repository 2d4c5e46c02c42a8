"""Weighing what an actor could do from one hex. Every worth comes from the rules' own odds."""

from engine.hexes.grid import NOWHERE, Cell
from engine.minds.choice import Choice
from engine.rules.action import Action
from engine.rules.openings import opening_on
from engine.rules.stage import Stage
from engine.rules.stance import Stance, worth_if_allowed, worth_on
from engine.rules.strikes import Opening, Strike
from engine.world.actors import Actor
from engine.world.roster import OTHER

type Mark[S] = tuple[Actor[S], float]
"""A foe, and how much the mind cares to harm it."""

_WORTH_A_RUN = 0.03
IN_NEED = 0.7
"""The vigour below which a friend is worth a thought."""


def best_here[S](
    stage: Stage[S],
    actor: Actor[S],
    stance: Stance[S],
    marks: list[Mark[S]],
    needy: list[Actor[S]],
    focus: float,
) -> Choice[S] | None:
    """The most appealing thing to do without a Move. `focus` is a liking for the wounded."""
    here, best = actor.cell, None
    if stance.own:
        worth, action = stance.own
        best = Choice(action, NOWHERE, worth, worth)
    for mark in marks if stance.is_armed else ():
        choice = best_on(stage, actor, stance, mark, here, focus)
        if choice and (not best or choice.appeal > best.appeal):
            best = choice
    if stance.preparations:
        best = best_preparation(stage, actor, stance, [foe for foe, _ in marks], best) or best
    for action in stance.blasts if marks else ():
        best = better(best, best_blast(stage, actor, action, marks, here))
    for action in stance.others:
        for cell in action.leads(stage, actor):
            worth = worth_if_allowed(stage, actor, action, cell, here)
            if worth > (best.appeal if best else 0):
                best = Choice(action, cell, worth, worth)
    for friend in needy if stance.aids else ():
        best = better(best, best_aid(stage, actor, stance, friend, here))
    return best


def better[S](one: Choice[S] | None, other: Choice[S] | None) -> Choice[S] | None:
    return other if other and (not one or other.appeal > one.appeal) else one


def best_on[S](
    stage: Stage[S], actor: Actor[S], stance: Stance[S], mark: Mark[S], origin: Cell, focus: float
) -> Choice[S] | None:
    """The best thing to aim at one foe, who can be seen from `origin`."""
    foe, weight = mark
    distance, armoury = stage.grid.distances(foe.cell)[origin], stance.armoury
    best: Action[S] | None = None
    most = hurt = 0.0
    if distance <= armoury.reach:
        pick = armoury.best(stage, actor, foe, origin)
        best, most, hurt = pick.strike, pick.worth, pick.hurt
    for action in stance.deeds:
        if distance <= action.reach and not action.is_hopeless(stage, foe.cell, origin):
            worth = worth_on(stage, actor, action, foe, origin)
            if worth > most:
                best, most = action, worth
    return Choice(best, foe.cell, most, most * weight * (1 + focus * hurt), foe) if best else None


def best_preparation[S](
    stage: Stage[S],
    actor: Actor[S],
    stance: Stance[S],
    foes: list[Actor[S]],
    attack: Choice[S] | None,
) -> Choice[S] | None:
    """One that is better than `attack`, the best thing so far, and that keeps to its target."""
    zest, opening = 1.0, None
    if attack and attack.target and attack.target.side != actor.side:
        zest, foes = attack.appeal / attack.worth, [attack.target]
        for strike in stance.openings.strikes:
            if strike is attack.action:
                opening = Opening(attack.worth, strike, attack.target)
    opening = opening or opening_on(stage, actor, stance, foes)
    best, most = None, attack.appeal / zest if attack else 0.0
    for action in stance.preparations:
        worth = action.gain(stage, actor, opening)
        if worth > most:
            best, most = action, worth
    if not best:
        return None
    cell = best.aimed_at(stage, actor, opening)
    if not opening:
        return Choice(best, cell, most, most * zest)
    return Choice(best, cell, most, most * zest, opening.target, "", opening.strike)


def best_blast[S](
    stage: Stage[S], actor: Actor[S], action: Action[S], marks: list[Mark[S]], origin: Cell
) -> Choice[S] | None:
    """Only the aim that catches the most foes and the fewest friends is weighed in full.

    Whatever the gain, nobody throws one at the player's feet.
    """
    grid, zones = stage.grid, stage.roster.zones
    foes, friends = zones[OTHER[actor.side]], zones[actor.side] ^ 1 << actor.cell | 1 << origin
    leader = stage.actor(stage.world.leader)
    player = friends & 1 << leader.cell if leader and leader is not actor else 0
    distances, best, most = grid.distances(origin), None, -1.0
    for foe, weight in marks:
        if distances[foe.cell] <= action.reach:
            area = grid.around(foe.cell, action.radius)
            caught = (area & foes).bit_count() - 2 * (area & friends).bit_count() + weight / 8
            if caught > most and not area & player:
                best, most = foe, caught
    worth = worth_if_allowed(stage, actor, action, best.cell, origin) if best else 0.0
    return Choice(action, best.cell, worth, worth, best) if best and worth > 0 else None


def best_charge[S](
    stage: Stage[S], actor: Actor[S], stance: Stance[S], foe: Actor[S], plan: Choice[S] | None
) -> Choice[S] | None:
    """A charge that does better than `plan`, if that is to walk up and strike, or is nothing."""
    if plan and not (isinstance(plan.action, Strike) and plan.action.melee):
        return None
    best, most = None, max(_WORTH_A_RUN, plan.worth if plan else 0.0)
    for action in stance.charges:
        if action.is_hopeless(stage, foe.cell, actor.cell):
            continue
        worth = worth_if_allowed(stage, actor, action, foe.cell, actor.cell)
        if worth > most:
            best, most = action, worth
    return Choice(best, foe.cell, most, most, foe) if best else None


def in_need[S](stage: Stage[S], actor: Actor[S], within: int) -> list[Actor[S]]:
    """The friends, and the actor itself, whom aid might help."""
    distances, vigour = stage.grid.distances(actor.cell), stage.rules.standing_vigour
    return [
        friend
        for friend in stage.world.actors
        if friend.side == actor.side and distances[friend.cell] <= within
        if friend.status == "down"
        or (friend.status == "up" and (friend.conditions or vigour(friend) < IN_NEED))
    ]


def best_aid[S](
    stage: Stage[S], actor: Actor[S], stance: Stance[S], friend: Actor[S], origin: Cell
) -> Choice[S] | None:
    best, distance = None, stage.grid.distances(friend.cell)[origin]
    if distance > stance.aid_reach or not stage.sees(actor, friend.cell, origin):
        return None
    if stage.friend_at(actor, friend.cell) is not friend:
        return None
    for action in stance.aids:
        if distance <= action.reach:
            worth = worth_on(stage, actor, action, friend, origin)
            if worth > (best.worth if best else 0):
                best = Choice(action, friend.cell, worth, worth, friend)
    return best
