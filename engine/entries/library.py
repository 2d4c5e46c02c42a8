"""All the content of one rule system, ready for the engine to read."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from engine.entries.base import Entry
from engine.entries.beings import Condition, Creature, CreatureTemplate, Gear, Temper, Trait, Twist
from engine.entries.places import SceneTemplate, Site, Terrain
from engine.entries.stories import Faction, Plot, Setting, Situation

E = TypeVar("E", bound=Entry)

SHARED_KINDS: Mapping[str, type[Entry]] = {
    "condition": Condition,
    "creature-template": CreatureTemplate,
    "faction": Faction,
    "flaw": Trait,
    "plot": Plot,
    "role": Temper,
    "scene-template": SceneTemplate,
    "setting": Setting,
    "site": Site,
    "situation": Situation,
    "temperament": Temper,
    "terrain": Terrain,
    "twist": Twist,
}
"""The kinds that have one shape in every system. Each system adds its creatures and gear."""


def shaped(entry: Entry, shape: type[E]) -> E:
    """An entry in the shape that its rule system gave its kind."""
    assert isinstance(entry, shape)
    return entry


class Library:
    """Every listing is sorted by id, so the order of the packs cannot change a seed's run."""

    def __init__(self, kinds: Mapping[str, Mapping[str, Entry]], fingerprint: str = "") -> None:
        self.kinds = {kind: dict(sorted(kinds[kind].items())) for kind in sorted(kinds)}
        self.fingerprint = fingerprint
        self.terrain = self.of(Terrain)
        self.sites = self.of(Site)
        self.templates = self.of(SceneTemplate)
        self.situations = self.of(Situation)
        self.plots = self.of(Plot)
        self.factions = self.of(Faction)
        self.creatures = self.of(Creature)
        self.heroes = self.of(Creature, "hero")
        self.gear = self.of(Gear)
        self.conditions = self.of(Condition)
        self.roles = self.of(Temper, "role")
        self.temperaments = self.of(Temper, "temperament")
        self.traits = self.of(Trait, "creature-template", "flaw")
        self.creature_templates = self.of(CreatureTemplate)

    def of(self, shape: type[E], *kinds: str) -> dict[str, E]:
        """The entries of a shape, by id, from the given kinds or from all."""
        return {
            entry.id: entry
            for kind in kinds or self.kinds
            for entry in self.kinds.get(kind, {}).values()
            if isinstance(entry, shape)
        }

    def carried(self, items: Iterable[str], shape: type[E]) -> list[E]:
        """The entries of those items that have a shape, in the order given."""
        return [entry for item in items if isinstance(entry := self.gear[item], shape)]

    @property
    def ranks(self) -> list[CreatureTemplate]:
        """The creature templates that make any creature stronger, the least first."""
        ranks = (one for one in self.creature_templates.values() if one.might > 1)
        return sorted(ranks, key=lambda one: one.might)

    @property
    def setting(self) -> Setting:
        return next(iter(self.of(Setting, "setting").values()))
