"""Dresses a layout in a site's materials and furniture."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.places import Furnishing, Room, Site
from engine.generate.canvas import regions
from engine.generate.dressing import Dresser
from engine.generate.layouts import draw
from engine.hexes.grid import Cell
from engine.hexes.paths import Paths
from engine.world.maps import Map

CHESTS = (3, 4)
LOCKED_DOORS = 2
CALM_AROUND_ENTRANCE = 4
"""No hazard is laid this near the way in."""
CONTRAPTIONS = 2
"""Each hall has this many things to use in a fight, and so has each of the far rooms."""
FAR_ROOMS = 3
SMALLEST_ROOM = 6


class SiteBuilder(Dresser):
    def __init__(self, library: Library, site: Site, dice: Dice) -> None:
        self.site = site
        self.canvas = canvas = draw(site.layout, dice)
        plan = Map.blank(canvas.grid)
        plan.light, plan.exits = site.light, canvas.exits
        super().__init__(library, plan, dice, canvas.stuff, canvas.walkable())
        self.floors = [[] for _ in canvas.purposes]
        self._calm = {c for c in self.grid.cells if self.depth[c] <= CALM_AROUND_ENTRANCE}
        self._rooms = self._choose_rooms()
        self._lay_shell()

    def furnish(self) -> None:
        for room, cells in zip(self._rooms, self.floors, strict=True):
            for furnishing in room.furnishings if cells else ():
                self._arrange(furnishing, cells)
        self._lock_doors()
        self._rig()

    def far_rooms(self) -> list[list[Cell]]:
        """The floors of the third of the site that is farthest from the way in, farthest first."""
        rooms = [cells for cells in self.floors if len(cells) >= SMALLEST_ROOM]
        rooms.sort(key=lambda cells: -min(self.depth[cell] for cell in cells))
        return rooms[: max(FAR_ROOMS, len(rooms) // 3)]

    def stock(self) -> None:
        """Chests, with something worth having in each."""
        finds = [gear for gear in self.library.gear.values() if gear.found]
        rooms = [cells for cells in self.dice.shuffled(self.floors) if cells]
        for cells in rooms[: self.dice.between(*CHESTS)] if finds else ():
            cell = self.place(self.site.chest, self._by_walls(cells))
            if cell is not None:
                gear = self.dice.weighted(finds, [gear.found for gear in finds])
                self.map.litter[cell] = {gear.id: gear.bundle}
                if gear.comes_with:
                    bundle = self.library.gear[gear.comes_with].bundle
                    self.map.litter[cell][gear.comes_with] = bundle

    def _choose_rooms(self) -> list[Room]:
        """The first hall keeps its place, because layouts draw a garden or a stern first."""
        site = self.site
        decks = {
            "hall": [site.halls[0], *self.dice.shuffled(site.halls[1:])],
            "room": self.dice.shuffled(site.rooms),
            "passage": [site.passage],
        }
        rooms = []
        for purpose in self.canvas.purposes:
            rooms.append(decks[purpose].pop(0))
            decks[purpose].append(rooms[-1])
        return rooms

    def _lay_shell(self) -> None:
        site, canvas, plan = self.site, self.canvas, self.map
        plan.area_names += [room.name for room in self._rooms]
        for cell, stuff in canvas.stuff.items():
            area = canvas.area.get(cell)
            plan.areas[cell] = 0 if area is None else area + 1
            if stuff == "wall" or stuff == "channel":
                self._lay(cell, site.wall if stuff == "wall" else site.channel)
                continue
            self._lay(cell, (self._rooms[area].floor if area is not None else None) or site.floor)
            if stuff == "floor":
                self.floors[canvas.area[cell]].append(cell)
                continue
            self._lay(cell, {"door": site.door, "edge": site.edge, "exit": site.exit}[stuff])
            if cell in self.walkable:
                self._kept_clear.update(self.grid.disc(cell, 2 if stuff == "exit" else 1))

    def _by_walls(self, cells: Sequence[Cell]) -> list[Cell]:
        stuff, steps = self.canvas.stuff, self.grid.steps
        lining = [
            c for c in cells if any(stuff.get(c + step) in ("wall", "edge") for step in steps)
        ]
        return self.dice.shuffled(lining)

    def _arrange(self, furnishing: Furnishing, cells: list[Cell]) -> None:
        """Counts are for a room of up to 60 hexes, and grow with the floor."""
        grid, dice = self.grid, self.dice
        count = furnishing.count * max(1, len(cells) // 60)
        match furnishing.pattern:
            case "walls":
                spots = self._by_walls(cells)
            case "rows":
                left, top = grid.position(cells[0])
                places = ((cell, *grid.position(cell)) for cell in cells)
                spots = [c for c, x, y in places if (y - top) % 4 == 1 and (x - left) % 3 == 1]
            case "centre":
                left, top = grid.position(cells[0])
                right, bottom = grid.position(cells[-1])
                middle = grid.cell((left + right) // 2, (top + bottom) // 2)
                spots, count = (
                    sorted(cells, key=lambda c: grid.distance(c, middle)),
                    furnishing.count,
                )
            case "scatter":
                spots = [dice.choice(cells) for _ in range(3 * count)]
            case "patch":
                self._patch(furnishing.terrain, dice.choice(cells), count)
                return
        remaining = iter(spots)
        for _ in range(count):
            self.place(furnishing.terrain, remaining)

    def _rig(self) -> None:
        """Adds contraptions where fights happen. If a room is too full, they stand just outside."""
        plan, terrain = self.map, self.library.terrain
        places = zip(self.floors, self.canvas.purposes, strict=True)
        halls = [cells for cells, purpose in places if purpose == "hall"]
        kinds = cycle(self.dice.shuffled(self.site.contraptions))
        for cells in (*self.far_rooms(), *halls):
            features = [plan.palette[plan.features[cell]] for cell in cells]
            has = sum(terrain[name].is_contraption for name in features if name)
            for _ in range(CONTRAPTIONS - has if cells else 0):
                self.place(next(kinds), self._in_and_around(cells))

    def _in_and_around(self, cells: list[Cell]) -> Iterator[Cell]:
        """Open floor comes first, since what is tipped over needs somewhere to go."""
        steps, inside = self.grid.steps, self.dice.shuffled(cells)
        yield from (c for c in inside if all(c + step in self.walkable for step in steps))
        yield from inside
        away = Paths(self.grid, bytes(c in self.walkable for c in range(self.grid.size)))
        floors = (cell for floor in self.floors for cell in floor)
        yield from sorted(floors, key=away.spread(cells).__getitem__)

    def _lock_doors(self) -> None:
        """Only a door with another way round is locked: it is a short cut, never the only way.

        Nor does a lock ever shut the site's last loop.
        """
        doors = [cell for cell, stuff in self.canvas.stuff.items() if stuff == "door"]
        locked: list[Cell] = []
        for cell in self.dice.shuffled(doors)[:LOCKED_DOORS] if self.site.locked_door else ():
            rest = self.walkable - {cell}
            is_whole = len(set(regions(self.grid.steps, rest).values())) == 1
            if self.site.locked_door and is_whole and self.canvas.has_loop([*locked, cell]):
                locked.append(cell)
                self.walkable = rest
                self._lay(cell, self.site.locked_door)
