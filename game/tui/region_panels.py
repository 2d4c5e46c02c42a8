"""What the side of the screen says in the region: the party, the day, the clocks and the leads."""

from rich.text import Text

from engine.hexes.grid import NOWHERE, Cell
from engine.play.game import Game
from engine.play.view import Destination, Gauge, Outlook, Quest
from game import sheets
from game.colours import BRASS, FADED, FOE, FRIEND, GOAL, PAPER, WARNING
from game.narration import WEATHER
from game.tui.pane import ESSENTIAL, Block, clickable, cut
from game.tui.panels import Lines, short_name, wrapped
from game.wording import capital

_TALL = 22
"""A shorter pane would cut the weather off in mid-sentence."""
_ARROWS = dict(zip(("east", "north-east", "north", "north-west"), "→↗↑↖", strict=True))
_ARROWS |= dict(zip(("west", "south-west", "south", "south-east"), "←↙↓↘", strict=True))


def side_blocks(
    game: Game, now: Outlook, quest: Quest, cell: Cell, width: int, height: int
) -> list[Block]:
    blocks = [_party(game, now, quest, width), _day(quest, width, height)]
    if cell != NOWHERE:
        return [*blocks, _hex(game, cell, width)]
    room = height - 2 - sum(1 + len(block.lines) for block in blocks)
    return [*blocks, _places(quest, width, room)]


def _party(game: Game, now: Outlook, quest: Quest, width: int) -> Block:
    lines: Lines = []
    members = [one for one in (now.you, *now.others) if one.is_member]
    room = min(9, max(len(short_name(one)) for one in members))
    for one in members:
        tracks = game.sheet(one.who.id).tracks
        name = Text(short_name(one), PAPER if one is now.you else FRIEND)
        line = Text.assemble(cut(name, room), " ", sheets.boxes(tracks[0]))
        trouble = (
            t.state or t.name for t in tracks if t.marked and (t.state or t is not tracks[0])
        )
        line.append(next(iter((*one.conditions, *trouble)), ""), WARNING)
        lines.append((ESSENTIAL if one is now.you else 1, clickable(line, f"figure:{one.who.id}")))
    return Block(f"Party · {quest.purse}", lines, "inventory")


def _day(quest: Quest, width: int, height: int) -> Block:
    name, effect = quest.weather
    is_told = quest.is_foul and height >= _TALL
    lines: Lines = [(3, line) for line in wrapped(effect * is_told, width, WEATHER)]
    lines.append((ESSENTIAL, _clock(quest.clock, width, FOE)))
    lines.append((3, Text(f"{quest.clock.left} left".rjust(width), FADED)))
    lines += [(2, _clock(scheme, width, WARNING)) for scheme in quest.schemes]
    return Block(f"Day {quest.day} · {capital(name)}", lines, "situation")


def _clock(clock: Gauge, width: int, colour: str) -> Text:
    pips = sheets.pips(clock, colour)
    return Text.assemble(cut(Text(capital(clock.name)), width - len(pips) - 1), " ", pips)


def _places(quest: Quest, width: int, room: int) -> Block:
    """What each lead offers is told only if there is room for it all, and for a settlement."""
    gains = [wrapped(place.about, width - 2) for place in quest.leads]
    is_roomy = sum(1 + len(gain) for gain in gains) < room
    lines: Lines = []
    for place, gain in zip(quest.leads, gains, strict=True):
        lines.append((1, _place(place, width)))
        told = (clickable(Text("  ").append(line), f"travel:{place.cell}") for line in gain)
        lines += [(4, line) for line in told if is_roomy]
    for index, place in enumerate(quest.towns):
        lines.append((6 if index else 4, _place(place, width)))
    return Block("Where to go", lines, "go")


def _place(place: Destination, width: int) -> Text:
    sign, colour = {"town": ("⌂", BRASS), "finale": ("★", FOE)}.get(place.kind, ("◆", GOAL))
    time = place.time.replace(" hours", "h").replace(" hour", "h")
    time = time.replace(" days", "d").replace(" day", "d")
    way = f" {time} {_ARROWS.get(place.bearing, ' ')}"
    name = cut(Text(sheets.brief_name(place)), width - 2 - len(way))
    line = Text.assemble((f"{sign} ", colour), name, (way, FADED if place.spare else FOE))
    return clickable(line, f"travel:{place.cell}")


def _hex(game: Game, cell: Cell, width: int) -> Block:
    notes = game.survey(cell) or [("unexplored", "You have not seen this country.")]
    lines: Lines = []
    for index, (name, text) in enumerate(notes):
        words = f"{capital(name)}. {text}" if index else text
        rank, colour = (3, FADED) if index else (1, PAPER)
        lines += [(rank, line) for line in wrapped(words, width, colour)]
    return Block(capital(notes[0][0]), lines, f"details:{cell}")
