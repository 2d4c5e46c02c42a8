"""What a key or a click means on the map: a step, a blow, the way to a goal, or to the unknown.

All of it uses only what the party remembers.
"""

from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.hexes.paths import UNREACHABLE
from engine.play import objectives
from engine.rules.action import Action
from engine.rules.deeds import use_at
from engine.rules.movement import can_walk, known_foes, route
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage
from engine.rules.strikes import Charging
from engine.world.commands import Command


def best_attack[S](stage: Stage[S], cell: Cell) -> Action[S] | None:
    """The plain attack that the leader would make on a cell; an illegal one if none is legal.

    One that can hit is preferred. Things that are used up are left for the player to choose.
    """
    leader = stage.leader
    closes_in = stage.creature(leader).role in ("brute", "skirmisher")
    attacks = [
        action
        for action in repertoire(stage, leader).values()
        if (action.purpose == "attack" and not action.is_scarce)
        # A charge closes in for someone who is better with a blade than a gun.
        or (closes_in and isinstance(action, Charging) and not action.barred(stage, leader))
    ]
    in_reach = [
        action for action in attacks if not action.refuses(stage, leader, cell, leader.cell)
    ]
    legal = [action for action in in_reach if not action.barred(stage, leader)]
    if not in_reach:
        return max(attacks, key=lambda action: action.reach, default=None)
    able = [action for action in legal if action.forecast(stage, leader, cell).chance]
    return max(
        able or legal or in_reach, key=lambda action: action.worth(stage, leader, cell, leader.cell)
    )


def bump[S](stage: Stage[S], cell: Cell) -> Command:
    """Walking into a foe attacks it, and walking into a chest or a lock works it.

    Someone who cannot walk tries to get up or get free.
    """
    leader, other = stage.leader, stage.at(cell)
    if other and not stage.is_shown(other):
        other = None
    if not can_walk(stage, leader):
        for action in repertoire(stage, leader).values() if not other else ():
            if action.purpose == "escape" and not action.barred(stage, leader):
                return Command(action.key)
    if other and other.side != leader.side:
        attack = best_attack(stage, cell)
        return Command(attack.key if attack else "move", cell)
    if use_at(stage, cell) and not stage.field.cost[cell]:
        return Command("use", cell)
    return Command("move", cell)


def toward[S](stage: Stage[S], goal: Cell) -> Command:
    """The next command on the way to a cell."""
    leader = stage.leader
    if goal not in stage.grid.inside or not (path := route(stage, leader, goal)):
        raise IllegalCommand("You know of no way there.")
    if len(path) == 1 or not can_walk(stage, leader):
        return bump(stage, path[0])
    return Command("move", goal if stage.scene.fight else path[0])


def next_place[S](stage: Stage[S]) -> Cell | None:
    """The nearest place that the objective needs."""
    places, here = objectives.places(stage), stage.leader.cell
    if len(places) < 2:
        return places[0] if places else None
    # Measured as the route will be, so that no step toward one makes another the nearer.
    paths = stage.field.known_paths()
    return min(places, key=lambda place: paths.field(place)[here])


def to_objective[S](stage: Stage[S]) -> Command:
    """With nowhere to be, as when holding out, it waits."""
    goal = next_place(stage)
    if goal is None:
        return Command("wait")
    here = stage.leader.cell
    if here in objectives.places(stage) and here in stage.scene.map.exits:
        return Command("leave")
    return toward(stage, goal)


def curiosities[S](stage: Stage[S]) -> list[Cell]:
    """Remembered chests and loot. A friend who stands on some will swap places, so that counts."""
    plan, kinds = stage.scene.map, stage.field.kinds
    taken = known_foes(stage) | {stage.leader.cell}
    return [
        cell
        for cell in plan.litter
        if (seen := kinds[plan.remembered[cell]]) and not stage.field.is_hazard(cell)
        if seen.holds_loot or (stage.field.is_open(cell) and cell not in taken)
    ]


def explore[S](stage: Stage[S]) -> Command:
    """A step toward the nearest loot or unseen place."""
    if stage.scene.fight:
        raise IllegalCommand("Not in a fight.")
    remembered, steps = stage.scene.map.remembered, stage.grid.steps
    paths = stage.field.known_paths(unknown=0)
    frontier = [
        cell
        for cell in stage.grid.cells
        if not remembered[cell] and any(paths.costs[cell + step] for step in steps)
    ]
    goals, here = [*curiosities(stage), *frontier], stage.leader.cell
    distances = paths.spread(goals, blocked=known_foes(stage))
    path = paths.descend(distances, here) if distances[here] < UNREACHABLE else []
    if not path and paths.descend(paths.spread(goals), here):
        raise IllegalCommand("The only way on is past a foe.")
    if not path:
        raise IllegalCommand("You have seen all that can be reached.")
    if stage.field.is_hazard(path[0]):
        hazard = stage.field.stack(path[0])[-1].name
        raise IllegalCommand(f"The only way on is through the {hazard}.")
    return bump(stage, path[0])
