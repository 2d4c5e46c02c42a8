"""Whether `brasshex encounter` meets its bands on fresh fights, and how long it takes.

python -m tests.benchmarks.difficulty --help
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import median
from typing import NamedTuple

from content.encounters import read_encounter
from content.encounters.parties import add_party, starter
from content.store import load_library
from engine.rules.registry import SYSTEMS
from engine.simulate.difficulty import BANDS, band_named
from game.lab.runner import Runner

SLACK, SECONDS = 0.03, 3.0
FIRST_FRESH_FIGHT = 100_001
"""Neither the search nor its check uses fights from here on."""


class Trial(NamedTuple):
    is_hit: bool
    is_refused: bool
    wall: float
    cpu: float
    heads: int


def parties(system, folder):
    """The default four, three other ready heroes, and two made from a game master's numbers."""
    file = folder / f"{system}.toml"
    file.write_text(starter(system), encoding="utf-8")
    heroes = list(load_library(system).heroes)
    return ["party", ", ".join(heroes[-3:]), add_party(file, "own").name]


def generate(system, band, party, seed, file, extra):
    command = [sys.executable, "-m", "game.cli.main", "encounter", "--system", system]
    command += ["--difficulty", band.name, "--party", party, "--seed", str(seed)]
    began, before = time.perf_counter(), os.times()
    done = subprocess.run(
        [*command, "-o", file, "--force", "--json", *extra], capture_output=True, text=True
    )
    wall, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    if not done.stdout:
        sys.exit(done.stderr)
    return json.loads(done.stdout), wall, cpu


def is_settled(band, tally):
    """Whether more fights would be very unlikely to change the verdict."""

    def ends(chance):
        rate = (chance.times + 2) / (chance.out_of + 4)
        reach = 2.5 * sqrt(rate * (1 - rate) / chance.out_of)
        return max(0, rate - reach), chance.rate, min(1, rate + reach)

    cases = product(ends(tally.wins), ends(tally.deaths))
    return tally.fights >= 100 and len({band.holds(*case, SLACK) for case in cases}) == 1


def trial(runner, options, system, band, party, seed, file):
    made, wall, cpu = generate(system, band, party, seed, file, options.extra)
    is_hit, foes, fresh = False, made["sides"][1], "refused"
    if made["met"]:
        for findings in runner.run([read_encounter(file)], options.fights, first=FIRST_FRESH_FIGHT):
            if options.settle and (tally := findings.whole).fights and is_settled(band, tally):
                break
        tally = findings.whole
        is_hit = band.holds(tally.wins.rate, tally.deaths.rate, SLACK)
        fresh = f"won {tally.wins.rate:.0%}, died {tally.deaths.rate:.0%} of {tally.fights}"
    if options.verbose or not is_hit:
        print(
            f"  {'hit ' if is_hit else 'MISS'} {band.name} {seed} {party[:12]}: {fresh}; it said"
            f" {made['win_rate']:.0%}, {made['death_rate']:.0%} of {made['fights']} after"
            f" {made['search_fights']}; {cpu:.1f} s of CPU; {foes['name']}",
            flush=True,
        )
    return Trial(is_hit, not made["met"], wall, cpu, foes["size"])


def report(title, trials):
    walls, cpus = sorted(one.wall for one in trials), sorted(one.cpu for one in trials)
    print(
        f"{title:<20}{sum(one.is_hit for one in trials)} of {len(trials)} in band (target 90%),"
        f" {sum(one.is_refused for one in trials)} refused; {median(walls):.1f} s, at worst"
        f" {walls[-1]:.1f}, {sum(wall > SECONDS for wall in walls)} over {SECONDS:.0f} s; CPU"
        f" {median(cpus):.1f} s, at worst {cpus[-1]:.1f};"
        f" {sum(one.heads > 10 for one in trials)} with over 10 foes",
        flush=True,
    )


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--systems", nargs="+", default=list(SYSTEMS), choices=SYSTEMS)
    add("--difficulties", nargs="+", type=band_named, default=BANDS)
    add("--first", type=int, default=1, help="the first seed")
    add("--seeds", type=int, default=25)
    add("--fights", type=int, default=2000)
    add("--rotate", action="store_true", help="give each seed one party in turn, not all three")
    add("--settle", action="store_true", help="stop fighting once the verdict is plain")
    add("--verbose", action="store_true", help="print the hits as well as the misses")
    add("extra", nargs="*", help="after --, more options for the command")
    return parser.parse_args()


def main():
    options = read_options()
    with tempfile.TemporaryDirectory() as name, Runner() as runner:
        os.environ["BRASSHEX_HOME"], file = name, Path(name) / "made.toml"
        for system in options.systems:
            sides, every = parties(system, Path(name)), []
            for band in options.difficulties:
                trials = [
                    trial(runner, options, system, band, party, seed, file)
                    for seed in range(options.first, options.first + options.seeds)
                    for party in ([sides[seed % len(sides)]] if options.rotate else sides)
                ]
                report(f"{system} {band.name}", trials)
                every += trials
            report(system, every)


if __name__ == "__main__":
    main()
