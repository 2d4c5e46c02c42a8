"""The questions of a new game."""

from typing import TypeVar

from rich.text import Text
from textual.app import App

from content.store import load_library
from engine.rules.registry import SYSTEMS
from engine.world.state import Mode, Options
from game.colours import FADED
from game.setup import choose_options
from game.tui.dialogs import Dialog, Row

T = TypeVar("T")

_MODES: dict[Mode, str] = {
    "standard": "A breather clears wounds. Death comes only in the climax, or on a second defeat.",
    "story": "Fewer foes, more time, and nobody dies.",
    "gritty": "The book's own healing and death. No help is coming.",
}
_UNDOING = (
    Row("undo", "With undo", "U takes back a command. The run's record shows it."),
    Row("ironman", "Ironman", "No undo: every command stands."),
)
_PARTIES = ("Alone", "One companion", "Two companions", "Three companions")


async def ask_options(app: App[T]) -> Options | None:
    systems = [Row(name, title, about) for name, (title, about) in SYSTEMS.items()]
    system = await app.push_screen_wait(Dialog("Which game?", rows=systems))
    if system is None:
        return None
    heroes = [
        Row(hero.id, Text.assemble(f"{hero.name:<20}", (hero.calling, FADED)), hero.text)
        for hero in load_library(system).heroes.values()
    ]
    parties = [
        Row(str(n), name, "Foes are matched to the party.") for n, name in enumerate(_PARTIES)
    ]
    modes = [Row(mode, mode.capitalize(), about) for mode, about in _MODES.items()]
    answers = []
    for dialog in (
        Dialog("Who are you?", rows=heroes),
        Dialog("Who comes with you?", rows=parties, chosen="1"),
        Dialog("How hard is the world?", rows=modes),
        Dialog("Can you take things back?", rows=_UNDOING),
        Dialog(
            "Which adventure?", field="A seed: a number or any words. Leave empty for a new one."
        ),
    ):
        answer = await app.push_screen_wait(dialog)
        if answer is None:
            return None
        answers.append(answer)
    hero, companions, mode, undoing, seed = answers
    return choose_options(
        seed.strip() or None, system, hero, int(companions), mode, ironman=undoing == "ironman"
    )
