"""The director's view: its tension curve over a run, and the reason for each move."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

from rich.text import Text

from engine.entries.direction import Director
from engine.world.events import Directed, Gauged, Passage
from game.colours import BRASS, FADED, FOE, FRAME, FRIEND, GOAL, PAPER
from game.journal.record import Record
from game.journal.voice import printable
from game.wording import capital, number_of

WIDTH, HEIGHT = 70, 7
_AXIS = 7
"""Columns at the left, for the scale and the names of the rows."""
_WIDEST_BEAT = 3
_BLOCKS = " ▁▂▃▄▅▆▇█"
_SWELLS = {"build-up": ("/", BRASS), "peak": ("^", FOE), "relief": ("\\", FRIEND)}
_ROAD = 0


class Beat(NamedTuple):
    tension: int
    swell: str
    site: int
    """From 1, in the order in which the party came to them."""


class Move(NamedTuple):
    beat: int
    day: int
    site: int
    made: Directed


def director_view(record: Record, width: int = WIDTH) -> list[Text]:
    """The chart fits the width. The other lines are for their reader to wrap."""
    director, (beats, moves) = record.known.director, _course(record)
    names = ["on the road", *(printable(one.name) for one in record.known.places.values())]
    if director:
        lines = [_temperament(director), Text(), *_chart(beats, moves, director.peak, width)]
        sites = (f"{number} {name}" for number, name in enumerate(names) if number)
        lines.append(Text(f"Sites: {', '.join(sites)}.", FADED))
    else:
        lines = [Text("The director is off, so nothing measures the tension.", PAPER)]
    lines += Text(), Text("Moves" if moves else "It has made no move yet.", f"bold {BRASS}")
    for number, (_, day, site, made) in enumerate(moves):
        where = f"at {names[site]}" if site else names[site]
        lines.append(
            Text.assemble(
                (f"{_letter(number)} ", f"bold {GOAL}"),
                (printable(capital(made.move)), f"bold {PAPER}"),
                (f", day {day}, {where}: ", FADED),
                (f"{printable(made.reason)}.", PAPER),
            )
        )
    return [*lines, Text(), _habits(director)] if director else lines


def _course(record: Record) -> tuple[list[Beat], list[Move]]:
    """An arrival holds the last reading, so that a site shows though no beat is read in it."""
    numbers = {chapter: number for number, chapter in enumerate(record.known.places, 1)}
    beats, moves, site = list[Beat](), list[Move](), _ROAD
    for events, after in record.leaves:
        for event in events:
            match event:
                case Passage(kind="arrival"):
                    site = numbers[after.chapter]
                    beats.append(
                        (beats[-1] if beats else Beat(0, "build-up", 0))._replace(site=site)
                    )
                case Gauged() if event.swell in _SWELLS:
                    beats.append(Beat(event.tension, event.swell, site))
                case Directed():
                    moves.append(Move(len(beats) - 1, after.day, site, event))
        site = _ROAD if after.is_outside else numbers[after.chapter]
    return beats, moves


def _chart(beats: list[Beat], moves: list[Move], peak: float, width: int) -> Iterator[Text]:
    """A column that must stand for several beats shows the tensest."""
    count = len(beats)
    across = min(width - _AXIS, count * _WIDEST_BEAT)
    starts = [column * count // across for column in range(across)] + [count]
    spans = [beats[a : max(b, a + 1)] for a, b in pairwise(starts)]
    columns = [max(span, key=lambda beat: beat.tension) for span in spans]

    def column_of(beat: int) -> int:
        return starts.index(beat) if beat in starts else sum(one < beat for one in starts) - 1

    peak_row = min(HEIGHT - 1, int(peak * HEIGHT))
    for row in reversed(range(HEIGHT)):
        scale = {0: "0", HEIGHT - 1: "100", peak_row: "peak"}.get(row, "")
        line = _label(scale, "│")
        for beat in columns:
            eighths = max(1, round(beat.tension * HEIGHT * 8 / 100)) - 8 * row
            if eighths > 0:
                line.append(_BLOCKS[min(8, eighths)], _SWELLS[beat.swell][1])
            else:
                line.append("┄" if row == peak_row else " ", FRAME)
        line.rstrip()
        yield line
    yield Text.assemble(_label("swell"), *(_SWELLS[beat.swell] for beat in columns))
    yield _label("sites").append(
        _sites(beats, columns, [column_of(n) for n in range(count)]), PAPER
    )
    marks = [" "] * across
    for number, move in enumerate(moves):
        column = column_of(max(0, move.beat))
        marks[column] = _letter(number) if marks[column] == " " else "+"
    yield _label("moves").append("".join(marks).rstrip(), f"bold {GOAL}")
    key = ((f"{sign} {name}  ", colour) for name, (sign, colour) in _SWELLS.items())
    yield Text.assemble(_label(""), *key, ("━ a site  · the road  + several", FADED))


def _sites(beats: list[Beat], columns: list[Beat], places: list[int]) -> str:
    marks, free = ["━" if beat.site else "·" for beat in columns], 0
    for index, beat in enumerate(beats):
        if beat.site and (not index or beats[index - 1].site != beat.site):
            label, column = str(beat.site), max(free, places[index])
            column = min(column, len(marks) - len(label))
            free = column + len(label)
            marks[column:free] = label
    return "".join(marks)


def _temperament(director: Director) -> Text:
    return Text.assemble((f"{director.name}. ", f"bold {BRASS}"), (director.text, PAPER))


def _habits(director: Director) -> Text:
    most = max(director.weights.values(), default=0)
    liked = ", ".join(move for move, weight in director.weights.items() if weight == most)
    return Text(
        f"It calls a tension of {100 * director.peak:.0f} a peak, puts up with"
        f" {number_of(director.patience, 'beat')} of calm, and gives {director.relief} of relief."
        f" Its favourite moves: {liked}. It never alters a roll.",
        FADED,
    )


def _label(words: str, edge: str = " ") -> Text:
    return Text.assemble((f"{words:>{_AXIS - 2}} ", FADED), (edge, FRAME))


def _letter(number: int) -> str:
    return ascii_letters[number % len(ascii_letters)]
