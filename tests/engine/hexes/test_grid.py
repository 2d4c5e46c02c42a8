import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.hexes.grid import Grid, grid_of

GRID = grid_of(15, 14)
MIDDLE = GRID.cell(7, 7)
cells = st.sampled_from(GRID.cells)


def test_every_position_has_a_cell_of_its_own():
    places = [(x, y) for y in range(14) for x in range(15)]
    assert [GRID.position(GRID.find(*place)) for place in places] == places
    assert [GRID.find(*place) for place in ((-1, 0), (15, 0), (0, -1), (0, 14))] == [None] * 4


def test_no_neighbour_wraps_round_the_edge():
    for cell in GRID.cells:
        for near in GRID.neighbours(cell):
            assert 0 <= near < GRID.size
            assert GRID.distance(cell, near) == 1


@pytest.mark.parametrize("row", [6, 7])
@pytest.mark.parametrize(("upward", "rows"), [(True, -1), (False, 1)])
def test_going_straight_up_or_down_keeps_to_one_column(row, upward, rows):
    cell = GRID.cell(5, row)
    for step in range(1, 5):
        cell = GRID.straight(cell, upward=upward)[0]
        assert GRID.position(cell) == (5, row + rows * step)


@given(cells, st.integers(0, 20))
def test_a_disc_is_the_cells_within_its_radius_nearest_first(centre, radius):
    disc = GRID.disc(centre, radius)
    assert sorted(disc) == [cell for cell in GRID.cells if GRID.distance(centre, cell) <= radius]
    assert disc == sorted(disc, key=lambda cell: GRID.distance(centre, cell))


@given(cells, cells)
def test_a_line_steps_from_hex_to_hex(start, end):
    line = [start, *GRID.line(start, end)]
    assert line[-1] == end
    assert [GRID.distance(start, cell) for cell in line] == list(range(len(line)))
    assert all(line[i + 1] - line[i] in GRID.steps for i in range(len(line) - 1))


@pytest.mark.parametrize("way", range(6))
def test_a_line_along_an_edge_takes_the_side_of_its_nudge(way):
    flanks = GRID.steps[way], GRID.steps[way - 1]
    end = MIDDLE + sum(flanks)
    sides = {GRID.line(MIDDLE, end, nudge)[0] for nudge in (1e-6, -1e-6)}
    assert sides == set(GRID.facing(MIDDLE, end)) == {MIDDLE + step for step in flanks}


@pytest.mark.parametrize("step", GRID.steps)
def test_a_cone_widens_alike_in_every_direction(step):
    cone = [c for c in GRID.disc(MIDDLE, 5) if GRID.cone(MIDDLE, MIDDLE + step, 5) >> c & 1]
    assert [GRID.distance(MIDDLE, cell) for cell in cone] == [1, 2, 3, 4, 4, 4, 5, 5, 5]
    assert MIDDLE + 5 * step in cone


def test_bearings():
    places = {"east": (12, 7), "north": (7, 1), "south-west": (3, 12), "west": (0, 7)}
    assert [GRID.bearing(MIDDLE, GRID.cell(*place)) for place in places.values()] == list(places)


def test_an_oversized_map_is_refused_with_the_limit():
    with pytest.raises(ValueError, match="500"):
        Grid(501, 10)
