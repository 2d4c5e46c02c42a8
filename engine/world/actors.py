"""Everyone on the map."""

from typing import Literal

from msgspec import Struct

from engine.entries.encounters import Tactics
from engine.hexes.grid import NOWHERE, Cell

Side = Literal["party", "foes"]
SIDES: tuple[Side, Side] = "party", "foes"
Status = Literal["up", "down", "dead", "gone", "due"]
"""The due belong to a wave that has yet to arrive."""
Part = Literal["hero", "companion", "ally", "ward", "quarry", "extra"]
Order = Literal["follow", "hold", "attack", "fall-back"]
NOBODY = -1


class State(Struct, kw_only=True):
    """A piece of the saved state. It holds no caches."""


class Affliction(State, kw_only=True):
    """A condition that an actor has."""

    level: int = 1
    until: int | None = None
    """On the world's clock."""
    source: int = NOBODY


class Mind(State, kw_only=True):
    """What an actor knows and means to do."""

    alert: bool = False
    spotted: bool = False
    """The party has seen it."""
    seen_at: Cell = NOWHERE
    """Where the party last saw it, until the party sees that it has gone."""
    tested_at: int = -1
    """The round in which it last tried to notice someone sneaking."""
    lead: Cell = NOWHERE
    """Where it last saw or heard a foe."""
    lost_for: int = 0
    patrol: list[Cell] = []
    band: int = 0
    """Those of one band are alerted together, and lose heart together."""
    shaken_by: list[str] = []
    routed: bool = False
    order: Order = "follow"
    focus: int = NOBODY
    intent: str = ""
    intent_on: int = NOBODY
    """Whom the intent concerns. It lapses when that one falls."""
    waited: int = 0
    """Turns since it last attacked."""
    has_called: bool = False
    """It has shouted for help."""
    tactics: Tactics = "full"
    courage: float | None = None
    """In place of its creature's."""
    is_chief: bool = False
    guards: int = NOBODY
    """The chief whom it protects."""


class Actor[S](State, kw_only=True):
    """`S` is a rule system's sheet: its own record of wounds, action budgets and resources."""

    id: int
    kind: str
    """The id of its creature entry."""
    name: str
    named: bool = False
    """Its name is a proper one, and takes no article."""
    side: Side
    part: Part = "extra"
    cell: Cell = NOWHERE
    status: Status = "up"
    sheet: S
    mind: Mind
    traits: list[str] = []
    conditions: dict[str, Affliction] = {}
    gear: dict[str, int] = {}
    spent: dict[str, int] = {}
    """How often it has used each power, and met each sight, in this scene."""
    summoned: bool = False
    wounded_last: tuple[int, int, int] = (-1, NOBODY, 0)
    """The round and victim of its latest melee wound, and how many of them there have been."""
    scathed_at: tuple[int, str] | None = None
    """The round and terrain of the last hazard that it met."""

    @property
    def is_member(self) -> bool:
        """It is a hero; in a scenario, it travels with the party from scene to scene."""
        return self.part in ("hero", "companion")

    @property
    def is_npc(self) -> bool:
        """It can lose heart, and has only what its stat block gives it."""
        return self.part in ("extra", "quarry")
