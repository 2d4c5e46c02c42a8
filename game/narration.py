"""From events to sentences. Whatever one creature does in a row stands on one line."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rich.text import Text

from engine.world.events import (
    Acted,
    Attacked,
    Dropped,
    Event,
    Harmed,
    Modifiers,
    Moved,
    Roll,
    RoundBegan,
    Spotted,
    Told,
    Who,
)
from game.colours import BRASS, FADED, FOE, FRIEND, GOAL, GOOD, PAPER, WARNING

Detail = Literal["words", "dice", "modifiers"]

STANCES = {"you": PAPER, "friend": FRIEND, "foe": FOE, "unseen": FOE}
TONES = {"plain": PAPER, "good": GOOD, "bad": WARNING, "story": GOAL, "speech": BRASS, "hint": BRASS}
_RESULTS = {"miss": "A miss.", "hit": "", "critical": "A critical hit!", "fumble": "A fumble!"}


def narrate(events: Iterable[Event], detail: Detail = "dice") -> list[Text]:
    lines: list[Text] = []
    subject: Who | None = None
    previous: Event | None = None
    for event in events:
        sentence = _sentence(event, previous, detail)
        if sentence is None:
            continue
        who = event.who if isinstance(event, Moved | Acted | Attacked) else None
        follows = isinstance(event, Harmed | Dropped) or _is_consequence(event, previous)
        has_roll = isinstance(previous, Attacked | Harmed | Dropped) or getattr(previous, "rolls", ())
        if subject and (follows or (who == subject and not has_roll)):
            lines[-1].append(" ").append(sentence)
        else:
            lines.append(sentence)
            subject = event.who if isinstance(event, Harmed | Dropped) else who
        previous = event
    return lines


def _is_consequence(event: Event, previous: Event | None) -> bool:
    """A condition gained, straight after the blow or the failed roll that gave it."""
    if not isinstance(event, Acted) or not event.says.startswith("be ") or "no longer" in event.says:
        return False
    return isinstance(previous, Harmed | Acted)


def _sentence(event: Event, previous: Event | None, detail: Detail) -> Text | None:
    match event:
        case Moved(who=who, path=path, bearing=bearing) if bearing and who.stance != "you":
            steps = len(path) - 1
            return clause(who, f"move {steps} hex{'es' * (steps > 1)} {bearing}.", style=FADED)
        case Acted():
            end = "" if event.says.endswith("”") else "."
            style = PAPER if event.success is None or event.who.stance == "foe" else GOOD
            style = PAPER if event.success is False else style
            line = clause(event.who, event.says + end, event.target, style)
            return line.append(_rolls(event.rolls, detail))
        case Attacked():
            line = clause(event.who, f"{event.verb} $target.", event.target)
            line.append(_rolls(event.rolls, detail))
            if result := _RESULTS[event.result]:
                line.append(f" {result}", FADED if event.result == "miss" else f"bold {BRASS}")
            return line
        case Harmed():
            return _harm(event, previous, detail)
        case Dropped():
            style = GOOD if event.who.stance == "foe" else f"bold {WARNING}"
            return clause(event.who, f"{event.says}.", style=style)
        case Spotted():
            return _sighting(event)
        case RoundBegan(number=1, order=order):
            names = Text(", ").join(Text(who.name if who.stance != "you" else "you", STANCES[who.stance]) for who in order)
            return Text.assemble(("A fight! ", f"bold {WARNING}"), "In turn: ", names, ".", style=PAPER)
        case Told():
            return Text(event.text, TONES[event.tone])
    return None


def _harm(event: Harmed, previous: Event | None, detail: Detail) -> Text:
    colour = WARNING if event.who.stance in ("you", "friend") else PAPER
    stopped = f" ({event.stopped})" if event.stopped else ""
    if isinstance(previous, Attacked) and previous.target.id == event.who.id and not event.cause:
        harm = f"Hit for {event.harm}" if event.harm else "A hit, but no harm"
        line = Text(f"{harm}{stopped}", colour)
    else:
        source = f" from the {event.cause.lower()}" if event.cause else ""
        line = clause(event.who, f"take {event.harm or 'no harm'}{source}{stopped}", style=colour)
    line.append(f": {event.state}." if event.state else ".", colour)
    return line.append(_rolls(event.rolls, detail))


def _sighting(event: Spotted) -> Text:
    names = [Text(_indefinite(who), FOE) for who in event.foes]
    listed = Text(", ").join(names[:-1]).append(" and " if names[1:] else "").append(names[-1])
    line = Text.assemble("You see ", listed, style=PAPER)
    if event.aware:
        return line.append(".")
    return line.append(", unaware of you. It looks ").append(event.danger, BRASS).append(".")


def _indefinite(who: Who) -> str:
    return who.name if who.named else f"{'an' if who.name[0] in 'aeiou' else 'a'} {who.name}"


def name_of(who: Who) -> str:
    return "you" if who.stance == "you" else who.name if who.named else f"the {who.name}"


def clause(who: Who, says: str, target: Who | None = None, style: str = PAPER) -> Text:
    """A subject and a plain verb, made to agree."""
    word, space, rest = says.partition(" ")
    verb = word.rstrip(".,:")
    rest = word[len(verb) :] + space + rest
    subject = name_of(who)
    line = Text(style=style)
    line.append(subject[:1].upper() + subject[1:], style if who.stance == "you" else STANCES[who.stance])
    before, has_target, after = f" {conjugate(verb, who.stance == 'you')}{rest}".partition("$target")
    line.append(before)
    if has_target and target and target.id == who.id:
        line.append("yourself" if who.stance == "you" else "themself")
    elif has_target and target:
        line.append(name_of(target), style if target.stance == "you" else STANCES[target.stance])
    return line.append(after)


def conjugate(verb: str, second_person: bool) -> str:
    if verb == "be":
        return "are" if second_person else "is"
    if second_person:
        return verb
    if verb == "have":
        return "has"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2] not in "aeiou" else f"{verb}s"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def named(modifiers: Modifiers) -> str:
    return ", ".join(f"{name} {signed(amount)}" for name, amount in modifiers)


def _rolls(rolls: tuple[Roll, ...], detail: Detail) -> Text:
    if not rolls or detail == "words":
        return Text()
    return Text(f" {' v '.join(_each_roll(rolls, detail))}", FADED)


def _each_roll(rolls: tuple[Roll, ...], detail: Detail) -> Iterator[str]:
    for index, roll in enumerate(rolls):
        total = str(roll.total).replace("-", "−")
        bonus = signed(sum(amount for _, amount in roll.modifiers))
        if detail == "modifiers" and roll.modifiers:
            bonus = f"({named(roll.modifiers)})"
        name = f"{roll.name} " if index and roll.name != "against" else ""
        # A no-break space keeps a blank die in one piece when the line wraps.
        dice = roll.dice.replace("[ ]", "[\N{NO-BREAK SPACE}]")
        yield f"{name}{dice} {bonus} = {total}" if dice else f"{name}{total}"
