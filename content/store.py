"""Loads a rule system's packs from TinyDB, and freezes them into a library.

A pack is a TinyDB file whose tables are named for kinds of entry. Later packs lie over earlier
ones: shared, the system's own, then the user's of each.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

import msgspec
from tinydb import TinyDB

from content.files import MOST_BYTES
from content.home import home
from content.references import Problem, check_entries
from engine.entries.base import Entry
from engine.entries.library import Library
from engine.errors import BrasshexError, UnknownName, suggestion
from engine.rules.registry import kinds_of
from engine.simulate.adjustments import adjusted
from engine.world.state import Options

SHIPPED = Path(__file__).parent / "packs"


class BadContent(BrasshexError):
    def __init__(self, problems: list[Problem]) -> None:
        more = f" (`brasshex content check` lists all {len(problems)}.)" if problems[1:] else ""
        super().__init__(f"{problems[0]}{more}")


@dataclass
class Shelf:
    """What could be read, where each entry came from, and what was wrong."""

    entries: dict[str, dict[str, Entry]]
    files: dict[tuple[str, str], Path]
    problems: list[Problem]


def pack_files(system: str, user_home: Path | None) -> list[Path]:
    return [
        file
        for root in ([SHIPPED, user_home / "packs"] if user_home else [SHIPPED])
        for folder in ("shared", system)
        for file in sorted((root / folder).glob("*.json"))
    ]


def read_packs(system: str, files: list[Path]) -> Shelf:
    shapes = kinds_of(system)
    shelf = Shelf({kind: {} for kind in shapes}, {}, [])
    for file in files:
        for kind, document in _documents(file, shelf.problems):
            name = str(document.get("id", "?"))
            if kind not in shapes:
                reason = f"'{kind}' is not a kind of entry.{suggestion(kind, shapes)}"
                shelf.problems.append(Problem(file, name, reason))
            elif shelf.files.get((kind, name)) == file:
                shelf.problems.append(Problem(file, name, "This id is used twice."))
            else:
                try:
                    document = _extended(document, shelf.entries[kind])
                    shelf.entries[kind][name] = msgspec.convert(document, shapes[kind])
                    shelf.files[kind, name] = file
                except msgspec.ValidationError as error:
                    shelf.problems.append(Problem(file, name, f"{error}."))
                except UnknownName as error:
                    shelf.problems.append(Problem(file, name, f"extends: {error}"))
    shelf.problems += check_entries(shelf.entries, shelf.files)
    return shelf


def _extended(document: Mapping[str, object], earlier: Mapping[str, Entry]) -> Mapping[str, object]:
    """A document that `extends` an earlier entry gives only the fields that differ."""
    if "extends" not in document:
        return document
    base = str(document["extends"])
    if base not in earlier:
        raise UnknownName("earlier entry of this kind", base, earlier)
    fields: dict[str, object] = msgspec.to_builtins(earlier[base])
    return fields | {key: value for key, value in document.items() if key != "extends"}


def _documents(file: Path, problems: list[Problem]) -> Iterator[tuple[str, Mapping[str, object]]]:
    try:
        if file.stat().st_size > MOST_BYTES:
            problems.append(Problem(file, "", "A pack may hold at most 20 MB."))
            return
        with TinyDB(file, access_mode="r", encoding="utf-8-sig") as pack:
            tables = [(kind, pack.table(kind).all()) for kind in sorted(pack.tables())]
    except (OSError, ValueError, TypeError, AttributeError, RecursionError) as error:
        problems.append(Problem(file, "", f"This cannot be read as a TinyDB file: {error}."))
        return
    for kind, documents in tables:
        for document in documents:
            yield kind, dict(document)


def load_library(system: str, *, homebrew: bool = True) -> Library:
    """Without `homebrew`, it is the shipped content only."""
    user_home = home()
    return _load(system, user_home if homebrew and (user_home / "packs").exists() else None)


def library_for(options: Options) -> Library:
    """A run's content, with the creatures that its encounter adjusts."""
    library = load_library(options.system, homebrew=options.homebrew)
    return adjusted(library, options.encounter) if options.encounter else library


@cache
def _load(system: str, user_home: Path | None) -> Library:
    shelf = read_packs(system, pack_files(system, user_home))
    if shelf.problems:
        raise BadContent(shelf.problems)
    canonical = msgspec.json.encode(shelf.entries, order="sorted")
    return Library(shelf.entries, blake2b(canonical, digest_size=6).hexdigest())
