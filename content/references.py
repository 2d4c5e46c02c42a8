"""Checks that types alone cannot make: ids that name nothing, and entries that are not honest."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from msgspec import Struct, inspect

from engine.entries.base import Entry
from engine.entries.beings import CreatureTemplate
from engine.entries.stories import PLACEHOLDERS, Step
from engine.errors import suggestion

Entries = Mapping[str, Mapping[str, Entry]]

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
    return [
        Problem(files[kind, entry.id], entry.id, reason)
        for kind, listed in entries.items()
        for entry in listed.values()
        for reason in _faults(kind, entry, entries)
    ]


def _faults(kind: str, entry: Entry, entries: Entries) -> Iterator[str]:
    if entry.automation != "full" and not entry.note:
        yield f"note: An entry that is {entry.automation} must say what is missing."
    for kinds in NAMESPACES:
        if kind in kinds and any(entry.id in entries[k] for k in kinds if k != kind):
            yield f"id: Another of {', '.join(kinds)} has this id."
    if isinstance(entry, CreatureTemplate) and entries["hero"]:
        known = next(iter(entries["hero"].values())).__struct_fields__
        for field in (field for field in entry.gains if field not in known):
            yield f"gains: A creature has no field called '{field}'.{suggestion(field, known)}"
    for field, value, refers in _leaves(entry, ""):
        if isinstance(value, Step) and value.do in ("use", "free") and not value.terrain:
            yield f"{field}: A `{value.do}` step needs a terrain."
        if not isinstance(value, str):
            continue
        if refers and not any(value in entries[k] for k in refers):
            hint = suggestion(value, [name for k in refers for name in entries[k]])
            yield f"{field}: There is no {' or '.join(refers)} called '{value}'.{hint}"
        elif "$" in value and kind in _PROSE:
            for word in Template(value).get_identifiers():
                if word not in PLACEHOLDERS:
                    yield f"{field}: ${word} stands for nothing.{suggestion(word, PLACEHOLDERS)}"


def _leaves(
    value: object, path: str, refers: tuple[str, ...] = ()
) -> Iterator[tuple[str, object, tuple[str, ...]]]:
    """Every struct and string inside a value, with its path and the kinds that it may name."""
    if isinstance(value, str):
        yield path, value, refers
    elif isinstance(value, Struct):
        yield path, value, ()
        for name, kinds in _fields(type(value)):
            yield from _leaves(getattr(value, name), f"{path}.{name}".lstrip("."), kinds)
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{path}[{index}]", refers)
    elif isinstance(value, dict):
        by_value = all(isinstance(item, str) for item in value.values())
        for key, item in value.items():
            yield from _leaves(item if by_value else key, f"{path}.{key}", refers)


@cache
def _fields(shape: type[Struct]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return tuple((field.name, _refers(field.type)) for field in info.fields)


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
