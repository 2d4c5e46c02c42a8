"""The country that a scenario is set in, as part of the state."""

from engine.hexes.grid import NOWHERE, Cell
from engine.world.actors import State
from engine.world.maps import Map

MILES = 5
"""Across one hex."""


class Town(State, kw_only=True):
    name: str
    cell: Cell
    quirk: str
    """What a traveller first notices."""
    has_station: bool = False
    is_shut: bool = False
    """It has been raided, and has nothing to offer."""
    visits: int = 0
    rumours: int = 0
    """How many the party has heard here."""
    stock: list[str] = []


class Region(State, kw_only=True):
    name: str
    map: Map
    """Its palette is of lands, its areas are named tracts, and what is not remembered is fog."""
    towns: list[Town]
    """The first is the city."""
    at: Cell = NOWHERE
    weather: str = ""
