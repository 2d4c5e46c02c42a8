"""Plots, situations and the people in them.

Prose may use the words of `PLACEHOLDERS`, each after a $.
"""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.payloads import Payload
from engine.effects.terms import (
    Count,
    CreatureId,
    Data,
    GearId,
    Role,
    ShapeId,
    SiteId,
    SituationId,
    TemplateId,
    TerrainId,
)
from engine.entries.base import Entry, Lines
from engine.entries.places import Layout

PLACEHOLDERS = {
    "villain": "the villain",
    "faction": "the villain's people",
    "hero": "the hero",
    "region": "the region",
    "site": "this site; in a plot, the finale's",
    "next": "the site that this one's first clue leads to",
    "ward": "whoever is to be freed or escorted",
    "quarry": "whoever is in charge of the site",
    "rival": "the faction that a scheme belongs to",
    "chief": "the head of that faction",
    "town": "the nearest settlement, or the one that a scheme is aimed at",
    "person": "the person in question",
    "thread": "one of the player's own threads",
}
Way = Literal["talk", "stealth", "skill"]
Difficulty = Literal["easy", "medium", "hard"]
Advantage = Literal["guard", "lieutenant", "watch", "plans", "secret", "ally", "time"]
Creatures = Annotated[tuple[CreatureId, ...], Meta(min_length=1)]


class Step(Data, frozen=True, kw_only=True):
    """One part of an objective.

    `use`: use or break `count` features of `terrain`. `free`: the same, and the ward comes out.
    `defeat`: bring down the quarry. `survive`: last for `count` rounds while foes arrive.
    `reach`: get to a place deep in the site. `clear`: leave no foe standing.
    `cross`: leave by the far exit. After the last step, any exit ends the scene.
    """

    do: Literal["use", "free", "defeat", "survive", "reach", "clear", "cross"]
    text: str
    terrain: TerrainId | None = None
    count: Count = 1


class Telling(Data, frozen=True, kw_only=True):
    """One way to tell a scene: why the party is here, and what comes of it."""

    brief: str
    success: str
    failure: str


class Situation(Entry, frozen=True, kw_only=True):
    """The blueprint of a scene, for any rule system."""

    objective: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    cast: Annotated[tuple[Role, ...], Meta(min_length=1)]
    """Roles are filled in this order, round and round, while the threat budget lasts."""
    layouts: tuple[Layout, ...] = ()
    """Where it can happen; empty is anywhere."""
    templates: tuple[TemplateId, ...] = ()
    """It always has these."""
    ambush: bool = False
    """The foes are hunting the party from the start."""
    wild: bool = False
    """The foes are whatever lives at the site, not the villain's people."""
    escorts: bool = False
    """The ward is with the party from the start."""
    roadside: bool = False
    """It befalls the party on a journey. Its tellings have no $next."""
    ways: tuple[Way, ...] = ("talk", "stealth", "skill")
    """How it can be met without a fight. Beasts never talk."""
    deadline: Count = 0
    """Rounds before the objective fails; 0 is no limit."""
    on_deadline: tuple[Payload, ...] = ()
    tellings: tuple[Telling, ...] = ()
    """A climax has none, because the plot tells it."""


class Node(Data, frozen=True, kw_only=True):
    """One site of a plot."""

    difficulty: Difficulty = "easy"
    objectives: tuple[str, ...] = ()
    """Those that suit it best."""
    prize: Advantage | None = None
    clues: Annotated[tuple[Count, ...], Meta(min_length=1)]
    """The nodes that it leads to. Even a failure gives the first."""


class Shape(Entry, frozen=True, kw_only=True):
    """A web of clues. The first node is the opening, and the finale comes after the last."""

    nodes: Annotated[tuple[Node, ...], Meta(min_length=3, max_length=8)]
    needs: Count = 1
    """How many clues it takes to find the finale. With 0 it is known from the start."""


class Prize(Entry, frozen=True, kw_only=True):
    """What meeting a site's objective changes about the finale. Its `text` is shown with the lead.

    Unless they are won, a `guard` swells the villain's, a `lieutenant` ($quarry) joins it, and a
    `watch` calls in reinforcements. If they are won, `plans` give the map and surprise, the
    villain's `secret` allows talk, an `ally` ($ward) comes to help, and `time` sets the clock back.
    """

    advantage: Advantage
    won: str
    at_finale: str
    """Told there if it was won."""
    missed: str = ""
    """Told there if it was not."""
    epilogue: str


class Scheme(Entry, frozen=True, kw_only=True):
    """What another faction is up to. Its `name` is what its clock counts down to.

    If the clock fills, an `alliance` swells the villain's guard, a `blockade` stops the trains and
    slows the roads, a `raid` shuts $town, and a `racket` doubles all prices.
    """

    outcome: Literal["alliance", "blockade", "raid", "racket"]
    situation: SituationId
    telling: Telling
    """Of the site at which it can be stopped. It has no $next."""
    news: str
    """Told when the clock fills."""
    if_stopped: str
    if_not: str
    """These two are for the epilogue."""


class Plot(Entry, frozen=True, kw_only=True):
    shape: ShapeId
    titles: Lines
    goal: str
    opening: str
    clock: str
    """What the villain's clock counts down to, in two or three words."""
    climax: SituationId
    layouts: tuple[Layout, ...] = ()
    """Where the climax can happen; empty is anywhere."""
    finale: Telling
    """Its success and failure are the epilogue."""
    parley: str
    """The epilogue if the villain is talked down."""
    portents: tuple[str, ...] = ()
    """Signs that the plan is going forward, told in turn as the clock fills."""
    too_late: str


class Faction(Entry, frozen=True, kw_only=True):
    """Creatures that are met together. Its name reads in mid-sentence: the Soot Kings."""

    members: Creatures
    lieutenants: Creatures
    sites: Annotated[tuple[SiteId, ...], Meta(min_length=1)]
    villains: dict[str, CreatureId] = {}
    """Names and what they are. A faction with none is wildlife."""
    alarms: tuple[str, ...] = ()
    retreats: tuple[str, ...] = ()


class Setting(Entry, frozen=True, kw_only=True):
    """A rule system's stock of people and small fortunes."""

    people: Lines
    """Names for wards and allies."""
    aliases: Lines
    """Names for the villain's lieutenants."""
    bystander: CreatureId
    tough: CreatureId
    """The common tough, whose threat is 1."""
    challenge: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    """Scales a scenario's foes, for what its heroes gain on the way that no rating counts."""
    allies: Creatures
    supplies: Annotated[tuple[GearId, ...], Meta(min_length=1)]
    captured: Lines
    robbed: Lines
    rescued: Lines
    breathers: Lines
