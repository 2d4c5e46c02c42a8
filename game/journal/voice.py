"""The journal's own English: turns of phrase, crowds, speech, and the game's lines as prose."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from zlib import crc32

from engine.entries.library import Library
from engine.play.recollection import Acquaintance
from engine.world.events import Who
from game.wording import agree, capital, listed, name_of, plural, with_article

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
GO_DOWN = "go down"
_MOST_GROUPS = 3
_NUMBER = re.compile(r" \d+(?=$|'s )")
_SPEECH = re.compile(r"([^“]+): “(.+)”", re.DOTALL)
_FIRST_SENTENCE = re.compile(r"(.+?(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?])(?: (.+))?")
_RETOLD = (
    (r"^A secret: ", "It comes out that "),
    (r"^(.+) is in charge here, and is (?=.+, who )", r"In charge is \1, "),
    (r"^(.+) is in charge here, and is ", r"In charge is \1, who is "),
    (r"^Help is coming: t", "Help is coming. T"),
    (r"^You come to (.+?)\. \1 (?=\w+s\b)", r"You come to \1. It "),
    (r"^(.+) did not leave (.+)\.$", r"\1 will not be leaving \2."),
    (r" You now play .+$| It will be as you left it\.$| \((north|south|east|west)[-\w]*\)$", ""),
)
_GOAL = re.compile(r"Your goal: (.)")
_GOODS = re.compile(r"You (come away with|buy): (.+?)(?: ×(\d+))?\.")
_FINDS = (
    "You come away with {}.",
    "You are the richer by {}.",
    "You carry off {}.",
    "You add {} to your load.",
    "You make room for {}.",
)


class Voice:
    """It says the same of the same run, and goes through all its ways before it repeats one."""

    def __init__(self, library: Library, seed: str, people: Sequence[Acquaintance] = ()) -> None:
        self._memories = [(one.name, memory) for one in people for memory in one.memories]
        self.people = [one.name for one in people]
        """The story's own, from the villain down."""
        self._seed, self._drawn = seed, Counter[str]()
        names = (creature.name for creature in library.creatures.values())
        self._kinds = sorted(names, key=len, reverse=True)
        self._weather_rules = [f" {weather.text}" for weather in library.weathers.values()]
        self.hazards = {kind.name.lower() for kind in library.terrain.values() if kind.name}

    def pick(self, ways: Sequence[str]) -> str:
        self._drawn[ways[0]] += 1
        return ways[(crc32(f"{self._seed}{ways[0]}".encode()) + self._drawn[ways[0]]) % len(ways)]

    def kind_of(self, who: Who) -> str:
        """Both the scarred thug and thug 2 are thugs."""
        name = _NUMBER.sub("", who.name)
        return next((kind for kind in self._kinds if f" {name}".endswith(f" {kind}")), name)

    def crowd(self, folk: Iterable[Who]) -> tuple[str, list[Who]]:
        """'Madam Flange, two thugs and a gaunt deacon', and those who are not just 'others'."""
        groups: dict[str, list[Who]] = {}
        for who in sorted(folk, key=lambda one: not one.named):
            groups.setdefault(who.name if who.named else self.kind_of(who), []).append(who)
        shown = list(groups.items())
        rest = [who for _, group in shown[_MOST_GROUPS:] for who in group]
        shown = shown[:_MOST_GROUPS] if rest[1:] else shown
        words = [_group(kind, group) for kind, group in shown]
        words += [f"{in_words(len(rest))} others"] * bool(rest[1:])
        return listed(words), [who for _, group in shown for who in group]

    def retold(self, line: str) -> str:
        """One of the engine's lines, without what only the game would say."""
        for pattern, replacement in _RETOLD:
            line = re.sub(pattern, replacement, line)
        for name, memory in self._memories:
            start = line.removesuffix(f" {name} {memory}.")
            if start != line and f"{name} " in start:
                line = start.replace(f"{name} ", f"{name}, who {memory}, ", 1)
        if found := _GOODS.fullmatch(line):
            goods = _goods(found[2], int(found[3] or 1))
            return ("You buy {}." if found[1] == "buy" else self.pick(_FINDS)).format(goods)
        return _GOAL.sub(lambda goal: f"You mean to {goal[1].lower()}", line)

    def weather(self, line: str) -> str:
        for rule in self._weather_rules:
            line = line.removesuffix(rule)
        return line


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def doing(subjects: Sequence[tuple[str, Who]], says: str) -> str:
    """Subjects by name, and a plain verb that is made to agree with them."""
    names = listed([name for name, who in sorted(subjects, key=lambda s: s[1].stance != "you")])
    who = subjects[0][1]
    return f"{names} {agree(says, Who(0, '', False, 'you') if subjects[1:] else who)}"


def fall_of(says: str) -> str:
    """A fall without the rules' capitalised terms. A place keeps its capital."""
    says = says.partition(",")[0].replace("Killed", "killed")
    return GO_DOWN if re.search(r"(?<!the) [A-Z]", says) else says


def as_one(lines: Sequence[str], names: Sequence[str]) -> list[str]:
    """Lines in the past tense that say the same of several people are joined."""
    subjects: dict[str, list[str]] = {}
    for line in lines:
        name = next((name for name in names if line.startswith(f"{name} ")), "")
        subjects.setdefault(line.removeprefix(name), []).append(name)
    return [listed(folk) + rest for rest, folk in subjects.items()]


def sentence_on(who: Who, says: str) -> str:
    return f"{capital(doing([(name_of(who), who)], says))}."


def speech_in(line: str) -> tuple[str, str] | None:
    """The speaker and the words."""
    found = _SPEECH.fullmatch(line)
    return (found[1], found[2]) if found else None


def spoken(words: str, tag: str) -> str:
    """The tag, such as 'says Ada', goes after the first sentence."""
    found = _FIRST_SENTENCE.fullmatch(words)
    if not tag or not found or found[1].endswith(".."):
        return f"“{words}”" + f" {tag}." * bool(tag)
    first = found[1][:-1] + found[1][-1].replace(".", ",")
    tag = re.sub(r"^says\b", "asks", tag) if first.endswith("?") else tag
    return f"“{first}” {tag}." + f" “{found[2]}”" * bool(found[2])


def printable(text: str) -> str:
    """On one line, with nothing that could steer a terminal."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _group(kind: str, group: list[Who]) -> str:
    if group[1:]:
        return f"{in_words(len(group))} {plural(kind)}"
    return kind if group[0].named else with_article(_NUMBER.sub("", group[0].name))


def _goods(name: str, count: int) -> str:
    is_plural = bool(re.search(r"[^s]s$", re.split(r" (?:of|with) ", name)[0]))
    if count > 1:
        return f"{in_words(count)} {name if is_plural else plural(name)}"
    return f"some {name}" if is_plural else with_article(name)
