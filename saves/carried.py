"""The content that a run carries, so that it needs nothing from the packs of whoever opens it."""

import zlib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import inspect

from content.references import NAMESPACES, check_entries
from content.store import SHIPPED, pack_files, read_packs
from engine.entries.base import Entry
from engine.entries.library import Library
from engine.rules.registry import kinds_of
from saves.runfile import inflated

Documents = dict[str, list[dict[str, object]]]


@lru_cache(maxsize=8)
def pack(library: Library) -> bytes:
    kinds = {kind: list(entries.values()) for kind, entries in library.kinds.items()}
    return zlib.compress(msgspec.json.encode(kinds))


@lru_cache(maxsize=8)
def unpack(system: str, packed: bytes) -> Library:
    """Checked as a pack would be. Raises `ValueError` with the first fault."""
    documents = msgspec.json.decode(inflated(packed), type=Documents)
    shipped = _shipped(system)
    entries: dict[str, dict[str, Entry]] = {}
    for kind, shape in kinds_of(system).items():
        read = (_entry(document, shape, shipped[kind]) for document in documents.get(kind, []))
        entries[kind] = {entry.id: entry for entry in read}
    # Later rules may call by name for a condition or an item that is newer than the run.
    for kind in entries:
        kin = next((kinds for kinds in NAMESPACES if kind in kinds), (kind,))
        taken = {name for other in kin for name in entries[other]}
        entries[kind] |= {name: entry for name, entry in shipped[kind].items() if name not in taken}
    for problem in check_entries(entries, defaultdict(Path)):
        raise ValueError(f"{problem.entry}: {problem.reason}")
    return Library(entries)


@cache
def _shipped(system: str) -> dict[str, dict[str, Entry]]:
    files = [file for file in pack_files(system, SHIPPED) if file.is_relative_to(SHIPPED)]
    return read_packs(system, files).entries


def _entry(document: dict[str, object], shape: type[Entry], today: dict[str, Entry]) -> Entry:
    """An entry as it was; or without fields since dropped; or else as it is shipped today."""
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError:
        name = str(document.get("id"))
    try:
        return msgspec.convert(_known(document, inspect.type_info(shape)), shape)
    except msgspec.ValidationError as error:
        if name not in today:
            raise ValueError(f"{name}: {error}") from error
    return today[name]


def _known(value: object, shape: inspect.Type) -> object:
    """A value without the fields that its type does not have, at any depth."""
    match value, shape:
        case _, inspect.Metadata(type=inner):
            return _known(value, inner)
        case _, inspect.UnionType(types=types):
            for inner in types:
                value = _known(value, inner)
        case dict(items), inspect.StructType(tag_field=label, tag=tag):
            if label is None or items.get(label) == tag:
                fields = {field.encode_name: field.type for field in shape.fields}
                kept = {key: _known(items[key], fields[key]) for key in items if key in fields}
                return kept if label is None else kept | {label: tag}
        case dict(items), inspect.DictType(value_type=inner):
            return {key: _known(item, inner) for key, item in items.items()}
        case list(listed), inspect.CollectionType(item_type=inner):
            return [_known(item, inner) for item in listed]
    return value
