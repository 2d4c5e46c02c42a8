"""What follows the story: its threads and its people, as headed lists of plain entries."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from engine.play.recollection import Acquaintance, Recollection
from engine.rules.registry import SYSTEMS
from game.journal.record import Record
from game.journal.voice import printable
from game.wording import capital, listed

_HEADINGS = {"goal": "The goal", "lead": "Leads", "scheme": "Schemes", "own": "Your own"}
_FATES = {"held": "Now a prisoner.", "dead": "Dead."}


class Item(NamedTuple):
    name: str
    text: str
    is_open: bool = True


def byline(record: Record) -> str:
    hero, *companions = record.known.party
    company = f", with {listed(companions)}" * bool(companions)
    game = f"{SYSTEMS[record.options.system][0]}, seed {record.options.seed}"
    return printable(f"The journal of {hero}{company}, in {record.known.region}. {game}.")


def unfinished(known: Recollection) -> str:
    return "" if known.outcome else f"It is day {known.day}, and the story is not over."


def threads(known: Recollection) -> dict[str, list[Item]]:
    """Under each heading, the open ones come first."""
    found: dict[str, list[Item]] = {heading: [] for heading in _HEADINGS.values()}
    for one in sorted(known.threads, key=lambda thread: not thread.is_open):
        item = Item(_sentence(one.name), printable(one.about), one.is_open)
        found[_HEADINGS[one.kind]].append(item)
    return {heading: items for heading, items in found.items() if items}


def people(known: Recollection) -> list[Item]:
    return [Item(_sentence(one.name), _account(one), one.fate == "free") for one in known.people]


def _account(person: Acquaintance) -> str:
    facts = [person.about, f"wants {person.want}" * bool(person.want)]
    facts += [f"secret: {person.secret}" * bool(person.secret)]
    feeling = "thinks well of you" if person.regard > 0 else "bears you a grudge"
    facts += [_history(person.memories), _FATES.get(person.fate, feeling * bool(person.regard))]
    return " ".join(_sentence(capital(fact)) for fact in facts if fact)


def _history(memories: Sequence[str]) -> str:
    """A place is named once, however many things happened there."""
    told = []
    for memory, following in zip_longest(memories, memories[1:], fillvalue=""):
        deed, _, place = memory.rpartition(" at ")
        told.append(deed if deed and following.endswith(f" at {place}") else memory)
    return listed(told)


def _sentence(words: str) -> str:
    words = printable(words)
    return words if words.endswith((".", "?", "!", "”")) else f"{words}."
