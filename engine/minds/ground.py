"""Reading the ground: which hexes a mind would rather stand in, and by how much."""

from operator import itemgetter

from engine.hexes.grid import Cell, Grid
from engine.hexes.zones import Zone
from engine.minds.character import Character
from engine.minds.options import Mark
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.lie import HAZARD_DETOUR

type Virtue[S] = tuple[float, Zone, str, Actor[S] | None]
"""What it costs to stand outside a zone; what the zone is, and with respect to whom."""

_IN_A_HAZARD = 0.4
_SHARED_DANGER = 0.1
"""A foe who can get at a friend will attack someone anyway, so keeping clear gains little."""
_FRAILTY = 0.5
_UNSEEN = 0.3
"""A shooter can usually step round a corner, so hiding stops only this share of its fire."""
_COVERED = 0.25
_CORNERED = 0.06
_AT_HAND, _GUARD_REACH = 0.05, 2
_TRIFLE = 0.004


def read_ground[S](
    stage: Stage[S],
    actor: Actor[S],
    character: Character[S],
    marks: list[Mark[S]],
    protege: Actor[S] | None,
) -> list[Virtue[S]]:
    """The weightiest first."""
    lie, grid, here = stage.field.lie, stage.grid, actor.cell
    friends = stage.roster.zones[actor.side] ^ 1 << here
    alone = character.caution
    shared = alone * (_SHARED_DANGER + _FRAILTY * (1 - stage.rules.standing_vigour(actor)))
    virtues: list[Virtue[S]] = []
    brawlers = 0
    for foe, _ in marks:
        if foe.mind.routed or "helpless" in stage.profiles[foe.id].flags:
            continue
        close, far, reach = character.fears(foe.kind)
        if close > far:
            brawlers += 1
            safe = lie.paths(reach.gait).beyond(foe.cell, reach.pace, HAZARD_DETOUR)
            weight = (close - far) * (alone if friends & safe == friends else shared)
            virtues.append((weight, safe, "out of reach of", foe))
        if far:
            hidden, covered = lie.beyond_fire(foe.cell, reach.range, reach.night_vision)
            weight = far * (alone if friends & hidden == friends else shared)
            virtues.append((weight * _UNSEEN, hidden, "out of the line of fire of", foe))
            virtues.append((far * alone * _COVERED, covered, "in cover from", foe))
    if brawlers > 1:
        narrows = lie.paths(stage.profiles[actor.id].gait).narrows
        virtues.append((_CORNERED * character.cunning, narrows, "in a narrow place", None))
    if protege and marks:
        beside = grid.around(protege.cell, _GUARD_REACH)
        virtues.append((_AT_HAND * character.loyalty, beside, "close to", protege))
    if lie.hazards >> here & 1:
        virtues.append((_IN_A_HAZARD, grid.zone ^ lie.hazards, "out of the hazard", None))
    virtues.sort(key=itemgetter(0), reverse=True)
    while virtues and virtues[-1][0] < _TRIFLE:
        virtues.pop()
    return virtues


def best_part[S](region: Zone, virtues: list[Virtue[S]]) -> tuple[Zone, float]:
    """Narrows a region by each virtue that some of it has, and adds up the cost of the rest."""
    cost = 0.0
    for weight, zone, _, _ in virtues:
        if part := region & zone:
            region = part
        else:
            cost += weight
    return region, cost


def nearest_in(grid: Grid, region: Zone, cell: Cell) -> Cell:
    """Of a region that is not empty."""
    near = 1 << cell
    if region & region - 1:
        radius = 0
        while not region & near:
            radius += 1
            near = grid.around(cell, radius)
        region &= near
    return region.bit_length() - 1
