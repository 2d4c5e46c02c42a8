"""`handout`, `map` and `booklet`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from content.files import blaming, write_text
from content.store import library_for, load_library
from engine.errors import BrasshexError
from engine.rules.registry import DEFAULT_SYSTEM
from engine.world.state import Options
from game.setup import caution_about, choose_options
from saves.share import is_code
lazy from content.encounters import read_encounter
lazy from game.handouts import markdown
lazy from game.handouts.booklet import BOOKLET, booklet_files
lazy from game.handouts.svg import hex_map

app = typer.Typer()

EncounterFile = Annotated[Path, typer.Argument(help="An encounter's TOML file.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="By default, it is printed.")]
Secrets = Annotated[bool, typer.Option(help="Show hidden things, the foes and later waves.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Hero = Annotated[str | None, typer.Option(help="A ready hero's id or name.")]
Companions = Annotated[int | None, typer.Option(help="From 0 to 3; by default 1.")]
Mode = Annotated[str | None, typer.Option(help="story, standard or gritty.")]


@app.command()
def handout(
    file: EncounterFile, output: Output = None, secrets: Secrets = True, force: Force = False
) -> None:
    """Write an encounter out in Markdown, with its map and stat blocks."""
    encounter = read_encounter(file)
    text = markdown.handout(load_library(encounter.system), encounter, secrets=secrets)
    deliver(text, output, (".md", ".markdown", ".txt"), force=force)


@app.command("map")
def draw_map(
    file: EncounterFile, output: Output = None, secrets: Secrets = False, force: Force = False
) -> None:
    """Draw an encounter's map as an SVG."""
    encounter = read_encounter(file)
    picture = hex_map(load_library(encounter.system), encounter, secrets=secrets)
    deliver(picture, output, (".svg",), force=force)


@app.command()
def booklet(
    seed: Annotated[str, typer.Option(help="A number, words or a share code.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write it in.")],
    system: Annotated[str | None, typer.Option(help="The rule system.")] = None,
    hero: Hero = None,
    companions: Companions = None,
    mode: Mode = None,
) -> None:
    """Write a scenario out for a GM, with its maps and an encounter for each site."""
    options = scenario_options(seed, system, hero, companions, mode)
    with blaming(output):
        if os.path.lexists(output) and not output.is_dir():
            raise BrasshexError("That is not a folder.")
    files = booklet_files(library_for(options), options)
    with blaming(output):
        if taken := [name for name in files if os.path.lexists(output / name)]:
            raise BrasshexError(f"It has a {taken[0]} already. Choose another folder.")
        output.mkdir(exist_ok=True)
    for name, text in files.items():
        write_text(output / name, text)
    print(f"Saved {output / BOOKLET}, with {len(files) - 1} maps and encounters beside it")


def scenario_options(
    seed: str, system: str | None, hero: str | None, companions: int | None, mode: str | None
) -> Options:
    """What is not given is as `play` would have it."""
    if is_code(seed) and {system, hero, companions, mode} != {None}:
        raise BrasshexError("A share code sets the system, hero, companions and mode.")
    if caution := caution_about(seed):
        print(caution, file=sys.stderr)
    party = 1 if companions is None else companions
    return choose_options(seed, system or DEFAULT_SYSTEM, hero, party, mode or "standard")


def deliver(text: str, output: Path | None, suffixes: tuple[str, ...], *, force: bool) -> None:
    if output is None:
        # It is a file, to be redirected, and so is UTF-8 whatever the terminal uses.
        typer.echo(text.encode(), nl=False)
        return
    check_output(output, suffixes, force=force)
    write_text(output, text, replace=force)
    print(f"Saved {output}")


def check_output(output: Path, suffixes: tuple[str, ...], *, force: bool) -> None:
    if output.suffix.lower() not in suffixes:
        raise BrasshexError(f"{output}: The name must end in {' or '.join(suffixes)}.")
    if output.exists() and not force:
        raise BrasshexError(f"{output}: That name is taken. --force replaces it.")
