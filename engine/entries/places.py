"""Terrain, the kinds of site that are built from it, and the templates that alter a scene."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.effects.passives import Passive
from engine.effects.payloads import Payload
from engine.effects.scenery import Scenery
from engine.effects.terms import Check, Count, Data, Effort, Share, TemplateId, TerrainId
from engine.entries.base import Entry, Glyph, Lines

Colour = Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]
Layer = Literal["ground", "feature", "overlay"]
Layout = Literal["streets", "works", "house", "tunnels", "caves", "deck", "yard", "train", "wilds"]
Agent = Literal["fire", "cold", "water", "electric"]
"""The elements that change terrain."""


class Reaction(Data, frozen=True, kw_only=True):
    """What an element does to terrain."""

    to: tuple[Agent, ...]
    becomes: TerrainId
    says: str
    """For the log. $it is the terrain's name, and $result that of what it becomes."""
    runs: bool = False
    """It passes at once to all that adjoins and runs too, and a flame or cable beside starts it."""


class Use(Data, frozen=True, kw_only=True):
    """What can be done with a feature by hand."""

    name: str
    says: str
    becomes: TerrainId
    effort: Effort = "free"
    check: Check | None = None
    difficulty: int = 1
    effects: tuple[Payload, ...] = ()
    """A burst or a hazard among them goes away from the user."""
    failure: tuple[Payload, ...] = ()
    """These fall on the user."""


class Terrain(Entry, frozen=True, kw_only=True):
    """A hex has ground, perhaps a feature on it, and perhaps an overlay such as fire."""

    layer: Layer
    glyph: Glyph
    ink: Colour
    paint: Colour | None = None
    cost: Count = 1
    """Movement to enter; 0 cannot be entered."""
    opaque: bool = False
    cover: Count = 0
    """1 hides half a body, and 2 also stops a bullet."""
    conceals: bool = False
    light: Count = 0
    wet: bool = False
    conducts: bool = False
    """It carries a current, as all that is wet does."""
    flammable: bool = False
    element: Agent | None = None
    """What it brings to the terrain that it meets."""
    reacts: tuple[Reaction, ...] = ()
    slippery: bool = False
    """Moving carefully avoids its effects."""
    drop: Count = 0
    """Feet to fall. Nobody climbs back from 100 or more."""
    is_door: bool = False
    """Walking into it uses it, so paths may lead through."""
    is_exit: bool = False
    holds_loot: bool = False
    use: Use | None = None
    hardness: Count = 0
    structure: Count = 0
    """Damage that breaks it; 0 cannot be broken."""
    leaves: TerrainId | None = None
    """What is left when it breaks or runs out."""
    parting: str = ""
    """For the log, when it runs out."""
    on_end: tuple[Payload, ...] = ()
    on_enter: tuple[Payload, ...] = ()
    """Falls on whoever enters, or starts a turn here, at most once a round."""
    lasts: Count = 0
    """Rounds, when it is laid during play; 0 is for good."""
    spreads: Literal["no", "to-fuel", "outward", "drifts"] = "no"
    spread_chance: Share = 0.5

    @property
    def is_hazard(self) -> bool:
        """It does something to whoever enters, or to whoever is here when it runs out."""
        return bool(self.on_enter or (self.lasts and self.on_end))

    @property
    def is_contraption(self) -> bool:
        """It is of use in a fight: it lets something loose when it is worked or broken."""
        return bool((self.use and self.use.effects) or (self.structure and self.on_end))

    def reaction_to(self, agent: Agent) -> Reaction | None:
        for reaction in self.reacts:
            if agent in reaction.to:
                return reaction
        return None


class Furnishing(Data, frozen=True, kw_only=True):
    terrain: TerrainId
    pattern: Literal["walls", "rows", "centre", "scatter", "patch"]
    count: Count = 1


class Room(Data, frozen=True, kw_only=True):
    name: str
    floor: TerrainId | None = None
    furnishings: tuple[Furnishing, ...] = ()


Rooms = Annotated[tuple[Room, ...], Meta(min_length=1)]


class Site(Entry, frozen=True, kw_only=True):
    """The materials and words that dress a layout."""

    layout: Layout
    names: Lines
    wall: TerrainId
    floor: TerrainId
    door: TerrainId
    locked_door: TerrainId | None = None
    exit: TerrainId
    channel: TerrainId
    """What runs through or around it: a canal, molten iron, the open sky."""
    edge: TerrainId
    """What crosses or borders the channel: a bridge, a rail."""
    chest: TerrainId
    light: Count = 2
    open_sky: bool = False
    """The weather lies over it."""
    contraptions: Annotated[tuple[TerrainId, ...], Meta(min_length=1)] = ("valve", "oil-drum")
    """Things to use in a fight, for the halls and far rooms whose furnishings have too few."""
    halls: Rooms
    """The large, open places."""
    rooms: Rooms
    passage: Room
    templates: tuple[TemplateId, ...]
    """Those that make sense here."""


class SceneTemplate(Entry, frozen=True, kw_only=True):
    """Its passive effects fall on everyone in the scene."""

    effects: tuple[Passive | Scenery, ...]
    mood: str
    """A sentence for the party's arrival."""
    group: str = ""
    """A scene has at most one template of a group."""
