"""All the content of one rule system, ready for the engine to read."""

from collections.abc import Iterable, Mapping

from engine.entries.base import Entry
from engine.entries.beings import Condition, Creature, CreatureTemplate, Gear, Temper, Trait, Twist
from engine.entries.choices import Gambit, Incident
from engine.entries.direction import Director, Table
from engine.entries.oracles import Lexicon, Stake
from engine.entries.people import Manner, Secret, Want
from engine.entries.places import SceneTemplate, Site, Terrain
from engine.entries.regions import Country, Land, Weather
from engine.entries.stories import Faction, Plot, Prize, Scheme, Setting, Shape, Situation

SHARED_KINDS: Mapping[str, type[Entry]] = {
    "condition": Condition,
    "country": Country,
    "creature-template": CreatureTemplate,
    "director": Director,
    "faction": Faction,
    "flaw": Trait,
    "gambit": Gambit,
    "incident": Incident,
    "land": Land,
    "lexicon": Lexicon,
    "manner": Manner,
    "plot": Plot,
    "plot-shape": Shape,
    "prize": Prize,
    "role": Temper,
    "scene-template": SceneTemplate,
    "scheme": Scheme,
    "secret": Secret,
    "setting": Setting,
    "site": Site,
    "situation": Situation,
    "stake": Stake,
    "table": Table,
    "temperament": Temper,
    "terrain": Terrain,
    "twist": Twist,
    "want": Want,
    "weather": Weather,
}
"""The kinds that have one shape in every system. Each system adds its creatures and gear."""


def shaped[E: Entry](entry: Entry, shape: type[E]) -> E:
    """An entry in the shape that its rule system gave its kind."""
    assert isinstance(entry, shape)
    return entry


class Library:
    """Every listing is sorted by id, so the order of the packs cannot change a seed's run."""

    def __init__(self, kinds: Mapping[str, Mapping[str, Entry]], fingerprint: str = "") -> None:
        self.kinds = {kind: dict(sorted(kinds[kind].items())) for kind in sorted(kinds)}
        self.fingerprint = fingerprint
        self.terrain = self.of(Terrain, "terrain")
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
        self.lands = self.of(Land, "land")
        self.weathers = self.of(Weather, "weather")
        self.shapes = self.of(Shape, "plot-shape")
        self.prizes = self.of(Prize, "prize")
        self.schemes = self.of(Scheme, "scheme")
        self.wants = self.of(Want, "want")
        self.secrets = self.of(Secret, "secret")
        self.manners = self.of(Manner, "manner")
        self.incidents = self.of(Incident, "incident")
        self.gambits = self.of(Gambit, "gambit")
        self.directors = self.of(Director, "director")
        self.tables = self.of(Table, "table")
        self.lexicons = self.of(Lexicon, "lexicon")
        self.stakes = self.of(Stake, "stake")

    def of[E: Entry](self, shape: type[E], *kinds: str) -> dict[str, E]:
        """The entries of a shape, by id, from the given kinds or from all."""
        return {
            entry.id: entry
            for kind in kinds or self.kinds
            for entry in self.kinds.get(kind, {}).values()
            if isinstance(entry, shape)
        }

    def carried[E: Entry](self, items: Iterable[str], shape: type[E]) -> list[E]:
        """The entries of those items that have a shape, in the order given."""
        return [entry for item in items if isinstance(entry := self.gear[item], shape)]

    @property
    def ranks(self) -> list[CreatureTemplate]:
        """The creature templates that make any creature stronger, the least first."""
        ranks = (one for one in self.creature_templates.values() if one.might > 1)
        return sorted(ranks, key=lambda one: one.might)

    @property
    def country(self) -> Country:
        return next(iter(self.of(Country, "country").values()))

    @property
    def setting(self) -> Setting:
        return next(iter(self.of(Setting, "setting").values()))
