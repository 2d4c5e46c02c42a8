"""One generic difference between two JSON values, and the way to apply it.

A patch is a list of edits, each a path and what to do there.
"""

from typing import Literal, TypeAlias

from msgspec.json import encode

Path: TypeAlias = list[str | int]
Edit: TypeAlias = tuple[Literal["set", "drop", "splice"], Path, object]

_CHUNK = 16
"""Long strings, which are the map's layers, are compared in pieces of this size."""


def difference(old: object, new: object, path: Path | None = None) -> list[Edit]:
    path = path or []
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        edits: list[Edit] = [("drop", [*path, key], None) for key in old if key not in new]
        for key, value in new.items():
            if key not in old:
                edits.append(("set", [*path, key], value))
            elif old[key] != value or _is_reordered(old[key], value):
                edits += difference(old[key], value, [*path, key])
        return edits
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            edit
            for index, (before, after) in enumerate(zip(old, new, strict=True))
            if before != after or _is_reordered(before, after)
            for edit in difference(before, after, [*path, index])
        ]
    if isinstance(old, str) and isinstance(new, str) and len(old) == len(new) > 8 * _CHUNK:
        pieces = [
            [at, new[at : at + _CHUNK]]
            for at in range(0, len(new), _CHUNK)
            if old[at : at + _CHUNK] != new[at : at + _CHUNK]
        ]
        return [("splice", path, pieces)]
    return [("set", path, new)]


def patched(value: object, edits: list[Edit]) -> object:
    """Applies edits, changing the value in place where it can."""
    root: list[object] = [value]
    for verb, path, argument in edits:
        holder: object = root
        key: str | int = 0
        for step in path:
            holder, key = _get(holder, key), step
        if verb == "splice":
            argument = _spliced(_get(holder, key), argument)
        if isinstance(holder, dict) and verb == "drop":
            del holder[key]
        elif isinstance(holder, dict):
            holder[key] = argument
        elif isinstance(holder, list):
            holder[int(key)] = argument
        else:
            raise LookupError(path)
    return root[0]


def _get(holder: object, key: str | int) -> object:
    if isinstance(holder, dict):
        return holder[key]
    if isinstance(holder, list) and isinstance(key, int):
        return holder[key]
    raise LookupError(key)


def _spliced(text: object, pieces: object) -> str:
    if not isinstance(text, str) or not isinstance(pieces, list):
        raise LookupError(pieces)
    spliced = text
    for at, piece in pieces:
        spliced = spliced[:at] + piece + spliced[at + len(piece) :]
    return spliced


def _keeps_order(old: dict[object, object], new: dict[object, object]) -> bool:
    """The rules walk dictionaries in order, so a patch must rebuild that too."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _is_reordered(old: object, new: object) -> bool:
    """Equal values may still list their keys differently."""
    return isinstance(new, dict | list) and encode(old) != encode(new)
