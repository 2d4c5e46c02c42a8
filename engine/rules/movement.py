"""Walking: routes, what each step costs, and what happens on the way."""

from heapq import heappop, heappush
from itertools import groupby

from msgspec.structs import replace

from engine.hexes.grid import NOWHERE, Cell
from engine.rules.action import Action
from engine.rules.outcomes import meet_terrain
from engine.rules.stage import Stage
from engine.world.actors import Actor, S
from engine.world.events import Moved, Who


def step_cost(stage: Stage[S], actor: Actor[S], cell: Cell) -> int:
    cost = stage.field.cost[cell]
    if cost > 1:
        flags = stage.profile(actor).flags
        if "flying" in flags:
            return 1
        if "swims" in flags if stage.field.is_wet(cell) else "sure-footed" in flags:
            return 1
    return cost


def route(stage: Stage[S], actor: Actor[S], goal: Cell) -> list[Cell]:
    """The way that an actor would take, round the foes that it knows of."""
    if stage.grid.distance(actor.cell, goal) == 1:
        return [goal]
    if actor.id == stage.world.leader and not stage.scene.skirmish:
        paths = stage.field.known_paths()
        way_round = paths.route(actor.cell, goal, known_foes(stage))
        return way_round if way_round or stage.scene.fight else paths.route(actor.cell, goal)
    foes = frozenset(foe.cell for foe in stage.foes_of(actor))
    return stage.field.paths.route(actor.cell, goal, foes)


def known_foes(stage: Stage[S]) -> frozenset[Cell]:
    """Where the party believes foes to be.

    Out of danger it remembers them, or a step that hid a guard would undo the detour round it.
    """
    cells = {foe.cell for foe in stage.standing("foes") if stage.is_shown(foe)}
    if not stage.scene.fight:
        cells.update(actor.mind.seen_at for actor in stage.world.actors)
    return frozenset(cells - {NOWHERE})


def within_reach(stage: Stage[S], actor: Actor[S], movement: int) -> dict[Cell, int]:
    """The empty cells that an actor can walk to without meeting a hazard, and their costs."""
    field, steps = stage.field, stage.grid.steps
    blocked = {foe.cell for foe in stage.foes_of(actor)}
    costs = {actor.cell: 0}
    frontier = [(0, actor.cell)]
    while frontier:
        spent, cell = heappop(frontier)
        if spent == movement:
            continue
        for step in steps:
            near = cell + step
            if near in costs or not field.cost[near] or near in blocked or field.is_hazard(near):
                continue
            total = spent + step_cost(stage, actor, near)
            if total <= movement:
                costs[near] = total
                heappush(frontier, (total, near))
    for friend in stage.standing(actor.side):
        if friend.cell != actor.cell:
            costs.pop(friend.cell, None)
    return costs


def affordable(stage: Stage[S], actor: Actor[S], path: list[Cell], movement: int) -> list[Cell]:
    """As much of a path as can be walked now, ending on an empty cell.

    Anyone with movement left may take one step, however rough the ground.
    """
    walked: list[Cell] = []
    for cell in path:
        cost = step_cost(stage, actor, cell)
        other = stage.at(cell)
        too_dear = cost > movement and (bool(walked) or movement <= 0)
        if not cost or too_dear or (other and other.side != actor.side):
            break
        movement -= cost
        walked.append(cell)
    while walked and stage.at(walked[-1]):
        walked.pop()
    return walked


def can_walk(stage: Stage[S], actor: Actor[S]) -> bool:
    flags = stage.profile(actor).flags
    return actor.status == "up" and "helpless" not in flags and "grounded" not in flags


async def walk(stage: Stage[S], actor: Actor[S], path: list[Cell]) -> None:
    """Takes the steps one by one, through friends and doors, until something interrupts."""
    trail = [actor.cell]
    who = stage.who(actor)
    for cell in path:
        await stage.rules.step(stage, actor, cell, step_cost(stage, actor, cell))
        if not can_walk(stage, actor) or actor.cell != trail[-1] or not stage.field.cost[cell]:
            break
        door = stage.field.feature(cell)
        if door and door.is_door and door.use:
            stage.field.lay(cell, door.use.becomes)
        actor.cell = cell
        trail.append(cell)
        if actor.is_member:
            pick_up(stage, actor, cell)
        await meet_terrain(stage, actor)
        if not can_walk(stage, actor) or not stage.rules.movement(actor):
            break
        if (
            actor.id == stage.world.leader
            and _is_news(stage, actor)
            and not _shares_cell(stage, actor)
        ):
            break
    if actor.status == "up" and _shares_cell(stage, actor):
        actor.cell = stage.free_cell(actor.cell, ignoring=actor)
    _report_walk(stage, stage.who(actor) if who.stance == "unseen" else who, trail)


def _report_walk(stage: Stage[S], who: Who, trail: list[Cell]) -> None:
    """A foe's walk is told in stretches, so that the party learns only of those that it saw."""
    for seen, stretch in groupby(trail, lambda c: who.stance != "foe" or stage.party_sees(c)):
        cells = tuple(stretch)
        if len(cells) > 1:
            bearing = stage.grid.bearing(cells[0], cells[-1]) if stage.scene.fight else ""
            stage.report(Moved(who if seen else replace(who, stance="unseen"), cells, bearing))


def _is_news(stage: Stage[S], actor: Actor[S]) -> bool:
    """A foe has just come into view, so the player should choose again."""
    return any(
        not foe.mind.spotted and not stage.has(foe, "camouflage") and stage.sees(actor, foe.cell)
        for foe in stage.foes_of(actor)
    )


def _shares_cell(stage: Stage[S], actor: Actor[S]) -> bool:
    return any(other.cell == actor.cell for other in stage.standing() if other is not actor)


def pick_up(stage: Stage[S], actor: Actor[S], cell: Cell) -> bool:
    """The player's actor takes all that lies in a cell."""
    pile = stage.scene.map.litter.pop(cell, None) if actor.id == stage.world.leader else None
    if not pile:
        return False
    names = []
    for item, count in pile.items():
        stage.give(actor, item, count)
        names.append(stage.library.gear[item].name + (f" ×{count}" if count > 1 else ""))
    stage.say(actor, f"take: {', '.join(names)}", success=True)
    return True


class Move(Action[S]):
    key, name, purpose, aim = "move", "Move", "move", "hex"
    about = "Walk toward a hex, as far as your movement allows. A friend swaps places."

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        grounded = stage.profile(actor).flags.get("grounded")
        return grounded or ("" if stage.rules.movement(actor) else "No movement left")

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        if cell not in stage.grid.inside or cell == actor.cell:
            return "Nowhere to go"
        if self._path(stage, actor, cell) or self._partner(stage, actor, cell):
            return ""
        return "The way is blocked"

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        return stage.grid.neighbours(actor.cell)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        path, partner = self._path(stage, actor, cell), self._partner(stage, actor, cell)
        if not partner:
            await walk(stage, actor, path)
            return
        start, there = actor.cell, partner.cell
        partner.cell = start
        await walk(stage, actor, [there])
        if actor.cell == there:
            stage.report(Moved(stage.who(partner), (there, start)))
        else:
            partner.cell = there

    def _path(self, stage: Stage[S], actor: Actor[S], goal: Cell) -> list[Cell]:
        """Out of danger, the player takes one step at a time."""
        path = route(stage, actor, goal)
        if not stage.scene.fight and actor.id == stage.world.leader:
            path = path[:1]
        return affordable(stage, actor, path, stage.rules.movement(actor))

    def _partner(self, stage: Stage[S], actor: Actor[S], goal: Cell) -> Actor[S] | None:
        """The friend in the way, when the player cannot walk past."""
        if actor.id != stage.world.leader or self._path(stage, actor, goal):
            return None
        path = route(stage, actor, goal)
        other = stage.at(path[0]) if path else None
        return other if other and other.side == actor.side else None
