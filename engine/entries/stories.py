"""Plots, situations and the people in them.

Prose may use $villain, $faction, $site, $next (the next site), $hero, $ward and $quarry.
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
    SiteId,
    SituationId,
    TemplateId,
    TerrainId,
)
from engine.entries.base import Entry, Lines
from engine.entries.places import Layout

PLACEHOLDERS = ("villain", "faction", "site", "next", "hero", "ward", "quarry")
Creatures = Annotated[tuple[CreatureId, ...], Meta(min_length=1)]


class Step(Data, frozen=True, kw_only=True):
    """One part of an objective.

    `use`: use or break `count` features of `terrain`. `free`: the same, and the ward comes out.
    `defeat`: bring down the quarry. `survive`: last for `count` rounds while foes arrive.
    `cross`: leave by the far exit. After the last step, any exit ends the scene.
    """

    do: Literal["use", "free", "defeat", "survive", "cross"]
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
    deadline: Count = 0
    """Rounds before the objective fails; 0 is no limit."""
    on_deadline: tuple[Payload, ...] = ()
    tellings: tuple[Telling, ...] = ()
    """A climax has none, because the plot tells it."""


class Plot(Entry, frozen=True, kw_only=True):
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
    allies: Creatures
    supplies: Annotated[tuple[GearId, ...], Meta(min_length=1)]
    captured: Lines
    robbed: Lines
    rescued: Lines
    breathers: Lines
