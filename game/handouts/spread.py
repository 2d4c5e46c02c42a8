"""What a handout or a map may show of an encounter."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.entries.beings import Creature
from engine.entries.encounters import OPEN_FIELD, Encounter, Ground, Troop
from engine.entries.library import Library
from engine.entries.places import Terrain
from engine.generate.battlefields import lay_out
from engine.generate.creatures import creature_of
from engine.generate.drawings import drawing_of, hex_in
from engine.generate.grounds import kind_of_ground
from engine.generate.marks import troop_marks
from engine.hexes.grid import Cell, grid_of
from engine.rules.registry import SYSTEMS
from game.lab.cast import counted, troop_name
from game.wording import capital

LIGHTS = ("Dark", "Dim", "Ordinary light", "Well lit")


class Unit(NamedTuple):
    troop: Troop
    creature: Creature
    side: int
    name: str
    mark: str
    cells: list[Cell]

    @property
    def label(self) -> str:
        return capital(counted(self.name, self.troop.count))


class Spread:
    """Without `secrets` it holds no hidden things, foes or waves, so nothing can leak them."""

    def __init__(self, library: Library, encounter: Encounter, *, secrets: bool) -> None:
        self.library, self.encounter, self.secrets = library, encounter, secrets
        self.map, places = lay_out(library, encounter)
        self.grid = grid_of(self.map.columns, self.map.rows)
        if not secrets:
            self.map.hidden = {}
        kind = kind_of_ground(library, encounter)
        self.drawing: Ground = drawing_of(library, self.map, kind)
        site = library.sites.get(kind)
        self.place = site.name if site else "Open field" * (kind == OPEN_FIELD)
        self.title = encounter.name or self.place or "An encounter"
        usual = troop_marks(library, encounter)
        marks = troop_marks(library, replace(encounter, map=self.drawing), usual)
        self.units: list[Unit] = []
        for side, (team, cells) in enumerate(zip(encounter.sides, places, strict=True)):
            for troop, mark in zip(team.troops, marks[side], strict=True):
                own, cells = cells[: troop.count], cells[troop.count :]
                if secrets or not (side or troop.arrives):
                    creature, name = creature_of(library, troop), troop_name(library, troop)
                    self.units.append(Unit(troop, creature, side, name, mark, own))

    @property
    def circumstances(self) -> list[str]:
        """The game, the place and the light."""
        light = LIGHTS[min(self.map.light, len(LIGHTS) - 1)]
        haze = f"Sight ends at {self.map.haze} hexes" * bool(self.map.haze)
        place = self.place * (self.place != self.title)
        return list(filter(None, (SYSTEMS[self.encounter.system][0], place, light, haze)))

    @property
    def unmarked_exits(self) -> list[Cell]:
        return [c for c in self.map.exits if not any(kind.is_exit for kind in self.stack(c))]

    def stack(self, cell: Cell) -> list[Terrain]:
        return [self.library.terrain[name] for name in hex_in(self.map, cell).stack]

    def side_name(self, side: int) -> str:
        return self.encounter.sides[side].name or ("The party", "The foes")[side]
