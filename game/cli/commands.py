"""All the commands, and the options of `play`, `fight` and `resume`.

What only some commands need is imported lazily, so that none waits for another's imports.
"""

from pathlib import Path
from typing import Annotated

import typer

from engine.errors import BrasshexError
from engine.rules.registry import DEFAULT_SYSTEM
from game.cli import (
    compendium,
    encounters,
    journal,
    lab,
    oracle,
    papers,
    parties,
    replays,
    seeds,
    sim,
)
from game.cli.output import AsJson
from game.setup import caution_about, choose_options, on_terms, sequel_to, side_named
from saves.share import daily_seed, is_code
lazy from content.encounters import read_encounter
lazy from game.cli.playing import Interface
lazy from saves.fights import fight_options

app = typer.Typer(
    help="A steampunk tabletop RPG that runs itself. With no command, it opens the title screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(parties.app, name="party")
app.add_typer(compendium.app, name="content")
app.add_typer(replays.app)
app.add_typer(seeds.app)
app.add_typer(encounters.app)
app.add_typer(sim.app)
app.add_typer(lab.app)
app.add_typer(papers.app)
app.add_typer(journal.app)
app.add_typer(oracle.app)

Plain = Annotated[bool, typer.Option("--plain", help="Lines of text in and out.")]
Auto = Annotated[bool, typer.Option("--auto", help="The automatic player plays to the end.")]
NewRun = Annotated[Path | None, typer.Option(help="A new file to keep the run in.")]
RealDice = Annotated[
    bool, typer.Option("--real-dice", help="Type the faces of your own dice for your rolls.")
]


@app.command()
def play(
    seed: Annotated[str | None, typer.Option(help="A number, words or a share code.")] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's seed.")] = False,
    after: Annotated[
        Path | None, typer.Option(help="A finished scenario's run, to play its sequel.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(help=f"The rule system. By default, {DEFAULT_SYSTEM}.")
    ] = None,
    hero: Annotated[str | None, typer.Option(help="A ready hero's id or name.")] = None,
    companions: Annotated[int | None, typer.Option(help="From 0 to 3. By default, 1.")] = None,
    mode: Annotated[str | None, typer.Option(help="story, standard (default) or gritty.")] = None,
    director: Annotated[
        str | None, typer.Option(help="storyteller (default), firebrand, antiquary or off.")
    ] = None,
    tactics: Annotated[
        str | None, typer.Option(help="How the engine fights for you: full (default) or charge.")
    ] = None,
    save: NewRun = None,
    ironman: Annotated[bool, typer.Option("--ironman", help="Play with no undo.")] = False,
    real_dice: RealDice = False,
    plain: Plain = False,
    auto: Auto = False,
    as_json: AsJson = False,
) -> None:
    """Start a scenario, or the next one of a campaign."""
    interface = Interface(plain, auto, as_json, real_dice)
    if daily and seed is not None:
        raise BrasshexError("Choose --daily or --seed, not both.")
    cast = {"system": system, "hero": hero, "companions": companions}
    if after:
        given = _given(seed=seed, daily=daily or None, **cast)
        if given:
            raise BrasshexError(f"A sequel has its own seed, system and party: leave out {given}.")
        sequel = sequel_to(replays.run_named(after))
        interface.start(on_terms(sequel, mode, director, tactics, ironman=ironman), save)
        return
    given = _given(**cast, mode=mode, director=director, tactics=tactics, ironman=ironman or None)
    if seed and is_code(seed) and given:
        raise BrasshexError(f"A share code sets the system, party and terms: leave out {given}.")
    seed = daily_seed() if daily else seed
    options = choose_options(
        seed,
        DEFAULT_SYSTEM if system is None else system,
        hero,
        1 if companions is None else companions,
        mode,
        ironman=ironman,
        director=director,
        tactics=tactics,
    )
    interface.start(options, save, caution_about(seed))


def _given(**options: object) -> str:
    return ", ".join(f"--{name}" for name, value in options.items() if value is not None)


@app.command()
def fight(
    file: Annotated[Path, typer.Argument(help="An encounter, as TOML.")],
    side: Annotated[str, typer.Option(help="1 or 2; with none, you step through it.")] = "1",
    number: Annotated[int, typer.Option("--fight", min=1, help="Which of its fights.")] = 1,
    save: NewRun = None,
    real_dice: RealDice = False,
    plain: Plain = False,
) -> None:
    """Run one side of an encounter yourself, with the GM's hand."""
    taken, encounter = side_named(side), read_encounter(file)
    interface = Interface(plain, auto=False, as_json=False, real_dice=real_dice)
    interface.start(fight_options(encounter, number), save, side=taken)


@app.command()
def resume(
    file: Annotated[Path | None, typer.Argument(help="By default, the latest run.")] = None,
    real_dice: RealDice = False,
    plain: Plain = False,
    auto: Auto = False,
    as_json: AsJson = False,
) -> None:
    """Continue a run."""

    Interface(plain, auto, as_json, real_dice).resume(file)
