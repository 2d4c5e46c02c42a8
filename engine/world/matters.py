"""Decisions that wait for the player. While one does, nothing else moves."""

from engine.world.actors import State


class Pending(State, kw_only=True, tag=str.lower, tag_field="is"):
    """The base of the matters."""


class Parley(Pending, kw_only=True):
    listener: int
    attitude: int
    doubts: int
    """The exchanges that the party has yet to win."""
    patience: int
    """Those that it can lose before the talk is over."""
    words: str
    """What the listener said last."""
    spent: list[str] = []
    """The tacks that cannot be tried again."""
    heard: list[str] = []
    """Those that have worked, once for each time."""
    feeling: int = 0
    """What the listener will think of the party afterwards."""


class Attempt(Pending, kw_only=True):
    """A gambit that is under way."""

    gambit: str
    hurdle: int = 0
    failed: list[int] = []
    """The options that have been tried at this hurdle."""


class Episode(Pending, kw_only=True):
    """An incident, and whom or what it is about."""

    incident: str
    person: str = ""
    thread: str = ""


class Captive(Pending, kw_only=True):
    person: str
    actor: int


class Visit(Pending, kw_only=True):
    town: int
    at_market: bool = False


Matter = Parley | Attempt | Episode | Captive | Visit
