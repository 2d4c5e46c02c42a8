"""Everything that a save must hold. Content appears here only by id."""

from typing import Literal

from engine.entries.encounters import Encounter, Tactics
from engine.entries.stories import Way
from engine.hexes.grid import NOWHERE, Cell
from engine.world.actors import NOBODY, Actor, Side, State
from engine.world.maps import Map
from engine.world.region import Region
from engine.world.story import Story

ROUND = 6
"""Ticks of the clock. Out of danger, a step takes one."""

Mode = Literal["story", "standard", "gritty"]
Verdict = Literal["win", "loss", "draw"]
DEFAULT_DIRECTOR, NO_DIRECTOR = "storyteller", "off"
FULL_ALARM = 3


class Options(State, kw_only=True):
    """With the content, these decide the starting world."""

    seed: str
    system: str
    hero: str
    homebrew: bool = True
    """The user's own packs lie over the shipped ones."""
    companions: int = 1
    mode: Mode = "standard"
    director: str = DEFAULT_DIRECTOR
    """A temperament, or `NO_DIRECTOR`."""
    tactics: Tactics = "full"
    """How the engine fights for the party."""
    ironman: bool = False
    """There is no undo."""
    encounter: Encounter | None = None
    """A single fight, in place of a scenario."""
    fight: int = 0
    """Which of the encounter's fights it is."""
    veterans: bytes = b""
    """The first side, as an earlier fight left it."""
    sequel: int = 0
    """How many scenarios of its campaign came before it."""
    fallen: tuple[str, ...] = ()
    """The ready heroes who died in those."""
    legacy: bytes = b""
    """All else that a sequel is handed. Like `veterans`, it is left out of the state."""


class Fight(State, kw_only=True):
    round: int = 0
    order: list[int] = []
    turn: int = -1
    """The place in `order` of whoever is acting, or acted last."""
    acting: bool = False
    opener: int = NOBODY
    """Whoever struck from hiding, and so goes first."""
    played_in: list[int] = []
    """The first two rounds in which the player has given a command."""


class Objective(State, kw_only=True):
    step: int = 0
    """The index of the situation's step in hand."""
    since: int = 0
    marks: list[list[Cell]] = []
    """For each step, the places that still need the party."""
    state: Literal["open", "met", "failed"] = "open"
    deadline: int | None = None


class Skirmish(State, kw_only=True):
    """How an encounter's fight stands."""

    rounds: int = 0
    """Those that are over; at the end, all that were begun."""
    vigour: float = 0.0
    stirred_at: int = 0
    """The last round that changed the sum of everyone's `vigour`."""
    verdict: Verdict | None = None
    """For the first side."""


class Scene(State, kw_only=True):
    map: Map
    templates: list[str] = []
    objective: Objective
    fight: Fight | None = None
    skirmish: Skirmish | None = None
    lethal: bool = False
    """The party can die here."""
    reserve: list[str] = []
    """The creatures that may yet come as reinforcements."""
    relieved: bool = False
    eased: bool = False
    """The director has sent guards off duty."""
    discoveries: int = 0
    """Those that the director has made a gift of."""
    pressed_at: int = 0
    """When the party was last in a fight, or the director last pressed it."""
    fought: bool = False
    sneaking: bool = False
    alarm: int = 0
    """At `FULL_ALARM`, everyone is hunting the party."""
    way: Way | None = None
    """How the guards were got past, if that was without a fight."""
    departure: Cell = NOWHERE
    """The exit that the party took."""


class Sitting(State, kw_only=True):
    """What a single fight needs in order to be played a turn at a time. Bulk fights have none."""

    drawn: int = 0
    """How many numbers its one stream has given."""
    followed: int
    """Whoever the player is deciding for, or else whoever acted last."""
    choices: dict[int, list[tuple[str, str]]] = {}
    """What each mind chose in its latest turn, and why."""


class Shelved[S](State, kw_only=True):
    """A site that the party has pulled back from."""

    scene: Scene
    actors: list[Actor[S]]
    left_at: int


class World[S](State, kw_only=True):
    options: Options
    story: Story
    scene: Scene
    actors: list[Actor[S]]
    region: Region | None = None
    shelf: dict[int, Shelved[S]] = {}
    """By chapter."""
    leader: int = NOBODY
    """The actor whom the player controls."""
    played: Side | None = None
    """In a single fight, the side whose actors the player controls, each in its turn."""
    sitting: Sitting | None = None
    turn: int = 0
    """How many commands the player has given."""
    time: int = 0
    next_id: int = 0
