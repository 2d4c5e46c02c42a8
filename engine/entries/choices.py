"""Decisions that are put to the player in words: incidents, and ways past a site's guards."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.fortunes import Fortune
from engine.effects.terms import Check, Data, Motive
from engine.entries.base import Entry
from engine.entries.places import Layout
from engine.entries.regions import Lie

Mood = Literal["complication", "hazard", "offer", "discovery"]


class Upshot(Data, frozen=True, kw_only=True):
    text: str = ""
    effects: tuple[Fortune, ...] = ()


class Option(Data, frozen=True, kw_only=True):
    """The menu works out its cost and its risk from the effects, so the text need not say them."""

    text: str
    check: Check | None = None
    """Whoever in the party is best at it rolls. With none, it always succeeds."""
    difficulty: int = 1
    against: Check = "notice"
    """In a gambit, the keenest guard opposes the check with this, in place of a difficulty."""
    price: tuple[Fortune, ...] = ()
    """Paid whatever comes of it."""
    success: Upshot
    failure: Upshot = Upshot()
    motives: tuple[Motive, ...] = ()


Options = Annotated[tuple[Option, ...], Meta(min_length=2, max_length=4)]


class Incident(Entry, frozen=True, kw_only=True):
    """Something that the director puts in the party's way. Its `text` sets it out."""

    where: Literal["road", "site", "town"]
    mood: Mood
    about: Literal["nobody", "stranger", "friend", "enemy", "thread"] = "nobody"
    """Who $person is: someone new, or someone who remembers the party. Or it is about $thread."""
    lands: tuple[Lie, ...] = ()
    """Where on the road it can happen; empty is anywhere."""
    foul_weather: bool = False
    options: Options


class Hurdle(Data, frozen=True, kw_only=True):
    text: str
    options: Options


class Gambit(Entry, frozen=True, kw_only=True):
    """A way to meet an objective with no fight. Its `text` is the plan, in a line.

    Stealth takes the party in and out unseen. Skill gets the guards out of the way.
    """

    way: Literal["stealth", "skill"]
    foes: Literal["any", "people", "beasts"] = "any"
    needs: Literal["nothing", "light", "gloom", "patrol"] = "nothing"
    layouts: tuple[Layout, ...] = ()
    """Where it can be tried; empty is anywhere."""
    hurdles: Annotated[tuple[Hurdle, ...], Meta(min_length=2, max_length=4)]
    success: str
    failure: str
