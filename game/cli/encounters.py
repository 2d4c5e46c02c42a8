"""The options of `encounter`."""

from typing import Annotated

import typer
from typer import Option

from engine.generate.parties import DEFAULT_PARTY
from engine.rules.registry import DEFAULT_SYSTEM
from game.cli.output import AsJson, Effort, Jobs, check_ranges, check_work
from game.cli.papers import Force, Output
lazy from game.cli.fitting import make_encounter
lazy from game.lab.commissions import read_commission
lazy from game.lab.requests import Overrides

app = typer.Typer()

_PARTY = 'A saved party, or a side such as "ada, bram and 2 constables".'
_THEME = "A faction, or a word for some creatures: undead, rats."
_SHAPE = "mixed, boss, boss-and-minions, pack or ambush."
_POOL = 'Use only these creatures: "thug, marksman, wolf".'


@app.command()
def encounter(
    difficulty: Annotated[str, Option(help="easy, medium, hard or deadly.")] = "medium",
    system: Annotated[
        str | None, Option(help=f"By default the saved party's, or {DEFAULT_SYSTEM}.")
    ] = None,
    party: Annotated[str, Option(help=_PARTY)] = DEFAULT_PARTY,
    theme: Annotated[str | None, Option(help=_THEME)] = None,
    pool: Annotated[str | None, Option(help=_POOL)] = None,
    shape: Annotated[str, Option(help=_SHAPE)] = "mixed",
    ground: Annotated[str | None, Option("--map", help="A kind of site, or open.")] = None,
    template: Annotated[list[str] | None, Option(help="Scene templates: dark,foggy.")] = None,
    distance: Annotated[int | None, Option(help="Hexes between the sides.")] = None,
    seed: Annotated[str | None, Option(help="A number or words; by default a new one.")] = None,
    effort: Effort = 1,
    jobs: Jobs = None,
    output: Output = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make an encounter of a difficulty, and check it by fighting it."""
    check_work(effort, jobs)
    check_ranges(("--distance", distance, 1, 500))
    overrides = Overrides(
        system=system, seed=seed, map=ground, templates=template, distance=distance
    )
    commission = read_commission(difficulty, party, theme, pool, shape, overrides)
    make_encounter(commission, effort, jobs, output, force=force, as_json=as_json)
