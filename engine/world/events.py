"""What comes out of the engine. An event holds all that is needed to tell it, at any later time."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.hexes.grid import Cell

Stance = Literal["you", "friend", "foe", "unseen"]
Tone = Literal["plain", "good", "bad", "story", "speech", "hint", "weather"]
Keep = Literal["story", "speech", "note", "oracle"]
Result = Literal["miss", "hit", "critical", "fumble"]
Modifiers = tuple[tuple[str, int], ...]


class Who(Struct, frozen=True, array_like=True):
    """Someone as the player knew them at the time."""

    id: int
    name: str
    named: bool
    stance: Stance


class Roll(Struct, frozen=True, array_like=True):
    name: str
    dice: str
    modifiers: Modifiers
    total: int
    unit: str = ""
    """What a pool's total counts, such as successes. Its modifiers are then numbers of dice."""


class Happening(Struct, frozen=True, tag=str.lower, tag_field="is", omit_defaults=True):
    """The base of the events."""


class Moved(Happening, frozen=True):
    who: Who
    path: tuple[Cell, ...]
    bearing: str = ""
    """Given for moves in a fight, which are worth telling."""


class Acted(Happening, frozen=True):
    """`says` is a plain verb and what follows it, with $target for the target."""

    who: Who
    says: str
    target: Who | None = None
    rolls: tuple[Roll, ...] = ()
    success: bool | None = None


class Attacked(Happening, frozen=True):
    who: Who
    verb: str
    target: Who
    rolls: tuple[Roll, ...]
    result: Result
    word: str = ""
    """What the rule system calls that result, if it has a word of its own."""


class Harmed(Happening, frozen=True):
    """`harm` and `state` are in the system's own words: '2 Stress', 'Hurt'."""

    who: Who
    harm: str
    state: str = ""
    stopped: str = ""
    cause: str = ""
    rolls: tuple[Roll, ...] = ()


class Dropped(Happening, frozen=True):
    who: Who
    says: str


class Spotted(Happening, frozen=True):
    foes: tuple[Who, ...]
    danger: str
    aware: bool


class RoundBegan(Happening, frozen=True):
    number: int
    order: tuple[Who, ...]


class Told(Happening, frozen=True):
    text: str
    tone: Tone = "plain"
    journal: Keep | None = None
    """What it is kept in the journal as."""


class Noted(Happening, frozen=True):
    """Something for the journal alone, because the player has seen it some other way."""

    text: str
    title: str = ""


class Directed(Happening, frozen=True):
    """A move of the director's, and its reason. The player sees only its effects."""

    move: str
    reason: str


class Gauged(Happening, frozen=True):
    """The director's reading at one beat."""

    tension: int
    """Out of 100."""
    swell: str


class Decided(Happening, frozen=True):
    """What a mind chose, and why. The player sees only the deed."""

    who: Who
    choice: str
    reason: str


class Passage(Happening, frozen=True):
    """A page of the story: an opening, an arrival, an aftermath or an epilogue."""

    title: str
    text: str
    kind: Literal["opening", "arrival", "aftermath", "ending", "aside"] = "aside"
    day: int = 0


Event = (
    Moved | Acted | Attacked | Harmed | Dropped | Spotted | RoundBegan | Told | Directed | Decided
    | Passage | Noted | Gauged
)  # fmt: skip


def recast(event: Event, change: Callable[[Who], Who]) -> Event:
    """An event with a change made to everyone who is named in it."""
    match event:
        case Told() | Directed() | Passage() | Noted() | Gauged():
            return event
        case Spotted():
            return replace(event, foes=tuple(map(change, event.foes)))
        case RoundBegan():
            return replace(event, order=tuple(map(change, event.order)))
        case Acted(target=Who() as target) | Attacked(target=target):
            return replace(event, who=change(event.who), target=change(target))
    return replace(event, who=change(event.who))
