"""Where a region's people settle, and the roads and the railway between them."""

from collections.abc import Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from engine.entries.regions import Lie, Sign
from engine.generate.relief import Relief
from engine.hexes.grid import Cell
from engine.hexes.paths import Paths

NEAREST, FARTHEST = 5, 8
"""Hexes from a settlement to the next."""
_APPEAL: Mapping[Lie, int] = {"plain": 6, "wood": 3, "hill": 2, "marsh": -4, "waste": -4}
_ROAD_COSTS: Mapping[Lie, int] = {
    "sea": 0, "plain": 4, "wood": 6, "hill": 8, "waste": 7, "marsh": 11, "river": 20,
    "mountain": 24,
}  # fmt: skip
_RAIL_COSTS: Mapping[Lie, int] = {**_ROAD_COSTS, "wood": 5, "hill": 14, "mountain": 50}
_ALONG_A_ROAD = 2
_OVER_THE_RAILS = 18


class Ways(NamedTuple):
    signs: dict[Cell, Sign]
    """A hex shows one way, so it is rail where a road crosses the line or shares a pass."""
    stations: list[Cell]


def settle(relief: Relief) -> list[Cell]:
    """Four or five places. The first is the city, near the middle of the land."""
    dice, grid, rim = relief.dice, relief.grid, set(relief.rim)
    appeal = {
        cell: _APPEAL[lie]
        + 3 * relief.touches(cell, "river")
        + 4 * relief.touches(cell, "sea")
        + dice.below(4)
        for cell, lie in relief.lies.items()
        if lie in _APPEAL and cell not in rim
    }
    off_centre = grid.distances(relief.middle())
    towns = [max(appeal, key=lambda cell: appeal[cell] - 4 * max(1, off_centre[cell]))]
    from_city = grid.distances(towns[0])
    for _ in range(dice.between(3, 4)):
        gap = relief.distances(towns)
        spots = [cell for cell in appeal if NEAREST <= gap[cell] <= FARTHEST]
        towns.append(
            max(spots, key=lambda c: appeal[c] + 2 * gap[c] - 3 * max(FARTHEST, from_city[c]))
        )
    return towns


def build_ways(relief: Relief, towns: list[Cell]) -> Ways:
    line = _stations(relief, towns)
    costs = _costs(relief, _RAIL_COSTS)
    for town in towns:
        costs[town] = _RAIL_COSTS["mountain"]
    rails = [cell for start, end in pairwise(line) for cell in _route(relief, costs, start, end)]
    signs: dict[Cell, Sign] = dict.fromkeys(rails, "rail")
    costs = _costs(relief, _ROAD_COSTS)
    for cell in rails:
        costs[cell] += _OVER_THE_RAILS
    tree, loops = _links(relief, towns)
    for start, end in tree + loops:
        # A loop is to open new country, so it gains nothing by following an old road.
        survey = costs if (start, end) in tree else _shunning(costs, signs)
        for cell in _route(relief, survey, start, end):
            if signs.setdefault(cell, "road") == "road":
                costs[cell] = _ALONG_A_ROAD
    signs.update({cell: "bridge" for cell in signs if relief.lies[cell] == "river"})
    signs.update(dict.fromkeys(towns, "road"))
    return Ways(signs, line)


def _stations(relief: Relief, towns: list[Cell]) -> list[Cell]:
    """In order along the line, which runs as straight through the city as it can."""
    city, *others = towns
    ends = max(combinations(others, 2), key=lambda pair: relief.grid.distance(*pair))
    return [ends[0], city, ends[1]][: relief.dice.choice((2, 3, 3))]


def _links(
    relief: Relief, towns: list[Cell]
) -> tuple[list[tuple[Cell, Cell]], list[tuple[Cell, Cell]]]:
    """The shortest links that join every town, and one or two of the next shortest."""
    spare = sorted(combinations(towns, 2), key=lambda pair: relief.grid.distance(*pair))
    joined, tree = {towns[0]}, []
    while len(joined) < len(towns):
        link = next(pair for pair in spare if (pair[0] in joined) != (pair[1] in joined))
        spare.remove(link)
        tree.append(link)
        joined.update(link)
    return tree, spare[: relief.dice.between(1, len(towns) - 3)]


def _costs(relief: Relief, by_lie: Mapping[Lie, int]) -> bytearray:
    costs = bytearray(relief.grid.size)
    for cell, lie in relief.lies.items():
        costs[cell] = by_lie[lie]
    return costs


def _shunning(costs: bytearray, signs: Mapping[Cell, Sign]) -> bytearray:
    dearer = costs.copy()
    for cell in signs:
        dearer[cell] = max(costs[cell], _ROAD_COSTS["hill"])
    return dearer


def _route(relief: Relief, costs: bytearray, start: Cell, end: Cell) -> list[Cell]:
    paths = Paths(relief.grid, bytes(costs))
    return paths.descend(paths.field(end), start, end)
