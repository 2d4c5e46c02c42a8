"""The list of runs, and what can be done with each."""

from pathlib import Path

from rich.text import Text
from textual.app import App

from engine.errors import BrasshexError
from engine.rules.registry import SYSTEMS
from game.colours import FADED, FOE, GOOD, PAPER, WARNING
from game.replay.reel import Reel
from game.replay.viewer import Viewer
from game.tui.dialogs import Dialog, Row
from game.tui.pages import summary_page
from game.tui.pane import cut
from saves import keeping
from saves.examples import example_runs
from saves.keeping import Card
from saves.session import Session
from saves.shelf import saved_runs

PAGE = 12
"""Each run on a page is opened to be listed."""
_COLOURS = {"won": GOOD, "lost": FOE, "drawn": WARNING, None: PAPER}


async def choose_run[T](app: App[T]) -> Session | None:
    """Returns a run to continue, if one is chosen."""
    first, chosen, note = 0, None, ""
    while chosen := await app.push_screen_wait(_listing(first, chosen, note, app.size.width)):
        kind, _, value = chosen.partition(":")
        note = ""
        try:
            if kind == "page":
                first, chosen = int(value), None
            elif kind == "example":
                await _watch(app, example_runs()[value])
            elif session := await _attend_to(app, keeping.card_of(Path(value))):
                return session
        except BrasshexError as error:
            note = str(error).removeprefix(f"{value}: ")
    return None


async def _watch[T](app: App[T], path: Path) -> None:
    await app.push_screen_wait(Viewer(Reel(path)))


async def _attend_to[T](app: App[T], card: Card) -> Session | None:
    rows = [Row("continue", "Continue")] * (not card.outcome and not card.fault)
    summary = "Summary" if card.is_fight else "Summary and share code"
    rows += [Row("watch", "Watch"), Row("summary", summary)] * (not card.fault)
    rows += [Row("rename", "Rename"), Row("delete", "Delete")]
    name = _printable(card.name)
    match await app.push_screen_wait(Dialog(name, [Text(_about(card), FADED)], rows)):
        case "continue":
            return Session.resume(card.path)
        case "watch":
            await _watch(app, card.path)
        case "summary":
            await app.push_screen_wait(summary_page(Reel(card.path)))
        case "rename":
            if typed := await app.push_screen_wait(Dialog(f"Rename {name}", field="A new name")):
                keeping.rename(card.path, typed)
        case "delete":
            answers = [Row("keep", "Keep it"), Row("delete", "Delete it for good")]
            if await app.push_screen_wait(Dialog(f"Delete {name}?", rows=answers)) == "delete":
                keeping.delete(card.path)
    return None


def _listing(first: int, chosen: str | None, note: str, width: int) -> Dialog:
    runs, room = saved_runs(), min(width, 110) - 8
    first = first if first < len(runs) else 0
    rows = [Row(None, "Your runs" if runs else "You have no runs yet")]
    rows += [Row(f"page:{first - PAGE}", "Newer…")] * bool(first)
    for card in map(keeping.card_of, runs[first : first + PAGE]):
        rows.append(Row(f"run:{card.path}", _line(card, room), _about(card)))
    rows += [Row(f"page:{first + PAGE}", "Older…")] * (len(runs) > first + PAGE)
    rows.append(Row(None, "Examples to watch"))
    for system in filter(example_runs().__contains__, SYSTEMS):
        rows.append(Row(f"example:{system}", *SYSTEMS[system]))
    return Dialog("Runs", [Text(note, WARNING)] * bool(note), rows, chosen=chosen, broad=True)


def _line(card: Card, width: int) -> Text:
    third = (width - 20) // 3
    outcome = "faulty" if card.fault else card.outcome or "going"
    colour = WARNING if card.fault else _COLOURS[card.outcome]
    columns = ((card.name, "bold", third), (card.hero, "", third - 2), (card.place, "", third + 2))
    cells = [cut(Text(_printable(text), style), room) for text, style, room in columns]
    return Text(" ").join((*cells, Text(f"{outcome:<6}", colour), Text(f"{card.date:%F}", FADED)))


def _about(card: Card) -> str:
    where = card.place if card.is_fight else f"{card.hero} at {card.place}"
    played = f"{where}, turn {card.turns}. Seed {card.seed}, {card.system}."
    return _printable(f"{card.fault or played} {card.date:%F %R}, {card.path.name}")


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
