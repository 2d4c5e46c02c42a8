"""Writes threat ratings into the packs, and changes nothing else in them."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from content.files import blaming, read_text, write_text
from content.store import pack_files, read_packs

_KINDS = ("creature", "hero")
_PUNCTUATION = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def write_ratings(system: str, threats: Mapping[str, float], user_home: Path | None) -> list[Path]:
    """Each goes to the pack that its creature comes from. Gives the files that changed."""
    sources = read_packs(system, pack_files(system, user_home)).files
    by_file: dict[Path, dict[str, float]] = {}
    for (kind, name), file in sources.items():
        if kind in _KINDS and name in threats:
            by_file.setdefault(file, {})[name] = threats[name]
    changed = []
    for file, ratings in sorted(by_file.items()):
        with blaming(file):
            text = read_text(file)
        if (rated := _rated(text, ratings)) != text:
            write_text(file, rated, replace=True)
            changed.append(file)
    return changed


def _rated(text: str, threats: Mapping[str, float]) -> str:
    tables = [span for kind, span in _members(text, text.index("{")) if kind in _KINDS]
    documents = [span for table in tables for _, span in _members(text, table.start)]
    for document in reversed(documents):
        fields = dict(_members(text, document.start))
        if (threat := threats.get(json.loads(text[fields["id"]]))) is None:
            continue
        if old := fields.get("threat"):
            text = f"{text[: old.start]}{threat}{text[old.stop :]}"
        else:  # It extends another entry, and has had that one's rating until now.
            end = fields["id"].stop
            text = f'{text[:end]}, "threat": {threat}{text[end:]}'
    return text


def _members(text: str, start: int) -> Iterator[tuple[str, slice]]:
    """The keys of the JSON object that starts here, and where each one's value is."""
    place = _after_punctuation(text, start + 1)
    while text[place] != "}":
        key, place = _DECODER.raw_decode(text, place)
        place = _after_punctuation(text, place)
        end = _DECODER.raw_decode(text, place)[1]
        yield key, slice(place, end)
        place = _after_punctuation(text, end)


def _after_punctuation(text: str, place: int) -> int:
    found = _PUNCTUATION.match(text, place)
    return found.end() if found else place
