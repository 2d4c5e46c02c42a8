"""`make soak`: the long checks. Automatic runs that are then verified, and shown odds."""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.rules.registry import SYSTEMS
from tests.odds import MATCHES, compare


def brasshex(*arguments, hashes):
    command = [sys.executable, "-m", "game.cli.main", *map(str, arguments), "--json"]
    env = {**os.environ, "PYTHONHASHSEED": str(hashes), "PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
    return json.loads(done.stdout) if done.stdout else {"error": done.stderr[-600:]}


def play_and_verify(system, seed, folder):
    save = Path(folder) / f"{system}-{seed}"
    arguments = "--system", system, "--seed", seed, "--save", save
    run = brasshex("play", "--auto", *arguments, hashes=seed)
    if "error" not in run:
        checked = brasshex("replay", "--verify", save, hashes=seed + 1000)
        if not checked.get("ok") or checked["state_hash"] != run["state_hash"]:
            run["error"] = f"It does not verify: {checked}"
    return run


def runs(pool, system, seeds):
    with TemporaryDirectory() as folder:
        played = pool.starmap(play_and_verify, [(system, s + 1, folder) for s in range(seeds)], 1)
    for seed, run in enumerate(played, 1):
        if "error" in run:
            print(f"{system} seed {seed}: {run['error']}")
    sound = [run for run in played if "error" not in run]
    outcomes = Counter(run["outcome"] for run in sound)
    climaxes = sum(run["reached_climax"] for run in sound)
    print(
        f"{system}: {len(sound)} of {seeds} finished and verified; {outcomes['won']} won,",
        f"{outcomes['lost']} lost, {climaxes} reached the climax",
    )
    return len(sound) == seeds


def odds(pool, system, trials):
    matches = pool.starmap(compare, [(system, number, trials) for number in range(MATCHES)], 1)
    tallies = [tally for match in matches for tally in match]
    for tally in tallies:
        if tally.errors > 4:
            print(f"{system}: {tally.what}: shown {tally.shown:.4f}, seen {tally.seen:.4f}")
    worst = max(tally.errors for tally in tallies)
    print(f"{system}: {MATCHES} attacks × {trials} rolls; the worst is {worst:.1f} standard errors")
    return worst <= 4


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--trials", type=int, default=10_000)
    wanted, results = parser.parse_args(), []
    with Pool() as workers:
        for name in wanted.systems:
            results += [odds(workers, name, wanted.trials)] if wanted.trials else []
            results += [runs(workers, name, wanted.seeds)] if wanted.seeds else []
    sys.exit(not all(results))
