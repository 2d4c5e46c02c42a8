"""The options of `sim`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from engine.rules.registry import DEFAULT_SYSTEM
from game.cli.output import AsJson, Jobs
lazy from game.cli.simulation import Plan, simulate
lazy from game.lab.requests import Overrides

app = typer.Typer()

_WHAT = 'Encounter files, or a line such as "party vs 2 thugs, privateer then 3 wolves".'
_FIGHTS = "How many fights. By default 1,000, or 400 for each value of a sweep."
_SYSTEM = f"The rule system; by default the file's or the saved party's, or {DEFAULT_SYSTEM}."
_SWEEP = "Vary one thing: thug=1..10, thug.strength=0..4, ada.weapon=bow,rifle, distance=2..20:3."
_COMPARE = "Also try sharp and careless play on each side. It is the default, except with --json."


@app.command()
def sim(
    what: Annotated[list[str], typer.Argument(metavar="FIGHT", help=_WHAT)],
    fights: Annotated[int | None, Option("-n", "--fights", help=_FIGHTS)] = None,
    system: Annotated[str | None, Option(help=_SYSTEM)] = None,
    seed: Annotated[str | None, Option(help="A number, words or a share code.")] = None,
    jobs: Jobs = None,
    ground: Annotated[str | None, Option("--map", help="A kind of site, or open.")] = None,
    tactics: Annotated[str | None, Option(help="full or charge for each side: A,B.")] = None,
    distance: Annotated[int | None, Option(help="Hexes between the sides.")] = None,
    template: Annotated[list[str] | None, Option(help="Scene templates: dark,foggy.")] = None,
    surprised: Annotated[str | None, Option(help="party, foes or nobody.")] = None,
    courage: Annotated[float | None, Option(help="The foes': 0 runs, 1 never does.")] = None,
    quarter: Annotated[bool | None, Option(help="Foes who win tend the dying.")] = None,
    repeat: Annotated[int, Option(help="Fight it so many times in a row, with no rest.")] = 1,
    sweep: Annotated[list[str] | None, Option(help=_SWEEP)] = None,
    compare: Annotated[bool | None, Option(help=_COMPARE)] = None,
    csv: Annotated[Path | None, Option(help="A new file for a row for each fight.")] = None,
    force: Annotated[bool, Option("--force", help="Let --csv replace a file.")] = False,
    keep: Annotated[Path | None, Option(help="A folder for three fights to watch.")] = None,
    as_json: AsJson = False,
) -> None:
    """Fight an encounter many times, and report how deadly it is and why."""
    overrides = Overrides(
        system=system,
        seed=seed,
        map=ground,
        tactics=tactics,
        distance=distance,
        templates=template,
        quarter=quarter,
        surprised=surprised,
        courage=courage,
    )
    plan = Plan(
        fights=fights,
        jobs=jobs,
        repeat=repeat,
        sweeps=sweep or [],
        compare=compare,
        csv=csv,
        force=force,
        keep=keep,
        as_json=as_json,
    )
    raise typer.Exit(simulate(what, overrides, plan))
