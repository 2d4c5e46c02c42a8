"""Bears made to order, on drawn maps."""

from engine.minds import conduct
from engine.world.commands import drive
from tests.arena import Arena

NAMES = ("STR", "SKL", "DEX", "BRV", "SAN", "ABS")


def bear(scores="222222", *abilities, gear=(), **fields):
    """With all 2s it has AR 4, MOV 6 and 4 each of SP, AP and LP. Its paws roll 7 dice."""
    attributes = dict(zip(NAMES, map(int, scores), strict=True))
    gear = {item: 5 if item in ("arrows", "spare-parts") else 1 for item in gear}
    return {"attributes": attributes, "abilities": abilities, "gear": gear, "hardy": True, **fields}


def den(drawing, you=None, templates=(), **others):
    """It is the turn of `@`. Unscripted dice show 4, so every one of them succeeds."""
    marks = [mark for mark in drawing.split() if mark.isalpha()]
    cast = {"@": you or bear(), **{mark: others.get(mark) or bear() for mark in marks}}
    return Arena(drawing, cast, templates, system="aetherium").turn_of("@")


def terms(arena, key, target, mark="@"):
    return {term.name: term.dice for term in arena.forecast(mark, key, target).terms}


def think(arena, mark):
    """Lets a mind play a turn, and gives the log."""
    drive(conduct.take_turn(arena.turn_of(mark).stage, arena[mark]))
    return arena.log
