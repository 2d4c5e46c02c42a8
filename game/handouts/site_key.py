"""A site's numbered rooms and what is in each, for its map and for the page beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.play.gazetteer import SitePlan
from engine.world.field import Field
from game.colours import GOAL, PAPER, SOOT
from game.handouts import hex_art as art
from game.handouts.spread import Spread
from game.handouts.svg import Pins
from game.wording import listed

_LOOT = art.put((9, -10), art.badge("$", "#8a6a12", 8))


class Room(NamedTuple):
    number: int
    name: str
    cells: list[Cell]


class SiteKey:
    def __init__(self, library: Library, site: SitePlan) -> None:
        self._library, self._plan = library, site.scene.map
        self._spread = Spread(library, site.encounter, secrets=True)
        self._grid = grid = self._spread.grid
        self.steps = library.situations[site.chapter.situation].steps
        self._marks = site.scene.objective.marks
        depth = Field(self._plan, library.terrain).paths.field(self._plan.exits[0])
        areas: dict[int, list[Cell]] = {}
        for cell in sorted(grid.cells, key=depth.__getitem__):
            if (area := self._plan.areas[cell]) and not art.is_wall(self._spread.stack(cell)[0]):
                areas.setdefault(area, []).append(cell)
        self.rooms = [
            Room(number, self._plan.area_names[area], cells)
            for number, (area, cells) in enumerate(areas.items(), 1)
        ]
        """The nearest to the way in is first."""

    def pins(self) -> Pins:
        placed = [(self._middle(room), _number(room)) for room in self.rooms]
        placed += [(cell, _LOOT) for cell, pile in self._plan.litter.items() if pile]
        placed += [(cell, _goal(step)) for step, cells in enumerate(self._marks) for cell in cells]
        goals = [(_goal(n), step.text, "") for n, step in enumerate(self.steps) if self._marks[n]]
        return Pins(
            placed,
            [
                ("Rooms", [(_number(room), room.name, "") for room in self.rooms]),
                ("Objective and loot", [*goals, (_LOOT, "loot", "listed in the booklet")]),
            ],
        )

    def contents(self, room: Room) -> Iterator[tuple[str, str]]:
        """Headings, and what the room has under each."""
        plan, library = self._plan, self._library
        exits = [cell for cell in plan.exits if self._room_of(cell) is room]
        found = {
            "Way in": [self._at(exits[:1])] if plan.exits[0] in exits else [],
            "Way out": [self._at([cell]) for cell in exits if cell != plan.exits[0]],
            "Objective": [
                f"{letter_of(step)} at {self._at(here)}"
                for step, cells in enumerate(self._marks)
                if (here := self._within(room, cells))
            ],
            "Foes": [
                unit._replace(troop=replace(unit.troop, count=len(here))).label + f" ({unit.mark})"
                for unit in self._spread.units
                if unit.side and (here := self._within(room, unit.cells))
            ],
            "Loot": [
                f"{self._pile(plan.litter[cell])} at {self._at([cell])}"
                for cell in self._within(room, plan.litter)
                if plan.litter[cell]
            ],
            "Hidden": [
                f"{library.terrain[name].name} at "
                + self._at([c for c in self._within(room, plan.hidden) if plan.hidden[c] == name])
                for name in Counter(plan.hidden[cell] for cell in self._within(room, plan.hidden))
            ],
        }
        return ((heading, "; ".join(things)) for heading, things in found.items() if things)

    def _pile(self, pile: dict[str, int]) -> str:
        gear = self._library.gear
        return listed([gear[item].name + f" ×{n}" * (n > 1) for item, n in pile.items()])

    def _at(self, cells: list[Cell]) -> str:
        return listed(["({},{})".format(*self._grid.position(cell)) for cell in cells])

    def _within(self, room: Room, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if self._room_of(cell) is room]

    def _room_of(self, cell: Cell) -> Room:
        """A secret door is in a wall, and goes with the nearest room."""
        distance = self._grid.distance
        own = next((room for room in self.rooms if cell in room.cells), None)
        return own or min(self.rooms, key=lambda room: min(distance(cell, c) for c in room.cells))

    def _middle(self, room: Room) -> Cell:
        """The most central hex in which the number hides nothing."""
        busy = {*self._plan.litter, *self._plan.hidden}
        busy.update(*self._marks, *(unit.cells for unit in self._spread.units))
        sample = room.cells[:: 1 + len(room.cells) // 30]

        def unfitness(cell: Cell) -> tuple[bool, bool, int]:
            spread = sum(self._grid.distance(cell, other) for other in sample)
            return cell in busy, len(self._spread.stack(cell)) > 1, spread

        return min(room.cells, key=unfitness)


def letter_of(step: int) -> str:
    return ascii_uppercase[step % len(ascii_uppercase)]


def _number(room: Room) -> str:
    plate = f'<rect x="-13" y="-11" width="26" height="22" rx="3" fill="{PAPER}" stroke="{SOOT}"/>'
    return plate + art.text(str(room.number), 15, SOOT, (0, 0), 'font-weight="bold"')


def _goal(step: int) -> str:
    ring = f'<use href="#hex" fill="none" stroke="{GOAL}" stroke-width="4"/>'
    return ring + art.put((-12, 12), art.badge(letter_of(step), "#8a45b8", 9))
