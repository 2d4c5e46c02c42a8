"""Walking: routes, what each step costs, and what happens on the way."""

from itertools import groupby

from msgspec.structs import replace

from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.paths import Paths
from engine.hexes.zones import EVERYWHERE, Zone, zone_of
from engine.rules.action import Action
from engine.rules.outcomes import eventful, meet_terrain
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Moved, Who
from engine.world.lie import HAZARD_DETOUR
from engine.world.roster import OTHER


def paths_for[S](stage: Stage[S], actor: Actor[S]) -> Paths:
    return stage.field.lie.paths(stage.profiles[actor.id].gait)


def step_cost[S](stage: Stage[S], actor: Actor[S], cell: Cell) -> int:
    return stage.field.lie.costs(stage.profiles[actor.id].gait)[cell]


def route[S](stage: Stage[S], actor: Actor[S], goal: Cell) -> list[Cell]:
    """The way that an actor would take, round the foes that it knows of."""
    if goal - actor.cell in stage.grid.steps:
        return [goal]
    if actor.id == stage.world.leader and not stage.scene.skirmish:
        paths = stage.field.known_paths()
        way_round = paths.route(actor.cell, goal, zone_of(known_foes(stage)))
        return way_round if way_round or stage.scene.fight else paths.route(actor.cell, goal)
    return paths_for(stage, actor).route(actor.cell, goal, stage.roster.zones[OTHER[actor.side]])


def known_foes[S](stage: Stage[S]) -> frozenset[Cell]:
    """Where the party believes foes to be.

    Out of danger it remembers them, or a step that hid a guard would undo the detour round it.
    """
    cells = {foe.cell for foe in stage.standing("foes") if stage.is_shown(foe)}
    if not stage.scene.fight:
        cells.update(actor.mind.seen_at for actor in stage.world.actors)
    return frozenset(cells - {NOWHERE})


def within_reach[S](stage: Stage[S], actor: Actor[S], movement: int) -> Zone:
    """Its own cell, and the empty ones that an actor can walk to without meeting a hazard."""
    zones, here = stage.roster.zones, actor.cell
    foes = zones[OTHER[actor.side]]
    zone = paths_for(stage, actor).reach(here, movement, HAZARD_DETOUR, foes)
    return zone ^ zone & zones[actor.side] | 1 << here


def affordable[S](stage: Stage[S], actor: Actor[S], path: list[Cell], movement: int) -> list[Cell]:
    """As much of a path as can be walked now, ending on an empty cell.

    Anyone with movement left may take one step, however rough the ground.
    """
    costs, at = stage.field.lie.costs(stage.profiles[actor.id].gait), stage.roster.at
    count = 0
    for index, cell in enumerate(path):
        cost = costs[cell]
        if not cost or (cost > movement and (index or movement <= 0)):
            break
        if cell not in at:
            count = index + 1
        elif at[cell].side != actor.side:
            break
        movement -= cost
    return path[:count]


def can_walk[S](stage: Stage[S], actor: Actor[S]) -> bool:
    flags = stage.profiles[actor.id].flags
    return actor.status == "up" and "helpless" not in flags and "grounded" not in flags


async def walk[S](stage: Stage[S], actor: Actor[S], path: list[Cell]) -> None:
    """Takes the steps one by one, through friends and doors, until something interrupts.

    Over quiet ground the actor is put down only at the end.
    """
    rules, here, is_fight = stage.rules, actor.cell, stage.scene.fight is not None
    trail, who = [here], stage.who(actor) if stage.watched else None
    costs = stage.field.lie.costs(stage.profiles[actor.id].gait)
    contested = rules.contested(stage, actor) if is_fight else 0
    busy = EVERYWHERE if actor.id == stage.world.leader else eventful(stage, actor)
    for cell in path:
        if is_fight:
            rules.stride(stage, actor, costs[cell])
        if contested >> here & 1:
            stage.place(actor, here)
            await rules.provoke(stage, actor, cell)
            if not can_walk(stage, actor) or actor.cell != here or not stage.field.cost[cell]:
                break
            busy = EVERYWHERE
        trail.append(here := cell)
        if busy >> cell & 1:
            if not await _enter(stage, actor, cell):
                break
            busy = EVERYWHERE
    else:
        stage.place(actor, here)
    if stage.roster.is_crowded and actor.status == "up" and _shares_cell(stage, actor):
        stage.place(actor, stage.free_cell(actor.cell, ignoring=actor))
    if who:
        _report_walk(stage, stage.who(actor) if who.stance == "unseen" else who, trail)


async def _enter[S](stage: Stage[S], actor: Actor[S], cell: Cell) -> bool:
    """Returns whether the walk goes on."""
    door = stage.field.feature(cell)
    if door and door.is_door and door.use:
        stage.field.lay(cell, door.use.becomes)
    stage.place(actor, cell)
    pick_up(stage, actor, cell)
    await meet_terrain(stage, actor)
    if not can_walk(stage, actor) or not stage.rules.movement(actor) or actor.cell != cell:
        return False
    is_played = actor.id == stage.world.leader
    return not (is_played and _is_news(stage, actor) and not _shares_cell(stage, actor))


def _report_walk[S](stage: Stage[S], who: Who, trail: list[Cell]) -> None:
    """A foe's walk is told in stretches, so that the party learns only of those that it saw."""
    for seen, stretch in groupby(trail, lambda c: who.stance != "foe" or stage.party_sees(c)):
        cells = tuple(stretch)
        if len(cells) > 1:
            bearing = stage.grid.bearing(cells[0], cells[-1]) if stage.scene.fight else ""
            stage.report(Moved(who if seen else replace(who, stance="unseen"), cells, bearing))


def _is_news[S](stage: Stage[S], actor: Actor[S]) -> bool:
    """A foe has just come into view, so the player should choose again."""
    return any(
        not foe.mind.spotted and not stage.has(foe, "camouflage") and stage.sees(actor, foe.cell)
        for foe in stage.foes_of(actor)
    )


def _shares_cell[S](stage: Stage[S], actor: Actor[S]) -> bool:
    return any(other.cell == actor.cell for other in stage.standing() if other is not actor)


def pick_up[S](stage: Stage[S], actor: Actor[S], cell: Cell) -> bool:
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


class Move[S](Action[S]):
    key, name, purpose, aim = "move", "Move", "move", "hex"
    about = "Walk toward a hex, as far as your movement allows. A friend swaps places."

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        grounded = stage.profiles[actor.id].flags.get("grounded")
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
        if path := self._path(stage, actor, cell):
            await walk(stage, actor, path)
        elif partner := self._partner(stage, actor, cell):
            start, there = actor.cell, partner.cell
            stage.place(partner, start)
            await walk(stage, actor, [there])
            if actor.cell == there:
                stage.report(Moved(stage.who(partner), (there, start)))
            else:
                stage.place(partner, there)

    def _path(self, stage: Stage[S], actor: Actor[S], goal: Cell) -> list[Cell]:
        """Out of danger, the player takes one step at a time."""
        path = route(stage, actor, goal)
        if not stage.scene.fight and actor.id == stage.world.leader:
            path = path[:1]
        return affordable(stage, actor, path, stage.rules.movement(actor))

    def _partner(self, stage: Stage[S], actor: Actor[S], goal: Cell) -> Actor[S] | None:
        """The friend in the way, when the player cannot walk past."""
        path = route(stage, actor, goal) if actor.id == stage.world.leader else []
        other = stage.at(path[0]) if path else None
        return other if other and other.side == actor.side else None
