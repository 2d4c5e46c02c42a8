"""A single fight as a game master sets it out: who, where, and what decides it."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.terms import (
    Count,
    CreatureId,
    Data,
    GearId,
    Share,
    TemplateId,
    TerrainId,
    TraitId,
)

MOST_COMBATANTS = 500
OPEN_FIELD = "open"
OWN_HERO = "hero"
"""In place of a creature's id: a character made from the troop's own numbers alone."""
SIDE_NAMES = ("party", "foes")

Tactics = Literal["full", "charge"]
Aim = Literal["rout", "leader", "survive"]
"""Besides holding the field, a side may win by felling the other's leader, or by lasting."""
Position = tuple[Count, Count]
"""A column and a row, from 0 at the top left."""


class Troop(Data, frozen=True, kw_only=True):
    """One or more creatures that are alike."""

    creature: CreatureId
    count: Annotated[int, Meta(ge=1, le=MOST_COMBATANTS)] = 1
    name: str = ""
    at: tuple[Position, ...] = ()
    """Those who have no place here are drawn up with their side."""
    arrives: Count = 0
    """The round at whose end they come; 0 is there from the start."""
    leader: bool = False
    templates: tuple[TraitId, ...] = ()
    gear: dict[GearId, Count] = {}
    """Laid over the creature's own; 0 takes a thing away."""
    stats: dict[str, object] = {}
    """Fields of the creature's entry, laid over its own."""

    @property
    def is_adjusted(self) -> bool:
        return bool(self.templates or self.gear or self.stats or self.creature == OWN_HERO)


def troop_label(side: int, line: int, name: str) -> str:
    """How a message points to a troop: 'foes 2 (thug)'."""
    return f"{SIDE_NAMES[side]} {line + 1}" + f" ({name})" * bool(name)


class Team(Data, frozen=True, kw_only=True):
    name: str = ""
    troops: tuple[Troop, ...]
    tactics: Tactics = "full"
    courage: Share | None = None
    """From 0 to 1, which never runs. It replaces each creature's own, unless that is 1."""
    surprised: bool = False
    aim: Aim = "rout"
    rounds: Count = 0
    """How long it must last, if its aim is to survive."""

    @property
    def size(self) -> int:
        return sum(troop.count for troop in self.troops)


class Ground(Data, frozen=True, kw_only=True):
    """A map that is drawn, or else one that the encounter's seed generates."""

    kind: str = ""
    """A site's id, or `open`. With none, the seed picks a site. A drawing takes its materials."""
    rows: tuple[str, ...] = ()
    """The drawing: one mark for each hex."""
    legend: dict[str, tuple[TerrainId, ...]] = {}
    """What each mark stands for, from the ground up, where that is not the usual thing."""
    hidden: dict[str, TerrainId] = {}
    """The marks that also hold a trap or a secret door."""
    light: Annotated[int, Meta(ge=0, le=3)] | None = None
    shows: tuple[TemplateId, ...] = ()
    """The scene templates whose terrain is in the drawing already, and is not scattered again."""


class Encounter(Data, frozen=True, kw_only=True):
    name: str = ""
    system: str
    seed: str = "1"
    sides: tuple[Team, Team]
    """Results are the first side's."""
    map: Ground = Ground()
    templates: tuple[TemplateId, ...] = ()
    distance: Annotated[int, Meta(ge=1, le=500)] = 10
    """Hexes by foot between the sides, where they are not placed."""
    quarter: bool = False
    """The second side, if it wins, tends the dying."""
