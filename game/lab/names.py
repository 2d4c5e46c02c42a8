"""The names that a game master may type for things, and the ids that they stand for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from engine.entries.base import Entry
from engine.entries.library import Library
from engine.errors import UnknownName
from game.wording import plural


def spelling(typed: str) -> str:
    """Case, hyphens and the way that accents were typed make no difference."""
    plain = unicodedata.normalize("NFKC", typed).casefold().replace("’", "'")
    return "-".join(re.findall(r"[^\s_\u2010-\u2015-]+", plain))


def spellings(entries: Mapping[str, Entry]) -> dict[str, str]:
    """An id outranks a name, and a name outranks a plural."""
    exact = {spelling(one.name): one.id for one in entries.values()} | {id: id for id in entries}
    plurals = {form: id for name, id in exact.items() for form in (f"{name}s", plural(name))}
    return plurals | exact


def creature_spellings(library: Library) -> dict[str, str]:
    """A hero also answers to a first name that no other has."""
    first_names = {id: id.split("-")[0] for id in library.heroes}
    uses = Counter(first_names.values())
    unique = {name: id for id, name in first_names.items() if uses[name] == 1}
    return unique | spellings(library.creatures)


def id_of(what: str, typed: str, entries: Mapping[str, Entry]) -> str:
    if found := spellings(entries).get(spelling(typed)):
        return found
    raise UnknownName(what, typed, entries)
