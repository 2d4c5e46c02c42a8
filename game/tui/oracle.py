"""The oracle and the journal on screen: a few dialogs that end in a command."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from engine.director.oracle import ODDS
from engine.play.game import Game, desk_of
from engine.play.musings import commands
from engine.play.musings.commands import DIFFICULTIES, FEELINGS
from engine.play.musings.desk import Desk, Wager
from engine.world.commands import Command
from game.colours import FADED, WARNING
from game.tui.dialogs import Asker, Dialog, Row

_READY = "wsfr"
"""The keys of the four questions that bind."""
_BINDS = "A yes becomes true. There is one ruling on this for each site, or each day on the road."
_FEELINGS = {
    "neither": "They turn up in place of a stranger.",
    "friendly": "They may come when you need help.",
    "hostile": "They may come with a patrol, or wait for you at the finale.",
}


class _Hub(Dialog):
    """The letter beside a row chooses it."""

    def on_key(self, event: events.Key) -> None:
        if any(row.key == event.key for row in self._rows):
            event.stop()
            self._finish(event.key)


async def consult(game: Game, ask: Asker) -> Command | None:
    """A legal command, or None if the player thinks better of it. Esc goes back to the menu."""
    desk = desk_of(game)
    if not desk or game.outcome:
        why = "The story is over." if desk else "A single fight has no oracle."
        await ask(Dialog("The oracle", [Text(why)]))
        return None
    choice = None
    while choice := await ask(_Hub("The oracle", rows=_menu(desk), chosen=choice)):
        if command := await _follow(game, ask, desk, choice):
            return command
    return None


def _menu(desk: Desk) -> list[Row]:
    def row(key: str, label: str, about: str) -> Row:
        return Row(key, Text.assemble((f"{key}  ", FADED), label), about)

    return [
        row("a", "Ask a question", "Yes or no, at odds that you state. Facts are answered truly."),
        row("i", "Draw inspiration", "An action, a theme and a detail, to make of what you will."),
        row("t", "Try something", "In your own words, with a check and something at stake."),
        row("n", "Write a note", "It goes into the journal."),
        row(
            "h", "Add a thread", "A question or a goal of your own. The director will bring it up."
        ),
        *[row("c", "Close a thread", "The director will let it rest.")] * bool(desk.threads),
        row("p", "Add a person", "Someone of your own, whom the director will bring in."),
        Row(None, Text("Questions that change the map", FADED)),
        *(row(key, text, _BINDS) for key, text in zip(_READY, desk.questions, strict=True)),
    ]


async def _follow(game: Game, ask: Asker, desk: Desk, choice: str) -> Command | None:
    match choice:
        case "a":
            text = await _typed(game, ask, "Ask the oracle", "Is the door locked?", commands.ask)
            return await _at_odds(game, ask, text) if text else None
        case "i":
            return commands.inspire()
        case "t":
            return await _venture(game, ask, desk)
        case "n":
            text = await _typed(game, ask, "Write a note", "For the journal", commands.note)
            return commands.note(text) if text else None
        case "h":
            text = await _typed(game, ask, "Add a thread", "Who sent the letter?", commands.thread)
            return commands.thread(text) if text else None
        case "c":
            rows = [Row(str(n), Text(text)) for n, text in enumerate(desk.threads, 1)]
            number = await ask(Dialog("Close a thread", rows=rows))
            return commands.close(int(number)) if number else None
        case "p":
            return await _person(game, ask)
    return await _at_odds(game, ask, desk.questions[_READY.index(choice)])


async def _typed(
    game: Game, ask: Asker, title: str, example: str, make: Callable[[str], Command]
) -> str | None:
    """Words that the game refuses are given back, with the reason, to be mended."""
    text: str | None = ""
    notes: list[Text] = []
    while text := await ask(Dialog(title, notes, field=example, typed=text or "")):
        if not (why := game.objection(make(text))):
            return text
        notes = [Text(f"{why}.", WARNING)]
    return None


async def _at_odds(game: Game, ask: Asker, question: str) -> Command | None:
    """Odds that would be capped are left out, and none are asked for when there is no roll."""
    rows = []
    for step, odds in reversed(ODDS.items()):
        forecast = game.forecast(commands.ask(question, step))
        if not forecast:
            return commands.ask(question)
        if forecast.chance == odds.chance:
            rows.append(Row(str(step), f"{odds.chance:4.0%}  {odds.name.capitalize()}"))
    notes = [Text(question)]
    notes += [Text("A favour has even odds at best.", FADED)] * (len(rows) < len(ODDS))
    chosen = await ask(Dialog("How likely is a yes?", notes, rows, chosen="0"))
    return commands.ask(question, int(chosen)) if chosen else None


async def _person(game: Game, ask: Asker) -> Command | None:
    text = await _typed(game, ask, "Add a person", "A name, and who they are", commands.person)
    rows = [Row(key, key.capitalize(), about) for key, about in _FEELINGS.items()]
    feeling = text and await ask(Dialog("Friendly or hostile?", [Text(text)], rows))
    return commands.person(text, FEELINGS[feeling]) if text and feeling else None


async def _venture(game: Game, ask: Asker, desk: Desk) -> Command | None:
    """One dialog has the odds of every stake, and rows that change the check and the difficulty."""
    first = desk.wagers[0]
    if first.barred:
        await ask(Dialog("Try something", [Text(f"{first.barred}.")]))
        return None

    def plainly(deed: str) -> Command:
        return commands.venture(deed, desk.guess_check(deed), first.least, first.stake, first.foe)

    if not (deed := await _typed(game, ask, "Try something", "Climb the drainpipe", plainly)):
        return None
    check: str = desk.guess_check(deed)
    difficulty = 1

    def odds(check: str, difficulty: int) -> str:
        forecast = game.forecast(commands.venture(deed, check, difficulty, first.stake))
        return f"{forecast.chance:4.0%}" if forecast else ""

    def row(number: int, wager: Wager) -> Row:
        if wager.barred:
            return Row(None, Text(f"      {wager.name}: {wager.barred.lower()}", FADED))
        level = max(difficulty, wager.least)
        label = f"{odds(check, level)}  {wager.name} ({DIFFICULTIES[level]})"
        return Row(str(number), Text(label), wager.about)

    while True:
        rows = [row(number, wager) for number, wager in enumerate(desk.wagers)]
        rows.append(Row("check", f"Check: {check}", "Choose another kind of check."))
        rows.append(Row("level", f"Difficulty: {DIFFICULTIES[difficulty]}", "Choose another."))
        choice = await ask(Dialog("What is at stake?", [Text(deed)], rows))
        if choice == "check":
            rows = [
                Row(key, f"{odds(key, difficulty)}  {key.capitalize()}", about)
                for key, about in desk.checks.items()
            ]
            check = await ask(Dialog("Which check?", rows=rows, chosen=check)) or check
        elif choice == "level":
            rows = [
                Row(str(level), f"{odds(check, level)}  {name.capitalize()}")
                for level, name in enumerate(DIFFICULTIES)
            ]
            picked = await ask(Dialog("How hard is it?", rows=rows, chosen=str(difficulty)))
            difficulty = int(picked or difficulty)
        elif choice:
            wager = desk.wagers[int(choice)]
            return commands.venture(
                deed, check, max(difficulty, wager.least), wager.stake, wager.foe
            )
        else:
            return None
