"""Appending to a run file, which one process may do at a time."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

import msgspec
from filelock import FileLock, Timeout

from saves.diff import difference
from saves.runfile import CHECKPOINT_EVERY, BadRun, RunFile, Turn, state_hash


class RunWriter:
    """It holds the file's lock until it is closed, or a write fails."""

    def __init__(self, path: Path, file: BinaryIO, held: ExitStack) -> None:
        self.path, self._file, self._held = path, file, held
        self._state: object = None
        self.turns = -1
        self.hash = ""

    @classmethod
    def create(cls, path: Path, lines: bytes) -> Self:
        """A new file that begins with some whole lines. If they do not fit, no file is left."""
        with _writing(path, "The run was not started."), ExitStack() as held:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(lock(path))
            file = held.enter_context(path.open("xb", buffering=0))
            try:
                _write(file, lines)
            except OSError:
                file.close()
                path.unlink()
                raise
            return cls(path, file, held.pop_all())

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """Takes the lock, and changes nothing until `follow`."""
        with _writing(path), ExitStack() as held:
            held.enter_context(lock(path))
            file = held.enter_context(path.open("r+b", buffering=0))
            return cls(path, file, held.pop_all())

    def follow(self, run: RunFile) -> None:
        """Gets ready to write the turn after a run's last whole one."""
        if len(run):
            # The next patch is against the state as stored, whatever fields it has today.
            stored = run.state_after(len(run) - 1)
            self._state, self.hash = msgspec.json.decode(stored), state_hash(stored)
        self.turns = len(run) - 1
        with _writing(self.path):
            if run.is_cut:
                self._file.truncate(run.whole_bytes)
            self._file.seek(run.whole_bytes)

    def append(self, turn: Turn, snapshot: bytes) -> None:
        """Numbers a turn, and writes it with the state that it ended in."""
        state: object = msgspec.json.decode(snapshot)
        turn.turn, turn.hash = self.turns + 1, state_hash(snapshot)
        if turn.turn % CHECKPOINT_EVERY:
            turn.patch = difference(self._state, state)
        else:
            turn.checkpoint = zlib.compress(snapshot)
        if self._file.closed:
            raise BadRun(self.path, "This run is closed. Resume it to go on.")
        with _writing(self.path), ExitStack() as on_failure:
            # Nothing may be written after half a line.
            on_failure.callback(self.close)
            _write(self._file, msgspec.json.encode(turn) + b"\n")
            on_failure.pop_all()
        self._state, self.turns, self.hash = state, turn.turn, turn.hash

    def close(self) -> None:
        self._held.close()


def _write(file: BinaryIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


@contextmanager
def altering(path: Path) -> Iterator[None]:
    """For renaming or deleting a run, which is refused while it is open."""
    with _writing(path, "Nothing was changed."), lock(path):
        yield


@contextmanager
def lock(path: Path) -> Iterator[None]:
    marker = Path(f"{path.resolve()}.lock")
    with FileLock(marker, blocking=False):
        try:
            yield
        finally:
            # Removed while still held, which is safe; where that is refused, it can stay.
            with suppress(OSError):
                marker.unlink()


@contextmanager
def _writing(path: Path, comfort: str = "The turns before this one are safe.") -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise BadRun(path, "This run is open in another Brasshex.") from None
    except FileExistsError:
        raise BadRun(path, "That name is taken. Resume the run, or choose another.") from None
    except OSError as error:
        raise BadRun(path, f"Cannot save: {error.strerror}. {comfort}") from error
