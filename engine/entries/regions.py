"""The country between the sites: its land, its weather and its names."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.entries.base import Entry, Lines
from engine.entries.places import Layout, Terrain

Lie = Literal["sea", "marsh", "plain", "wood", "hill", "mountain", "waste", "river"]
Sign = Literal["road", "rail", "bridge", "town", "city", "site", "finale", "done"]


class Land(Terrain, frozen=True, kw_only=True):
    """What a hex of the region is. It is drawn as terrain is. A system has one for each part.

    A lie of the land is ground; a road, a rail or a bridge is an overlay; a place is a feature.
    """

    part: Lie | Sign
    slowness: Annotated[float, Meta(ge=0, le=10)] = 1.0
    """How many times as long it takes to cross as open country; 0 cannot be crossed."""
    vista: Annotated[int, Meta(ge=1, le=6)] = 2
    """How many hexes can be seen from it."""
    tracts: tuple[str, ...] = ()
    """Names for a stretch of it."""
    layouts: tuple[Layout, ...] = ()
    """The kinds of site that belong on it."""


class Weather(Entry, frozen=True, kw_only=True):
    """It lasts two days. Its `text` says what it does."""

    weight: Annotated[int, Meta(ge=1, le=100)] = 1
    slowness: Annotated[float, Meta(ge=0.5, le=3)] = 1.0
    blinds: bool = False
    """Only the next hex can be seen."""
    template: Annotated[str, Meta(extra={"refers": ("scene-template",)})] | None = None
    """It lies over any site under the open sky."""
    arrivals: Lines
    """Ways to say that it has set in."""

    @property
    def is_foul(self) -> bool:
        return self.slowness > 1 or self.blinds


class Country(Entry, frozen=True, kw_only=True):
    """A rule system's stock of names for regions and what is in them."""

    regions: Lines
    towns: Annotated[tuple[str, ...], Meta(min_length=6)]
    quirks: Lines
    """A sentence each, on what a traveller first notices about a settlement."""
    coin: tuple[str, str]
    """One of them, and several."""
    inn: str
    healer: str
    market: str
    train: str
    """These four read in mid-sentence: the inn, the surgeon, the market, the train."""
