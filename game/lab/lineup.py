"""Reads a fight from one line: `party vs 2 undead thugs, privateer with rifle then wolf x3`."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from content.encounters import party_named, party_names
from content.encounters.parties import systems_with
from content.store import load_library
from engine.entries.encounters import MOST_COMBATANTS, Team, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError, suggestion
from engine.generate.parties import DEFAULT_PARTY
from engine.rules.registry import DEFAULT_SYSTEM, SYSTEMS
from engine.simulate.variations import carrying
from game.lab.names import creature_spellings, spelling, spellings

MOST_LETTERS = 2_000
EXAMPLE = '"party vs 3 thugs"'

_VERSUS = {"v", "v.", "vs", "vs.", "versus", "against"}
_AND = {",", "and", "&", "+", ";"}
_ENDS_OF_A_SIDE = {*_VERSUS, "then", ""}
_KEYWORDS = {*_ENDS_OF_A_SIDE, *_AND, "with"}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT_WORDS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMBERS, 1)}
_TIMES = {"x", "×", "*"}
_MOST_WORDS_IN_A_NAME = 12
_WORD = re.compile(
    r"\bvs?\.|[0-9]+(?=x\b)|(?<=[0-9])x\b|\bx(?=[0-9]+\b)|[,;&+×*]|[^\s,;&+×*]+", re.IGNORECASE
)


def sets_sides_against_each_other(text: str) -> bool:
    return not _VERSUS.isdisjoint(word.casefold() for word in _WORD.findall(text))


def system_of(text: str) -> str:
    """That of the first saved party that a line names, or else the usual one."""
    words = (word.casefold() for word in _WORD.findall(text[:MOST_LETTERS]))
    parts = " ".join("," if word in _KEYWORDS else word for word in words).split(",")
    for part in map(str.strip, parts):
        holders = systems_with(part) or systems_with(part.removeprefix("the "))
        if DEFAULT_SYSTEM in holders:
            break
        if not holders or spelling(part) in creature_spellings(load_library(DEFAULT_SYSTEM)):
            continue
        if holders[1:]:
            several = ", ".join(holders)
            raise BrasshexError(f"'{part}' is saved for several. Give a --system: {several}.")
        return holders[0]
    return DEFAULT_SYSTEM


def read_lineup(library: Library, system: str, text: str) -> tuple[Team, list[Team]]:
    """The first side, and each side that it meets in turn."""
    return _Reader(library, system, text).lineup()


def read_side(library: Library, system: str, text: str) -> Team:
    return _Reader(library, system, text).side()


class _Reader:
    def __init__(self, library: Library, system: str, text: str) -> None:
        if len(text) > MOST_LETTERS:
            raise BrasshexError(f"A line may be at most {MOST_LETTERS:,} characters long.")
        self._library, self._system = library, system
        self._text = "".join(letter if letter.isprintable() else " " for letter in text)
        self._words, self._place = list(_WORD.finditer(self._text)), 0
        self._creatures = creature_spellings(library)
        self._templates = spellings(library, "creature-template", "flaw")
        self._gear = spellings(library, "weapon", "armour", "item")
        self._parties = {spelling(name): name for name in (DEFAULT_PARTY, *party_names(system))}

    def lineup(self) -> tuple[Team, list[Team]]:
        first = self._team()
        if not self._skip(_VERSUS):
            raise self._fault(f"Expected 'vs' and a second side, as in {EXAMPLE}.")
        opponents = [self._team()]
        while self._skip({"then"}):
            self._skip(_VERSUS)
            opponents.append(self._team())
        if self._word() in _VERSUS:
            raise self._fault("There are only two sides. Use 'then' for a fight that follows.")
        return first, opponents

    def side(self) -> Team:
        team = self._team()
        if self._word():
            raise self._fault("Give only one side here.")
        return team

    def _team(self) -> Team:
        troops = self._part()
        while self._skip(_AND):
            self._skip({"and"})
            if self._word() in _ENDS_OF_A_SIDE:
                break
            troops += self._part()
        if self._word() not in _ENDS_OF_A_SIDE:
            raise self._fault("Expected a comma or 'vs' before this.")
        return Team(troops=troops)

    def _part(self) -> tuple[Troop, ...]:
        """A party, or some creatures that are alike."""
        if not self._peek_name(self._parties | self._creatures):
            self._skip({"the"})
        if party := self._name(self._parties):
            return party_named(self._library, self._system, party)
        count = self._count_before()
        templates: list[str] = []
        while not (creature := self._name(self._creatures)):
            if not (template := self._name(self._templates, ends_phrase=False)):
                raise self._unknown_creature()
            templates.append(template)
        troop = Troop(creature=creature, templates=tuple(templates))
        count = count or self._count_after()
        while self._skip({"with"}):
            troop = self._equipped(troop)
        return (replace(troop, count=count or self._count_after() or 1),)

    def _equipped(self, troop: Troop) -> Troop:
        self._skip({"a", "an"})
        if item := self._name(self._gear):
            return carrying(self._library, troop, item)
        if template := self._name(self._templates):
            return replace(troop, templates=(*troop.templates, template))
        raise self._unknown("gear or creature template", self._gear | self._templates)

    def _count_before(self) -> int:
        if self._word() in _COUNT_WORDS and not self._peek_name(self._creatures):
            self._place += 1
            return _COUNT_WORDS[self._word(-1)]
        if not re.fullmatch(r"[-−]?[0-9.]+", self._word()):
            return 0
        count = self._number()
        self._skip(_TIMES)
        return count

    def _count_after(self) -> int:
        return self._number() if self._skip(_TIMES) else 0

    def _number(self) -> int:
        word = self._word()
        if not re.fullmatch("[0-9]{1,9}", word) or not 1 <= int(word) <= MOST_COMBATANTS:
            raise self._fault(f"Expected a number from 1 to {MOST_COMBATANTS}.")
        self._place += 1
        return int(word)

    def _name(self, known: Mapping[str, str], *, ends_phrase: bool = True) -> str:
        length = self._peek_name(known, ends_phrase=ends_phrase)
        found = known[spelling(self._phrase(length))] if length else ""
        self._place += length
        return found

    def _peek_name(self, known: Mapping[str, str], *, ends_phrase: bool = True) -> int:
        """The words in the longest name here. So a name may itself hold 'and' or a number."""
        for length in range(min(_MOST_WORDS_IN_A_NAME, len(self._words) - self._place), 0, -1):
            if spelling(self._phrase(length)) in known and self._is_break(length) == ends_phrase:
                return length
        return 0

    def _is_break(self, ahead: int) -> bool:
        word = self._word(ahead)
        return word in _KEYWORDS or word in _TIMES or word.isdigit()

    def _unknown_creature(self) -> BrasshexError:
        typed = spelling(self._phrase(self._phrase_length()))
        if typed in self._parties:
            return self._fault("A party cannot be counted or changed here.")
        for system in SYSTEMS if typed else ():
            creatures = creature_spellings(load_library(system, homebrew=False))
            if typed in creatures or typed in party_names(system):
                advice = f"There is no '{typed}' in {self._system}. Try --system {system}."
                return self._fault(advice, self._phrase_length())
        return self._unknown("creature or party", self._creatures | self._parties)

    def _unknown(self, what: str, known: Mapping[str, str]) -> BrasshexError:
        if not (length := self._phrase_length()):
            return self._fault(f"Expected the name of a {what}.")
        typed, names = self._phrase(length), set(known.values())
        ending = sorted({known[name] for name in known if name.endswith(f"-{spelling(typed)}")})
        hint = f" Did you mean '{ending[0]}'?" if ending else suggestion(spelling(typed), names)
        return self._fault(f"There is no {what} called '{typed[:60]}'.{hint}", length)

    def _phrase_length(self) -> int:
        return next(length for length in range(MOST_LETTERS + 1) if self._is_break(length))

    def _phrase(self, length: int) -> str:
        words = self._words[self._place : self._place + length]
        return self._text[words[0].start() : words[-1].end()] if words else ""

    def _word(self, ahead: int = 0) -> str:
        place = self._place + ahead
        return self._words[place][0].casefold() if place < len(self._words) else ""

    def _skip(self, words: set[str]) -> bool:
        found = self._word() in words
        self._place += found
        return found

    def _fault(self, reason: str, length: int = 1) -> BrasshexError:
        """Shows the line about the place, and points to it."""
        at = self._words[self._place].start() if self._word() else len(self._text)
        start = max(0, at - 40)
        marks = "^" * max(1, min(len(self._phrase(length)), 36))
        shown = f"  {self._text[start : start + 76]}\n  {' ' * (at - start)}{marks}"
        return BrasshexError(f"At character {at + 1}: {reason}\n{shown}")
