"""`handout` and `map`."""

from pathlib import Path
from typing import Annotated

import typer

from content.files import write_text
from content.store import load_library
from engine.errors import BrasshexError

app = typer.Typer()

EncounterFile = Annotated[Path, typer.Argument(help="An encounter's TOML file.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="By default, it is printed.")]
Secrets = Annotated[bool, typer.Option(help="Show hidden things, the foes and later waves.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


@app.command()
def handout(
    file: EncounterFile, output: Output = None, secrets: Secrets = True, force: Force = False
) -> None:
    """Write an encounter out in Markdown, with its map and stat blocks."""
    from content.encounters import read_encounter
    from game.handouts import markdown

    encounter = read_encounter(file)
    text = markdown.handout(load_library(encounter.system), encounter, secrets=secrets)
    deliver(text, output, (".md", ".markdown", ".txt"), force=force)


@app.command("map")
def draw_map(
    file: EncounterFile, output: Output = None, secrets: Secrets = False, force: Force = False
) -> None:
    """Draw an encounter's map as an SVG."""
    from content.encounters import read_encounter
    from game.handouts.svg import hex_map

    encounter = read_encounter(file)
    picture = hex_map(load_library(encounter.system), encounter, secrets=secrets)
    deliver(picture, output, (".svg",), force=force)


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
