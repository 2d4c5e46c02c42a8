"""`journal`."""

import sys
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from engine.errors import BrasshexError
from game.cli.papers import Force, Output, deliver
from game.cli.replays import run_named
lazy from game.journal import markdown
lazy from game.journal.director import director_view
lazy from game.journal.record import read_record
lazy from saves.shelf import saved_runs

COLUMNS = 79

app = typer.Typer()


@app.command()
def journal(
    file: Annotated[Path | None, typer.Argument(help="By default, the latest run.")] = None,
    output: Output = None,
    director: Annotated[
        bool, typer.Option("--director", help="Show the director's tension curve and moves.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a run out as a story, in Markdown."""
    record = read_record(run_named(file) if file else _latest())
    if record.damage:
        print(record.damage, file=sys.stderr)
    if director:
        lines = (fill(line.plain, COLUMNS) for line in director_view(record, COLUMNS))
        deliver("\n".join(lines) + "\n", output, (".txt",), force=force)
    else:
        deliver(markdown.journal(record), output, (".md", ".markdown", ".txt"), force=force)


def _latest() -> Path:
    if not (runs := saved_runs()):
        raise BrasshexError("There is no run yet. `brasshex play` starts one.")
    return runs[0]
