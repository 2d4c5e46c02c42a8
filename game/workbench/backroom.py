"""A process that does the fighting, so that the screen's own never waits."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from time import perf_counter
from typing import NamedTuple

from engine.entries.encounters import Encounter
from engine.errors import BrasshexError
from engine.simulate.series import Findings
from engine.simulate.statistics import Tally
from game.lab.runner import Runner, cores
from game.lab.workers import launch

SPELL = 0.15
"""Seconds of fighting between reports, and so the longest that a change waits for its turn."""
_GRACE = 1.0
_COURTESY = 3
"""Enough niceness to let the screen go first, and not so much that a busy machine starves it."""


class Trial(NamedTuple):
    encounter: Encounter
    fights: int


class Desk:
    """What a job has to work with."""

    def __init__(self, runner: Runner, tell: Callable[[Trial], object]) -> None:
        self._runner, self._tell = runner, tell
        self._run: Iterator[Findings] = iter(())
        self._reached: tuple[Encounter, int, int] | None = None

    def more_fights(self, encounter: Encounter, since: Findings | None, fights: int) -> Findings:
        """A spell's worth, on the way to so many. There must be at least one left to fight."""
        had, deadline = since.whole.fights if since else 0, perf_counter() + SPELL
        if self._reached != (encounter, had, fights):
            run = self._runner.run([encounter], fights - had, first=had + 1)
            self._run = (since.merged(found) if since else found for found in run)
        self._reached = None
        for findings in self._run:
            if findings.whole.fights > had and perf_counter() > deadline:
                break
        self._reached = encounter, findings.whole.fights, fights
        return findings

    def tally(self, encounter: Encounter, numbers: range) -> Tally:
        """For a search, whose progress the screen is told of."""
        self._reached = None
        tally = self._runner.tally(encounter, numbers)
        self._tell(Trial(encounter, tally.fights))
        return tally


class Backroom:
    """It starts with the first job, and again with the first after it is closed."""

    def __init__(self) -> None:
        self._line: tuple[BaseProcess, Connection] | None = None
        self._turn = asyncio.Lock()

    async def do[T](
        self, job: Callable[[Desk], T], on_trial: Callable[[Trial], None] = lambda _: None
    ) -> T:
        """The job must be fit to pickle. Cancelling it ends the process."""
        async with self._turn:
            _, pipe = self._line = self._line or _start()
            try:
                await asyncio.to_thread(pipe.send, job)
                while isinstance(heard := await asyncio.to_thread(pipe.recv), Trial):
                    on_trial(heard)
            except asyncio.CancelledError:
                self.close()
                raise
            except (EOFError, OSError) as error:
                self.close()
                raise BrasshexError("The process that was fighting it has stopped.") from error
        outcome: T | BrasshexError = heard
        if isinstance(outcome, BrasshexError):
            raise outcome
        return outcome

    def close(self) -> None:
        if self._line:
            (process, _), self._line = self._line, None
            process.terminate()
            process.join(_GRACE)
            process.kill()
            process.join()


def _start() -> tuple[BaseProcess, Connection]:
    pipe, far_end = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(
        target=_serve, args=(far_end,), daemon=True
    )
    try:
        with far_end:
            launch(process, "spawn")
    except OSError as error:
        raise BrasshexError(f"No process could be started to fight it: {error}.") from error
    return process, pipe


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # A daemon may have no children, but this one dismisses its own when it is ended.
    multiprocessing.current_process().daemon = False
    if sys.platform != "win32":
        os.nice(_COURTESY)
    with suppress(EOFError, OSError, SystemExit), Runner(max(1, cores() - 1)) as runner:
        desk = Desk(runner, pipe.send)
        while True:
            pipe.send(_attempt(pipe.recv(), desk))
    os._exit(0)  # The screen is waiting, and freeing the caches one by one can take a second.


def _attempt[T](job: Callable[[Desk], T], desk: Desk) -> T | BrasshexError:
    """Not even a fault in the rules may cost the game master their unsaved work."""
    try:
        return job(desk)
    except BrasshexError as error:
        return BrasshexError(str(error))
    except Exception as error:
        return BrasshexError(f"A fight met a fault in Brasshex: {error!r}.")
