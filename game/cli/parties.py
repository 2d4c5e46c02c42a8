"""`party new`, `add`, `list`, `show` and `remove`."""

from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.markdown import Markdown

from content.store import load_library
from engine.errors import BrasshexError
from engine.rules.registry import DEFAULT_SYSTEM, SYSTEMS, system_named
from game.cli.output import AsJson, System, print_json
from game.cli.papers import Force, Output, deliver
lazy from content.encounters.parties import (
    add_party,
    party_file,
    party_named,
    party_names,
    remove_party,
    starter,
    systems_with,
)
lazy from content.files import blaming, read_text
lazy from game.handouts.markdown import stat_blocks
lazy from game.lab.cast import counted, troop_name

app = typer.Typer(help="Save your own party, to use by name.", no_args_is_help=True)
AnySystem = Annotated[str | None, typer.Option(help="By default, any.")]


@app.command()
def new(system: System = DEFAULT_SYSTEM, output: Output = None, force: Force = False) -> None:
    """Give a party file to fill in."""
    deliver(starter(system_named(system)), output, (".toml",), force=force)


@app.command()
def add(
    file: Annotated[Path, typer.Argument(help="A party file.")],
    name: Annotated[str, typer.Option(help="By default, the name in the file.")] = "",
    force: Annotated[bool, typer.Option("--force", help="Replace a party of that name.")] = False,
) -> None:
    """Check a party file, and save it by name."""
    party = add_party(file, name, replace=force)
    print(f"Saved {party.name}: {', '.join(_members(party.system, party.name))}.")
    option = f" --system {party.system}" * (party.system != DEFAULT_SYSTEM)
    print(f"Check its numbers with: brasshex party show {party.name}{option}")


@app.command("list")
def list_parties(system: AnySystem = None, as_json: AsJson = False) -> None:
    """List the saved parties."""
    rows = []
    for one in _systems(system):
        for name in party_names(one):
            try:
                members, fault = _members(one, name), ""
            except BrasshexError as error:
                members, fault = [], str(error)
            file = str(party_file(one, name))
            rows.append(
                {"name": name, "system": one, "members": members, "file": file, "fault": fault}
            )
            if not as_json:
                print(f"{name} ({one}): {fault or ', '.join(members)}")
    if as_json:
        print_json(rows)
    elif not rows:
        print("There are no saved parties. `brasshex party new` starts one.")


@app.command()
def show(
    name: str,
    system: AnySystem = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print its file, to edit.")] = False,
) -> None:
    """Show a party's numbers, as the rules work them out."""
    system = _system_of(name, system)
    if toml:
        with blaming(file := party_file(system, name)):
            deliver(read_text(file), None, (), force=False)
        return
    library = load_library(system)
    Console().print(Markdown(stat_blocks(library, system, party_named(library, system, name))))


@app.command()
def remove(name: str, system: AnySystem = None) -> None:
    """Forget a party. Its file is set aside, and not deleted."""
    print(f"Removed. Its file is now {remove_party(_system_of(name, system), name)}")


def _systems(system: str | None) -> list[str]:
    return [system_named(system)] if system else list(SYSTEMS)


def _system_of(name: str, system: str | None) -> str:
    holders = [one for one in systems_with(name) if one in _systems(system)]
    if holders[1:]:
        raise BrasshexError(
            f"'{name}' is saved for several. Give a --system: {', '.join(holders)}."
        )
    return holders[0] if holders else system_named(system or DEFAULT_SYSTEM)


def _members(system: str, name: str) -> list[str]:
    library = load_library(system)
    troops = party_named(library, system, name)
    return [counted(troop_name(library, troop), troop.count) for troop in troops]
