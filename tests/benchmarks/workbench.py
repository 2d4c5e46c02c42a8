"""`make bench`: the lab, from a key to its paint, while fights are being fought."""

import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import sleep

from game.workbench.bench import Bench
from game.workbench.documents import Document
from game.workbench.tools import Hand
from tests.benchmarks.run import report
from tests.benchmarks.terminal import Terminal

SEED = "7"
COMMAND = [sys.executable, "-m", "game.cli.main", "lab", "--seed", SEED, "-n", "1000000"]


def walk(terminal, hand, steps):
    """Each key is done when the map's foot, its last row, gives the cursor's new place."""
    times = []
    for key, way in steps:
        hand.step(way)
        place = "{}, {}".format(*hand.bench.layout.grid.position(hand.cursor))
        times.append(1000 * terminal.press_until(key, place))
        terminal.press("", patience=0.05)
    return f"{median(times):.0f} ms; 90% within {quantiles(times, n=10)[-1]:.0f}"


def main(home):
    hand = Hand(Bench(Document.begin(seed=SEED).encounter))
    east, west, south = ("l", "0"), ("h", "3"), ("j", "down")
    with Terminal(COMMAND, home, size=(120, 36)) as terminal:
        print(f"The lab opens in {terminal.wait_for('Odds'):.2f} s")
        print(f"Its first odds are in at {terminal.wait_for('±'):.2f} s")
        moving = walk(terminal, hand, ([east] * 5 + [west] * 5) * 6)
        report("A cursor key in the lab", moving, "16 ms")
        for keys in ("t", "crate", "\r", "v"):
            terminal.press(keys, patience=0.05)
            sleep(0.5)
        painting = walk(terminal, hand, ([east] * 6 + [south] + [west] * 6 + [south]) * 2)
        report("A key that paints a hex", painting, "16 ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
