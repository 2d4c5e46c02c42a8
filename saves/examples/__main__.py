"""Plays some seeds of each rule system, and keeps the run that is best to watch."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from content.store import load_library
from engine.dice.stream import Dice
from engine.rules.registry import SYSTEMS
from engine.world.commands import drive
from engine.world.state import Options
from saves.chronicle import Chronicle
from saves.examples import FOLDER
from saves.runfile import RunFile
from saves.session import Session
from saves.shelf import SUFFIX

SEEDS = 16
MOST_TURNS = 300


def play(system: str, seed: str, folder: Path) -> Path:
    hero = Dice(seed, "hero").choice(list(load_library(system, homebrew=False).heroes))
    options = Options(seed=seed, system=system, hero=hero, homebrew=False)
    with Session.start(options, folder / f"{system}-{seed}") as session:
        while not session.game.outcome and session.turns < MOST_TURNS:
            drive(session.play(session.game.suggest()))
    return session.path


def merit(path: Path) -> tuple[bool, int, int]:
    """A victory, with as many kinds of moment as can be had, in a small file."""
    run = RunFile(path)
    kinds = {moment.kind for moment in Chronicle(run).moments}
    return run.turn(len(run) - 1).outcome == "won", len(kinds), -path.stat().st_size


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for name in SYSTEMS:
            runs = [play(name, str(seed), Path(scratch)) for seed in range(1, SEEDS + 1)]
            best = max(runs, key=merit)
            shutil.copyfile(best, FOLDER / f"{name}{SUFFIX}")
            print(f"{best.name}: {len(RunFile(best)) - 1} turns, {best.stat().st_size // 1000} kB")
