"""The names that a game master may type in a line, and the ids that they stand for."""

import re
from collections import Counter

from content.encounters.spelling import folded, names_of
from engine.entries.library import Library
from game.wording import plural


def spelling(typed: str) -> str:
    """A line that is pasted from a document may have its dashes and apostrophes."""
    return folded(re.sub("[\u2010-\u2015]", "-", typed).replace("’", "'"))


def spellings(library: Library, *kinds: str) -> dict[str, str]:
    """An id outranks a name, and a name outranks a plural."""
    exact = {spelling(name): id for name, id in reversed(names_of(library, *kinds).items())}
    plurals = {form: id for name, id in exact.items() for form in (f"{name}s", plural(name))}
    return plurals | exact


def creature_spellings(library: Library) -> dict[str, str]:
    """A hero also answers to a first name that no other has."""
    first_names = {id: id.split("-")[0] for id in library.heroes}
    uses = Counter(first_names.values())
    unique = {name: id for id, name in first_names.items() if uses[name] == 1}
    return unique | spellings(library, "hero", "creature")
