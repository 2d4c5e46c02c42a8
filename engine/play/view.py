"""All that the player may know, as plain data. No screen can show more than is here."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.effects.terms import Aim
from engine.entries.places import Terrain
from engine.entries.stories import Way
from engine.hexes.grid import Cell, Grid
from engine.rules.action import Purpose
from engine.rules.display import Sections, SheetView
from engine.world.actors import Side, Status
from engine.world.events import (
    Who,
)
from engine.world.story import Outcome, Phase, Resolution

Note = tuple[str, str]
"""A name, and what it means."""


class Figure(NamedTuple):
    who: Who
    glyph: str
    cell: Cell
    status: Status
    vigour: float
    aware: bool
    doing: str
    conditions: tuple[str, ...]
    is_member: bool


class Chart(NamedTuple):
    """The map as the party sees and remembers it. The layers hold indexes into `kinds`."""

    grid: Grid
    kinds: list[Terrain | None]
    remembered: bytes
    beneath: Mapping[Cell, int]
    """Every cell in view, and its ground."""
    lamplight: Mapping[Cell, float]
    light: int
    loot: tuple[Cell, ...]
    goals: tuple[Cell, ...]


class Gauge(NamedTuple):
    """A clock, or anything else that fills."""

    name: str
    filled: int
    size: int
    is_good: bool = False
    about: str = ""
    left: str = ""
    """How long a running clock has to go."""


class Destination(NamedTuple):
    name: str
    cell: Cell
    kind: str
    """`town`, or the kind of a chapter."""
    about: str
    """Why the party might go to a lead; of a settlement, a word or two on how it differs."""
    hours: int
    time: str
    bearing: str
    spare: str
    """What would be left of the villain's clock on arrival; empty if it would be too late."""


class Dilemma(NamedTuple):
    """A decision that waits for the player. The offers are its answers."""

    title: str
    text: str
    gauges: tuple[Gauge, ...] = ()


class Quest(NamedTuple):
    """What a scenario is about."""

    goal: str
    brief: str
    scene: int
    """How many sites the party has come to."""
    clock: Gauge
    schemes: tuple[Gauge, ...]
    day: int
    weather: Note
    is_foul: bool
    hours_left: int
    purse: str
    alarm: Gauge
    destinations: tuple[Destination, ...]
    """Inside a site, they have no times or bearings."""

    @property
    def leads(self) -> list[Destination]:
        return [place for place in self.destinations if place.kind != "town"]

    @property
    def towns(self) -> list[Destination]:
        return [place for place in self.destinations if place.kind == "town"]


class Lineup(NamedTuple):
    """One side of a single fight, with those who have gone or are yet to come."""

    name: str
    aim: str
    figures: tuple[Figure, ...]
    side: Side
    is_played: bool


class Contest(NamedTuple):
    """What a single fight is about."""

    sides: tuple[Lineup, Lineup]
    up_next: str
    """Whose turn it is; empty once the fight is over."""


class Outlook(NamedTuple):
    phase: Phase
    outcome: Outcome | None
    turn: int
    title: str
    stakes: Quest | Contest
    site: str
    area: str
    objective: str
    objective_open: bool
    rounds_left: int | None
    templates: tuple[Note, ...]
    round: int
    """0 out of danger."""
    sneaking: bool
    calling: str
    you: Figure
    """While minds run both sides of a single fight, it is whoever acted last."""
    others: tuple[Figure, ...]
    """In turn order during a fight, beginning after you."""
    chart: Chart
    is_outside: bool = False
    """The chart is of the region, and everyone's cell is the party's hex."""
    dilemma: Dilemma | None = None

    @property
    def is_fight(self) -> bool:
        """It is a single fight, and not a scenario."""
        return isinstance(self.stakes, Contest)

    @property
    def is_played(self) -> bool:
        """The player controls `you`."""
        return self.you.who.stance == "you"

    @property
    def played(self) -> Side | None:
        """The side that the player runs in a single fight."""
        sides = self.stakes.sides if isinstance(self.stakes, Contest) else ()
        return next((lineup.side for lineup in sides if lineup.is_played), None)

    @property
    def everyone(self) -> list[Figure]:
        """All who are on the map, the standing before the fallen."""
        present = (figure for figure in (self.you, *self.others) if figure.status != "gone")
        return sorted(present, key=lambda figure: figure.status != "up")

    def figure_at(self, cell: Cell) -> Figure | None:
        return next((figure for figure in self.everyone if figure.cell == cell), None)

    @property
    def foes(self) -> list[Figure]:
        return [f for f in self.others if f.who.stance == "foe" and f.status == "up"]


class Offer(NamedTuple):
    """One line of the action menu."""

    key: str
    name: str
    about: str
    purpose: Purpose
    aim: Aim
    item: str
    cost: str
    barred: str
    is_scarce: bool


class Holding(NamedTuple):
    item: str
    name: str
    number: int
    state: str
    numbers: str
    text: str


class Dossier(NamedTuple):
    """What a close look at someone tells."""

    text: str
    sheet: SheetView
    sections: Sections
    traits: tuple[Note, ...]
    gear: tuple[Holding, ...]
    choices: tuple[Note, ...] = ()
    """In a single fight, what its mind chose in its latest turn, and why."""


class Manual(NamedTuple):
    """What a rule system says of itself."""

    title: str
    primer: tuple[str, ...]
    prompts: Mapping[str, str]


class SceneReport(NamedTuple):
    site: str
    situation: str
    objective: str
    templates: list[str]
    met: bool
    resolved_by: Resolution | None
    is_climax: bool
    was_opposed: bool
    tried: list[Way]


class Route(NamedTuple):
    cells: tuple[Cell, ...]
    cost: int
    affordable: int
    """How many of the cells can be walked in this turn."""
    dangers: Mapping[Cell, Literal["hazard", "fire"]]
    """The cells that hurt, and those that a foe in view could attack."""
    time: str = ""
    """In the region, how long it takes."""
