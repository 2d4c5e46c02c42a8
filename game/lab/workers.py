"""A process that fights the fights it is sent, and the end of the pipe that sends them."""

import gc
import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Literal, NamedTuple

from content.store import load_library
from engine.entries.encounters import Encounter
from engine.simulate.series import Findings, Series
from engine.simulate.trials import Result

_BETWEEN_COLLECTIONS = 50_000
_BETWEEN_SWEEPS = 700
"""Fights."""

StartMethod = Literal["fork", "spawn"]
Fought = tuple[int, list[Result]]
"""A fight's number, and the result of each stage that it reached."""


class Batch(NamedTuple):
    numbers: range
    findings: Findings
    fought: list[Fought]
    """Empty unless each fight was asked for."""


class Armoury:
    """Keeps the series that is being fought, for the sake of its caches."""

    def __init__(self) -> None:
        self._series: Series | None = None

    def series(self, encounters: tuple[Encounter, ...]) -> Series:
        if not self._series or self._series.encounters != encounters:
            self._series = Series(load_library(encounters[0].system), encounters)
        return self._series


def fight_batch(series: Series, numbers: range, itemised: bool) -> Batch:
    with seldom_collecting():
        fought = [(number, series.results(number)) for number in numbers]
    if numbers.start // _BETWEEN_SWEEPS != numbers.stop // _BETWEEN_SWEEPS:
        gc.collect()  # States of the map that the caches have dropped are few, but large.
    return Batch(numbers, series.tally(fought), fought if itemised else [])


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Fights make little garbage and large caches, which the collector would go through in vain."""
    usual = gc.get_threshold()
    gc.set_threshold(_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def best_start_method() -> StartMethod:
    """A fork starts at once and with warm caches, but is safe only on Linux and with no threads."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


class Worker:
    def __init__(self, method: StartMethod, armoury: Armoury, others: Sequence[Worker]) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self.is_ready = False
        self.owed: deque[range] = deque()
        self.errand: object = None
        """Whom the owed fights are for."""
        if method == "fork":
            inherited = [worker.pipe for worker in (self, *others)]
            forked = multiprocessing.get_context("fork").Process
            self._process: BaseProcess = forked(
                target=_serve, args=(far_end, armoury, inherited), daemon=True
            )
        else:
            spawned = multiprocessing.get_context("spawn").Process
            self._process = spawned(target=_serve, args=(far_end, Armoury(), []), daemon=True)
        with far_end:
            launch(self._process, method)

    def order(self, encounters: tuple[Encounter, ...], numbers: range, itemised: bool) -> None:
        """Only an idle worker is sent the encounters, which may be more than a pipe holds."""
        self.owed.append(numbers)
        with suppress(OSError):  # If it has died, `collect` will find that out.
            self.pipe.send((encounters if len(self.owed) == 1 else None, numbers, itemised))

    def collect(self) -> Batch | None:
        """Its first message is empty. Raises `EOFError` or `OSError` if it has died."""
        batch: Batch | None = self.pipe.recv()
        self.is_ready = True
        if batch:
            self.owed.popleft()
        return batch

    def dismiss(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def launch(process: BaseProcess, method: StartMethod) -> None:
    # Spawning needs a standard error with a descriptor, which Textual's has not.
    with redirect_stderr(sys.__stderr__), _interrupts_held(method):
        process.start()


def _serve(pipe: Connection, armoury: Armoury, inherited: Sequence[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for end in inherited:
        end.close()  # Or the pipe would outlive a parent that is killed, and so would this.
    gc.freeze()
    # The parent fights what a dead worker owed, so it meets the same fault and reports it once.
    with suppress(Exception):
        pipe.send(None)
        while True:
            encounters, numbers, itemised = pipe.recv()
            if encounters:
                series = armoury.series(encounters)
            pipe.send(fight_batch(series, numbers, itemised))


@contextmanager
def _interrupts_held(method: StartMethod) -> Iterator[None]:
    """A child inherits the hold, so Ctrl-C cannot catch it before it has learnt to ignore it."""
    if sys.platform == "win32":
        yield
        return
    if method == "spawn":
        resource_tracker.ensure_running()  # Starting this lifts the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
