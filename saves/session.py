"""A game that writes each turn to its run file as it is played."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

import msgspec
from filelock import FileLock, Timeout

from content.store import load_library
from engine.play.game import Game, new_game, restore_game
from engine.play.view import witnessed
from engine.world.commands import Command, Controller, Prompt, by_default
from engine.world.events import Event, Told
from engine.world.state import Options
from saves.diff import difference
from saves.runfile import (
    CHECKPOINT_EVERY,
    FORMAT,
    VERSION,
    BadRun,
    Header,
    RunFile,
    Turn,
    state_hash,
)
from saves.shelf import fresh_path

RECAP_TURNS = 30


class Session:
    """It holds the file's lock until it is closed."""

    def __init__(self, game: Game, path: Path, file: BinaryIO, held: ExitStack) -> None:
        self.game, self.path = game, path
        self._file, self._held = file, held
        self._state: object = None
        self.turns = -1
        self.hash = ""
        self.backlog: list[list[Event]] = []
        """The latest turns' events, for a screen to open with."""

    @classmethod
    def start(cls, options: Options, path: Path | None = None) -> Self:
        library = load_library(options.system)
        game, events = new_game(library, options)
        path = path or fresh_path(options.seed)
        with _writing(path), ExitStack() as held:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(_lock(path))
            file = held.enter_context(path.open("xb", buffering=0))
            session = cls(game, path, file, held.pop_all())
        session._append(Header(FORMAT, VERSION, library.fingerprint, options))
        session._record(None, [], events)
        session.backlog = [witnessed(events)]
        return session

    @classmethod
    def resume(cls, path: Path) -> Self:
        RunFile(path)  # Refuses a foreign file before a lock is made beside it.
        with _writing(path), ExitStack() as held:
            held.enter_context(_lock(path))
            run = RunFile(path)
            game, snapshot, opening = _restore(run)
            file = held.enter_context(path.open("r+b", buffering=0))
            file.truncate(run.whole_bytes)
            file.seek(run.whole_bytes)
            session = cls(game, path, file, held.pop_all())
        if not len(run):
            session._record(None, [], opening)
        else:
            session._state, session.turns = msgspec.json.decode(snapshot), len(run) - 1
            session.hash = state_hash(snapshot)
        recent = range(max(0, len(run) - RECAP_TURNS), len(run))
        session.backlog = [witnessed(run.turn(n).events) for n in recent] or [witnessed(opening)]
        if run.is_cut:
            session.backlog[-1].append(Told("The turn in progress was not saved.", "hint"))
        return session

    @classmethod
    def branch(cls, run: RunFile, turn: int) -> Self:
        """A new run that is the same as another up to a turn. The other is untouched."""
        path = fresh_path(run.header.options.seed)
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                for line in (run.header, *map(run.turn, range(turn + 1))):
                    file.write(msgspec.json.encode(line) + b"\n")
        return cls.resume(path)

    async def play(self, command: Command, controller: Controller = by_default) -> list[Event]:
        """Plays and saves a turn, and returns what the party saw of it."""
        answers: list[int] = []

        async def noting(prompt: Prompt) -> int:
            answers.append(await controller(prompt))
            return answers[-1]

        events = await self.game.play(command, noting)
        self._record(command, answers, events)
        return witnessed(events)

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.close()

    def _record(self, command: Command | None, answers: list[int], events: list[Event]) -> None:
        snapshot, number = self.game.snapshot(), self.turns + 1
        state: object = msgspec.json.decode(snapshot)
        turn = Turn(number, state_hash(snapshot), command, answers, events)
        turn.outcome = self.game.outcome
        if number % CHECKPOINT_EVERY:
            turn.patch = difference(self._state, state)
        else:
            turn.checkpoint = zlib.compress(snapshot)
        self._append(turn)
        self._state, self.turns, self.hash = state, number, turn.hash

    def _append(self, line: Header | Turn) -> None:
        data = msgspec.json.encode(line) + b"\n"
        with _writing(self.path):
            while data:
                data = data[self._file.write(data) :]


def _restore(run: RunFile) -> tuple[Game, bytes, list[Event]]:
    options = run.header.options
    library = load_library(options.system)
    if not len(run):
        game, opening = new_game(library, options)
        return game, b"", opening
    game = game_at(run, len(run) - 1)
    return game, game.snapshot(), []


def game_at(run: RunFile, turn: int) -> Game:
    """The game as it stood after a turn."""
    system, snapshot = run.header.options.system, run.state_after(turn)
    try:
        return restore_game(load_library(system), system, snapshot)
    except KeyError as missing:
        raise BadRun(run.path, f"It needs content that is not installed: {missing}.") from None
    except msgspec.ValidationError as error:
        raise BadRun(run.path, f"Its state is damaged: {error}.") from None


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    marker = Path(f"{path.resolve()}.lock")
    with FileLock(marker, blocking=False):
        try:
            yield
        finally:
            # Removed while still held, which is safe; where that is refused, it can stay.
            with suppress(OSError):
                marker.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise BadRun(path, "This run is open in another Brasshex.") from None
    except FileExistsError:
        raise BadRun(path, "That name is taken. Resume the run, or choose another.") from None
    except OSError as error:
        reason = f"Cannot save: {error.strerror}. The turns before this one are safe."
        raise BadRun(path, reason) from error
