"""Kills an automatic run at random moments, and checks that each one resumes to the same end.

python -m tests.benchmarks.kills [HOW_MANY]
"""

import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import sleep

from engine.rules.registry import SYSTEMS
from game.setup import choose_options
from saves.session import Session
from tests.saves.playing import play

BRASSHEX = [sys.executable, "-m", "game.cli.main"]


def whole_run(folder, system, seed="3"):
    with Session.start(choose_options(seed, system), folder / f"{system}-whole") as session:
        play(session, 20_000)
    return session.path.read_bytes()


def kill_and_resume(path, system, whole, chance, seed="3"):
    """Gives the share of the run that had been written."""
    mark = chance.randrange(1, len(whole))
    command = [*BRASSHEX, "play", "--auto", "--seed", seed, "--system", system, "--save", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size >= mark):
            sleep(0.001)
        sleep(chance.random() / 200)
        process.kill()
    left = path.read_bytes()
    assert whole.startswith(left)
    with Session.resume(path) as session:
        assert session.turns == max(0, left.count(b"\n") - 2)
        play(session, 20_000)
    assert path.read_bytes() == whole
    path.unlink()
    return len(left) / len(whole)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["BRASSHEX_HOME"]:
        folder, chance = Path(os.environ["BRASSHEX_HOME"]), Random(0)
        wholes = {system: whole_run(folder, system) for system in SYSTEMS}
        kills = range(int(sys.argv[1]) if sys.argv[1:] else 200)
        shares = [
            kill_and_resume(folder / "killed", system, wholes[system], chance)
            for _, system in zip(kills, cycle(SYSTEMS))
        ]
    early = sum(share < 1 for share in shares)
    print(
        f"{len(shares)} kills, {early} before the end: each resumed and ended byte for byte alike."
    )
