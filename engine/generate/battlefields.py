"""An encounter's map, and where each combatant stands on it."""

from copy import deepcopy
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.entries.encounters import MOST_COMBATANTS, Encounter, Team, Troop, troop_label
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.creatures import creature_of
from engine.generate.drawings import drawing_of
from engine.generate.formations import Deployment, NoRoom
from engine.generate.grounds import kind_of_ground, survey_of
from engine.generate.surveys import Survey
from engine.hexes.grid import Cell, grid_of
from engine.world.field import Field
from engine.world.maps import Map

FRONT_TO_BACK = ("brute", "swarm", "skirmisher", "leader", "shooter", "caster")
DISTANCE_SLACK = 2
"""A generated map may fall this far short of the distance. A drawn one gives what it can."""

Stations = list[list[Cell]]
"""For each troop of a side, its creatures' cells."""


class Battlefield(NamedTuple):
    map: Map
    places: tuple[list[Cell], list[Cell]]
    """For each side, a cell for each of its creatures, troop by troop."""


def lay_out(library: Library, encounter: Encounter) -> Battlefield:
    """Raises a `BrasshexError` if the drawing is faulty, or someone cannot be stood on the map."""
    check_size(encounter)
    survey = survey_of(library, encounter)
    stations = _given(survey.field, encounter)
    if any(len(troop.at) < troop.count for team in encounter.sides for troop in team.troops):
        _draw_up(library, encounter, survey, stations)
    first, second = (list(chain(*side)) for side in stations)
    return Battlefield(deepcopy(survey.field.map), (first, second))


def drawn(library: Library, encounter: Encounter) -> Encounter:
    """The same fight, with its map as a drawing and everyone placed. A drawing keeps its marks."""
    battlefield, ground = lay_out(library, encounter), encounter.map
    if not ground.rows or not set(encounter.templates) <= set(ground.shows):
        shows = tuple(dict.fromkeys(ground.shows * bool(ground.rows) + encounter.templates))
        drawing = drawing_of(library, battlefield.map, kind_of_ground(library, encounter))
        ground = replace(drawing, light=ground.light, shows=shows)
    return replace(pinned(encounter, battlefield), map=ground)


def pinned(encounter: Encounter, battlefield: Battlefield) -> Encounter:
    """With everyone placed as on a battlefield, so that moving one moves no other."""
    grid = grid_of(battlefield.map.columns, battlefield.map.rows)

    def placed(team: Team, cells: list[Cell]) -> Team:
        positions = map(grid.position, cells)
        troops = (replace(one, at=tuple(islice(positions, one.count))) for one in team.troops)
        return replace(team, troops=tuple(troops))

    first, second = map(placed, encounter.sides, battlefield.places, strict=True)
    return replace(encounter, sides=(first, second))


def check_size(encounter: Encounter) -> None:
    if (size := sum(team.size for team in encounter.sides)) > MOST_COMBATANTS:
        raise BrasshexError(f"A fight may have at most {MOST_COMBATANTS} combatants, not {size}.")


def _given(field: Field, encounter: Encounter) -> list[Stations]:
    """The places that troops name for themselves."""
    grid, holders = field.grid, dict[Cell, str]()

    def cells_of(troop: Troop, label: str) -> list[Cell]:
        if len(troop.at) > troop.count:
            raise BrasshexError(
                f"{label}: It has {len(troop.at)} places, but its count is {troop.count}."
            )
        for column, row in troop.at:
            cell, where = grid.find(column, row), f"{label}: at: [{column}, {row}]"
            if cell is None:
                corner = f"[{grid.columns - 1}, {grid.rows - 1}]"
                raise BrasshexError(f"{where} is off the map, which runs from [0, 0] to {corner}.")
            if not field.is_open(cell):
                thing = (field.feature(cell) or field.stack(cell)[0]).name
                raise BrasshexError(f"{where} is no place to stand: {thing}.")
            if cell in holders:
                raise BrasshexError(f"{where} is taken by {holders[cell]}.")
            holders[cell] = label
        return [grid.cell(*position) for position in troop.at]

    return [
        [
            cells_of(troop, troop_label(side, line, troop.name or troop.creature))
            for line, troop in enumerate(team.troops)
        ]
        for side, team in enumerate(encounter.sides)
    ]


def _draw_up(
    library: Library, encounter: Encounter, survey: Survey, stations: list[Stations]
) -> None:
    """Fills each troop's stations."""
    if not survey.safe:
        raise NoRoom(1)
    sides = [
        sorted(zip(team.troops, cells, strict=True), key=lambda one: rank_of(library, one[0]))
        for team, cells in zip(encounter.sides, stations, strict=True)
    ]
    present = [[(troop, cells) for troop, cells in side if not troop.arrives] for side in sides]
    posted = [[cell for _, cells in side for cell in cells] for side in present]
    taken = (cell for side in stations for cells in side for cell in cells)
    deployment = Deployment(survey, encounter.distance, posted, taken)
    is_short = deployment.gap < encounter.distance - DISTANCE_SLACK
    if is_short and not encounter.map.rows and not any(posted):
        raise BrasshexError(
            f"distance: On this map the sides can be at most {deployment.gap} hexes apart."
        )
    wanted = [sum(troop.count - len(cells) for troop, cells in side) for side in present]
    for side, ranks in zip(present, map(iter, deployment.ranks(wanted)), strict=True):
        for troop, cells in side:
            cells += sorted(islice(ranks, troop.count - len(cells)))
    for number, side in enumerate(sides):
        for troop, cells in side:
            if missing := troop.count - len(cells):
                cells += sorted(deployment.wave(number, missing, cells[0] if cells else None))


def rank_of(library: Library, troop: Troop) -> int:
    """How far from the front it stands."""
    rank = FRONT_TO_BACK.index(creature_of(library, troop).role)
    return max(rank, FRONT_TO_BACK.index("leader")) if troop.leader else rank
