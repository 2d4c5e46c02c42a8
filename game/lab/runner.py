"""Shares fights among the cores. This process fights too, and deals out work between batches."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from time import perf_counter
from typing import Self

from engine.entries.encounters import Encounter
from engine.simulate.series import Findings, Series
from engine.simulate.statistics import Tally
from game.lab.workers import (
    Armoury,
    Batch,
    Fought,
    StartMethod,
    Worker,
    best_start_method,
    fight_batch,
)

BATCH_SECONDS = 0.04
WORTH_HIRING: dict[StartMethod, float] = {"fork": 0.1, "spawn": 1.5}
"""The seconds of work that repay starting workers."""
_BATCHES_IN_HAND = 3
"""A worker must not run dry while this process is busy with a batch of its own."""
_MOST_BATCHES_AHEAD = 50
"""For each job. A stalled worker must not make the others' results pile up."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Runner:
    """Keeps its workers from one run to the next, until it is closed. It does one run at a time."""

    def __init__(self, jobs: int | None = None, start_method: StartMethod | None = None) -> None:
        self.jobs = jobs or cores()
        self.workers: list[Worker] = []
        self._start_method = start_method
        self._armoury = Armoury()
        self._has_hired = False
        self._seconds_alone = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self.workers:
            self.workers.pop().dismiss()
        self._has_hired = False

    def series(self, encounters: Sequence[Encounter]) -> Series:
        return self._armoury.series(tuple(encounters))

    def run(
        self,
        encounters: Sequence[Encounter],
        fights: int,
        each: Callable[[Fought], None] | None = None,
        first: int = 1,
    ) -> Iterator[Findings]:
        """Yields the findings so far, many times a second. To cancel, stop asking.

        They are those of fights `first` to some number, and `each` has had just those, in order.
        """
        wanted = range(first, first + fights)
        errand = _Errand(self.series(encounters), wanted, self.jobs, itemised=each is not None)
        findings = errand.series.tally([])
        while findings.whole.fights < fights:
            self._deal(errand)
            numbers = errand.take()
            if numbers:
                seconds = errand.fight(numbers)
                self._consider_hiring(seconds, errand.seconds_left)
            self._collect(errand, patience=0 if numbers else BATCH_SECONDS)
            while batch := errand.done.pop(first + findings.whole.fights, None):
                findings = findings.merged(batch.findings)
                if each:
                    for fought in batch.fought:
                        each(fought)
            yield findings

    def finish(self, encounters: Sequence[Encounter], fights: int, first: int = 1) -> Findings:
        """The last of `run`. There must be at least one fight."""
        for findings in self.run(encounters, fights, first=first):
            last = findings
        return last

    def tally(self, encounter: Encounter, numbers: range) -> Tally:
        """A `Fighter`, for fitting an encounter."""
        return self.finish([encounter], len(numbers), numbers.start).whole

    def hire(self) -> None:
        """Starts the workers now. Otherwise they start when a run proves long enough."""
        method, self._has_hired = self._start_method or best_start_method(), True
        with suppress(OSError):  # With no more processes to be had, fewer do the work.
            while len(self.workers) < self.jobs - 1:
                self.workers.append(Worker(method, self._armoury, self.workers))

    def _consider_hiring(self, seconds_spent: float, seconds_left: float) -> None:
        """Many small runs are as good a reason as a long one."""
        if not self._has_hired:
            self._seconds_alone += seconds_spent
            worth = WORTH_HIRING[self._start_method or best_start_method()]
            if seconds_left and self._seconds_alone + seconds_left > worth:
                self.hire()

    def _deal(self, errand: _Errand) -> None:
        for held in range(_BATCHES_IN_HAND):
            for worker in self.workers:
                is_free = worker.is_ready and (worker.errand is errand or not worker.owed)
                if is_free and len(worker.owed) <= held and (numbers := errand.take(held)):
                    worker.errand = errand
                    worker.order(errand.series.encounters, numbers, errand.itemised)

    def _collect(self, errand: _Errand, patience: float) -> None:
        while self.workers and (heard := wait([one.pipe for one in self.workers], patience)):
            patience = 0
            for worker in [one for one in self.workers if one.pipe in heard]:
                try:
                    if (batch := worker.collect()) and worker.errand is errand:
                        errand.done[batch.numbers.start] = batch
                except EOFError, OSError:
                    self.workers.remove(worker)
                    worker.dismiss()
                    errand.returned += worker.owed if worker.errand is errand else ()


class _Errand:
    """One run's fights: those yet to be given out, and those done ahead of their turn."""

    def __init__(self, series: Series, fights: range, jobs: int, *, itemised: bool) -> None:
        self.series, self.itemised, self._jobs = series, itemised, jobs
        self.done: dict[int, Batch] = {}
        """By the number of the first fight."""
        self.returned: list[range] = []
        self._left = fights
        self._pace = BATCH_SECONDS
        """Seconds a fight, lately."""

    @property
    def seconds_left(self) -> float:
        return len(self._left) * self._pace

    def take(self, held: int = 0) -> range:
        """Batches shrink towards the end, and are not queued, so that all finish together."""
        if self.returned:
            return self.returned.pop()
        is_far_ahead = len(self.done) > _MOST_BATCHES_AHEAD * self._jobs
        if is_far_ahead or len(self._left) <= held * self._jobs:
            return range(0)
        share = len(self._left) // (2 * _BATCHES_IN_HAND * self._jobs)
        size = max(1, min(share, int(BATCH_SECONDS / self._pace)))
        numbers, self._left = self._left[:size], self._left[size:]
        return numbers

    def fight(self, numbers: range) -> float:
        """Fights them here, and gives the seconds that it took."""
        began = perf_counter()
        self.done[numbers.start] = fight_batch(self.series, numbers, self.itemised)
        seconds = perf_counter() - began
        self._pace = (self._pace + 3 * seconds / len(numbers)) / 4
        return seconds
