"""Lays things on a map without cutting it in two: furniture, and what scene templates scatter."""

from collections.abc import Iterable, Mapping
from math import ceil

from engine.dice.stream import Dice
from engine.effects.scenery import Haze, Hide, Light, Scatter
from engine.entries.library import Library
from engine.entries.places import Terrain
from engine.generate.canvas import Stuff
from engine.hexes.grid import Cell, grid_of
from engine.hexes.paths import Paths
from engine.world.field import entry_cost
from engine.world.maps import Map


def lay(plan: Map, cell: Cell, kind: Terrain) -> None:
    if kind.id not in plan.palette:
        plan.palette.append(kind.id)
    cells = {"ground": plan.ground, "feature": plan.features}.get(kind.layer, plan.overlays)
    cells[cell] = plan.palette.index(kind.id)


def set_light(library: Library, plan: Map, templates: Iterable[str]) -> None:
    for template in templates:
        for effect in library.templates[template].effects:
            match effect:
                case Light(level=level):
                    plan.light = level
                case Haze(reach=reach):
                    plan.haze = reach


class Dresser:
    def __init__(
        self,
        library: Library,
        plan: Map,
        dice: Dice,
        stuff: Mapping[Cell, Stuff],
        walkable: set[Cell],
    ) -> None:
        self.library, self.map, self.dice = library, plan, dice
        self.grid = grid = grid_of(plan.columns, plan.rows)
        self._stuff, self.walkable = stuff, walkable
        costs = bytes(cell in walkable for cell in range(grid.size))
        self.depth = Paths(grid, costs).field(plan.exits[0])
        """How far each cell is from the way in."""
        self.floors = [[cell for cell in grid.cells if stuff[cell] == "floor"]]
        """The bare floor, place by place."""
        self.spared = set(plan.exits)
        """Nothing is laid or hidden here."""
        self._calm: set[Cell] = set()
        self._kept_clear: set[Cell] = set()

    def apply(self, templates: Iterable[str], share: float = 1.0) -> None:
        """A template's counts suit a whole site. `share` is this map's size beside one."""
        far = [cell for cells in self.floors for cell in cells if cell not in self._calm]
        for template in templates:
            set_light(self.library, self.map, [template])
            for effect in self.library.templates[template].effects if far else ():
                match effect:
                    case Scatter():
                        for _ in range(ceil(effect.patches * share)):
                            self._patch(effect.terrain, self.dice.choice(far), effect.size)
                    case Hide():
                        spots = self._thin_walls() if effect.in_wall else far
                        spots = [cell for cell in spots if not self.map.features[cell]]
                        for cell in self.dice.shuffled(spots)[: ceil(effect.count * share)]:
                            if cell not in self.spared:
                                self.map.hidden[cell] = effect.terrain

    def place(self, terrain: str, spots: Iterable[Cell]) -> Cell | None:
        """Puts terrain on the first of some spots that will take it."""
        kind = self.library.terrain[terrain]
        for cell in spots:
            if cell not in self.walkable or self.map.features[cell] or cell in self.spared:
                continue
            if kind.on_enter and cell in self._calm:
                continue
            if not entry_cost(kind):
                if cell in self._kept_clear or self.map.overlays[cell] or self._is_neck(cell):
                    continue
                self.walkable.discard(cell)
                if kind.use:
                    self._kept_clear.update(self.grid.neighbours(cell))
            elif kind.layer == "ground" and self._stuff[cell] != "floor":
                continue
            self._lay(cell, terrain)
            return cell
        return None

    def _lay(self, cell: Cell, terrain: str) -> None:
        lay(self.map, cell, self.library.terrain[terrain])

    def _patch(self, terrain: str, seed: Cell, size: int) -> None:
        cells = [seed]
        for _ in range(3 * (size - 1)):
            near = self.dice.choice(cells) + self.dice.choice(self.grid.steps)
            if len(cells) < size and near in self.walkable and near not in cells:
                cells.append(near)
        for cell in cells:
            self.place(terrain, (cell,))

    def _is_neck(self, cell: Cell) -> bool:
        """Blocking a cell is safe when its open neighbours form one unbroken arc."""
        ring = [cell + step in self.walkable for step in self.grid.steps]
        return sum(ring[i] and not ring[i - 1] for i in range(6)) > 1 or not any(ring)

    def _thin_walls(self) -> list[Cell]:
        """Walls with floor on both sides, the longest way round first."""
        savings = {
            cell: abs(self.depth[cell + step] - self.depth[cell - step])
            for cell, stuff in self._stuff.items()
            if stuff == "wall"
            for step in self.grid.steps[:3]
            if cell + step in self.walkable and cell - step in self.walkable
        }
        return sorted(savings, key=lambda cell: -savings[cell])[:12]
