"""`make bench`: the figures of docs/performance.md."""

import os
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from msgspec.structs import replace

from engine.rules.registry import SYSTEMS
from game.setup import choose_options
from saves.runfile import RunFile
from saves.session import Session, game_at
from saves.writer import RunWriter
from tests.benchmarks.run import report
from tests.saves.playing import play

TURNS = 20_000
RESUME = """
import sys, time, pathlib
start = time.perf_counter()
from saves.session import Session
imported = time.perf_counter()
Session.resume(pathlib.Path(sys.argv[1])).game.outlook()
print(1000 * (time.perf_counter() - imported), 1000 * (imported - start))
"""


class Timed(Session):
    saves = []

    def _record(self, turn):
        start = perf_counter()
        super()._record(turn)
        self.saves.append(1000 * (perf_counter() - start))


def usual_runs():
    paths = []
    for system in SYSTEMS:
        for seed in ("bench one", "bench two"):
            with Timed.start(choose_options(seed, system)) as session:
                play(session, TURNS)
            paths.append(session.path)
    report("Saving a turn, mean", f"{mean(Timed.saves):.2f} ms", "2 ms")
    print(f"    95th {quantiles(Timed.saves, n=20)[-1]:.2f} ms, of {len(Timed.saves)} turns")
    sizes = sorted(path.stat().st_size / 1e6 for path in paths)
    report("A scenario's file", f"{sizes[0]:.2f} to {sizes[-1]:.2f} MB", "10 MB")
    return max(paths, key=lambda path: path.stat().st_size / len(RunFile(path)))


def lengthen(usual, path):
    """The turns of a real run, over and over."""
    run = RunFile(usual)
    turns = [(run.turn(n), run.state_after(n)) for n in range(1, len(run) - 1)]
    writer = RunWriter.create(path, run.through(0))
    writer.follow(RunFile(path))
    # It ends on the turn that is farthest from a checkpoint.
    for turn, state in islice(cycle(turns), TURNS + 199):
        writer.append(replace(turn, patch=[], checkpoint=b""), state)
    writer.close()


def long_run(path):
    run, chance, seeks = RunFile(path), Random(0), []
    for turn in [chance.randrange(TURNS) for _ in range(200)]:
        start = perf_counter()
        game_at(run, turn).outlook()
        seeks.append(1000 * (perf_counter() - start))
    report("Seeking, worst", f"{max(seeks[1:]):.0f} ms", "100 ms")
    print(f"    mean {mean(seeks[1:]):.0f} ms, in {path.stat().st_size / 1e6:.0f} MB")
    fresh = [subprocess.check_output([sys.executable, "-c", RESUME, path]) for _ in range(5)]
    resuming, importing = sorted(tuple(map(float, line.split())) for line in fresh)[2]
    report("Resuming, median", f"{resuming:.0f} ms", "300 ms")
    print(f"    in a new process, after {importing:.0f} ms of imports")
    with Session.resume(path) as session:
        start = perf_counter()
        session.undo()
        print(f"    undo {1000 * (perf_counter() - start):.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["BRASSHEX_HOME"]:
        long = Path(os.environ["BRASSHEX_HOME"]) / "long"
        lengthen(usual_runs(), long)
        long_run(long)
