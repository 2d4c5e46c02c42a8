"""What a mind has decided to do next."""

from msgspec import Struct

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.world.actors import Actor


class Choice[S](Struct, gc=False):
    action: Action[S]
    cell: Cell
    worth: float = 0.0
    """In shares of a creature's strength."""
    appeal: float = 0.0
    """Its worth as this mind weighs it, by whom it falls on."""
    target: Actor[S] | None = None
    """For a move, whoever it is made to get at."""
    motive: str = ""
    """For a move that leads up to nothing in this turn, what it is for."""
    then: Action[S] | None = None
    """What a move or a preparation leads up to."""
