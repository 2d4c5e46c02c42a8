from collections import deque

from hypothesis import given
from hypothesis import strategies as st

from engine.hexes.grid import grid_of
from engine.hexes.paths import UNREACHABLE, Paths
from engine.hexes.zones import zone_of

GRID = grid_of(7, 6)
cells = st.sampled_from(GRID.cells)
walls = st.sets(cells, max_size=20)


def paths_of(solid=(), rough=()):
    open_cells = GRID.inside.difference(solid)
    return Paths(
        GRID, bytes((c in open_cells) * (9 if c in rough else 1) for c in range(GRID.size))
    )


def breadth_first(goals, solid):
    distances, queue = dict.fromkeys(goals, 0), deque(goals)
    while queue:
        cell = queue.popleft()
        for near in GRID.neighbours(cell):
            if near in GRID.inside and near not in solid and near not in distances:
                distances[near] = distances[cell] + 1
                queue.append(near)
    return [distances.get(cell, UNREACHABLE) for cell in range(GRID.size)]


@given(walls, st.lists(cells, min_size=1, max_size=3))
def test_a_distance_field_equals_a_breadth_first_search(solid, goals):
    assert list(paths_of(solid).spread(goals)) == breadth_first(goals, solid)


@given(walls, walls, cells, cells)
def test_a_route_is_a_shortest_way_round_what_is_blocked(solid, blocked, start, goal):
    solid, blocked = solid - {start, goal}, frozenset(blocked - {start, goal})
    route = paths_of(solid).route(start, goal, zone_of(blocked))
    shortest = breadth_first([goal], solid | blocked)[start]
    assert len(route) == (0 if shortest == UNREACHABLE else shortest)
    assert (solid | blocked).isdisjoint(route)
    assert all(b - a in GRID.steps for a, b in zip([start, *route], route, strict=False))


def test_a_route_is_straight_unless_a_detour_is_cheaper():
    start = GRID.cell(1, 2)
    assert paths_of().route(start, start + 3) == [start + 1, start + 2, start + 3]
    detour = paths_of(rough=[start + 1]).route(start, start + 3)
    assert start + 1 not in detour
    assert len(detour) == 4
