import pytest

from engine.dice.stream import Dice
from engine.hexes.grid import grid_of
from engine.hexes.sight import SIGHT_RADIUS, Sight
from engine.hexes.zones import cells_in

GRID = grid_of(24, 20)


@pytest.mark.parametrize("walls", [0.0, 0.04, 0.1, 0.2, 0.35])
def test_sight_over_floor_is_the_usual_hex_line(walls):
    dice = Dice("sight", str(walls))
    opaque = [cell not in GRID.inside or dice.chance(walls) for cell in range(GRID.size)]
    floor, sight = [cell for cell in GRID.cells if not opaque[cell]], Sight(GRID, bytes(opaque))

    def is_clear(start, end):
        lines = (GRID.line(start, end, nudge) for nudge in (1e-6, -1e-6))
        return any(not any(opaque[cell] for cell in line) for line in lines)

    for origin in dice.shuffled(floor)[:8]:
        near = [cell for cell in floor if GRID.distance(origin, cell) <= SIGHT_RADIUS]
        seen = set(cells_in(sight(origin))) & set(floor)
        assert seen == {cell for cell in near if is_clear(origin, cell)}


def test_a_wall_is_seen_and_hides_what_is_behind_it():
    origin = GRID.cell(5, 5)
    walls = bytes(c not in GRID.inside or c == origin + 2 for c in range(GRID.size))
    view = cells_in(Sight(GRID, walls)(origin))
    assert [origin + away in view for away in range(5)] == [True, True, True, False, False]
