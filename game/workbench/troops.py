"""Changes to who is in an encounter, and where they stand."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from engine.entries.encounters import Encounter, Position, Troop
from engine.errors import BrasshexError
from engine.generate.battlefields import rank_of
from engine.hexes.grid import Cell
from engine.simulate.variations import with_troops
from game.wording import capital
from game.workbench.layout import Layout, Piece


def pattern_of(troop: Troop) -> Troop:
    """One of a troop, with no place."""
    return replace(troop, count=1, at=())


def added(layout: Layout, side: int, troop: Troop, cell: Cell) -> Encounter:
    _require_free(layout, cell)
    return _joined(layout.encounter, side, troop, layout.grid.position(cell))


def removed(layout: Layout, piece: Piece) -> Encounter:
    return _with_line(layout, piece, _without(piece))


def moved(layout: Layout, piece: Piece, cell: Cell) -> Encounter:
    if cell != piece.cell:
        _require_free(layout, cell)
    at = (layout.grid.position(cell) if one == piece.position else one for one in piece.troop.at)
    return _with_line(layout, piece, replace(piece.troop, at=tuple(at)))


def altered(layout: Layout, piece: Piece, troop: Troop, *, together: bool = False) -> Encounter:
    """Unless they change `together`, one of several leaves its troop."""
    if together or piece.troop.count == 1:
        whole = replace(troop, count=piece.troop.count, at=piece.troop.at)
        return _with_line(layout, piece, whole)
    return _joined(removed(layout, piece), piece.side, troop, piece.position)


def defected(layout: Layout, piece: Piece) -> Encounter:
    return _joined(removed(layout, piece), 1 - piece.side, piece.troop, piece.position)


def restaffed(layout: Layout, side: int, troops: Sequence[Troop]) -> Encounter:
    """The new take the places of the old, front to back. Any more are drawn up beside them."""
    foes = [piece.cell for piece in layout.of_side(1 - side)]
    old = sorted(
        (piece for piece in layout.of_side(side) if not piece.troop.arrives),
        key=lambda piece: min((layout.grid.distance(piece.cell, foe) for foe in foes), default=0),
    )
    places, placed = (piece.position for piece in old), list(troops)
    for line, troop in sorted(enumerate(troops), key=lambda one: rank_of(layout.library, one[1])):
        placed[line] = replace(troop, at=tuple(islice(places, 0 if troop.arrives else troop.count)))
    return with_troops(layout.encounter, side, placed)


def room_near(layout: Layout, cell: Cell) -> Cell:
    """The nearest free hex by foot that does no harm."""
    field, away = layout.field, layout.field.paths.field(cell)
    free = (c for c in layout.grid.cells if layout.is_free(c) and not field.is_hazard(c))
    return min(free, key=lambda c: (c in field.map.hidden, away[c]), default=cell)


def _require_free(layout: Layout, cell: Cell) -> None:
    if piece := layout.pieces.get(cell):
        raise BrasshexError(f"That hex is taken: {piece.name}.")
    if not layout.is_free(cell):
        thing = layout.field.feature(cell) or layout.field.stack(cell)[0]
        raise BrasshexError(f"{capital(thing.name)} is no place to stand.")


def _without(piece: Piece) -> Troop:
    at = tuple(one for one in piece.troop.at if one != piece.position)
    return replace(piece.troop, count=len(at), at=at)


def _with_line(layout: Layout, piece: Piece, troop: Troop) -> Encounter:
    troops = list(layout.encounter.sides[piece.side].troops)
    troops[piece.line] = troop
    return with_troops(layout.encounter, piece.side, troops)


def _joined(encounter: Encounter, side: int, troop: Troop, position: Position) -> Encounter:
    troops, pattern = list(encounter.sides[side].troops), pattern_of(troop)
    for line, other in enumerate(troops):
        if pattern_of(other) == pattern:
            troops[line] = replace(other, count=other.count + 1, at=(*other.at, position))
            break
    else:
        troops.append(replace(pattern, at=(position,)))
    return with_troops(encounter, side, troops)
