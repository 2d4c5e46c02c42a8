"""From events to sentences. A line is what one creature did, what came of it, and the dice."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace
from rich.text import Text

from engine.world.events import (
    Acted,
    Attacked,
    Dropped,
    Event,
    Harmed,
    Moved,
    Roll,
    RoundBegan,
    Spotted,
    Told,
    Who,
)
from game.colours import BRASS, FADED, FOE, FRIEND, GOAL, GOOD, PAPER, WARNING
from game.wording import agree, capital, hexes, name_of, named, one_of, signed

Detail = Literal["words", "dice", "modifiers"]

WEATHER = "#9db4c8"
STANCES = {"you": PAPER, "friend": FRIEND, "foe": FOE, "unseen": FOE}
_TONES = {
    "plain": PAPER,
    "good": GOOD,
    "bad": WARNING,
    "story": GOAL,
    "speech": BRASS,
    "hint": BRASS,
    "weather": WEATHER,
}
_RESULTS = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit", "fumble": "a fumble"}


def narrate(events: Iterable[Event], detail: Detail = "dice") -> list[Text]:
    teller = _Teller(detail)
    for event in events:
        teller.tell(event)
    teller.end_line()
    return teller.lines


class _Teller:
    def __init__(self, detail: Detail) -> None:
        self.lines: list[Text] = []
        self._detail = detail
        self._line = Text(style=PAPER)
        self._rolls: list[tuple[Roll, ...]] = []
        self._subject: Who | None = None
        self._struck: Who | None = None
        """The target of an attack whose harm has yet to be told."""
        self._has_outcome = False
        self._mentioned: set[int] = set()
        self._has_moved = False
        """The line ends in a move, so a further shuffle is not worth telling."""

    def tell(self, event: Event) -> None:
        match event:
            case Moved(who=who, path=path, bearing=bearing) if bearing and who.stance != "you":
                if not (self._has_moved and who == self._subject and not self._has_outcome):
                    self._deed(who, f"move {hexes(len(path) - 1)} {bearing}")
                self._has_moved = True
            case Acted(says=says) if says.startswith("be ") and self._has_outcome:
                self._outcome(event.who, says)
            case Acted():
                good = event.success and event.who.stance != "foe"
                self._deed(event.who, event.says, event.target, GOOD if good else PAPER)
                self._has_moved = event.says.startswith("charge")
                self._roll(event.rolls)
            case Attacked():
                self._deed(event.who, f"{event.verb} $target", event.target)
                style = {"hit": PAPER, "critical": f"bold {BRASS}"}.get(event.result, FADED)
                if event.verb != "miss":
                    self._line.append(": ").append(event.word or _RESULTS[event.result], style)
                self._struck, self._subject = event.target, None
                self._roll(event.rolls)
            case Harmed():
                self._harm(event)
            case Dropped(who=who):
                self._outcome(who, event.says, GOOD if who.stance == "foe" else f"bold {WARNING}")
            case Spotted():
                self._alone(_sighting(event))
            case RoundBegan(number=1, order=order):
                names = Text(", ").join(_name(who) for who in order)
                self._alone(
                    Text.assemble(("A fight! ", f"bold {WARNING}"), "In turn: ", names, ".")
                )
            case Told():
                self._alone(Text(event.text, _TONES[event.tone]))

    def end_line(self) -> None:
        if self._line:
            self._line.append("" if self._line.plain.endswith("”") else ".")
            for rolls in self._rolls if self._detail != "words" else ():
                self._line.append(f"  {' v '.join(_each_roll(rolls, self._detail))}", FADED)
            self.lines.append(self._line)
        self._line, self._rolls, self._mentioned = Text(style=PAPER), [], set()
        self._subject, self._struck, self._has_outcome = None, None, False

    def _mention(self, who: Who, *, starts: bool = False) -> Text:
        """The second time in a line, the scarred thug is just the thug."""
        again = who.id in self._mentioned and not who.named
        self._mentioned.add(who.id)
        short = replace(who, name=who.name.split()[-1]) if again and who.name[-1].isalpha() else who
        return _name(short, starts=starts)

    def _alone(self, line: Text) -> None:
        self.end_line()
        self.lines.append(Text(style=PAPER).append(line))

    def _roll(self, rolls: tuple[Roll, ...]) -> None:
        if rolls:
            self._rolls.append(rolls)
            self._has_outcome = True

    def _deed(self, who: Who, says: str, target: Who | None = None, style: str = PAPER) -> None:
        if who == self._subject and not self._has_outcome:
            self._line.append(", then ")
        else:
            self.end_line()
            self._line.append(self._mention(who, starts=True)).append(" ")
        self._phrase(who, says, target, style)

    def _outcome(self, who: Who, says: str, style: str = PAPER) -> None:
        """What befalls someone stays on the line of its cause."""
        if who == self._subject:
            self._line.append(", and ")
        else:
            self._line.append(". " if self._line else "").append(self._mention(who, starts=True))
            self._line.append(" ")
        self._phrase(who, says, None, style)
        self._has_outcome = True

    def _phrase(self, who: Who, says: str, target: Who | None, style: str) -> None:
        before, has_target, after = agree(says, who).partition("$target")
        self._line.append(before, style)
        if has_target and target and target.id == who.id:
            self._line.append("yourself" if who.stance == "you" else "themself", style)
        elif has_target and target:
            self._line.append(self._mention(target))
        self._line.append(after, style)
        self._subject, self._struck, self._has_moved = who, None, False

    def _harm(self, event: Harmed) -> None:
        who = event.who
        style = WARNING if who.stance in ("you", "friend") and event.harm else PAPER
        tail = f" ({event.stopped})" * bool(event.stopped)
        tail += f", now {event.state}" * bool(event.state)
        if self._struck and self._struck.id == who.id and not event.cause:
            self._line.append(
                f" for {event.harm}{tail}" if event.harm else f", no harm{tail}", style
            )
            self._struck = None
            self._roll(event.rolls)
            return
        if who != self._subject or self._rolls[1:]:
            self.end_line()
        source = f" from the {event.cause.lower()}" if event.cause else ""
        self._outcome(who, f"take {event.harm or 'no harm'}{source}{tail}", style)
        self._roll(event.rolls)


def _name(who: Who, *, starts: bool = False) -> Text:
    return Text(capital(name_of(who)) if starts else name_of(who), STANCES[who.stance])


def _sighting(event: Spotted) -> Text:
    names = [Text(one_of(who), FOE) for who in event.foes]
    listed = Text(", ").join(names[:-1]).append(" and " if names[1:] else "").append(names[-1])
    if event.aware:
        return Text.assemble("You see ", listed, ".")
    return Text.assemble(
        "You see ", listed, ", unaware of you. It looks ", (event.danger, BRASS), "."
    )


def _each_roll(rolls: tuple[Roll, ...], detail: Detail) -> Iterator[str]:
    for roll in rolls:
        total = str(roll.total).replace("-", "−")
        total += f" {roll.unit}" * bool(roll.unit)
        bonus = "" if roll.unit else signed(sum(amount for _, amount in roll.modifiers))
        if detail == "modifiers" and roll.modifiers:
            bonus = f" ({named(roll.modifiers)}) "
        name = f"{roll.name} " if roll.name not in ("against", "attack") else ""
        # A no-break space keeps a blank die in one piece when the line wraps.
        dice = roll.dice.replace(" ", "\N{NO-BREAK SPACE}")
        why = bonus.rstrip() if detail == "modifiers" and roll.modifiers else ""
        yield f"{name}{dice}{bonus}={total}" if dice else f"{name}{total}{why}"
