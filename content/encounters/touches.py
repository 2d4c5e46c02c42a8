"""What a person added to an encounter's file, to be kept when it is written again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, Item, Table

from content.encounters.spelling import folded
from engine.entries.encounters import SIDE_NAMES

Address = tuple[str, ...]
"""The keys down to a line. A troop is known by who it is, since its place in the list may move."""

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|(#[^\r\n]*)""")


class Line(NamedTuple):
    address: Address
    text: str


def troop_addresses(side: str, tables: Iterable[Mapping[str, object]]) -> list[Address]:
    seen, addresses = Counter[str](), list[Address]()
    for table in tables:
        fields = {folded(key): item for key, item in table.items()}
        who = folded(str(fields.get("creature") or fields.get("name")))
        seen[who] += 1
        addresses.append((side, f"{who} {seen[who]}"))
    return addresses


class Touches:
    """The comments of a file, and the letters that it gives its troops."""

    def __init__(self, text: str) -> None:
        self.marks: dict[Address, str] = {}
        self._notes: list[tuple[Address, list[str], str]] = []
        """Each line that has comments, with those above it and the one beside it."""
        self._loose: list[str] = []
        self._opening: list[str] | None = None
        try:
            self._read(tomlkit.parse(text), ())
        except TOMLKitError:
            self._loose = [line for line in text.splitlines() if re.fullmatch(r"#[ -~]*", line)]

    def text(self, lines: list[Line]) -> str:
        """A comment goes with its own line, or else the nearest in its table, or else last."""
        above: dict[int, list[str]] = defaultdict(list)
        beside: dict[int, str] = {}
        for address, comments, remark in self._notes:
            index = _nearest(address, lines)
            if index < len(lines) and index not in beside and remark:
                beside[index], remark = remark, ""
            above[index] += [*comments, *filter(None, [remark])]
        written = list(self._opening or ())
        for index, line in enumerate(lines):
            written += [""] * line.text.startswith("[") + above[index]
            written.append(f"{line.text}  {beside[index]}" if index in beside else line.text)
        ending = above[len(lines)] + self._loose
        return "\n".join([*written, *[""] * bool(ending), *ending, ""])

    def _read(self, container: Container, address: Address) -> None:
        for key, item in container.body:
            if isinstance(item, Comment):
                self._loose.append(item.trivia.comment.rstrip())
            elif key and isinstance(item, AoT) and not address and folded(key.key) in SIDE_NAMES:
                troops = troop_addresses(folded(key.key), item.body)
                for troop, table in zip(troops, item.body, strict=True):
                    self.marks[troop] = str(table.get("mark", ""))
                    self._note(table, troop)
            elif key:
                for one in item.body if isinstance(item, AoT) else [item]:
                    self._note(one, (*address, key.key))

    def _note(self, item: Item, address: Address) -> None:
        if self._opening is None:
            self._opening, self._loose = self._loose, []
        if isinstance(item, Array):
            self._loose += filter(None, _STRING_OR_COMMENT.findall(item.as_string()))
        has_line = not (isinstance(item, Table) and item.is_super_table())
        if has_line and (self._loose or item.trivia.comment):
            self._notes.append((address, self._loose, item.trivia.comment.rstrip()))
            self._loose = []
        if isinstance(item, Table):
            self._read(item.value, address)


def _nearest(address: Address, lines: list[Line]) -> int:
    """The first line that shares most of an address; past the end if its troop has gone."""
    least = 2 if folded(address[0]) in SIDE_NAMES and address[1:] else 1
    for length in range(len(address), least - 1, -1):
        wanted = _folded(address[:length])
        for index, line in enumerate(lines):
            if _folded(line.address[:length]) == wanted:
                return index
    return len(lines)


def _folded(address: Address) -> list[str]:
    """The case of a key matters only if it is a mark."""
    return [key if len(key) == 1 else folded(key) for key in address]
