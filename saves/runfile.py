"""The run file: a header, then one line of JSON for each turn. docs/runs.md describes it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from engine.errors import BrasshexError
from engine.world.commands import Command
from engine.world.events import Event
from engine.world.state import Options
from engine.world.story import Outcome
from saves.diff import Edit, patched

FORMAT = "brasshex-run"
VERSION = 2
CHECKPOINT_EVERY = 200
MOST_INFLATED_BYTES = 20_000_000
_MOST_HEADER_BYTES = MOST_INFLATED_BYTES
"""A single fight's header holds its encounter, map and all."""


class BadRun(BrasshexError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")


class Stamp(Struct):
    format: str
    version: int


class Header(Stamp):
    content: str
    """The fingerprint of the packs that the run began with."""
    options: Options


class Turn(Struct, omit_defaults=True, kw_only=True):
    """Turn 0 is the opening, and has no command. Nor has an undo."""

    turn: int = -1
    hash: str = ""
    command: Command | None = None
    continuing: bool = False
    """It is a later step of the journey that the turn before was part of."""
    undo: int | None = None
    """The earlier turn whose state this one returns to."""
    answers: list[int] = []
    real_dice: bool = False
    faces: list[list[int]] = []
    """Each throw of real dice. An empty one was left to the game."""
    events: list[Event] = []
    patch: list[Edit] = []
    checkpoint: bytes = b""
    library: bytes = b""
    outcome: Outcome | None = None


def state_hash(snapshot: bytes) -> str:
    return blake2b(snapshot, digest_size=8).hexdigest()


def inflated(packed: bytes) -> bytes:
    """Raises `ValueError` for what is not zlib, or would unpack past the limit."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, MOST_INFLATED_BYTES + 1)
    except zlib.error as error:
        raise ValueError("it cannot be unpacked") from error
    if len(data) > MOST_INFLATED_BYTES:
        raise ValueError(f"it unpacks to more than {MOST_INFLATED_BYTES // 1_000_000} MB")
    if not inflater.eof:
        raise ValueError("it is incomplete")
    return data


def read_header(path: Path) -> Header:
    with _reading(path) as file:
        return _header(path, file.readline(_MOST_HEADER_BYTES))


class RunFile:
    """A run as read from disk. A line is decoded only when it is needed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _reading(path) as file:
            self._first = file.readline(_MOST_HEADER_BYTES)
            self.header = _header(path, self._first)
            self._lines = file.readlines()
            is_whole = not self._lines or self._lines[-1].endswith(b"\n")
            tail = b"" if is_whole else self._lines.pop()
            self.whole_bytes = file.tell() - len(tail)
        self.is_cut = bool(tail)
        """The last line was being written when the game stopped."""
        self._latest = -1, b""
        """The state last rebuilt, from which a step forward is one patch."""

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[Turn]:
        return (self.turn(number) for number in range(len(self)))

    @cached_property
    def library(self) -> bytes:
        return self.turn(0).library

    def turn(self, number: int) -> Turn:
        if not 0 <= number < len(self):
            raise BadRun(self.path, f"It has no turn {number}.")
        try:
            turn = msgspec.json.decode(self._lines[number], type=Turn)
        except (ValueError, RecursionError) as error:
            raise self._damaged(number, str(error)) from error
        if turn.turn != number:
            raise self._damaged(number, f"it calls itself turn {turn.turn}")
        if turn.undo is not None and not 0 <= turn.undo < number:
            raise self._damaged(number, f"it returns to turn {turn.undo}")
        return turn

    def through(self, number: int) -> bytes:
        """The file's own bytes, to the end of a turn."""
        return b"".join([self._first, *self._lines[: number + 1]])

    def before_decision(self, number: int) -> int | None:
        """The turn that an undo after this one returns to; None if there is nothing to undo."""
        number = self._original(number)
        while number and self.turn(number).continuing:
            number -= 1
        return self._original(number - 1) if number else None

    def state_after(self, number: int) -> bytes:
        """From the last checkpoint and the patches since. The rules play no part."""
        expected, checkpoint = self.turn(number).hash, number - number % CHECKPOINT_EVERY
        at, snapshot = self._latest
        try:
            if not checkpoint <= at <= number:
                at = checkpoint
                snapshot = inflated(self.turn(at).checkpoint)
            state: object = msgspec.json.decode(snapshot)
            while at < number:
                at += 1
                state = patched(state, self.turn(at).patch)
            snapshot = msgspec.json.encode(state)
        except (LookupError, ValueError, TypeError, RecursionError) as error:
            raise self._damaged(at, "its state cannot be rebuilt") from error
        if state_hash(snapshot) != expected:
            raise self._damaged(number, "its state does not match its hash")
        self._latest = number, snapshot
        return snapshot

    def _original(self, number: int) -> int:
        while (earlier := self.turn(number).undo) is not None:
            number = earlier
        return number

    def _damaged(self, number: int, why: str) -> BadRun:
        return BadRun(self.path, f"Turn {number} (line {number + 2}) is damaged: {why}.")


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb", buffering=1 << 16) as file:
            yield file
    except OSError as error:
        raise BadRun(path, f"{error.strerror}.") from error


def _header(path: Path, line: bytes) -> Header:
    try:
        stamp = msgspec.json.decode(line, type=Stamp)
    except ValueError, RecursionError:
        stamp = None
    if not stamp or stamp.format != FORMAT or not line.endswith(b"\n"):
        raise BadRun(path, "This is not a Brasshex run.")
    if stamp.version > VERSION:
        raise BadRun(path, "This run is from a newer Brasshex. Upgrade to open it.")
    if stamp.version < VERSION:
        raise BadRun(path, "This run is from an early Brasshex, whose runs cannot be opened.")
    try:
        return msgspec.json.decode(line, type=Header)
    except ValueError as error:
        raise BadRun(path, f"Its header is damaged: {error}.") from error
