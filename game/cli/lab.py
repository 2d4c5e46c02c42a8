"""`lab`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from content.files import blaming
from content.store import library_for
from engine.entries.encounters import Encounter
from engine.errors import BrasshexError
from engine.rules.registry import DEFAULT_SYSTEM
from engine.world.state import Options
from game.cli.papers import Companions, Hero, Mode, scenario_options
lazy from content.encounters import checked
lazy from engine.play.gazetteer import gazetteer
lazy from game.tui.app import open_screen
lazy from game.workbench.documents import Document
lazy from game.workbench.screen import open_lab

app = typer.Typer()

_FILE = "An encounter's TOML file. If there is no such file, a new encounter is saved there."
_SYSTEM = f"The rule system; by default the file's, or {DEFAULT_SYSTEM}."
_FIGHTS = "How many fights the odds settle on. By default 2,000."
_SITE = "Open this site of the seed's scenario, by its number in the booklet."


@app.command()
def lab(
    file: Annotated[Path | None, typer.Argument(help=_FILE)] = None,
    system: Annotated[str | None, Option(help=_SYSTEM)] = None,
    seed: Annotated[str | None, Option(help="A number or words, for a new encounter.")] = None,
    fights: Annotated[int | None, Option("-n", "--fights", min=1, max=10**6, help=_FIGHTS)] = None,
    site: Annotated[int | None, Option(help=_SITE)] = None,
    hero: Hero = None,
    companions: Companions = None,
    mode: Mode = None,
) -> None:
    """Build an encounter on a map, while its odds are worked out."""

    if site is None:
        if {hero, companions, mode} != {None}:
            raise BrasshexError("--hero, --companions and --mode go with --site.")
        document = Document.begin(file, system, seed)
    elif seed is None:
        raise BrasshexError("--site needs the scenario's --seed.")
    else:
        options = scenario_options(seed, system, hero, companions, mode)
        document = Document(_site_of(options, site), _new_file(file))
    open_screen(first=lambda: open_lab(document, fights))


def _site_of(options: Options, number: int) -> Encounter:
    library = library_for(options)
    sites = gazetteer(library, options).sites
    if not 1 <= number <= len(sites):
        raise BrasshexError(f"--site goes from 1 to {len(sites)} for this seed.")
    return checked(library, sites[number - 1].encounter)


def _new_file(file: Path | None) -> Path | None:
    if file:
        with blaming(file):
            if file.exists() or file.suffix.lower() != ".toml" or not file.parent.is_dir():
                raise BrasshexError("With --site, name a new .toml file in a folder that exists.")
    return file
