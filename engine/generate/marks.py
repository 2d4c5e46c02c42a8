"""The marks that a map is drawn with. Letters are left for creatures."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, count
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from engine.entries.encounters import Encounter, Ground
from engine.entries.library import Library
from engine.entries.places import Terrain
from engine.generate.creatures import creature_of

FLOOR, WALL = ".", "#"

_USUAL = {
    WALL: "brick-wall", FLOOR: "flagstones", "+": "door", "/": "open-door", ">": "archway",
    "~": "water", "=": "bridge", ":": "pit", "%": "rubble", "!": "fire", "*": "lamp",
    "0": "pillar", "&": "crate", "8": "barrel", "_": "table", '"': "lawn", "|": "rail",
    "$": "powder-keg",
}  # fmt: skip
_USUAL_SECRETS = {"^": (FLOOR, "dart-trap"), "?": (WALL, "secret-door")}
_SPARE = "[]{}()<@1234567-9;,"
_FIRST_FOREIGN = ord("À")


class Hex(NamedTuple):
    """What a mark stands for."""

    stack: tuple[str, ...]
    """From the ground up."""
    hidden: str = ""


def key_of(library: Library, ground: Ground) -> dict[str, Hex]:
    """Every mark that a drawing may use. What is given no ground stands on the floor."""
    names = {mark: (name,) for mark, name in _USUAL.items()}
    if site := library.sites.get(ground.kind):
        names |= {WALL: (site.wall,), FLOOR: (site.floor,), "+": (site.door,), ">": (site.exit,)}
    legend: dict[str, tuple[str, ...]] = {**names, **ground.legend}

    def on_ground(stack: tuple[str, ...], floor: str) -> tuple[str, ...]:
        return stack if stack and library.terrain[stack[0]].layer == "ground" else (floor, *stack)

    floor = on_ground(legend[FLOOR], names[FLOOR][0])[0]
    key = {mark: Hex(on_ground(stack, floor)) for mark, stack in legend.items()}
    for mark, (base, secret) in _USUAL_SECRETS.items():
        key.setdefault(mark, Hex(key[base].stack, secret))
    for mark, secret in ground.hidden.items():
        base = WALL if library.terrain[secret].is_door else FLOOR
        key[mark] = Hex(key.get(mark, key[base]).stack, secret)
    return key


def new_mark(library: Library, meaning: Hex, taken: Container[str]) -> str:
    """A free mark that looks as much like the thing as it can."""
    top = library.terrain[meaning.hidden or meaning.stack[-1]]
    liked = ("?" if top.is_door else "^") if meaning.hidden else _likeness(top)
    own = top.glyph * (top.glyph.strip() != "" and not top.glyph.isascii())
    marks = chain(liked, _SPARE, "&8$%_|0=/", own, _foreign())
    return next(mark for mark in marks if mark not in taken and mark not in (FLOOR, WALL))


def troop_marks(
    library: Library, encounter: Encounter, liked: Sequence[Sequence[str]] = ()
) -> list[list[str]]:
    """A letter for each troop, with capitals for the first side. It is the `liked` one if free."""
    marks = [[""] * len(team.troops) for team in encounter.sides]
    taken = set(key_of(library, encounter.map))
    for side, letters in enumerate(liked):
        for line, letter in enumerate(letters):
            if len(letter) == 1 and letter.isalnum() and letter not in taken:
                marks[side][line] = letter
                taken.add(letter)
    for side, team in enumerate(encounter.sides):
        alphabet = ascii_lowercase if side else ascii_uppercase
        for line, troop in enumerate(team.troops):
            name = troop.name or creature_of(library, troop).name
            own = (
                letter for letter in (name.lower() if side else name.upper()) if letter in alphabet
            )
            free = (letter for letter in chain(own, alphabet, _foreign()) if letter not in taken)
            marks[side][line] = marks[side][line] or next(free)
            taken.add(marks[side][line])
    return marks


def _likeness(kind: Terrain) -> str:
    natures = (
        (kind.is_exit, "><"),
        (kind.glyph == "+", "+@"),
        (kind.drop, ":;"),
        (kind.is_hazard, "!;"),
        (kind.wet, "~;"),
        (kind.glyph == "=", "="),
        (kind.light, "*"),
        (kind.opaque, "0|"),
        (not kind.cost, "&8_$"),
        (kind.cost > 1, "%"),
        (kind.glyph == '"', '"'),
        (kind.layer == "ground", ",`'-\""),
        (True, ";"),
    )
    return next(marks for holds, marks in natures if holds)


def _foreign() -> Iterator[str]:
    return filter(str.isalpha, map(chr, count(_FIRST_FOREIGN)))
