"""Plain Über fighters for drawn maps. Dice that are not scripted show a 4, which is nothing."""

from engine.rules import fight
from tests.arena import Arena

GUN = {"id": "gun", "name": "gun", "verb": "shoot", "dice": 7, "range": 4, "max_range": 32}
SWORD = {"id": "sword", "name": "sword", "verb": "cut at", "dice": 6}


def fighter(con=3, dex=2, gun=None, sword=None, dodge=0, skills=None, attributes=None, **fields):
    return {
        "attributes": {"constitution": con, "dexterity": dex, **(attributes or {})},
        "skills": {"dodge": dodge, **(skills or {})},
        "attacks": [GUN | (gun or {}), SWORD | (sword or {})],
        **fields,
    }


def skirmish(drawing="@ . t", templates=(), me=None, **others):
    """It is the turn of `@`. Anyone on the map who is not described is a plain fighter."""
    marks = [mark for mark in drawing.split() if mark.isalpha()]
    cast = {"@": me or fighter()} | {mark: others.get(mark, fighter()) for mark in marks}
    return Arena(drawing, cast, templates, system="uber").turn_of("@")


def scoring(successes, dice):
    """Faces that come to so many successes."""
    faces = [6] * (successes // 2) + [5] * (successes % 2)
    return faces + [4] * (dice - len(faces))


def parts(arena, mark="@", key="attack:gun", target="t"):
    return dict(arena.forecast(mark, key, target).terms[0].modifiers)


def size(arena, mark="@", key="attack:gun", target="t"):
    return int(arena.forecast(mark, key, target).terms[0].dice.removesuffix("d6"))


def hit(arena, successes, mark="@", key="attack:gun", target="t"):
    arena.do(mark, key, target, *scoring(successes, size(arena, mark, key, target)))


def next_round(arena, *faces):
    fight.close_turn(arena.stage)
    arena.roll(*faces)
    return arena.rules.turn_order(arena.stage, arena.stage.standing())
