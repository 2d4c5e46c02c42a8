"""Saving, opening and exporting, with the questions that guard a game master's files."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from content.files import blaming, write_text
from engine.rules.registry import SYSTEMS
from game.colours import BRASS, FADED
from game.handouts.markdown import handout
from game.handouts.svg import hex_map
from game.tui.dialogs import Asker, Dialog, Listing, Row
from game.wording import listed
from game.workbench.bench import Bench
from game.workbench.documents import SUFFIX, Document
from game.workbench.summaries import odds_lines

_PAPERS = {
    ".md": "Your handout, with the odds and secrets",
    "-players.md": "The players' handout",
    ".svg": "Your map, with the foes and secrets",
    "-players.svg": "The players' map",
}
_MOST_STEM = 60


async def save(document: Document, bench: Bench, ask: Asker, *, anew: bool = False) -> str:
    """Says what was done, if anything was."""
    encounter, path = bench.draft.require_sound(), document.path
    if anew or not path:
        if not (stem := await _ask_name("Save as", document, bench, [SUFFIX], ask)):
            return ""
        path = Path(stem + SUFFIX)
    is_taken = os.path.lexists(path)
    if is_taken and not document.may_replace(path):
        fact = "has been changed outside the lab" if document.is_own(path) else "exists already"
        if not await _may_replace(f"{path} {fact}.", ask):
            return ""
    if document.differs_from(encounter) or not document.may_replace(path):
        document.save(encounter, path, replace=is_taken)
    return f"Saved {path}"


async def may_let_go(document: Document, bench: Bench, ask: Asker) -> bool:
    if not document.differs_from(bench.encounter):
        return True
    rows = [Row("save", "Save them"), Row("drop", "Throw them away"), Row("back", "Go back")]
    text = [Text(f"It cannot be saved as it is. {bench.draft.fault}")] * bool(bench.draft.fault)
    rows = [rows[2], rows[1]] if text else rows
    answer = await ask(Dialog("There are unsaved changes", text, rows))
    return bool(await save(document, bench, ask)) if answer == "save" else answer == "drop"


async def choose_file(document: Document, ask: Asker) -> Document | None:
    place = (document.path.parent if document.path else Path()).resolve()
    while os.path.isdir(place):  # noqa: PTH112 (it does not raise for a name that is too long)
        if not (key := await ask(_folder(place))):
            return None
        name = key.partition(":")[2] or await ask(Dialog("Open", field="A file or a folder"))
        place = Path(os.path.normpath(place / _expanded(name or "")))
    return Document.read(place)


async def choose_system(bench: Bench, ask: Asker) -> Document | None:
    rows = [Row(name, title, about) for name, (title, about) in SYSTEMS.items()]
    system = await ask(Dialog("A new encounter in", rows=rows, chosen=bench.encounter.system))
    return Document.begin(system=system) if system else None


async def export(document: Document, bench: Bench, ask: Asker) -> str:
    library, encounter = bench.library, bench.draft.require_sound()
    rows = [Row("all", "All four"), *(Row(ending, about) for ending, about in _PAPERS.items())]
    if not (chosen := await ask(Dialog("Export", rows=rows))):
        return ""
    endings = list(_PAPERS) if chosen == "all" else [chosen]
    if not (stem := await _ask_name("Export as", document, bench, endings, ask)):
        return ""
    taken = [stem + ending for ending in endings if os.path.lexists(stem + ending)]
    if taken and not await _may_replace(f"Already there: {listed(taken)}.", ask):
        return ""
    makers: dict[str, Callable[[], str]] = {
        ".md": lambda: handout(
            library,
            encounter,
            odds=odds_lines(library, encounter, bench.draft.require_odds().whole),
        ),
        "-players.md": lambda: handout(library, encounter, secrets=False),
        ".svg": lambda: hex_map(library, encounter, secrets=True),
        "-players.svg": lambda: hex_map(library, encounter, secrets=False),
    }
    papers = {stem + ending: makers[ending]() for ending in endings}
    for name, text in papers.items():
        write_text(Path(name), text, replace=name in taken)
    return f"Saved {listed(list(papers))}"


async def _ask_name(
    title: str, document: Document, bench: Bench, endings: Sequence[str], ask: Asker
) -> str:
    """A path with no ending, or nothing."""
    words = "-".join(re.findall(r"\w+", bench.encounter.name.casefold()))[:_MOST_STEM]
    usual = str(document.path.with_suffix("")) if document.path else words or "encounter"
    text = [
        Text(f"In {Path.cwd()}"),
        Text(f"Saved as {listed([f'NAME{ending}' for ending in endings])}", FADED),
    ]
    typed = (await ask(Dialog(title, text, field="A name", typed=usual)) or "").strip()
    for ending in sorted(endings, key=len, reverse=True):
        typed = re.sub(f"{re.escape(ending)}$", "", typed, flags=re.IGNORECASE)
    return typed and str(_expanded(typed))


async def _may_replace(fact: str, ask: Asker) -> bool:
    rows = [Row("keep", "No, leave it"), Row("replace", "Yes, replace it")]
    return await ask(Dialog("Replace it?", [Text(fact)], rows)) == "replace"


def _expanded(typed: str) -> Path:
    with suppress(RuntimeError):
        return Path(typed).expanduser()
    return Path(typed)


def _folder(folder: Path) -> Dialog:
    with blaming(folder):
        names = sorted(path.name for path in folder.iterdir())
        names = [name for name in names if name.isprintable() and not name.startswith(".")]
        inner = [name for name in names if (folder / name).is_dir()]
    files = [name for name in names if name.lower().endswith(SUFFIX) and name not in inner]
    rows = [Row(f"in:{name}", name) for name in files]
    rows += [Row(f"in:{name}", Text(f"{name}/", BRASS)) for name in (*inner, "..")]
    rows.append(Row("typed", Text("Type a path…", FADED)))
    return Listing(f"Open, in {folder}", rows=rows, field="Type to search")
