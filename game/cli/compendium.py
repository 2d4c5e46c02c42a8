"""`content list`, `show`, `find`, `coverage`, `check` and `rate`."""

from textwrap import shorten
from typing import Annotated

import msgspec
import typer
lazy from rich.text import Text

from content.home import home
from content.store import load_library, pack_files, read_packs
from engine.entries.base import Entry
from engine.errors import BrasshexError, UnknownName, suggestion
from engine.rules.registry import DEFAULT_SYSTEM, SYSTEMS, system_named
from game.cli.output import AsJson, Effort, Jobs, System, check_work, print_json
from game.setup import matching
lazy from game.cli import printing
lazy from game.cli.rating import rate_system
lazy from game.compendium import index
lazy from game.compendium.pages import page
lazy from game.lab.runner import cores
lazy from game.wording import capital

app = typer.Typer(help="Look up, check and rate the content.", no_args_is_help=True)
Kind = Annotated[str | None, typer.Option(help="Only this kind, such as creature or weapon.")]
_GIST = 70


@app.command("list")
def list_entries(
    system: System = DEFAULT_SYSTEM, kind: Kind = None, as_json: AsJson = False
) -> None:
    """List the entries."""
    rows = [_heading(k, e) for k, entries in _shelves(system, kind).items() for e in entries]
    if as_json:
        print_json(rows)
        return
    columns = ("kind", "id", "name", "source", "automation")
    widths = [max((len(row[column]) for row in rows), default=0) for column in columns]
    for row in rows:
        print("  ".join(row[c].ljust(w) for c, w in zip(columns, widths, strict=True)).rstrip())


@app.command()
def show(
    name: str, system: System = DEFAULT_SYSTEM, kind: Kind = None, as_json: AsJson = False
) -> None:
    """Show an entry, by its id or name."""
    shelves = _shelves(system, kind)
    found = [(k, entry) for k, entries in shelves.items() for entry in matching(entries, name)]
    if not found:
        known = {entry.id for entries in shelves.values() for entry in entries}
        raise UnknownName(kind or "entry", name, known)
    if as_json:
        if found[1:]:
            kinds = " or ".join(k for k, _ in found)
            raise BrasshexError(f"'{name}' could be a {kinds}. Choose one with --kind.")
        print_json(_document(*found[0]))
        return
    for number, (k, entry) in enumerate(found):
        fields = _document(k, entry)
        print("\n" * bool(number) + f"{entry.name} ({k}; {entry.source}, {entry.automation})")
        for field, value in fields.items():
            if field not in ("name", "kind", "source", "automation"):
                _print_field(field, value, depth=1)


@app.command()
def find(
    words: Annotated[list[str], typer.Argument(help="Part of a name, or of what it does.")],
    system: System = DEFAULT_SYSTEM,
    kind: Kind = None,
    as_json: AsJson = False,
) -> None:
    """Search everything. One entry, or one of just that name, is described in full."""
    system, typed, kinds = system_named(system), " ".join(words), _shelves(system, kind)
    library = load_library(system)
    every = [article for article in index.articles(library) if article.kind in kinds]
    found = index.find(every, typed)
    if as_json:
        print_json([_heading(a.kind, a.entry) | {"text": a.text, "rules": a.rules} for a in found])
        return
    if not found:
        hint = suggestion(typed, {article.name.lower() for article in every})
        raise BrasshexError(f"Nothing in {system} matches '{typed}'.{hint}")
    if not found[1:] or matching([found[0].entry], typed):
        first, *found = found
        lines = [Text(capital(first.name), "bold"), *page(library, system, first)]
        printing.show([Text("\n").join(lines + [Text()] * bool(found))])
    width = max((len(article.name) for article in found), default=0)
    for article in found:
        gist = shorten(" ".join([article.text, *article.rules]), _GIST, placeholder="…")
        print(f"{article.name:<{width}}  {article.kind:<17}  {gist}")


@app.command()
def coverage(system: System = DEFAULT_SYSTEM, as_json: AsJson = False) -> None:
    """Count the entries of each kind, and how many of them are wholly in play."""
    rows = index.coverage(load_library(system_named(system)))
    if as_json:
        print_json([row._asdict() for row in rows])
        return
    for kind, *figures in (index.Coverage._fields, *rows):
        print(f"{kind:<18}" + "".join(f"{figure:>10}" for figure in figures))


@app.command()
def check(
    system: Annotated[str | None, typer.Option(help="By default, all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check the shipped packs and your own; exit 1 if anything is wrong."""
    systems = [system_named(system)] if system else list(SYSTEMS)
    shelves = [read_packs(name, pack_files(name, home())) for name in systems]
    problems = list(dict.fromkeys(problem for shelf in shelves for problem in shelf.problems))
    count = len({(file, *key) for shelf in shelves for key, file in shelf.files.items()})
    if as_json:
        listed = [{**problem._asdict(), "file": str(problem.file)} for problem in problems]
        print_json({"ok": not problems, "entries": count, "problems": listed})
    else:
        print("\n".join(map(str, problems)) or f"All {count} entries are sound.")
    raise typer.Exit(1 if problems else 0)


@app.command()
def rate(
    names: Annotated[list[str] | None, typer.Argument(help="By default, all that ship.")] = None,
    system: Annotated[str | None, typer.Option(help="With no names, by default all.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Save them in their packs.")] = False,
    effort: Effort = 1,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Work out creatures' threat from thousands of small battles."""
    check_work(effort, jobs)
    systems = [system_named(system or DEFAULT_SYSTEM)] if system or names else list(SYSTEMS)
    found = list[object]()
    for name in systems:
        print(end="\n" * bool(found and not as_json))
        found.append(
            rate_system(name, names or [], effort, jobs or cores(), write=write, quiet=as_json)
        )
    if as_json:
        print_json(found)


def _shelves(system: str, kind: str | None) -> dict[str, list[Entry]]:
    kinds = load_library(system_named(system)).kinds
    if kind and kind.lower() not in kinds:
        raise UnknownName("kind", kind, kinds)
    return {k: list(kinds[k].values()) for k in ([kind.lower()] if kind else kinds)}


def _heading(kind: str, entry: Entry) -> dict[str, str]:
    named = {"id": entry.id, "name": entry.name, "kind": kind}
    return named | {"source": entry.source, "automation": entry.automation}


def _document(kind: str, entry: Entry) -> dict[str, object]:
    fields: dict[str, object] = msgspec.to_builtins(entry)
    return {**fields, "kind": kind, "source": entry.source, "automation": entry.automation}


def _print_field(name: str, value: object, depth: int) -> None:
    label = f"{'  ' * depth}{name.replace('_', ' ')}:"
    if isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        print(label)
        for number, item in enumerate(value, 1):
            _print_field(str(number), item, depth + 1)
    elif isinstance(value, dict) and len(_inline(value)) > 80:
        print(label)
        for field, item in value.items():
            _print_field(field, item, depth + 1)
    else:
        print(label, _inline(value))


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{name.replace('_', ' ')} {_inline(item)}" for name, item in value.items()
        )
    if isinstance(value, list | tuple):
        return f"[{'; '.join(map(_inline, value))}]"
    return {"True": "yes", "False": "no"}.get(str(value), str(value))
