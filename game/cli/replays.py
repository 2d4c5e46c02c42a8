"""`replay`, `export` and `summary`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import BrasshexError
from game.cli.output import AsJson, print_json
from saves.examples import example_runs
lazy from game import summary as summaries
lazy from game.replay.offscreen import export_unseen
lazy from game.replay.reel import Reel
lazy from game.replay.viewer import Viewer
lazy from game.tui.app import LEAST_SIZE, open_screen
lazy from saves.chronicle import COUNTS
lazy from saves.verify import verify

MOST_SIZE = (400, 200)

app = typer.Typer()

RunName = Annotated[Path, typer.Argument(help="A run, or a rule system's name for its example.")]
Everything = Annotated[bool, typer.Option("--everything", help="Show all, with the reasons.")]
AtTurn = Annotated[int, typer.Option(help="The turn to show.")]


def run_named(file: Path) -> Path:
    example = example_runs().get(str(file))
    return example if example and not file.is_file() else file


def _watch(file: Path, turn: int, *, everything: bool) -> None:
    reel = Reel(run_named(file), turn, sees_all=everything)
    open_screen(first=lambda: Viewer(reel))


def _at_its_end(file: Path) -> Reel:
    reel = Reel(run_named(file))
    reel.seek(reel.last)
    if reel.chronicle.damage:
        print(reel.chronicle.damage, file=sys.stderr)
    return reel


@app.command()
def replay(
    file: RunName,
    turn: AtTurn = 0,
    everything: Everything = False,
    check: Annotated[bool, typer.Option("--verify", help="Run the rules again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Watch a run. With --verify, check that it follows from its seed and decisions."""

    if as_json and not check:
        raise BrasshexError("--json needs --verify.")
    if not check:
        _watch(file, turn, everything=everything)
        return
    result = verify(run_named(file))
    ok = result.first_difference is None
    if as_json:
        print_json({"ok": ok, **result._asdict()})
    elif ok:
        print(f"The rules agree with all {result.turns} turns. State {result.state_hash}.")
    else:
        why = " The content has changed since it was played." * result.content_changed
        print(f"Turn {result.first_difference} is the first to differ: {result.reason}.{why}")
    raise typer.Exit(0 if ok else 1)


@app.command()
def export(
    file: RunName,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .svg or .cast file.")],
    turn: Annotated[int | None, typer.Option(help="An SVG's turn; by default the last.")] = None,
    everything: Everything = False,
    size: Annotated[str, typer.Option(help="Columns and rows.")] = "120x36",
    speed: Annotated[float, typer.Option(help="An asciicast's speed.")] = 1.0,
) -> None:
    """Save a moment as an SVG, or a whole run as an asciicast."""
    found = re.fullmatch(r"(\d{1,4})[x×](\d{1,4})", size.lower())
    columns, rows = (int(found[1]), int(found[2])) if found else (0, 0)
    if not (LEAST_SIZE[0] <= columns <= MOST_SIZE[0] and LEAST_SIZE[1] <= rows <= MOST_SIZE[1]):
        raise BrasshexError("--size goes from {}x{} to {}x{}.".format(*LEAST_SIZE, *MOST_SIZE))
    if not 0.1 <= speed <= 100:
        raise BrasshexError("--speed goes from 0.1 to 100.")
    if turn is not None and output.suffix.lower() == ".cast":
        raise BrasshexError("--turn is for an SVG: an asciicast holds the whole run.")
    reel = _at_its_end(file)
    reel.sees_all |= everything
    if turn is not None:
        reel.seek(turn)
    export_unseen(reel, output, (columns, rows), speed)
    print(f"Saved {output}")


@app.command()
def summary(file: RunName, as_json: AsJson = False) -> None:
    """Print a run's story, statistics and share code."""
    reel = _at_its_end(file)
    if as_json:
        print_json(
            {
                "outcome": reel.game.outcome,
                "turns": reel.last,
                "code": summaries.code_of(reel.run.header),
                "story": [{"title": p.title, "text": p.text} for p in reel.chronicle.pages],
                "statistics": {name: reel.chronicle.tally[name] for name in COUNTS},
            }
        )
    else:
        print(*summaries.whole(reel), sep="\n")
