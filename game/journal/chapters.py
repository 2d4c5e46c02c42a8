"""A chapter as it is written: lines are run together into paragraphs, and speech is set apart."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.world.events import Who
from game.journal.voice import Voice, printable, spoken
from game.wording import capital

Kind = Literal["opening", "site", "journey", "ending"]
Aside = Literal["note", "oracle"]

_FULL, _OVERFULL = 260, 560
"""Letters. A full paragraph ends at the next beat, and an overfull one at the next line."""
_UNAWARE = (
    "You catch sight of {}, and are not seen in return.",
    "You see {} before anyone sees you.",
    "A little way in, you come on {}.",
    "The way is watched by {}.",
)
_AWARE = ("You are met by {}.", "You are seen at once, by {}.")
_DEATH = " will not be leaving "
_REMARKS = ("says {}", "{} remarks", "says {}", "{} observes")
_REPLIES = ("", "says {}", "", "comes the answer")
_PERSISTING = ("You press the point.", "You keep at it.", "You try more of the same.")


class Block(NamedTuple):
    kind: Literal["prose", "speech"] | Aside
    text: str


class Chapter:
    def __init__(self, voice: Voice, kind: Kind, title: str, day: int) -> None:
        self.kind, self.title, self.first_day, self.last_day = kind, title, day, day
        self.blocks: list[Block] = []
        self.met: dict[int, Who] = {}
        """The foes who have been introduced."""
        self.listener = ""
        """Whom the party is talking with."""
        self.fights = 0
        self.towns: list[str] = []
        self._voice, self._said = voice, set[str]()
        self._is_open = False
        self._sighting: tuple[Sequence[Who], bool] | None = None
        self._has_sighted = False

    @property
    def days(self) -> str:
        first, last = self.first_day, self.last_day
        if last <= first:
            return f"Day {first}"
        return f"Days {first} {'and' if last == first + 1 else 'to'} {last}"

    def add(self, line: str) -> None:
        """A line that follows from the one before. Nothing is said twice in a chapter."""
        if line and line not in self._said:
            self._said.add(line)
            self._introduce()
            name, is_death, place = line.partition(_DEATH)
            is_another = is_death and self._is_open and f"{is_death}{place}" in self.blocks[-1].text
            self._write(f"Nor will {name}." if is_another else line)

    def begin_beat(self, line: str, title: str = "") -> None:
        """Something new, which may well start a paragraph. One with a title always does."""
        if self.listener and self.listener in line and line.startswith("You "):
            line = line.replace(f"{self.listener}'s", "their")
            line = re.sub(rf"{re.escape(self.listener)}(?=\.$| an? )", "them", line)
            line = self._voice.pick(_PERSISTING) if line in self._said else line
            self._said.discard(line)
        if self._is_open and (title or len(self.blocks[-1].text) > _FULL):
            self._is_open = False
        self.add(line)

    def passage(self, paragraphs: Sequence[str], *, runs_on: bool) -> None:
        """A short paragraph is kept with the one before. With `runs_on`, so is the next line."""
        self._is_open &= runs_on and bool(self.blocks) and len(self.blocks[-1].text) < _FULL / 2
        for number, text in enumerate(paragraphs):
            is_short = self.kind == "site" and not runs_on and len(text) < _FULL
            self._is_open &= not number or is_short
            self._write(text)
        self._is_open, self._sighting, self.listener = runs_on, None, ""

    def speak(self, speaker: str, words: str, *, party: Sequence[str]) -> None:
        if speaker == party[0]:
            tag = "you say"
        elif speaker in party:
            tag = self._voice.pick(_REMARKS)
        else:
            self._introduce()
            is_reply = speaker == self.listener and self.blocks[-1].kind == "prose"
            tag, self.listener = self._voice.pick(_REPLIES) if is_reply else "says {}", speaker
        self.blocks.append(Block("speech", printable(spoken(words, tag.format(speaker)))))
        self._is_open = False

    def quote(self, kind: Aside, text: str, *, runs_on: bool) -> None:
        """The parts of an oracle's answer are kept together."""
        is_more = kind == "oracle" and runs_on and self.blocks[-1].kind == kind
        text = f"{self.blocks.pop().text} {text}" if is_more else text
        self.blocks.append(Block(kind, printable(text)))
        self._is_open = False

    def sight(self, foes: Sequence[Who], *, aware: bool) -> None:
        """The first guards are told of only when something comes of them."""
        if not self._has_sighted:
            self._sighting = [*(self._sighting[0] if self._sighting else ()), *foes], aware

    def fight(self, sentences: Sequence[str]) -> None:
        self._is_open &= bool(self.blocks) and len(self.blocks[-1].text) < _FULL / 2
        self._write(" ".join(dict.fromkeys(sentences)))
        self.fights, self._is_open = self.fights + 1, False
        self._sighting, self._has_sighted, self.listener = None, True, ""

    def _introduce(self) -> None:
        if self._sighting:
            (foes, aware), self._sighting, self._has_sighted = self._sighting, None, True
            words, named = self._voice.crowd(foes)
            self.met |= {who.id: who for who in named}
            self._write(capital(self._voice.pick(_AWARE if aware else _UNAWARE).format(words)))

    def _write(self, line: str) -> None:
        if self._is_open and len(self.blocks[-1].text) < _OVERFULL:
            line = f"{self.blocks.pop().text} {line}"
        self.blocks.append(Block("prose", printable(line)))
        self._is_open = True
