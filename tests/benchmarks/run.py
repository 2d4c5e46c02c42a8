"""`make bench`: the figures of docs/performance.md."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from content.store import load_library
from engine.generate.scenes import build_scene
from engine.play.game import new_game, restore_game
from engine.world.events import Passage
from game.setup import choose_options
from saves.runfile import RunFile
from tests.benchmarks.terminal import Terminal
from tests.keyplayer import next_key

BRASSHEX = [sys.executable, "-m", "game.cli.main"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Quick start")
Empty().run()
"""
SEEDS = sys.argv[1:] or ("bench one", "bench two", "bench three")
MOST_KEYS = 400


def launch(home):
    times = {"ours": [], "empty": []}
    for _ in range(12):
        for name, command in (("ours", BRASSHEX), ("empty", [sys.executable, "-c", EMPTY_APP])):
            with Terminal(command, home) as terminal:
                times[name].append(terminal.wait_for("Quick start"))
    # The first run of each compiles its bytecode.
    ours, empty = (median(times[name][1:]) for name in times)
    report("Launch to title", f"{ours / empty:.2f}× an empty app", "1.5×")
    print(f"    {1000 * ours:.0f} ms against {1000 * empty:.0f} ms")


def keys(home):
    """Plays real scenarios by single keys, reading the run file to choose each."""
    library, times, memory = load_library("xaos"), defaultdict(list), 0
    for seed in SEEDS:
        save = home / f"{seed}.brasshex"
        with Terminal([*BRASSHEX, "play", "--seed", seed, "--save", save], home) as terminal:
            terminal.wait_for("Enter")
            read = ignored = 0
            for _ in range(MOST_KEYS):
                run = RunFile(save)
                game = restore_game(library, "xaos", run.state_after(len(run) - 1))
                events = run.turn(len(run) - 1).events if len(run) > read else []
                ignored = (ignored + 1) * (len(run) == read)
                read, now = len(run), game.outlook()
                # Two keys in a row that play no turn have met a dialog.
                pages = sum(isinstance(event, Passage) for event in events) + (ignored > 1)
                if game.outcome:
                    break
                for _ in range(pages):
                    terminal.press("\r", patience=0.5)
                key = next_key(game)
                seconds = terminal.press(" " if key == "space" else key)
                opened_page = any(isinstance(e, Passage) for e in _last_events(save))
                if not seconds:
                    sleep(0.5)  # After an alarm, the game takes a repeat for a held key.
                elif not opened_page:
                    times[_setting(now)].append(1000 * seconds)
            memory = max(memory, terminal.peak_megabytes())
    every = [time for some in times.values() for time in some]
    report("Key to paint, median", f"{median(every):.1f} ms", "16 ms")
    report("Key to paint, 95th", f"{quantiles(every, n=20)[-1]:.1f} ms", "33 ms")
    for name, some in times.items():
        worst = quantiles(some, n=20)[-1] if some[1:] else some[0]
        print(f"    {len(some)} keys {name}: median {median(some):.1f} ms, 95th {worst:.1f} ms")
    report("Peak memory in play", f"{memory:.0f} MB", "200 MB")


def _setting(now):
    if now.dilemma:
        return "in dilemmas"
    if now.phase == "region":
        return "on the road"
    return "in fights" if now.round else "out of danger"


def _last_events(save):
    run = RunFile(save)
    return run.turn(len(run) - 1).events


def sites():
    library, times, openings = load_library("xaos"), {}, []
    for seed in range(1000, 1100):
        options = choose_options(str(seed))
        start = perf_counter()
        game, _ = new_game(library, options)
        game.outlook()
        openings.append(1000 * (perf_counter() - start))
        story = game.stage.world.story
        for story.chapter, chapter in enumerate(story.chapters):  # noqa: B020
            start = perf_counter()
            build_scene(library, options, story)
            times.setdefault(chapter.site, []).append(1000 * (perf_counter() - start))
    every = [time for site in times.values() for time in site]
    report("One site, median", f"{median(every):.1f} ms", "11 ms")
    print("    " + ", ".join(f"{site} {median(ms):.1f}" for site, ms in sorted(times.items())))
    report("A new scenario, median", f"{median(openings):.0f} ms", "300 ms")
    print(f"    the worst {max(openings):.0f} ms")


def report(name, figure, target):
    print(f"{name:<34}{figure:<28}target {target}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sites()
        launch(Path(folder))
        keys(Path(folder))
