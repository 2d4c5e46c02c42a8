"""From an encounter's file to the encounter."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from content.encounters.checking import encounter_from, ground_from, team_from
from content.encounters.heading import take_heading
from content.encounters.parties import party_named
from content.encounters.spelling import Table, table_of
from content.encounters.troops import troop_from, troop_tables
from content.files import blaming, parse_toml, read_text
from content.store import load_library
from engine.entries.encounters import SIDE_NAMES, Encounter, Ground, Position, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.marks import FLOOR, key_of
from engine.generate.parties import DEFAULT_PARTY

_KEYS = ("name", "seed", "templates", "distance", "quarter", *SIDE_NAMES, "sides", "map")
_MAP_KEYS = ("kind", "light", "shows", "drawing", "legend", "hidden")


def read_encounter(path: Path) -> Encounter:
    """It has been `checked` against its system's library."""
    with blaming(path):
        return parse_encounter(read_text(path))


def parse_encounter(text: str) -> Encounter:
    system, table = take_heading(parse_toml(text), _KEYS)
    library = load_library(system)
    if "foes" not in table:
        raise BrasshexError("There are no foes. Add a [[foes]] table with a `creature`.")
    letters = _Letters(library, _ground(library, table.pop("map", {})))
    with blaming("sides"):
        sides = table_of(table.pop("sides", {}), SIDE_NAMES)
    teams = []
    for side, name in enumerate(SIDE_NAMES):
        troops = _troops(library, system, side, table.pop(name, DEFAULT_PARTY), letters)
        teams.append(team_from(library, side, sides.get(name, {}), troops))
    return encounter_from(library, system, table, teams, letters.bare_ground())


class _Letters:
    """The creatures' marks in a drawing."""

    def __init__(self, library: Library, ground: Ground) -> None:
        self._ground, self._key = ground, key_of(library, ground)
        self._beneath: dict[str, str] = {}
        self._places: dict[str, list[Position]] = defaultdict(list)
        for row, marks in enumerate(ground.rows):
            for column, mark in enumerate(marks):
                if mark not in self._key:
                    self._places[mark].append((column, row))

    def claim(self, mark: object, on: object) -> tuple[Position, ...]:
        if not isinstance(mark, str) or len(mark) != 1:
            raise BrasshexError("mark: This must be one letter, in quotes.")
        if mark in self._key or mark in self._beneath:
            raise BrasshexError(f"mark: '{mark}' already stands for something else.")
        if mark not in self._places:
            hint = f" There is a '{mark.swapcase()}'." * (mark.swapcase() in self._places)
            raise BrasshexError(f"mark: There is no '{mark}' in the map's drawing.{hint}")
        if not isinstance(on, str) or on not in self._key:
            raise BrasshexError(f"on: This must be one of the map's marks: {' '.join(self._key)}")
        self._beneath[mark] = on
        return tuple(self._places[mark])

    def bare_ground(self) -> Ground:
        swaps = str.maketrans(self._beneath)
        return replace(self._ground, rows=tuple(row.translate(swaps) for row in self._ground.rows))


def _ground(library: Library, value: object) -> Ground:
    with blaming("map"):
        table = table_of({"kind": value} if isinstance(value, str) else value, _MAP_KEYS)
        drawing = table.pop("drawing", "")
        if not isinstance(drawing, str):
            raise BrasshexError("drawing: This must be lines of marks between ''' and '''.")
    rows = ("".join(line.split()) for line in drawing.splitlines())
    return ground_from(library, table, tuple(filter(None, rows)))


def _troops(
    library: Library, system: str, side: int, value: object, letters: _Letters
) -> tuple[Troop, ...]:
    if isinstance(value, str):
        with blaming(SIDE_NAMES[side]):
            return party_named(library, system, value)

    def read(label: str, table: Table) -> Troop:
        with blaming(label):
            marked = (
                letters.claim(table.pop("mark"), table.pop("on", FLOOR)) if "mark" in table else ()
            )
            if "on" in table:
                raise BrasshexError("on: This says what is under a `mark`, and there is none.")
            return troop_from(library, system, table, marked)

    return tuple(read(label, table) for label, table in troop_tables(value, side))
