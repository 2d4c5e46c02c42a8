"""What the director and the oracle draw on."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.terms import Count, Share
from engine.entries.base import Entry, Lines

Move = Literal["complication", "patrol", "reinforcements", "hazard", "offer", "discovery", "quiet"]


class Director(Entry, frozen=True, kw_only=True):
    """A temperament. It decides when things happen, and never how strong the foes are.

    Its time is counted in beats: a round, a hex of the region, or a decision.
    """

    peak: Share
    """The tension at which a build-up has done its work."""
    patience: Annotated[int, Meta(ge=1, le=100)]
    """The beats of calm that it puts up with."""
    relief: Count
    """The beats of rest that it gives after a peak."""
    weights: dict[Move, Count]
    """Its liking for each move."""


class Table(Entry, frozen=True, kw_only=True):
    """Lines to draw one from."""

    rows: Lines
