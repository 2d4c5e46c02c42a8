"""Sheets and odds as plain data, so that one screen can draw any rule system."""

from typing import Literal

from msgspec import Struct

from engine.hexes.grid import Cell
from engine.world.events import Modifiers

OUT_OF_SIGHT = "Out of sight"
INNATE = "its nature"
"""The reason for a number that a stat block prints."""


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

    @property
    def chance(self) -> float:
        """That it works at all. What needs no roll is certain."""
        return self.chances[0][1] if self.chances else 1.0


def works(chance: float, *terms: Term) -> Forecast:
    return Forecast((("Works", chance),), terms)


def to_reach(name: str, number: int) -> Term:
    """The side of a roll that is a plain number."""
    return Term(name, str(number), (), is_total=True)


def d6_pool(name: str, size: int, parts: Modifiers) -> Term:
    return Term(name, f"{size}d6", parts, is_total=True)


def noun_for(count: int, noun: str, plural: str = "") -> str:
    return noun if count == 1 else plural or f"{noun}s"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun_for(count, noun, plural)}"


def armour_stops(damage: int) -> str:
    return f"armour stops {damage}" if damage else ""
