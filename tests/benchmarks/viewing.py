"""`make bench`: the viewer, in a long run."""

import asyncio
import os
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from game.replay.reel import Reel
from game.replay.viewer import Viewer
from game.tui.app import Brasshex
from saves.examples import example_runs
from tests.benchmarks.records import lengthen
from tests.benchmarks.run import report


def timed(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - start)


async def watch(path):
    print(f"Opening the viewer on 20,000 turns: {timed(Reel, path):.0f} ms")
    reel, chance = Reel(path), Random(0)
    app = Brasshex(first=lambda: Viewer(reel))
    async with app.run_test(size=(120, 36)) as pilot:
        for name, reel.sees_all in (("the hero's view", False), ("everything", True)):
            await pilot.pause()
            jumps = [timed(app.screen.show, chance.randrange(reel.last - 50)) for _ in range(40)]
            steps = [timed(app.screen.show, reel.turn + 1) for _ in range(40)]
            report(f"A jump, drawn, in {name}", f"{median(jumps):.0f} ms", "100 ms")
            print(f"    the worst {max(jumps):.0f} ms; a step {median(steps):.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["BRASSHEX_HOME"] = home
        lengthen(next(iter(example_runs().values())), Path(home) / "long")
        asyncio.run(watch(Path(home) / "long"))
