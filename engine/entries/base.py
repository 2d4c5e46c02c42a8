"""What every entry has."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.terms import Data

Id = Annotated[str, Meta(pattern="^[a-z0-9]+(-[a-z0-9]+)*$")]
Glyph = Annotated[str, Meta(min_length=1, max_length=1)]
Lines = Annotated[tuple[str, ...], Meta(min_length=1)]


class Entry(Data, frozen=True, kw_only=True):
    id: Id
    name: str
    text: str = ""
    source: Literal["book", "house"] = "house"
    automation: Literal["full", "partial", "narrated"] = "full"
    note: str = ""
    """What is missing from a partial entry, or how an unclear rule was read."""
