"""What one scenario of a campaign hands to the next. It is no part of the state."""

from typing import Literal

from engine.world.actors import Actor, State
from engine.world.region import Region
from engine.world.story import Person, Thread


class Upshot(State, kw_only=True):
    """How a scheme came out."""

    outcome: Literal["alliance", "blockade", "raid", "racket", "stopped"]
    faction: str
    town: int


class Past(State, kw_only=True):
    """What a story is planned around. A first scenario has an empty one."""

    plots: list[str] = []
    titles: list[str] = []
    situations: list[str] = []
    schemes: list[str] = []
    incidents: list[str] = []
    """These five are what has come up lately, the oldest first. Gambits count as incidents."""
    beaten: list[str] = []
    """Every head of a faction who is dead or held."""
    villain: str = ""
    faction: str = ""
    """These two are the last scenario's."""
    people: dict[str, Person] = {}
    upshots: list[Upshot] = []
    standing: dict[str, int] = {}
    threads: list[Thread] = []

    def factions_with(self, outcome: str) -> list[str]:
        return [one.faction for one in self.upshots if one.outcome == outcome]


class Legacy[S](State, kw_only=True):
    past: Past
    region: Region
    was_won: bool
    party: list[Actor[S]]
    """The survivors, the new hero first."""
    dead: list[str]
    """The names of those whom the last scenario cost, in the party's order."""
    lost_hero: bool
    companions: int
    """How many the campaign began with, and so how many a new hero brings."""
    purse: int
    time: int
