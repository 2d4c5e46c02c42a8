"""Draws up those of two sides who have not been given a place."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import sqrt

from engine.errors import BrasshexError
from engine.generate.surveys import Survey
from engine.hexes.grid import Cell, Grid
from engine.hexes.paths import UNREACHABLE

ENTRANCE_REACH = 16
"""A wave that came in from farther behind its side would miss the fight."""
WAVE_GAP = 5
"""How far behind its side a wave appears, when there is no entrance to use."""

_BEHIND, _AHEAD, _UNSEEN = 0.5, 6, 2
"""What counts against a place in the ranks, in hexes from the side's foremost."""


class Deployment:
    """Hands out cells, each of them once."""

    def __init__(
        self,
        survey: Survey,
        distance: int,
        posted: Sequence[Sequence[Cell]],
        taken: Iterable[Cell],
    ) -> None:
        """`posted` is where those of each side stand who are there at the start and are placed."""
        self._survey, self._foot, self._posted = survey, survey.foot, posted
        self._taken = set(taken)
        self._anchors = self._choose_anchors(distance)
        self._from = [self._foot.field(anchor) for anchor in self._anchors]
        self.gap = self._from[0][self._anchors[1]]
        self._apart = min(distance, self.gap)
        self._headings = [self._heading(side) for side in (0, 1)]

    def ranks(self, wanted: Sequence[int]) -> list[list[Cell]]:
        """Cells for so many of each side, front to back.

        The sides take ground in turn, in lots whose sizes ignore the head counts. So a side stands
        where it would against any number of foes, unless the map is too full for that.
        """
        queues = [iter(self._by_liking(side)) for side in (0, 1)]
        claims: list[list[Cell]] = [[], []]
        claimed = set(self._taken)
        for doubling in range(max(wanted).bit_length()):
            for side in (0, 1):
                foes = [self._anchors[1 - side], *self._posted[1 - side], *claims[1 - side]]
                away = self._foot.spread(foes)
                fit = (c for c in queues[side] if away[c] >= self._apart and c not in claimed)
                claims[side] += islice(fit, 1 << doubling)
                claimed.update(claims[side])
        chosen = [cells[:count] for cells, count in zip(claims, wanted, strict=True)]
        self._taken.update(*chosen)
        for side, cells in enumerate(chosen):
            if len(cells) < wanted[side]:
                cells += self._squeeze_in(side, wanted[side] - len(cells), chosen[1 - side])
        return [self._front_first(side, cells) for side, cells in enumerate(chosen)]

    def wave(self, side: int, count: int, entrance: Cell | None = None) -> list[Cell]:
        """Cells for latecomers, round an entrance, and the nearest to the fight first."""
        near = self._foot.field(self._entrance(side) if entrance is None else entrance)
        cells = self._take(sorted(self._reachable(near), key=near.__getitem__), count)
        return sorted(cells, key=self._from[1 - side].__getitem__)

    def _choose_anchors(self, distance: int) -> tuple[Cell, Cell]:
        survey, (first, second) = self._survey, self._posted
        if not first and not second:
            return survey.anchors(distance)
        first = first or [survey.opposite(second, distance)]
        second = second or [survey.opposite(first, distance)]
        front = min(first, key=self._foot.spread(second).__getitem__)
        return front, min(second, key=self._foot.field(front).__getitem__)

    def _heading(self, side: int) -> tuple[int, int]:
        """Toward the foe, or toward the corner that the foe is round."""
        own, other = self._anchors[side], self._anchors[1 - side]
        view = self._survey.field.sight(own)
        way = [
            cell for cell in self._foot.descend(self._from[1 - side], own, other) if cell in view
        ]
        return _offset(self._survey.grid, own, way[-1] if way and other not in view else other)

    def _depth(self, side: int, cell: Cell) -> float:
        """How many hexes a cell lies behind the side's front line."""
        across, down = self._headings[side]
        x, y = _offset(self._survey.grid, self._anchors[side], cell)
        return -(x * across + 3 * y * down) / (2 * sqrt(across * across + 3 * down * down) or 1)

    def _by_liking(self, side: int) -> list[Cell]:
        """Close together, abreast rather than in file, in one room, and out of the water."""
        field, own, other = self._survey.field, self._from[side], self._from[1 - side]
        view = field.sight(self._anchors[side])

        def dislike(cell: Cell) -> float:
            depth = self._depth(side, cell)
            out_of_line = max(_BEHIND * depth, -_AHEAD * depth)
            return own[cell] * field.cost[cell] + out_of_line + _UNSEEN * (cell not in view)

        return sorted((c for c in self._reachable(own) if own[c] <= other[c]), key=dislike)

    def _front_first(self, side: int, cells: list[Cell]) -> list[Cell]:
        return sorted(cells, key=lambda c: self._from[1 - side][c] + self._depth(side, c))

    def _squeeze_in(self, side: int, count: int, foes: list[Cell]) -> list[Cell]:
        own = self._from[side]
        away = self._foot.spread([self._anchors[1 - side], *self._posted[1 - side], *foes])
        cells = sorted(self._reachable(own), key=lambda c: (-min(away[c], self._apart), own[c]))
        return self._take(cells, count)

    def _entrance(self, side: int) -> Cell:
        own, other = self._from[side], self._from[1 - side]
        exits = self._survey.field.map.exits
        if ours := [cell for cell in exits if own[cell] < min(other[cell], ENTRANCE_REACH + 1)]:
            return min(ours, key=lambda cell: 2 * own[cell] - other[cell])
        behind = [cell for cell in self._reachable(own) if own[cell] <= WAVE_GAP]
        return max(behind, key=other.__getitem__, default=self._anchors[side])

    def _reachable(self, distances: Sequence[int]) -> list[Cell]:
        return [cell for cell in self._survey.safe if distances[cell] < UNREACHABLE]

    def _take(self, cells: Iterable[Cell], count: int) -> list[Cell]:
        free = list(islice((cell for cell in cells if cell not in self._taken), count))
        if len(free) < count:
            raise NoRoom(count - len(free))
        self._taken.update(free)
        return free


class NoRoom(BrasshexError):
    def __init__(self, left_over: int) -> None:
        super().__init__(
            f"map: It has no room for everyone: at least {left_over} would be left over."
            " Use fewer creatures, a larger drawing or the `open` map."
        )


def _offset(grid: Grid, start: Cell, end: Cell) -> tuple[int, int]:
    """In half hexes across, and rows down."""
    dq, dr = grid.delta(start, end)
    return 2 * dq + dr, dr
