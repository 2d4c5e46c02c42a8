"""Checks that types alone cannot make: ids that name nothing, and entries that are not honest."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from msgspec import inspect

from engine.entries.base import Entry
from engine.entries.beings import CreatureTemplate
from engine.entries.stories import PLACEHOLDERS, Step
from engine.errors import suggestion

Entries = Mapping[str, Mapping[str, Entry]]
_Path = tuple[str | int, ...]
_Leaf = tuple[_Path, object, tuple[str, ...]]
"""Where it is in its entry, what it is, and the kinds that it may name."""
_Layouts = dict[type, list[tuple[str, tuple[str, ...]]]]
"""Each struct's fields, with the kinds that they may name."""

# Kinds that the engine looks up together, so their ids must differ.
NAMESPACES = (("hero", "creature"), ("weapon", "armour", "item"), ("creature-template", "flaw"))
_PROSE = (
    "country", "gambit", "incident", "manner", "plot", "prize", "scheme", "secret", "situation",
    "table", "want", "weather",
)  # fmt: skip
"""The kinds whose words have names filled in."""


class Problem(NamedTuple):
    file: Path
    entry: str
    reason: str

    def __str__(self) -> str:
        return f"{self.file}: {f'{self.entry}: ' if self.entry else ''}{self.reason}"


def check_entries(entries: Entries, files: Mapping[tuple[str, str], Path]) -> list[Problem]:
    shapes = (type(entry) for listed in entries.values() for entry in listed.values())
    layouts = _layouts(tuple(dict.fromkeys(shapes)))
    return [
        Problem(files[kind, entry.id], entry.id, reason)
        for kind, listed in entries.items()
        for entry in listed.values()
        for reason in _faults(kind, entry, entries, layouts)
    ]


def _faults(kind: str, entry: Entry, entries: Entries, layouts: _Layouts) -> Iterator[str]:
    if entry.automation != "full" and not entry.note:
        yield f"note: An entry that is {entry.automation} must say what is missing."
    for kinds in NAMESPACES:
        if kind in kinds and any(entry.id in entries[k] for k in kinds if k != kind):
            yield f"id: Another of {', '.join(kinds)} has this id."
    if isinstance(entry, CreatureTemplate) and entries["hero"]:
        known = next(iter(entries["hero"].values())).__struct_fields__
        for field in (field for field in entry.gains if field not in known):
            yield f"gains: A creature has no field called '{field}'.{suggestion(field, known)}"
    leaves: list[_Leaf] = []
    _gather(entry, (), (), layouts, leaves)
    for path, value, refers in leaves:
        if isinstance(value, Step) and value.do in ("use", "free") and not value.terrain:
            yield f"{_spelt(path)}: A `{value.do}` step needs a terrain."
        if not isinstance(value, str):
            continue
        if refers and not any(value in entries[k] for k in refers):
            hint = suggestion(value, [name for k in refers for name in entries[k]])
            yield f"{_spelt(path)}: There is no {' or '.join(refers)} called '{value}'.{hint}"
        elif "$" in value and kind in _PROSE:
            for word in Template(value).get_identifiers():
                if word not in PLACEHOLDERS:
                    hint = suggestion(word, PLACEHOLDERS)
                    yield f"{_spelt(path)}: ${word} stands for nothing.{hint}"


def _gather(
    value: object, path: _Path, refers: tuple[str, ...], layouts: _Layouts, found: list[_Leaf]
) -> None:
    """Finds what may be at fault inside a value: steps, ids, and prose with names to fill in."""
    if isinstance(value, str):
        if refers or "$" in value:
            found.append((path, value, refers))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            _gather(item, (*path, index), refers, layouts, found)
    elif isinstance(value, dict):
        by_value = all(isinstance(item, str) for item in value.values())
        for key, item in value.items():
            _gather(item if by_value else key, (*path, str(key)), refers, layouts, found)
    elif fields := layouts.get(type(value)):
        if isinstance(value, Step):
            found.append((path, value, ()))
        for name, kinds in fields:
            if (inner := getattr(value, name)) or inner == "":
                _gather(inner, (*path, name), kinds, layouts, found)


def _spelt(path: _Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


@cache
def _layouts(shapes: tuple[type[Entry], ...]) -> _Layouts:
    """All are inspected at once, because they share most of their parts."""
    layouts: _Layouts = {}
    waiting = list(inspect.multi_type_info(shapes))
    while waiting:
        match waiting.pop():
            case inspect.StructType(cls=shape, fields=fields) if shape not in layouts:
                layouts[shape] = [(field.name, _refers(field.type)) for field in fields]
                waiting += [field.type for field in fields]
            case inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner):
                waiting.append(inner)
            case inspect.DictType(value_type=inner):
                waiting.append(inner)
            case inspect.UnionType(types=types) | inspect.TupleType(item_types=types):
                waiting += types
    return layouts


def _refers(info: inspect.Type) -> tuple[str, ...]:
    match info:
        case inspect.Metadata(extra={"refers": kinds}):
            return tuple(kinds)
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner):
            return _refers(inner)
        case inspect.UnionType(types=types):
            return tuple(kind for inner in types for kind in _refers(inner))
        case inspect.DictType(key_type=key, value_type=item):
            return _refers(key) + _refers(item)
    return ()
