"""From an encounter to its file, which needs no saved party to be read again."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import tomlkit

from content.encounters.checking import checked
from content.encounters.heading import FORMAT
from content.encounters.spelling import Table, fields_of, given_fields
from content.encounters.touches import Line, Touches, troop_addresses
from content.files import blaming, read_text, write_text
from content.store import load_library
from engine.entries.encounters import OWN_HERO, SIDE_NAMES, Encounter, Ground, Troop
from engine.entries.library import Library
from engine.generate.drawings import spaced
from engine.generate.marks import FLOOR, troop_marks
from engine.rules.registry import system_named


def write_encounter(encounter: Encounter, path: Path, *, replace: bool = False) -> None:
    """A file that is replaced keeps its comments, and its creatures keep their letters."""
    with blaming(path):
        text = encounter_text(encounter, over=read_text(path) if replace and path.exists() else "")
    write_text(path, text, replace=replace)


def encounter_text(encounter: Encounter, over: str = "") -> str:
    """`over` is the text of an earlier version."""
    library = load_library(system_named(encounter.system))
    touches = Touches(over)
    return touches.text(list(_lines(library, checked(library, encounter), touches)))


def _lines(library: Library, encounter: Encounter, touches: Touches) -> Iterator[Line]:
    ground, fields = encounter.map, given_fields(encounter, "sides", "map")
    is_plain = ground == Ground(kind=ground.kind)
    kind = {"map": ground.kind} if is_plain and ground.kind else {}
    yield from _entries((), {"format": FORMAT, **fields, **kind})

    tables = [[_troop_fields(troop) for troop in team.troops] for team in encounter.sides]
    addresses = list(map(troop_addresses, SIDE_NAMES, tables, strict=False))
    liked = [[touches.marks.get(address, "") for address in side] for side in addresses]
    rows, marks = [list(row) for row in ground.rows], troop_marks(library, encounter, liked)
    for side, (name, team) in enumerate(zip(SIDE_NAMES, encounter.sides, strict=True)):
        if settings := given_fields(team, "troops"):
            yield Line(("sides", name), f"[sides.{name}]")
            yield from _entries(("sides", name), settings)
        for line, troop in enumerate(team.troops):
            table = tables[side][line]
            if rows and troop.at:
                table = _lettered(table, troop, marks[side][line], rows)
            yield Line(addresses[side][line], f"[[{name}]]")
            yield from _entries(addresses[side][line], table)
    if not is_plain:
        yield from _map_lines(ground, ["".join(row) for row in rows])


def _troop_fields(troop: Troop) -> Table:
    fields = given_fields(troop, "stats", *["creature"] * (troop.creature == OWN_HERO))
    clashing = {key: item for key, item in troop.stats.items() if key in fields_of(Troop)}
    stats = {key: item for key, item in troop.stats.items() if key not in clashing}
    if len(troop.at) == 1:
        fields["at"] = troop.at[0]
    return fields | stats | ({"stats": clashing} if clashing else {})


def _lettered(table: Table, troop: Troop, mark: str, rows: list[list[str]]) -> Table:
    """Draws those of a troop who stand on its commonest terrain. The rest keep coordinates."""
    on = Counter(rows[row][column] for column, row in troop.at).most_common(1)[0][0]
    rest = [(column, row) for column, row in troop.at if rows[row][column] != on]
    for column, row in set(troop.at).difference(rest):
        rows[row][column] = mark
    places: Table = {"mark": mark, "on": on, "at": rest}
    lettered: Table = {}
    for key, item in table.items():
        lettered |= places if key == "at" else {key: item}
    unsaid = {"on": FLOOR, "at": [], "count": len(troop.at)}
    return {key: item for key, item in lettered.items() if item != unsaid.get(key)}


def _map_lines(ground: Ground, rows: list[str]) -> Iterator[Line]:
    yield Line(("map",), "[map]")
    yield from _entries(("map",), given_fields(ground, "rows", "legend", "hidden"))
    if rows:
        yield Line(("map", "drawing"), "\n".join(("drawing = '''", *spaced(rows), "'''")))
    legend = {mark: stack[0] if len(stack) == 1 else stack for mark, stack in ground.legend.items()}
    for name, table in (("legend", legend), ("hidden", ground.hidden)):
        if table:
            yield Line(("map", name), f"[map.{name}]")
            for mark, meaning in table.items():
                yield Line(("map", name, mark), f"{_value(mark)} = {_value(meaning)}")


def _entries(
    address: tuple[str, ...], table: Mapping[str, object], dots: str = ""
) -> Iterator[Line]:
    """A table of one value, or of tables, is written with dotted keys."""
    for key, item in table.items():
        name = dots + tomlkit.key(key).as_string()
        inner = list(item.values()) if isinstance(item, dict) else []
        if isinstance(item, dict) and inner and (not inner[1:] or isinstance(inner[0], dict)):
            yield from _entries((*address, key), item, f"{name}.")
        else:
            yield Line((*address, key), f"{name} = {_value(item)}")


def _value(item: object) -> str:
    if isinstance(item, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_value(one)}" for key, one in item.items())
        return f"{{ {', '.join(pairs)} }}" if item else "{}"
    if isinstance(item, list | tuple):
        return f"[{', '.join(map(_value, item))}]"
    assert isinstance(item, str | int | float)
    return tomlkit.item(item).as_string()
