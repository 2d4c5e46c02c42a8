"""Reads `--sweep`: one thing to vary, and the values to give it."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from content.encounters import checked
from content.encounters.spelling import names_of, spelt
from content.files import blaming
from engine.entries.beings import Arms
from engine.entries.encounters import MOST_COMBATANTS, SIDE_NAMES, Encounter, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError, UnknownName
from engine.generate.creatures import creature_of
from engine.simulate import variations
from game.lab.names import creature_spellings, spelling

MOST_VALUES = 100
EXAMPLES = "thug=1..10, thug.strength=0..4, ada.weapon=revolver,rifle or distance=2..20:3"

Value = int | float | str
Change = Callable[[Encounter, Value], Encounter]

_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,9})?"


class Sweep(NamedTuple):
    name: str
    cases: list[tuple[Value, tuple[Encounter, ...]]]


def read_sweep(library: Library, encounters: Sequence[Encounter], text: str) -> Sweep:
    """In a series the thing is varied wherever it is found."""
    name, _, typed = (part.strip() for part in text.partition("="))
    with blaming("--sweep"):
        if not name or not typed:
            raise BrasshexError(f"Give a thing and its values, such as {EXAMPLES}.")
        change = _change(library, encounters, [part.strip() for part in name.split(".")])
        cases = [
            (value, tuple(checked(library, change(one, value)) for one in encounters))
            for value in _values(typed)
        ]
    return Sweep(name, cases)


def _values(typed: str) -> list[Value]:
    values: list[Value] = []
    for part in filter(None, (part.strip() for part in typed.replace("−", "-").split(","))):
        if span := re.fullmatch(rf"({_NUMBER}) *(?:\.\.\.?|[-–…]) *({_NUMBER})(?::(.*))?", part):
            values += _spelt_out(Decimal(span[1]), Decimal(span[2]), span[3] or "1")
        else:
            values.append(_number(Decimal(part)) if re.fullmatch(_NUMBER, part) else part)
        if len(values) > MOST_VALUES:
            raise BrasshexError(f"A sweep may have at most {MOST_VALUES} values.")
    if not values:
        raise BrasshexError("There are no values.")
    return list(dict.fromkeys(values))


def _spelt_out(first: Decimal, last: Decimal, typed_step: str) -> list[Value]:
    if not re.fullmatch(_NUMBER, typed_step.strip()) or (step := Decimal(typed_step)) <= 0:
        raise BrasshexError(f"The step '{typed_step}' is not a number above 0.")
    count = min(int(abs(last - first) / step), MOST_VALUES) + 1
    return [_number(first + n * step.copy_sign(last - first)) for n in range(count)]


def _number(exact: Decimal) -> Value:
    return int(exact) if exact == int(exact) else float(exact)


def _whole(value: Value, least: int, most: int) -> int:
    if isinstance(value, int) and least <= value <= most:
        return value
    raise BrasshexError(f"'{value}' is not a whole number from {least} to {most}.")


def _change(library: Library, encounters: Sequence[Encounter], path: list[str]) -> Change:
    first = spelling(path[0])
    if first == "distance" and not path[1:]:
        return lambda one, value: variations.at_distance(one, _whole(value, 1, 500))
    sides = [1, 0]
    if first in SIDE_NAMES:
        sides, path = [SIDE_NAMES.index(first)], path[1:]
        if not path:
            return lambda one, value: _resized(one, sides[0], lambda _: True, value, least=1)
    side, is_chosen = _chosen(library, encounters, sides, path[0])
    field = [part.casefold() for part in path[1:]]
    if field in ([], ["count"]):
        return lambda one, value: _resized(one, side, is_chosen, value, least=0)

    def altered(troop: Troop, value: Value) -> Troop:
        if field == ["weapon"]:
            weapon = spelt(str(value), "weapon", names_of(library, "weapon"))
            return variations.armed_only_with(library, troop, weapon)
        stat = _stat(creature_of(library, troop), ".".join(field))
        truth = {"true": True, "false": False}.get(str(value).casefold(), value)
        return variations.with_stat(troop, stat.split("."), truth)

    return lambda one, value: variations.with_troops(
        one, side, [altered(t, value) if is_chosen(t) else t for t in one.sides[side].troops]
    )


def _chosen(
    library: Library, encounters: Sequence[Encounter], sides: Sequence[int], typed: str
) -> tuple[int, Callable[[Troop], bool]]:
    """The first of the sides that has such troops, and how to tell them."""
    wanted = spelling(typed)
    creature = creature_spellings(library).get(wanted)

    def is_chosen(troop: Troop) -> bool:
        name = spelling(troop.name)
        return troop.creature == creature or (bool(name) and wanted in (name, name.split("-")[0]))

    known = {"distance", *SIDE_NAMES}
    for side in sides:
        troops = [troop for one in encounters for troop in one.sides[side].troops]
        if any(map(is_chosen, troops)):
            return side, is_chosen
        known |= {spelling(troop.name) or troop.creature for troop in troops}
    raise UnknownName("creature in this fight", typed, known)


def _resized(
    encounter: Encounter, side: int, is_chosen: Callable[[Troop], bool], value: Value, least: int
) -> Encounter:
    troops, total = encounter.sides[side].troops, _whole(value, least, MOST_COMBATANTS)
    chosen = [troop for troop in troops if is_chosen(troop)]
    resized = iter(variations.resized(chosen, total) if chosen else ())
    changed = [next(resized) if is_chosen(troop) else troop for troop in troops]
    if not any(troop.count for troop in changed):
        raise BrasshexError("0 would leave a side with nobody. Start from 1.")
    return variations.with_troops(encounter, side, changed)


def _stat(creature: Struct, typed: str) -> str:
    """The whole path of a stat, from its end: `strength` is `attributes.strength`."""
    paths = {path.casefold(): path for path in _paths(creature)}
    table = typed.rpartition(".")[0]
    if typed in paths or isinstance(getattr(creature, table, None), dict):
        return paths.get(typed, typed)
    found = [paths[path] for path in paths if path.endswith(f".{typed}")]
    nearest = [path for path in found if path.count(".") == min(p.count(".") for p in found)]
    if nearest[1:]:
        raise BrasshexError(f"'{typed}' could be {' or '.join(nearest)}. Say which.")
    if nearest:
        return nearest[0]
    ends = [path.rpartition(".")[2] for path in paths]
    raise UnknownName("stat", typed, {"weapon", "count", *paths, *ends})


def _paths(value: object, path: str = "") -> Iterator[str]:
    fields = asdict(value) if isinstance(value, Struct) else value
    if isinstance(fields, tuple):
        fields = {attack.id: attack for attack in fields if isinstance(attack, Arms)}
    if isinstance(fields, dict):
        for name, inner in fields.items():
            yield from _paths(inner, f"{path}.{name}".lstrip(".")) if name != "id" else ()
    else:
        yield path
