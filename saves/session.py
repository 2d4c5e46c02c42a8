"""A game that writes each turn to its run file as it is played."""

from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import Self

import msgspec

from content.store import library_for
from engine.dice.hand import DiceWanted, Hand, Thrower
from engine.entries.library import Library
from engine.errors import IllegalCommand, UnknownName
from engine.play.game import Game, new_game, restore_game
from engine.world.commands import Command, Controller, Prompt, by_default
from engine.world.events import Event, Told
from engine.world.state import Options
from saves import carried
from saves.runfile import FORMAT, VERSION, BadRun, Header, RunFile, Turn, read_header
from saves.shelf import fresh_path
from saves.writer import RunWriter

RECAP_TURNS = 30
CUT_NOTICE = "The turn in progress was not saved."


class Session:
    """It holds the file's lock until it is closed."""

    def __init__(self, game: Game, writer: RunWriter, *, real_dice: bool = False) -> None:
        self.game, self.path, self._writer = game, writer.path, writer
        self.real_dice = real_dice
        """The player throws the dice for their own rolls. The run remembers this."""
        self.was_cut = False
        self.backlog: list[list[Event]] = []
        """The latest turns' events, for a screen to open with."""

    @property
    def turns(self) -> int:
        return self._writer.turns

    @property
    def hash(self) -> str:
        return self._writer.hash

    @classmethod
    def start(cls, options: Options, path: Path | None = None) -> Self:
        library = library_for(options)
        game, events = new_game(library, options)
        header = msgspec.json.encode(Header(FORMAT, VERSION, library.fingerprint, options))
        session = cls(game, RunWriter.create(path or fresh_path(options.seed), header + b"\n"))
        session._record_opening(library, events)
        return session

    @classmethod
    def resume(cls, path: Path) -> Self:
        read_header(path)  # Refuses a foreign file before a lock is made beside it.
        writer = RunWriter.reopen(path)
        with ExitStack() as on_failure:
            on_failure.callback(writer.close)
            run = RunFile(path)
            session = cls._continue(run, writer) if len(run) else cls._start_again(run, writer)
            on_failure.pop_all()
        if run.is_cut:
            session.was_cut = True
            session.backlog[-1].append(Told(CUT_NOTICE, "hint"))
        return session

    @classmethod
    def branch(cls, run: RunFile, turn: int) -> Self:
        """A new run that is the same as another up to a turn. The other is untouched."""
        game = game_at(run, turn)
        recap = _recap(game, run, turn)
        writer = RunWriter.create(fresh_path(run.header.options.seed), run.through(turn))
        writer.follow(RunFile(writer.path))
        session = cls(game, writer, real_dice=run.turn(turn).real_dice)
        session.backlog = recap
        return session

    @classmethod
    def _continue(cls, run: RunFile, writer: RunWriter) -> Self:
        last = len(run) - 1
        session = cls(game_at(run, last), writer, real_dice=run.turn(last).real_dice)
        session.backlog = _recap(session.game, run, last)
        writer.follow(run)
        return session

    @classmethod
    def _start_again(cls, run: RunFile, writer: RunWriter) -> Self:
        library = library_for(run.header.options)
        game, events = new_game(library, run.header.options)
        writer.follow(run)
        session = cls(game, writer)
        session._record_opening(library, events)
        return session

    async def play(
        self,
        command: Command,
        controller: Controller = by_default,
        thrower: Thrower | None = None,
        *,
        continuing: bool = False,
    ) -> list[Event]:
        """Plays and saves a turn, and returns what the player is told of it.

        `continuing` marks a journey's steps after its first, which are undone together with it.
        """
        turn = Turn(command=command, continuing=continuing)
        if self.real_dice and thrower:
            turn.events = await self._play_by_hand(command, turn, controller, thrower)
        else:
            turn.events = await self.game.play(command, _noting(turn.answers, controller))
        self._record(turn)
        return self.game.witness(turn.events)

    def undo(self) -> list[Event]:
        """Takes back the last command or journey. The file keeps it, and gains a turn."""
        if self.game.options.ironman:
            raise IllegalCommand("There is no undo in an ironman run.")
        run = RunFile(self.path)
        target = run.before_decision(len(run) - 1)
        if target is None:
            raise IllegalCommand("There is nothing to undo.")
        self.game.rewind(game_at(run, target).snapshot())
        turn = Turn(undo=target, events=[Told(f"Undone: back to turn {target}.", "hint")])
        self._record(turn)
        return turn.events

    def close(self) -> None:
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.close()

    async def _play_by_hand(
        self, command: Command, turn: Turn, controller: Controller, thrower: Thrower
    ) -> list[Event]:
        """Plays from the command's start again after each throw, until no more are wanted."""
        start = self.game.snapshot()
        while True:
            try:
                answering = _noting(turn.answers, controller)
                return await self.game.play(command, answering, Hand(turn.faces))
            except DiceWanted as wanted:
                self.game.rewind(start)
                turn.faces.append(await thrower(wanted.call))
            except IllegalCommand:
                self.game.rewind(start)
                raise

    def _record_opening(self, library: Library, events: list[Event]) -> None:
        self._record(Turn(events=events, library=carried.pack(library)))
        self.backlog = [self.game.witness(events)]

    def _record(self, turn: Turn) -> None:
        turn.outcome, turn.real_dice = self.game.outcome, self.real_dice
        self._writer.append(turn, self.game.snapshot())


def _noting(answers: list[int], controller: Controller) -> Controller:
    """Gives the answers that are noted already, then asks for more and notes those."""
    given = iter(answers.copy())

    async def answer(prompt: Prompt) -> int:
        if (known := next(given, None)) is not None:
            return known
        answers.append(await controller(prompt))
        return answers[-1]

    return answer


def _recap(game: Game, run: RunFile, last: int) -> list[list[Event]]:
    recent = range(max(0, last + 1 - RECAP_TURNS), last + 1)
    return [game.witness(run.turn(number).events) for number in recent]


def library_of(run: RunFile) -> Library:
    """The content that a run carries."""
    try:
        return carried.unpack(run.header.options.system, run.library)
    except UnknownName as error:
        raise BadRun(run.path, str(error)) from None
    except (ValueError, RecursionError) as error:
        raise BadRun(run.path, f"Its content is damaged: {str(error).rstrip('.')}.") from None


def game_at(run: RunFile, turn: int) -> Game:
    """The game as it stood after a turn, with the run's own content."""
    snapshot, library = run.state_after(turn), library_of(run)
    try:
        return restore_game(library, run.header.options.system, snapshot)
    except KeyError as missing:
        raise BadRun(run.path, f"It needs content that it does not carry: {missing}.") from None
    except (ValueError, IndexError) as error:
        raise BadRun(run.path, f"Its state is damaged: {error}.") from None
