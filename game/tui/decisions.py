"""The dialogs in which the story is decided: a dilemma, a way past guards, and where to go."""

from collections.abc import Sequence

from rich.text import Text

from engine.hexes.grid import NOWHERE, Cell
from engine.play.game import Game
from engine.play.view import Destination, Outlook, Quest
from engine.world.events import Event
from game import choices, sheets
from game.choices import SERVICES, Choice
from game.colours import BRASS, FADED, FOE, GOAL, GOOD, PAPER, WARNING
from game.narration import narrate
from game.tui.keys import ANYTIME, key_for
from game.tui.tables import Entry, Table


def dilemma(
    game: Game, now: Outlook, recap: list[Event], chosen: str | None = None, notice: str = ""
) -> Table:
    """Its result is an intent, or None if it is clicked away."""
    assert now.dilemma
    lines = [*narrate(recap), *[Text(notice, f"bold {WARNING}")] * bool(notice)]
    lines += [*[Text()] * bool(lines), *map(Text, now.dilemma.text.split("\n\n"))]
    if gauges := now.dilemma.gauges:
        lines += [Text(), Text("    ").join(map(sheets.gauge_text, gauges))]
    listed = choices.answers(game)
    way_out = choices.way_out(now, listed)
    shortcuts = {name: key.intent for key in ANYTIME for name in key.keys}
    shortcuts["escape"] = _intent(way_out) if way_out else "menu"
    hints = [
        f"Esc: {way_out.name.lower()}, {key_for('game-menu')}: menu" if way_out else "Esc: menu"
    ]
    hints += [f"{key_for('undo')}: undo"] * (not game.options.ironman)
    return Table(
        now.dilemma.title,
        lines,
        _entries(listed),
        chosen=chosen,
        shortcuts=shortcuts,
        hint=", ".join(hints),
    )


def approaches(game: Game, now: Outlook, target: Cell) -> Table:
    lead = "There is still time for a word." if now.round else "They have not noticed you yet."
    lines = [Text(f"{lead} The reward is the same, however the job is done.")]
    is_open = choices.can_approach(game, now) or not now.round
    return Table("Talk or trick", lines * is_open, _entries(choices.approaches(game, now, target)))


def destinations(quest: Quest, bound_for: Cell) -> Table:
    """It opens at the place that the party was bound for, so that Enter goes on."""
    entries: list[Entry] = []
    for title, places in (("Leads", quest.leads), ("Settlements", quest.towns)):
        heads = (title, "Journey", "Bearing", "Leaves you")
        heading = _heading(heads[:1] if entries else heads)
        entries += [heading._replace(note=SERVICES * (title != "Leads"))] * bool(places)
        entries += map(_destination, places)
    lines = [sheets.gauge_text(quest.clock).append(f"  {quest.clock.left} left", WARNING)]
    return Table("Where to?", lines, entries, chosen=f"travel:{bound_for}")


def _destination(place: Destination) -> Entry:
    is_town = place.kind == "town"
    colour = PAPER if is_town else FOE if place.kind == "finale" else GOAL
    spare = (place.spare, FADED) if place.spare else ("too late", f"bold {FOE}")
    name = place.name + f" ({place.about.lower()})" * (is_town and bool(place.about))
    cells = (name, colour), (place.time, PAPER), (place.bearing, FADED), spare
    return Entry(f"travel:{place.cell}", cells, note="" if is_town else place.about)


def _heading(words: Sequence[str]) -> Entry:
    return Entry(None, [(word, BRASS) for word in words])


def _entries(listed: list[Choice]) -> list[Entry]:
    heads = (
        "",
        "Odds" * any(one.odds for one in listed),
        "Price" * any(one.price for one in listed),
        "Risk" * any(one.risk and not one.barred for one in listed),
    )
    return [*[_heading(heads)] * any(heads), *map(_entry, listed)]


def _entry(choice: Choice) -> Entry:
    words = (
        choice.name,
        choice.odds,
        choice.price,
        f"✗ {choice.barred}" if choice.barred else choice.risk,
    )
    colours = [FADED] * 4 if choice.barred else [PAPER, GOOD, PAPER, WARNING]
    cells = list(zip(words, colours, strict=True))
    return Entry(_intent(choice), cells, choice.about, is_barred=bool(choice.barred))


def _intent(choice: Choice) -> str:
    action, cell = choice.command.action, choice.command.cell
    return f"do:{action}" if cell == NOWHERE or action == "distract" else f"aim:{cell}:{action}"
