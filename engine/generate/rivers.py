"""Rivers, which rise in the hills and run down to the sea or off the map."""

from heapq import heapify, heappop, heappush

from engine.generate.relief import Relief
from engine.hexes.grid import Cell

_SHORTEST, _BEST_LENGTH = 5, 15
_SPRINGS_APART = 4
_MEANDER = 30


def cut_rivers(relief: Relief) -> list[list[Cell]]:
    """One to three courses, each from its spring. A later one may end by joining an earlier."""
    dice, downstream = relief.dice, _drainage(relief)
    springs = dice.shuffled(relief.cells_of("hill", "mountain"))
    ends = {*relief.rim, *(near for sea in relief.cells_of("sea") for near in relief.beside(sea))}
    rivers: list[list[Cell]] = []
    for _ in range(dice.choice((1, 2, 2, 3, 3))):
        courses = [_course(spring, downstream, ends) for spring in springs]
        river = max(courses, key=lambda course: _worth(relief, course), default=[])
        if rivers and len(river) < _SHORTEST:
            break
        rivers.append(river)
        relief.lies.update(dict.fromkeys(river, "river"))
        ends.update(near for cell in river for near in relief.beside(cell))
        apart = relief.distances(river)
        springs = [spring for spring in springs if apart[spring] >= _SPRINGS_APART]
    return rivers


def _worth(relief: Relief, course: list[Cell]) -> int:
    """A river should rise by a mountain, soon leave the heights, and be of a good length."""
    high = sum(relief.lies[cell] in ("hill", "mountain") for cell in course)
    return (
        8 * relief.touches(course[0], "mountain") - 2 * abs(len(course) - _BEST_LENGTH) - 2 * high
    )


def _course(spring: Cell, downstream: dict[Cell, Cell], ends: set[Cell]) -> list[Cell]:
    course = [spring]
    while course[-1] not in ends:
        course.append(downstream[course[-1]])
    return course


def _drainage(relief: Relief) -> dict[Cell, Cell]:
    """Where each hex sheds its water. Hollows are filled until they spill, so none is a trap."""
    heights = relief.heights
    outlets = relief.cells_of("sea") or [min(relief.rim, key=heights.__getitem__)]
    downstream = {cell: cell for cell in outlets}
    shore = [(0, cell) for cell in outlets]
    heapify(shore)
    rim = set(relief.rim)
    while shore:
        _, cell = heappop(shore)
        for near in relief.beside(cell):
            if near not in downstream:
                downstream[near] = cell
                # Water is slow to take the rim, or most rivers would leave before they were seen.
                level = heights[near] + relief.dice.below(_MEANDER) + 100 * (near in rim)
                heights[near] = max(heights[near], heights.get(cell, 0))
                heappush(shore, (level, near))
    return downstream
