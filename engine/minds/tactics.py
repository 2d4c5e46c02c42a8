"""Choosing the next thing to do in a fight, from the legal actions and what the actor can see."""

from collections.abc import Iterator
from typing import Generic, NamedTuple

from engine.effects.terms import Role
from engine.hexes.grid import NOWHERE, Cell
from engine.rules.action import Action, Purpose
from engine.rules.movement import within_reach
from engine.rules.repertoire import objection, repertoire
from engine.rules.stage import Stage
from engine.world.actors import Actor, S

_CAUTION: dict[Role, float] = {
    "brute": 0.01,
    "swarm": 0.0,
    "skirmisher": 0.05,
    "leader": 0.08,
    "shooter": 0.12,
    "caster": 0.15,
}
"""What each unit of exposure costs, in shares of a creature's strength."""
_SHOOTERS = ("shooter", "caster", "leader")
_WORTH_A_MOVE = 0.02
_WORTH_THE_TURN = 0.03
_STANDING_IN_HAZARD = 0.4
_CHARGE_REACH = 7
_CLOSE_BEHIND = 3


class Choice(NamedTuple, Generic[S]):
    action: Action[S]
    cell: Cell
    worth: float = 0.0
    why: str = ""


def decide(stage: Stage[S], actor: Actor[S], goal: Cell) -> Choice[S] | None:
    """The best next step, or None to end the turn. With nobody to fight, it makes for `goal`."""
    foes = [foe for foe in stage.foes_in_sight(actor) if _may_attack(actor, foe)]
    actions = [a for a in repertoire(stage, actor).values() if not a.barred(stage, actor)]
    best = best_here(stage, actor, actions)
    if best and best.action.purpose == "escape":
        return best
    order = actor.mind.order if actor.id != stage.world.leader else "follow"
    may_move = order != "hold" and any(action.purpose == "move" for action in actions)
    if may_move and order == "fall-back":
        return _fall_back(stage, actor, foes) or best
    if may_move and (move := _better_ground(stage, actor, actions, foes, best)):
        return move
    if best and best.worth >= _WORTH_THE_TURN:
        return best
    if order in ("follow", "attack"):
        can_strike = any(action.purpose == "attack" for action in actions)
        if foes and can_strike:
            quarry = max(foes, key=lambda foe: _eagerness(stage, actor, foe))
            return advance(stage, actor, quarry.cell, hurry=True) or best
        if not foes and goal != NOWHERE:
            return advance(stage, actor, goal) or best
    return best


def best_here(stage: Stage[S], actor: Actor[S], actions: list[Action[S]]) -> Choice[S] | None:
    """The most worthwhile of some unbarred actions, without moving."""
    best: Choice[S] | None = None
    second: Choice[S] | None = None
    for action in actions:
        if action.purpose in ("move", "handle", "story", "hasten"):
            continue
        for cell in action.targets(stage, actor):
            worth = _worth(stage, actor, action, cell, actor.cell)
            if worth > (best.worth if best else 0):
                best, second = Choice(action, cell, worth), best
            elif worth > (second.worth if second else 0):
                second = Choice(action, cell, worth)
    return best._replace(why=_weighed(best, second)) if best else None


def _weighed(best: Choice[S], second: Choice[S] | None) -> str:
    if not second:
        return f"worth {best.worth:.2f}, and nothing else helps"
    rival = "another target" if second.action is best.action else second.action.name
    return f"worth {best.worth:.2f}, against {second.worth:.2f} for {rival}"


def advance(
    stage: Stage[S], actor: Actor[S], goal: Cell, *, hurry: bool = False
) -> Choice[S] | None:
    """A move toward a goal; or in a hurry, a way to buy more movement."""
    if stage.grid.distance(actor.cell, goal) == 1 and stage.at(goal):
        return None
    move = repertoire(stage, actor)["move"]
    if not objection(stage, actor, move, goal):
        return Choice(move, goal, why="nothing here is worth staying for")
    if hurry and not stage.rules.movement(actor):
        return next(_unbarred(stage, actor, "hasten"), None)
    return None


def retreat(stage: Stage[S], actor: Actor[S], threats: list[Actor[S]]) -> Choice[S] | None:
    """A move to the reachable cell that is farthest from the threats."""
    move = repertoire(stage, actor)["move"]
    if not threats or move.barred(stage, actor):
        return None
    reach = within_reach(stage, actor, stage.rules.movement(actor))
    cell = max(reach, key=lambda c: min(stage.grid.distance(c, foe.cell) for foe in threats))
    return None if objection(stage, actor, move, cell) else Choice(move, cell, why="afraid")


def _unbarred(stage: Stage[S], actor: Actor[S], purpose: Purpose) -> Iterator[Choice[S]]:
    for action in repertoire(stage, actor).values():
        if action.purpose == purpose and not action.barred(stage, actor):
            yield Choice(action, NOWHERE, why="out of movement, with ground to cover")


def _may_attack(actor: Actor[S], foe: Actor[S]) -> bool:
    """Companions leave the unaware alone, unless told otherwise."""
    return foe.mind.alert or actor.mind.focus == foe.id


def _eagerness(stage: Stage[S], actor: Actor[S], foe: Actor[S]) -> float:
    return _preference(actor, foe) / (1 + stage.grid.distance(actor.cell, foe.cell))


def _preference(actor: Actor[S], foe: Actor[S]) -> float:
    if actor.mind.focus == foe.id:
        return 4.0
    if not foe.mind.alert:
        return 0.0
    if foe.part == "ward":
        return 0.15
    return 1.3 if foe.part == "quarry" else 0.4 if foe.mind.routed else 1.0


def _worth(stage: Stage[S], actor: Actor[S], action: Action[S], cell: Cell, origin: Cell) -> float:
    worth = action.worth(stage, actor, cell, origin)
    target = stage.at(cell) if action.aim in ("foe", "hex") else None
    return worth * _preference(actor, target) if target else worth


def _exposure(stage: Stage[S], foes: list[Actor[S]], cell: Cell) -> float:
    """Roughly how many attacks could reach a cell next turn, counting cover."""
    danger = 0.0
    for foe in foes:
        distance = stage.grid.distance(cell, foe.cell)
        if distance == 1:
            danger += 1.2
        elif stage.creature(foe).role in _SHOOTERS:
            if cell in stage.field.sight(foe.cell):
                danger += 1 - 0.3 * stage.field.cover_from(foe.cell, cell)
        elif distance <= _CHARGE_REACH:
            danger += 0.8
    return danger


def _better_ground(
    stage: Stage[S],
    actor: Actor[S],
    actions: list[Action[S]],
    foes: list[Actor[S]],
    here: Choice[S] | None,
) -> Choice[S] | None:
    """A move to where the actor can do more, or is safer doing as much."""
    in_hazard = stage.field.is_hazard(actor.cell)
    if not foes and not in_hazard and actor.side == "foes":
        return None
    caution = _CAUTION[stage.creature(actor).role]
    reach = within_reach(stage, actor, stage.rules.movement(actor))
    price = {c: caution * _exposure(stage, foes, c) + 0.002 * cost for c, cost in reach.items()}
    price[actor.cell] += _STANDING_IN_HAZARD * in_hazard
    best_cell, why = actor.cell, "to get out of a hazard" if in_hazard else "it is safer there"
    to_beat = (here.worth if here else 0.0) - price.pop(actor.cell) + _WORTH_A_MOVE
    to_beat += stage.rules.risk_of_moving(stage, actor)
    safest = sorted(price, key=price.__getitem__)
    useful = [a for a in actions if a.purpose in ("attack", "aid") and a.aim != "self"]
    only_hiding = in_hazard or not any(action.purpose == "attack" for action in useful)
    if only_hiding and safest and -price[safest[0]] > to_beat:
        best_cell, to_beat = safest[0], -price[safest[0]]
    for action in useful:
        for target in action.candidates(stage, actor):
            if target == actor.cell:
                continue
            view, distance = stage.field.sight(target), stage.grid.distance
            origins = (c for c in safest if c in view and distance(c, target) <= action.reach)
            origin = next(origins, None)
            if origin is not None and not action.refuses(stage, actor, target, origin):
                worth = _worth(stage, actor, action, target, origin)
                if worth >= _WORTH_THE_TURN and worth - price[origin] > to_beat:
                    best_cell, to_beat = origin, worth - price[origin]
                    why = f"from there {action.name} is worth {worth:.2f}"
    move = repertoire(stage, actor)["move"]
    if best_cell == actor.cell or objection(stage, actor, move, best_cell):
        return None
    return Choice(move, best_cell, why=why)


def _fall_back(stage: Stage[S], actor: Actor[S], foes: list[Actor[S]]) -> Choice[S] | None:
    """A move to the safest cell near the leader."""
    anchor = stage.leader.cell
    reach = within_reach(stage, actor, stage.rules.movement(actor))

    def unease(cell: Cell) -> float:
        astray = max(0, stage.grid.distance(cell, anchor) - _CLOSE_BEHIND)
        nearest = min((stage.grid.distance(cell, foe.cell) for foe in foes), default=9)
        return _exposure(stage, foes, cell) + 0.5 * astray - 0.1 * min(nearest, 9)

    cell = min(reach, key=unease)
    move = repertoire(stage, actor)["move"]
    why = "falling back to the safest place near the leader"
    return None if objection(stage, actor, move, cell) else Choice(move, cell, why=why)
