"""The run file: a header, then one line of JSON for each turn. docs/runs.md describes it."""

import zlib
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from engine.errors import BrasshexError
from engine.world.commands import Command
from engine.world.events import Event
from engine.world.state import Options, Outcome
from saves.diff import Edit, patched

FORMAT = "brasshex-run"
VERSION = 1
CHECKPOINT_EVERY = 200
_MOST_HEADER_BYTES = 10_000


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


class Turn(Struct, omit_defaults=True):
    """Turn 0 is the opening, and has no command."""

    turn: int
    hash: str
    command: Command | None = None
    answers: list[int] = []
    events: list[Event] = []
    patch: list[Edit] = []
    checkpoint: bytes = b""
    outcome: Outcome | None = None


def state_hash(snapshot: bytes) -> str:
    return blake2b(snapshot, digest_size=8).hexdigest()


class RunFile:
    """A run as read from disk. A line is decoded only when it is needed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                first = file.readline(_MOST_HEADER_BYTES)
                self.header = self._header(first)
                *self._lines, tail = file.read().split(b"\n")
        except OSError as error:
            raise BadRun(path, f"{error.strerror}.") from error
        self.is_cut = bool(tail)
        """The last line was being written when the game stopped."""
        self.whole_bytes = len(first) + sum(len(line) + 1 for line in self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[Turn]:
        return (self.turn(number) for number in range(len(self)))

    def turn(self, number: int) -> Turn:
        try:
            turn = msgspec.json.decode(self._lines[number], type=Turn)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._damaged(number, str(error)) from error
        if turn.turn != number:
            raise self._damaged(number, f"it calls itself turn {turn.turn}")
        return turn

    def state_after(self, number: int) -> bytes:
        """From the last checkpoint and the patches since. The rules play no part."""
        start = number - number % CHECKPOINT_EVERY
        at = start
        try:
            state: object = msgspec.json.decode(zlib.decompress(self.turn(start).checkpoint))
            for at in range(start + 1, number + 1):
                state = patched(state, self.turn(at).patch)
        except (zlib.error, LookupError, ValueError, TypeError) as error:
            raise self._damaged(at, "its state cannot be rebuilt") from error
        snapshot = msgspec.json.encode(state)
        if state_hash(snapshot) != self.turn(number).hash:
            raise self._damaged(number, "its state does not match its hash")
        return snapshot

    def _header(self, line: bytes) -> Header:
        try:
            stamp = msgspec.json.decode(line, type=Stamp)
            if stamp.format == FORMAT and stamp.version > VERSION:
                raise BadRun(self.path, "This run is from a newer Brasshex. Upgrade to open it.")
            if stamp.format == FORMAT and line.endswith(b"\n"):
                return msgspec.json.decode(line, type=Header)
        except (msgspec.DecodeError, UnicodeDecodeError):
            pass
        raise BadRun(self.path, "This is not a Brasshex run.")

    def _damaged(self, number: int, why: str) -> BadRun:
        return BadRun(self.path, f"Turn {number} (line {number + 2}) is damaged: {why}.")
