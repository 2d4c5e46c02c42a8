"""What `encounter` does: it has the fights fought on every core, and hands over what was found."""

import sys
from pathlib import Path
from textwrap import wrap

import typer

from content.encounters import encounter_text
from content.files import write_text
from engine.errors import BrasshexError
from engine.generate.battlefields import drawn
from engine.simulate.fitting import WORK, Fitting, fit
from game.cli.output import print_json
from game.cli.papers import check_output
from game.cli.printing import show
from game.cli.progress import progress_bar
from game.lab import verdicts
from game.lab.commissions import Commission
from game.lab.report import WIDTH
from game.lab.runner import Runner
from game.lab.workers import seldom_collecting


def make_encounter(
    commission: Commission,
    effort: int,
    jobs: int | None,
    output: Path | None,
    *,
    force: bool,
    as_json: bool,
) -> None:
    """The nearest miss is shown, but never saved."""
    if output:
        check_output(output, (".toml",), force=force)
    library, wish = commission.library, commission.wish
    fitting = _fitted(commission, effort, jobs)
    text = encounter_text(drawn(library, fitting.encounter))
    saved = output if fitting.is_met else None
    if saved:
        write_text(saved, text, replace=force)
    lines = [line for part in verdicts.summary(library, fitting) for line in wrap(part, WIDTH - 2)]
    if as_json:
        file = str(saved) if saved else None
        print_json(verdicts.as_data(library, fitting, wish) | {"file": file, "toml": text})
    elif output:
        show(["\n".join(lines), f"Saved {saved}" if saved else "Nothing was saved."])
    else:
        # With the summary as comments, what is printed can be redirected to a file.
        typer.echo("".join([*(f"# {line}\n" for line in lines), "\n", text]).encode(), nl=False)
    if not fitting.is_met:
        sys.stdout.flush()
        raise BrasshexError(verdicts.refusal(fitting, wish))


def _fitted(commission: Commission, effort: int, jobs: int | None) -> Fitting:
    with Runner(jobs) as runner, progress_bar() as draw, seldom_collecting():
        for fitting in fit(*commission, work=effort * WORK, fighter=runner.tally):
            draw(fitting.progress, f"{fitting.fights:,} fights")
    return fitting
