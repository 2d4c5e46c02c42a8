"""Sheets and odds as plain data, so that one screen can draw any rule system."""

from typing import Literal

from msgspec import Struct

from engine.hexes.grid import Cell
from engine.world.events import Modifiers


class Track(Struct, frozen=True):
    """Boxes in groups of rising severity, marked from the left."""

    name: str
    groups: tuple[int, ...]
    marked: int
    state: str = ""


class Pool(Struct, frozen=True):
    name: str
    left: int
    size: int
    shape: Literal["pips", "gems", "number"] = "pips"


class Stat(Struct, frozen=True):
    name: str
    value: str
    why: str = ""


class SheetView(Struct, frozen=True):
    tracks: tuple[Track, ...]
    """The first is the one that decides most fights."""
    pools: tuple[Pool, ...]
    kit: tuple[Stat, ...]
    """What is in hand and what is worn."""


Sections = tuple[tuple[str, tuple[Stat, ...]], ...]
"""A whole sheet, under headings."""


class Term(Struct, frozen=True):
    """One side of a roll that has yet to be made."""

    name: str
    dice: str
    modifiers: Modifiers
    is_total: bool = False
    """`dice` already takes the modifiers in: a pool of 7d6, or a number to beat."""


class Forecast(Struct, frozen=True):
    chances: tuple[tuple[str, float], ...] = ()
    """The first is the chance that it works at all."""
    terms: tuple[Term, ...] = ()
    area: tuple[Cell, ...] = ()
