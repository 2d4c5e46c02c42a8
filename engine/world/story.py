"""A scenario's story, as part of the state: its sites, people, clocks and pace."""

from typing import Literal

from msgspec import field

from engine.entries.stories import Advantage, Difficulty, Way
from engine.hexes.grid import NOWHERE, Cell
from engine.world.actors import State
from engine.world.matters import Matter

Phase = Literal["scene", "region", "over"]
Outcome = Literal["won", "lost", "drawn"]
"""In a single fight it is the first side's, and only that can be drawn."""
Resolution = Way | Literal["fight", "flight", "defeat"]
Swell = Literal["build-up", "peak", "relief"]
DAY = 24


class Chapter(State, kw_only=True):
    """One site of a scenario: its plan, and then how it went."""

    kind: Literal["plot", "scheme", "road", "finale"] = "plot"
    situation: str
    site: str
    name: str
    cell: Cell = NOWHERE
    """In the region. A roadside scene has none."""
    faction: str
    templates: list[str]
    difficulty: Difficulty
    telling: int = 0
    ward: str
    quarry: str
    """Whoever is in charge."""
    clues: list[int] = []
    """The chapters that it leads to."""
    prize: str = ""
    advantage: Advantage | None = None
    find: str = ""
    needs: int = 1
    """The clues that the party still needs in order to find it."""
    learnt: int = 0
    """Its place in the order in which the party learnt of the sites."""
    is_closed: bool = False
    met: bool = False
    was_opposed: bool = False
    """It began with foes who could fight."""
    tried: list[Way] = []
    resolved_by: Resolution | None = None

    @property
    def is_lead(self) -> bool:
        return self.needs <= 0 and not self.is_closed and self.cell != NOWHERE


class Person(State, kw_only=True):
    name: str
    part: Literal["villain", "chief", "warden", "ward", "stranger", "own"]
    """The last is one that the player made up."""
    kind: str
    """The id of a creature entry."""
    faction: str = ""
    about: str = ""
    want: str
    secret: str
    manner: str
    is_known: bool = False
    knows_want: bool = False
    knows_secret: bool = False
    """These three are what the party knows."""
    regard: int = 0
    memories: list[str] = []
    """What they remember of the party. Each reads after their name."""
    fate: Literal["free", "held", "dead"] = "free"
    seen_on: int = 0
    """The day of their latest dealing with the party."""
    has_returned: bool = False


class Plan(State, kw_only=True):
    """Another faction's scheme, and its clock."""

    scheme: str
    faction: str
    chief: str
    town: int
    chapter: int
    ticks: int = 0
    size: int
    state: Literal["running", "stopped", "done"] = "running"


class Thread(State, kw_only=True):
    """A question or a goal of the player's own."""

    text: str
    is_open: bool = True
    uses: int = 0


class Rulings(State, kw_only=True):
    """What the oracle is bound by. A key names a site or a day, and then a question or a stake."""

    answers: dict[str, str] = {}
    spent: list[str] = []
    """The tries and twists that cannot be had again."""
    is_twist_owed: bool = False
    patrols_owed: list[str] = []
    """Where one has been promised, and could not come at once."""


class Pacing(State, kw_only=True):
    tension: float = 0.0
    swell: Swell = "build-up"
    beats: int = 0
    """Since the swell began."""
    calm: int = 0
    """Beats since anything happened."""
    health: float = 1.0
    """The party's, at the last beat."""
    last_move: str = ""


class Story(State, kw_only=True):
    """An encounter has only a title, a phase and an outcome."""

    plot: str = ""
    title: str
    faction: str = ""
    villain: str = ""
    chapters: list[Chapter] = []
    """The first is the opening, and the last is the finale."""
    chapter: int = 0
    visited: list[int] = []
    people: dict[str, Person] = {}
    plans: list[Plan] = []
    standing: dict[str, int] = {}
    """What each faction thinks of the party."""
    threads: list[Thread] = []
    rulings: Rulings = field(default_factory=Rulings)
    strength: float = 0.0
    """The starting party's, which every fight is measured against."""
    hour: int = 0
    tick_hours: int = DAY
    banked: int = 0
    """Hours toward the next tick."""
    clock: int = 0
    clock_size: int = 0
    portents: int = 0
    purse: int = 0
    warning: int = 0
    """The alarm that the next site will begin with."""
    was_true: bool = False
    """A choice made in character has paid out since the last arrival."""
    used: list[str] = []
    """Incidents, gambits and remarks that are not to come again soon."""
    matters: list[Matter] = []
    pacing: Pacing = field(default_factory=Pacing)
    defeats: int = 0
    phase: Phase = "scene"
    outcome: Outcome | None = None
    ended_outside: bool = False

    @property
    def day(self) -> int:
        return self.hour // DAY + 1

    @property
    def is_outside(self) -> bool:
        """The party is in the region, or was when the story ended."""
        return self.phase == "region" or self.ended_outside

    def holding(self, advantage: Advantage, *, won: bool) -> Chapter | None:
        """The site of an advantage, if the party has won it; or else if the villain keeps it."""
        sites = (one for one in self.chapters if one.advantage == advantage and one.met == won)
        return next(sites, None)
