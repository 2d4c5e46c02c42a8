"""The game master's questions in a single fight: which side to run, whom to edit, and how much."""

from rich.text import Text

from engine.hexes.grid import Cell
from engine.play.encounter_flow import taking_side
from engine.play.game import Game
from engine.play.view import Contest, Figure, Outlook
from engine.world.commands import Command
from game import sheets
from game.colours import BRASS, FADED
from game.narration import STANCES
from game.tui.dialogs import Asker, Dialog, Row
from game.tui.keys import BY_INTENT, EDITS, key_for
from game.wording import name_of

_AMOUNTS = range(1, 31)


def side_menu(now: Outlook) -> Dialog:
    assert isinstance(now.stakes, Contest)
    rows = [Row(taking_side(one.side).action, f"Run {one.name}") for one in now.stakes.sides]
    rows.append(Row(taking_side(None).action, "Minds run both, and I step through"))
    return Dialog("Who runs the sides?", rows=rows)


def hand_rows() -> list[Row]:
    return [_keyed(key.intent, key.about) for key in (BY_INTENT["sides"], *EDITS)]


def menu_at(now: Outlook, cell: Cell) -> Dialog | None:
    """What the game master can do with whoever is in a cell, if anything."""
    figure = now.figure_at(cell)
    if not figure or not now.is_fight:
        return None
    rows = [Row(f"details:{figure.cell}", "  Look closely")]
    rows += [_keyed(key.intent, key.name, f":{figure.who.id}") for key in EDITS]
    return Dialog(sheets.title_of(figure), [Text(sheets.intent_of(figure), FADED)], rows)


async def choose_figure(
    now: Outlook, edit: str, number: str, pointed: Cell, ask: Asker
) -> Figure | None:
    """The one with that id; or else whoever is pointed at; or else one from a list."""
    if not number and (figure := now.figure_at(pointed)):
        return figure
    rows = [Row(str(one.who.id), _listed(one)) for one in now.everyone]
    title = f"{BY_INTENT[f'edit:{edit}'].name} whom?"
    chosen = number or await ask(Dialog(title, rows=rows, field="Type to search"))
    return next((one for one in now.everyone if str(one.who.id) == chosen), None)


async def edit_of(game: Game, edit: str, figure: Figure, ask: Asker) -> Command | None:
    """Asks how much, where that matters."""
    if edit == "remove" or figure.status == "dead":
        return Command(edit, actor=figure.who.id, amount=1)
    title = f"{BY_INTENT[f'edit:{edit}'].name} {_name(figure)} by how much?"
    tracks = [sheets.track_line(track) for track in game.sheet(figure.who.id).tracks]
    rows = [Row(str(amount), str(amount)) for amount in _AMOUNTS]
    dialog = Dialog(title, tracks, rows, field="Type a number")
    if (edit, figure.status) == ("wound", "down"):
        dialog = Dialog(f"{sheets.title_of(figure)} is down", rows=[Row("1", "Finish it off")])
    amount = await ask(dialog)
    return Command(edit, actor=figure.who.id, amount=int(amount)) if amount else None


def _name(figure: Figure) -> str:
    return figure.who.name if figure.who.stance == "you" else name_of(figure.who)


def _keyed(intent: str, label: str, argument: str = "") -> Row:
    return Row(intent + argument, Text.assemble((f"{key_for(intent)} ", BRASS), label))


def _listed(figure: Figure) -> Text:
    state = f"{figure.vigour:.0%}" if figure.status == "up" else figure.status
    name = (f"{figure.glyph} {sheets.title_of(figure):<32}", STANCES[figure.who.stance])
    return Text.assemble(name, (state, FADED))
