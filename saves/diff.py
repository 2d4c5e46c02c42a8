"""One generic difference between two JSON values, and the way to apply it.

A patch is a list of edits, each a path and what to do there.
"""

from typing import Literal

from msgspec.json import encode

type Path = list[str | int]
type Edit = tuple[Literal["set", "drop", "splice", "slide"], Path, object]

_CHUNK = 16
"""Long strings, which are the map's layers, are compared in pieces of this size."""


def difference(old: object, new: object, path: Path | None = None) -> list[Edit]:
    """Where it would be shorter to write a value afresh than to mend it, the patch does that."""
    path = path or []
    afresh: list[Edit] = [("set", path, new)]
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        edits = _between_dicts(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        edits = _between_lists(old, new, path)
    elif isinstance(old, str) and isinstance(new, str) and len(old) == len(new) > 8 * _CHUNK:
        return [("splice", path, _pieces(old, new))]
    else:
        return afresh
    return afresh if len(edits) > 1 and len(encode(afresh)) < len(encode(edits)) else edits


def _between_dicts(old: dict[str, object], new: dict[str, object], path: Path) -> list[Edit]:
    edits: list[Edit] = [("drop", [*path, key], None) for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            edits.append(("set", [*path, key], value))
        elif _differs(old[key], value):
            edits += difference(old[key], value, [*path, key])
    return edits


def _between_lists(old: list[object], new: list[object], path: Path) -> list[Edit]:
    """A list may grow or shrink at its end, and lose its oldest items from its start."""
    starts = range(len(old) // 2 + 1)
    start = next((at for at in starts if old[at:] == new[: len(old) - at]), 0)
    kept = old[start : start + len(new)]
    edits: list[Edit] = []
    if start or len(old) != len(new):
        edits.append(("slide", path, [start, start + len(kept), new[len(kept) :]]))
    for index, (before, after) in enumerate(zip(kept, new, strict=False)):
        if _differs(before, after):
            edits += difference(before, after, [*path, index])
    return edits


def _pieces(old: str, new: str) -> list[tuple[int, str]]:
    """Changed chunks that touch are one piece."""
    spans: list[list[int]] = []
    for at in range(0, len(new), _CHUNK):
        if old[at : at + _CHUNK] != new[at : at + _CHUNK]:
            if spans and spans[-1][1] == at:
                spans[-1][1] += _CHUNK
            else:
                spans.append([at, at + _CHUNK])
    return [(start, new[start:end]) for start, end in spans]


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
        elif verb == "slide":
            argument = _slid(_get(holder, key), argument)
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


def _slid(items: object, change: object) -> list[object]:
    match items, change:
        case list(listed), [int(start), int(end), list(added)]:
            return [*listed[start:end], *added]
    raise LookupError(change)


def _keeps_order(old: dict[str, object], new: dict[str, object]) -> bool:
    """The rules walk dictionaries in order, so a patch must rebuild that too."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _differs(old: object, new: object) -> bool:
    """Equal values may still be written differently: keys in another order, or 1 for 1.0."""
    if old != new or type(old) is not type(new):
        return True
    return isinstance(new, dict | list) and encode(old) != encode(new)
