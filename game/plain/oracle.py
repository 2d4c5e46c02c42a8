"""The oracle and the journal in plain mode: from a typed line to a command."""

import re
from collections.abc import Iterable

from engine.director.oracle import ODDS, STEPS
from engine.errors import IllegalCommand
from engine.play.game import Game, desk_of
from engine.play.musings import commands
from engine.play.musings.commands import DIFFICULTIES, FEELINGS
from engine.play.musings.desk import Desk
from engine.world.commands import Command

VERBS = "ask", "inspire", "try", "note", "thread", "threads", "close", "person"
_ODDS = [f"{odds.name} ({odds.chance:.0%})" for odds in ODDS.values()]
HELP = f"""\
ask [ODDS] QUESTION  Ask the oracle for a yes or a no. The odds are even unless you give one of:
                     {", ".join(_ODDS[:4])},
                     {", ".join(_ODDS[4:])}.
inspire              Draw an action, a theme and a detail.
try [TERMS:] DEED    Roll for something in your own words: try hard search supplies: rifle the desk
                     End with ? to see the odds first. By itself, it lists the terms.
note TEXT            Write in the journal.
thread TEXT          Add a question or a goal of your own, for the director to bring up.
threads              List those that are open.
close N [HOW]        Tie one off.
person [friendly|hostile] NAME, WHO THEY ARE    Add someone to the story."""


def interpret(game: Game, line: str) -> Command | str | None:
    """A command to play, or text to print, or None if the line is not the oracle's.

    Raises `IllegalCommand` if the line is the oracle's and makes no sense.
    """
    verb, rest = _leading(line, VERBS)
    if not verb:
        return None
    if not (desk := desk_of(game)):
        raise IllegalCommand("A single fight has no oracle.")
    match verb:
        case "ask":
            odds, question = _leading(rest, STEPS)
            return commands.ask(question, STEPS.get(odds, 0))
        case "inspire":
            return commands.inspire()
        case "try":
            return _venture(game, desk, rest) if rest else _terms(desk)
        case "note":
            return commands.note(rest)
        case "thread" if rest:
            return commands.thread(rest)
        case "close":
            number, ending = _leading(rest, (str(n + 1) for n in range(len(desk.threads))))
            if not number:
                raise IllegalCommand(f"Close which thread? {_threads(desk)}")
            return commands.close(int(number), ending)
        case "person":
            feeling, who = _leading(rest, FEELINGS)
            return commands.person(who, FEELINGS.get(feeling, 0))
    return _threads(desk)


def _leading(text: str, names: Iterable[str]) -> tuple[str, str]:
    """The name that the text begins with, if any, and the rest as it was typed."""
    for name in sorted(names, key=len, reverse=True):
        pattern = r"[\s_-]+".join(map(re.escape, name.split()))
        if found := re.match(rf"\s*{pattern}(?:[:,]\s*|\s+|$)", text, re.IGNORECASE):
            return name, text[found.end() :].strip()
    return "", text.strip()


def _threads(desk: Desk) -> str:
    lines = [f"{number}. {text}" for number, text in enumerate(desk.threads, 1)]
    return "\n".join(["Open threads:", *lines]) if lines else "No thread is open."


def _labels(desk: Desk) -> list[str]:
    """A word for each wager. A stake's second foe is `hinder2`."""
    stakes = [wager.stake for wager in desk.wagers]
    counts = (stakes[: at + 1].count(stake) for at, stake in enumerate(stakes))
    return [f"{stake}{n if n > 1 else ''}" for stake, n in zip(stakes, counts, strict=True)]


def _terms(desk: Desk) -> str:
    stakes = [
        f"  {label:9} {wager.name}. {f'{wager.barred}.' if wager.barred else wager.about}"
        for label, wager in zip(_labels(desk), desk.wagers, strict=True)
    ]
    lines = f"Checks: {', '.join(desk.checks)}.", f"Difficulties: {', '.join(DIFFICULTIES)}."
    return "\n".join([*lines, "Stakes:", *stakes])


def _venture(game: Game, desk: Desk, text: str) -> Command | str:
    wagers = dict(zip(_labels(desk), desk.wagers, strict=True))
    head, colon, deed = text.partition(":")
    terms, known = head.casefold().replace(",", " ").split(), [*desk.checks, *DIFFICULTIES, *wagers]
    strange = [term for term in terms if term not in known]
    if not colon or len(strange) == len(terms) > 1 or len(terms) > 3:
        terms, deed = [], text
    elif strange:
        raise IllegalCommand(f"'{strange[0]}' is not one of the terms now.\n{_terms(desk)}")
    deed = deed.strip()
    wager = next((wagers[term] for term in terms if term in wagers), desk.wagers[0])
    check = next((term for term in terms if term in desk.checks), desk.guess_check(deed))
    stated = (DIFFICULTIES.index(term) for term in terms if term in DIFFICULTIES)
    difficulty = next(stated, max(1, wager.least))
    command = commands.venture(deed, check, difficulty, wager.stake, wager.foe)
    if deed.endswith("?") and (odds := game.forecast(command)):
        chance = f"{check.capitalize()}, {DIFFICULTIES[difficulty]}: {odds.chance:.0%}."
        why_not = game.objection(command)
        return f"{chance} {f'{why_not}.' if why_not else wager.about}"
    return command
