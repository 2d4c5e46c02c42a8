"""Runs fights for a command: with a progress bar, a stopwatch, and an orderly end on Ctrl-C."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from time import perf_counter
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from engine.entries.encounters import Encounter
from engine.simulate.series import Findings
from game.colours import FADED
from game.lab.charts import bar, percent
from game.lab.runner import Runner
from game.lab.workers import Fought

_SECONDS_A_FRAME = 0.1


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Gives a way to show the share that is done, and some words. It needs a terminal."""
    console, drawn = Console(stderr=True), perf_counter()
    if not console.file.isatty() or console.is_dumb_terminal:
        yield lambda share, words: None
        return

    def draw(share: float, words: str) -> None:
        nonlocal drawn
        if perf_counter() - drawn > _SECONDS_A_FRAME:
            drawn = perf_counter()
            line = Text.assemble(bar(share, 24), (f" {words}", FADED), no_wrap=True)
            live.update(line, refresh=True)

    # It has no thread of its own, which would stop the runner from forking.
    with Live(console=console, auto_refresh=False, transient=True) as live:
        yield draw


class Watch:
    """The first Ctrl-C lets the fights in hand end, and a second does not wait for them."""

    def __init__(self, runner: Runner, planned: int) -> None:
        self.was_interrupted = False
        self.seconds = 0.0
        """Those of the latest run."""
        self._runner, self._planned, self._done = runner, planned, 0
        self._began = perf_counter()
        self._is_fighting = False
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        self._usual_handler = signal.signal(signal.SIGINT, self._interrupt)
        self._show = self._exits.enter_context(progress_bar())
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()
        # Someone who is pressing Ctrl-C again and again must still get the report.
        handler = signal.SIG_IGN if self.was_interrupted else self._usual_handler
        signal.signal(signal.SIGINT, handler)

    def run(
        self,
        encounters: Sequence[Encounter],
        fights: int,
        each: Callable[[Fought], None] | None = None,
    ) -> Findings | None:
        """None if it was stopped before any fight ended."""
        if self.was_interrupted:
            return None
        began, latest = perf_counter(), None
        with suppress(KeyboardInterrupt):
            self._is_fighting = True
            for latest in self._runner.run(encounters, fights, each):
                if self.was_interrupted:
                    break
                self._draw(latest)
        self._is_fighting = False
        self.seconds, self._done = perf_counter() - began, self._done + fights
        return latest if latest and latest.whole.fights else None

    def _interrupt(self, *_: object) -> None:
        is_second, self.was_interrupted = self.was_interrupted, True
        if is_second and self._is_fighting:
            self._is_fighting = False
            raise KeyboardInterrupt

    def _draw(self, findings: Findings) -> None:
        if done := self._done + findings.whole.fights:
            left = (perf_counter() - self._began) * (self._planned - done) / done
            wins = percent(findings.whole.wins.rate)
            words = f"{done:,} of {self._planned:,}, {left:,.0f} s left, winning {wins}"
            self._show(done / self._planned, words)
