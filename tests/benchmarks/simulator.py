"""`make bench-lab`: the simulator's figures in docs/performance.md.

python -m tests.benchmarks.simulator [speed|cores|memory|crowd ...] [system ...]
"""

import json
import multiprocessing
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from content.store import load_library
from engine.rules.registry import SYSTEMS
from tests.benchmarks.mirrors import mixed_team

BRASSHEX = [sys.executable, "-m", "game.cli.main"]
MAPS = range(101, 106)
PEAK = """
import resource, sys
from game.cli.main import main
try:
    main()
finally:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, file=sys.stderr)
"""


def run(*words):
    return subprocess.run([*BRASSHEX, *map(str, words)], capture_output=True, text=True)


def sim(what, fights, *more, jobs=1):
    return json.loads(run("sim", what, "-n", fights, "--jobs", jobs, "--json", *more).stdout)


def medium(folder, system, seed):
    """The default party against a medium mixed encounter, on the seed's own map."""
    path = folder / f"{system}-{seed}.toml"
    while not path.exists():
        run("encounter", "--difficulty", "medium", "--system", system, "--seed", seed, "-o", path)
        seed += 100
    return path


def speed(folder, system):
    sims = [sim(medium(folder, system, seed), 2000) for seed in MAPS]
    seconds, turns, attacks, draws = (
        sum(one[key] for one in sims) for key in ("seconds", "actor_turns", "attacks", "draws")
    )
    print(
        f"{system:<12}{turns / seconds:,.0f} turns and {attacks / seconds:,.0f} attacks a second; "
        f"{turns / 10_000:.0f} turns a fight; {draws} draws in 10,000"
    )
    return turns / seconds


def _spin(count):
    total = 0
    for number in range(count):
        total += number * number % 7


def _bare_gain():
    seconds = []
    for jobs in (1, 2):
        with multiprocessing.Pool(jobs) as pool:
            start = perf_counter()
            pool.map(_spin, [30_000_000] * 2, chunksize=1)
            seconds.append(perf_counter() - start)
    return seconds[0] / seconds[1]


def cores(folder, system):
    path = medium(folder, system, MAPS[0])
    one, two = (sim(path, 2000, jobs=jobs)["seconds"] for jobs in (1, 2))
    bare = _bare_gain()
    print(f"{system:<12}two cores gain {one / two:.2f}×, and a bare loop {bare:.2f}×", end="")
    print(f": {one / two / bare:.0%} (target 85%)")


def memory(folder, system):
    command = [sys.executable, "-c", PEAK, "sim", medium(folder, system, MAPS[0]), "--jobs", "1"]
    peaks = [
        subprocess.run([*command, "--json", "-n", n], capture_output=True, text=True).stderr.strip()
        for n in ("1000", "100000")
    ]
    print(f"{system:<12}{peaks[0]} MB at 1,000 fights, and {peaks[1]} MB at 100,000")


def crowd(folder, system):
    team, costs = mixed_team(load_library(system), "crowd"), []
    for each, fights in ((1, 600), (10, 40)):
        side = ", ".join(f"{each} {troop.creature}" for troop in team)
        result = sim(f"{side} vs {side}", fights, "--system", system, "--seed", MAPS[0])
        costs.append(result["seconds"] / result["actor_turns"])
    print(f"{system:<12}a turn in 40 v 40 costs {costs[1] / costs[0]:.1f}× one in 4 v 4")


if __name__ == "__main__":
    measures = [one for one in (speed, cores, crowd, memory) if one.__name__ in sys.argv]
    with TemporaryDirectory() as scratch:
        for measure in measures or (speed, cores, crowd, memory):
            for name in [one for one in SYSTEMS if one in sys.argv] or SYSTEMS:
                measure(Path(scratch), name)
