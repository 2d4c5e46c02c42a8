"""`lab`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from engine.rules.registry import DEFAULT_SYSTEM

app = typer.Typer()

_FILE = "An encounter's TOML file. If there is no such file, a new encounter is saved there."
_SYSTEM = f"The rule system; by default the file's, or {DEFAULT_SYSTEM}."
_FIGHTS = "How many fights the odds settle on. By default 2,000."


@app.command()
def lab(
    file: Annotated[Path | None, typer.Argument(help=_FILE)] = None,
    system: Annotated[str | None, Option(help=_SYSTEM)] = None,
    seed: Annotated[str | None, Option(help="A number or words, for a new encounter.")] = None,
    fights: Annotated[int | None, Option("-n", "--fights", min=1, max=10**6, help=_FIGHTS)] = None,
) -> None:
    """Build an encounter on a map, while its odds are worked out."""
    from game.tui.app import open_screen
    from game.workbench.documents import Document
    from game.workbench.screen import open_lab

    document = Document.begin(file, system, seed)
    open_screen(first=lambda: open_lab(document, fights))
