"""Sorts what the party saw into chapters, and hands each event to whatever tells it."""

from msgspec.structs import replace

from engine.play.observation import witnessed
from engine.world.events import (
    Acted,
    Attacked,
    Dropped,
    Event,
    Noted,
    Passage,
    RoundBegan,
    Spotted,
    Told,
    Who,
    recast,
)
from game.journal.chapters import Chapter
from game.journal.fights import Ending, Fight
from game.journal.record import Leaf, Record
from game.journal.voice import Voice, as_one, fall_of, sentence_on, speech_in
from game.wording import capital, listed

_INQUIRIES = ("ask around", "question ", "read $target", "try in vain to read ")
"""The deeds that come before a line of story, and that it needs."""
_MOST_WEATHER = 2
_TALKED_ROUND = (
    "The word is passed, and nobody lifts a hand while you do what you came for.",
    "After that you have the run of the place.",
    "The guards find business elsewhere, and the rest is soon done.",
    "Nobody stands in your way now.",
    "You get on with it before anyone thinks twice.",
)


def chapters_of(record: Record) -> list[Chapter]:
    """The first is the opening, and has no title."""
    teller = _Teller(record)
    for leaf in record.leaves:
        teller.read(leaf)
    teller.end_fight("going on")
    return [chapter for chapter in teller.chapters if chapter.blocks]


class _Teller:
    def __init__(self, record: Record) -> None:
        self._known, self._voice = (
            record.known,
            Voice(record.library, record.options.seed, record.known.people),
        )
        self.chapters = [Chapter(self._voice, "opening", "", 1)]
        self._after, self._last = record.leaves[0].after, record.leaves[-1]
        self._fight: Fight | None = None
        self._held: list[Told | Noted] = []
        """The lines of a fight, which wait until it can be told."""
        self._held_within = 0
        """How many of them came before its latest blow."""
        self._fallen: list[int] = []
        self._site = -1
        self._weathers = 0
        self._has_quoted = False
        """In this turn."""

    @property
    def _chapter(self) -> Chapter:
        return self.chapters[-1]

    def read(self, leaf: Leaf) -> None:
        before, after = self._after, leaf.after
        self._after, self._has_quoted = after, False
        is_victory = self._known.outcome == "won" and leaf is self._last
        events = [recast(e, self._unmasked) for e in leaf.events] if is_victory else leaf.events
        events = [recast(event, self._as_told) for event in witnessed(events)]
        if before.is_outside and before.cell != after.cell and self._chapter.kind != "journey":
            self.chapters.append(Chapter(self._voice, "journey", "On the road", before.day))
            self._site, self._weathers = -1, 0
        place = self._known.places.get(after.chapter)
        is_back = before.is_outside and not after.is_outside and self._site != after.chapter
        is_back &= not any(isinstance(event, Passage) for event in events)
        entrances = [e for e in events if place and isinstance(e, Told) and place.name in e.text]
        for event in events:
            if is_back and place and entrances and event is entrances[-1]:
                self._arrive(f"{capital(place.name)} again", after.day)
            self._see(event)
        if not after.is_fighting:
            self.end_fight("left" if after.is_outside else "over")
        if self._chapter.kind != "ending":
            self._chapter.last_day = after.day

    def end_fight(self, ending: Ending) -> None:
        fight, held, chapter = self._fight, self._held, self._chapter
        if not fight:
            return
        self._fight, self._held = None, []
        within = [line for line in held[: self._held_within] if _is_narrative(line)]
        if fight.has_blows or ending == "going on":
            asides = [self._voice.retold(line.text) for line in within]
            chapter.fight([fight.opening(), *asides, *fight.outcome(ending)])
            self._fallen += fight.fallen
        for line in held:
            if line not in within:
                self._see(line)

    def _unmasked(self, who: Who) -> Who:
        """The party knows how it won, even if smoke hid the last blow."""
        return replace(who, stance="foe") if who.name == self._known.villain else who

    def _as_told(self, who: Who) -> Who:
        """The story is the hero's, even while the player has taken over a companion."""
        if who.stance not in ("you", "friend"):
            return who
        return replace(who, stance="you" if who.name == self._known.party[0] else "friend")

    def _see(self, event: Event) -> None:
        chapter = self._chapter
        if isinstance(event, RoundBegan) and event.number == 1 and self._has_begun():
            self.end_fight("over")
        if isinstance(event, RoundBegan | Attacked) and not self._fight:
            self._fight = Fight(self._voice, chapter.met, is_first=not chapter.fights)
            self._held_within = 0
        match event:
            case Passage():
                self._passage(event)
            case Noted() | Told(journal=str()) if self._fight:
                self._held.append(event)
            case _ if self._fight:
                self._fight.see(event)
                if isinstance(event, Attacked | Dropped):
                    self._held_within = len(self._held)
            case Noted():
                chapter.towns += [event.title] * (event.title in self._known.towns)
                chapter.begin_beat(self._voice.retold(event.text), title=event.title)
            case Told(journal="note" | "oracle" as kind):
                chapter.quote(kind, event.text, runs_on=self._has_quoted)
                self._has_quoted = True
            case Told(journal="speech") if speech := speech_in(event.text):
                chapter.speak(*speech, party=self._known.party)
            case Told(journal="story" | "speech"):
                chapter.add(self._voice.retold(event.text))
            case Told(tone="weather") if self._weathers < _MOST_WEATHER:
                self._weathers += 1
                chapter.add(self._voice.weather(event.text))
            case Spotted():
                chapter.sight(event.foes, aware=event.aware)
            case Acted(who=who) if event.says.startswith(_INQUIRIES):
                says = event.says.replace("read $", "take the measure of $")
                says = says.replace("$target", chapter.listener)
                chapter.begin_beat(sentence_on(who, says))
            case Dropped(who=who) if who.id not in self._fallen and who.name != chapter.listener:
                self._fallen.append(who.id)
                chapter.add(sentence_on(who, fall_of(event.says)))

    def _has_begun(self) -> bool:
        return bool(self._fight and self._fight.has_begun)

    def _passage(self, page: Passage) -> None:
        if page.kind == "aside" and self._fight:
            return
        place = self._known.places.get(self._site)
        way = place.resolved_by if place else None
        self.end_fight("beaten" if way == "defeat" else "left" if way == "flight" else "over")
        if page.kind == "arrival":
            self._arrive(page.title, page.day)
        elif page.kind == "aftermath" and way == "talk":
            self._chapter.begin_beat(self._voice.pick(_TALKED_ROUND))
        elif page.kind == "ending":
            self._chapter.last_day = page.day
            self.chapters.append(Chapter(self._voice, "ending", page.title, page.day))
        parts = page.text.split("\n\n")
        if page.kind == "ending":
            parts = [self._fates(part.split("\n")) for part in parts]
        paragraphs = [self._voice.retold(part) for part in parts if part]
        self._chapter.passage(paragraphs, runs_on=page.kind == "aftermath")

    def _arrive(self, title: str, day: int) -> None:
        self._site, journey = self._after.chapter, self._chapter
        place = self._known.places[self._site]
        if journey.kind == "journey":
            journey.last_day = day
            if not place.is_roadside:
                by_way = f"To {place.name}, by way of {listed(journey.towns)}"
                journey.title = by_way if journey.towns else f"The road to {place.name}"
        self.chapters.append(Chapter(self._voice, "site", title, day))

    def _fates(self, lines: list[str]) -> str:
        """What the heroes earn belongs on their sheets."""
        party = self._known.party
        earnings = tuple(f"{name} earns " for name in party)
        return " ".join(as_one([line for line in lines if not line.startswith(earnings)], party))


def _is_narrative(line: Told | Noted) -> bool:
    return isinstance(line, Noted) or line.journal == "story"
