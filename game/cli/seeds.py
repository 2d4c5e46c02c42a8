"""`seeds`."""

import re
from typing import Annotated

import typer

from content.store import library_for, load_library
from engine.entries.library import Library
from engine.errors import BrasshexError, UnknownName
from engine.rules.registry import DEFAULT_SYSTEM, system_named
from game.cli.output import AsJson, System, print_json
from game.setup import choose_options
lazy from engine.play.prospect import finds, prospect

MOST_SEEDS = 10_000

app = typer.Typer()


@app.command()
def seeds(
    which: Annotated[list[str], typer.Argument(help="Seeds, or ranges such as 1-100.")],
    system: System = DEFAULT_SYSTEM,
    villain: Annotated[str, typer.Option(help="Part of a villain's name.")] = "",
    site: Annotated[str, typer.Option(help="Part of a site's name or id.")] = "",
    item: Annotated[str, typer.Option(help="Part of the name or id of a find.")] = "",
    loot: Annotated[bool, typer.Option("--loot", help="List the finds too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what seeds hold, or search them."""
    system = system_named(system)
    _check_search(load_library(system), villain, site, item)
    listed: list[dict[str, object]] = []
    for seed in _spelt_out(which):
        options = choose_options(seed, system)
        library = library_for(options)
        story, goal, sites = prospect(library, options)
        places = [name for chapter in story.chapters for name in (chapter.site, chapter.name)]
        if not _holds(villain, [story.villain]) or not _holds(site, places):
            continue
        found = finds(library, options, story) if loot or item else []
        names = [library.gear[one].name for one in found]
        if not _holds(item, found + names):
            continue
        entry = {"seed": options.seed, "title": story.title, "goal": goal, "villain": story.villain}
        listed.append({**entry, "sites": sites} | ({"items": names} if loot or item else {}))
        if not as_json:
            print(f"{options.seed}: {story.title}, against {story.villain}\n  {goal}")
            print(f"  Sites: {'; '.join(sites)}" + f"\n  Finds: {', '.join(names)}" * bool(names))
    if as_json:
        print_json(listed)
    elif not listed:
        print("None of those seeds holds that.")


def _spelt_out(which: list[str]) -> list[str]:
    spelt: list[str] = []
    for typed in which:
        span = re.fullmatch(r"([0-9]{1,30})[-–]([0-9]{1,30})", typed.strip())
        first, last = (int(span[1]), int(span[2])) if span else (0, 0)
        if last < first:
            raise BrasshexError(f"'{typed}' runs backwards. Did you mean '{last}-{first}'?")
        if len(spelt) + last - first >= MOST_SEEDS:
            raise BrasshexError(f"At most {MOST_SEEDS:,} seeds can be listed at once.")
        spelt += map(str, range(first, last + 1)) if span else [typed]
    return spelt


def _check_search(library: Library, villain: str, site: str, item: str) -> None:
    """A name that no seed could hold is a slip, and is told at once."""
    villains = [name for faction in library.factions.values() for name in faction.villains]
    sites = [name for one in library.sites.values() for name in (one.id, *one.names)]
    gear = [one for one in library.gear.values() if one.found]
    gear += [library.gear[one.comes_with] for one in gear if one.comes_with]
    items = [name for one in gear for name in (one.id, one.name)]
    for what, typed, known in (
        ("villain", villain, villains),
        ("site", site, sites),
        ("item to be found", item, items),
    ):
        if not _holds(typed, known):
            raise UnknownName(what, typed, {name.lower() for name in known})


def _holds(typed: str, names: list[str]) -> bool:
    part = " ".join(typed.casefold().split())
    return not part or any(part in name.casefold() for name in names)
