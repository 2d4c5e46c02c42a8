"""What the oracle reads the player's words with, and what can be staked on a try."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.fortunes import Fortune
from engine.effects.terms import ConditionId
from engine.entries.base import Entry, Lines

Sense = Literal["subject", "fact", "weather", "trait", "grammar", "check"]
Whereabouts = Literal["fight", "site", "road", "dilemma"]
"""The last is a decision inside a site."""
Hardness = Annotated[int, Meta(ge=0, le=3)]


class Lexicon(Entry, frozen=True, kw_only=True):
    """Words and phrases that mean one thing. Its `text` says back how they were understood.

    The engine knows each by its id, except those of the weather.
    """

    sense: Sense
    words: Lines


class Stake(Entry, frozen=True, kw_only=True):
    """What may come of something that the player tries in their own words."""

    where: Annotated[tuple[Whereabouts, ...], Meta(min_length=1)]
    least: Hardness = 0
    """The lowest difficulty at which it can be had."""
    success: tuple[Fortune, ...] = ()
    failure: tuple[Fortune, ...] = ()
    inflicts: ConditionId | None = None
    """On a foe, after a success."""
    backfires: ConditionId | None = None
    """On whoever tried, after a failure."""
