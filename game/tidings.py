"""What of a turn must be read before play goes on, because a dialog or the next page hides it."""

from itertools import takewhile
from typing import NamedTuple

from engine.play.view import Dilemma, Outlook
from engine.world.events import Event, Passage, RoundBegan, Told
from game.journeys import is_news
from game.narration import narrate

_ECHO = 24
"""A line whose last letters, so many, are in a dilemma's own text would only repeat it."""


class Page(NamedTuple):
    title: str
    text: str = ""
    events: tuple[Event, ...] = ()
    """What is told under the text."""


class Tidings(NamedTuple):
    pages: list[Page]
    recap: list[Event]
    """What led to the dilemma that now waits, and is on none of the pages."""


def tidings_of(events: list[Event], before: Outlook | None, now: Outlook) -> Tidings:
    """`before` is how things stood when the command was given, if that is known."""
    starts = [index for index, event in enumerate(events) if isinstance(event, Passage)]
    lead_up, pages = _until_blows(events[: starts[0]] if starts else events), []
    answered = before.dilemma if before else None
    if answered and (starts or _has_ended(answered, now, lead_up)):
        pages, lead_up = [Page(answered.title, events=tuple(lead_up))] * bool(narrate(lead_up)), []
    elif starts and before and before.phase == "region" and any(map(is_news, lead_up)):
        pages = [Page("On the road", events=tuple(lead_up))]
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        passage, sequel = events[start], events[start + 1 : end]
        assert isinstance(passage, Passage)
        if passage.kind != "aftermath":
            sequel = list(takewhile(lambda one: isinstance(one, Told), sequel))
        pages.append(Page(passage.title, passage.text, tuple(sequel)))
    return Tidings(pages, [] if starts or not now.dilemma else without_echoes(lead_up, now.dilemma))


def without_echoes(events: list[Event], dilemma: Dilemma) -> list[Event]:
    def is_echo(event: Event) -> bool:
        return isinstance(event, Told) and event.text.split(": ")[-1][-_ECHO:] in dilemma.text

    return [event for event in events if not is_echo(event)]


def _has_ended(answered: Dilemma, now: Outlook, upshot: list[Event]) -> bool:
    """One line, such as a train ride, can lead into the next dilemma without a page."""
    return not now.dilemma or (now.dilemma.title != answered.title and len(narrate(upshot)) > 1)


def _until_blows(events: list[Event]) -> list[Event]:
    """The fight itself is better followed on the map."""
    opening = (n for n, one in enumerate(events) if isinstance(one, RoundBegan) and one.number == 1)
    return events[: next(opening, len(events)) + 1]
