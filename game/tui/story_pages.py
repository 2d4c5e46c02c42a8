"""The pages of the story, and its ending."""

from rich.text import Text

from engine.play.game import Game
from engine.play.view import Outlook
from engine.world.events import Attacked, Dropped, Event, Harmed
from game import summary
from game.narration import Detail, narrate
from game.replay.reel import Reel
from game.tidings import Page
from game.tui.dialogs import Dialog, Row
from game.tui.menus import undo_rows
from game.tui.pane import heading


def page_of(page: Page) -> Dialog:
    told = narrate(page.events)
    lines = [Text(page.text), *[Text()] * bool(told)] if page.text else []
    return Dialog(page.title, [*lines, *told])


def setback(page: Page, last_turn: list[Event]) -> Page:
    """A lost fight is over before its last blows can be read in the log."""
    blows = "\n".join(line.plain for line in _last_blows(last_turn, "words"))
    return page._replace(text=f"{blows}\n\n{page.text}") if blows else page


def ending(
    game: Game, now: Outlook, page: Page | None, last_turn: list[Event], reel: Reel
) -> Dialog:
    if now.is_fight:
        return _end_of_fight(game, reel)
    lines = [Text(page.text if page else f"This run is over: you {now.outcome}.")]
    if now.outcome == "lost" and (blows := _last_blows(last_turn, "modifiers")):
        lines += [Text(), heading("The rolls that did it"), *blows]
    lines += [Text(), *summary.figures(reel)]
    rows = [Row("again", "Play another"), Row("title", "Title screen"), Row("quit", "Quit")]
    rows.insert(0, Row("sequel", "Go on to the sequel, in the same region"))
    code = summary.code_of(reel.run.header)
    rows[2:2] = [
        Row("journal", "Read the journal"),
        Row("director", "See what the director did"),
        Row("summary", f"Summary, and share code {code}" if code else "Summary"),
        Row("watch", "Watch it"),
    ]
    return Dialog(page.title if page else now.title, lines, rows + undo_rows(game), closable=False)


def _end_of_fight(game: Game, reel: Reel) -> Dialog:
    rows = [Row("title", "Leave the fight"), Row("again", "Fight it again, with new dice")]
    rows += [Row("watch", "Watch it"), *undo_rows(game), Row("quit", "Quit")]
    return Dialog(reel.chronicle.pages[-1].title, summary.figures(reel), rows, closable=False)


def _last_blows(turn: list[Event], detail: Detail) -> list[Text]:
    blows = [index for index, event in enumerate(turn) if _falls_on_party(event)]
    drops = [index for index, event in enumerate(turn) if isinstance(event, Dropped)]
    return narrate(turn[blows[-4:][0] : drops[-1] + 1], detail) if blows and drops else []


def _falls_on_party(event: Event) -> bool:
    if isinstance(event, Attacked):
        return event.target.stance in ("you", "friend") and event.result in ("hit", "critical")
    return isinstance(event, Harmed) and bool(event.cause) and event.who.stance in ("you", "friend")
