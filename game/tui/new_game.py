"""The questions of a new game."""

from rich.text import Text
from textual.app import App

from content.store import load_library
from engine.errors import BrasshexError
from engine.rules.registry import SYSTEMS
from engine.world.state import DEFAULT_DIRECTOR, NO_DIRECTOR, Mode, Options
from game.colours import BRASS, FADED, WARNING
from game.setup import choose_options
from game.tui.dialogs import Dialog, Row
from saves.share import daily_seed, is_code, read_code

_MODES: dict[Mode, str] = {
    "standard": "A breather clears wounds. Death comes only in the climax, or on a second defeat.",
    "story": "Fewer foes, more time, and nobody dies.",
    "gritty": "The book's own healing and death. No help is coming.",
}
_UNDOING = (
    Row("undo", "With undo", "U takes back a command. The run's record shows it."),
    Row("ironman", "Ironman", "No undo: every command stands."),
)
_GAMES = [Row(name, title, about) for name, (title, about) in SYSTEMS.items()]
_CODE = "share code"
_PARTIES = ("Alone", "One companion", "Two companions", "Three companions")


async def ask_system[T](app: App[T]) -> str | None:
    return await app.push_screen_wait(Dialog("Which game?", rows=_GAMES))


async def ask_options[T](app: App[T]) -> Options | None:
    code = Row(
        _CODE, Text("I have a share code", BRASS), "It holds the game, the hero and the seed."
    )
    system = await app.push_screen_wait(Dialog("Which game?", rows=[*_GAMES, code]))
    if system is None:
        return None
    if system == _CODE:
        typed = await app.push_screen_wait(Dialog("The share code", field="BX-…"))
        return await _from_code(app, typed) if typed else None
    library = load_library(system)
    heroes = [
        Row(hero.id, Text.assemble(f"{hero.name:<20}", (hero.calling, FADED)), hero.text)
        for hero in library.heroes.values()
    ]
    parties = [
        Row(str(n), name, "Foes are matched to the party.") for n, name in enumerate(_PARTIES)
    ]
    modes = [Row(mode, mode.capitalize(), about) for mode, about in _MODES.items()]
    directors = [Row(one.id, one.name, one.text) for one in library.directors.values()]
    directors.append(Row(NO_DIRECTOR, "No director", "Nobody minds the pace. It is all chance."))
    answers = []
    for dialog in (
        Dialog("Who are you?", rows=heroes),
        Dialog("Who comes with you?", rows=parties, chosen="1"),
        Dialog("How hard is the world?", rows=modes),
        Dialog("Which director sets the pace?", rows=directors, chosen=DEFAULT_DIRECTOR),
        Dialog("Can you take things back?", rows=_UNDOING),
        Dialog(
            "Which adventure?", field="A number, any words or a share code. Empty for a new one."
        ),
    ):
        answer = await app.push_screen_wait(dialog)
        if answer is None:
            return None
        answers.append(answer)
    hero, companions, mode, director, undoing, seed = answers
    if is_code(seed):
        return await _from_code(app, seed)
    return choose_options(
        seed.strip() or None,
        system,
        hero,
        int(companions),
        mode,
        ironman=undoing == "ironman",
        director=director,
    )


async def ask_daily[T](app: App[T]) -> Options | None:
    seed = daily_seed()
    system = await app.push_screen_wait(Dialog(f"{seed.capitalize()}: which game?", rows=_GAMES))
    return choose_options(seed, system) if system else None


async def _from_code[T](app: App[T], typed: str) -> Options | None:
    if not is_code(typed):
        raise BrasshexError("That is not a share code. They begin with BX-.")
    if caution := read_code(typed).caution:
        rows = [Row("play", "Play it anyway"), Row("back", "Go back")]
        dialog = Dialog("An adventure from elsewhere", [Text(caution, WARNING)], rows)
        if await app.push_screen_wait(dialog) != "play":
            return None
    return choose_options(typed)
