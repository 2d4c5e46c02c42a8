"""Every entry of a library, ready to be searched, read and counted."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from engine.entries.base import Entry
from engine.entries.library import Library
from game.compendium.rules import prose, rules_of

_FIRST = ("hero", "creature", "weapon", "armour", "item", "condition", "creature-template")
"""The kinds that are looked up most."""


class Article(NamedTuple):
    kind: str
    entry: Entry
    name: str
    text: str
    rules: list[str]
    heading: str
    body: str
    """These two are as they are searched."""


class Coverage(NamedTuple):
    kind: str
    entries: int
    book: int
    full: int
    partial: int
    narrated: int


@lru_cache(maxsize=4)
def articles(library: Library) -> list[Article]:
    kinds = [*_FIRST, *(kind for kind in library.kinds if kind not in _FIRST)]
    return [
        _article(library, kind, entry)
        for kind in kinds
        for entry in library.kinds.get(kind, {}).values()
    ]


def find(among: list[Article], typed: str) -> list[Article]:
    """Those in which a word begins with each word typed. Names come before descriptions."""
    words = _plain(typed).split()

    def distance(article: Article) -> tuple[bool, int, int]:
        is_named = _plain(article.name).split() == words
        in_name = sum((f" {w} " in article.heading) + (f" {w}" in article.heading) for w in words)
        return not is_named, -in_name, -sum(f" {word} " in article.body for word in words)

    found = (one for one in among if all(f" {word}" in one.body for word in words))
    return sorted(found, key=distance) if words or not typed.strip() else []


def coverage(library: Library) -> list[Coverage]:
    rows = []
    for kind, entries in library.kinds.items():
        count = Counter[str](
            word for one in entries.values() for word in (one.source, one.automation)
        )
        figures = (count[word] for word in Coverage._fields[2:])
        rows += [Coverage(kind, len(entries), *figures)] * bool(entries)
    return rows


def _article(library: Library, kind: str, entry: Entry) -> Article:
    name, text, rules = prose(entry.name), prose(entry.text), rules_of(library, entry)
    heading = _plain(f"{name} {entry.id}")
    body = heading + _plain(" ".join([kind, text, *rules, entry.note]))
    return Article(kind, entry, name, text, rules, heading, body)


def _plain(text: str) -> str:
    """Words in lower case and without accents, with a space on both sides of each."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return f" {' '.join(re.findall(r'\w+', bare))} "
