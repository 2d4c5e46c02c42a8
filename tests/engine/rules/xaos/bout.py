"""Fighters and weapons whose numbers are all in the test, and ways to read what happened."""

from engine.effects.payloads import Harm
from engine.rules.conditions import afflict
from engine.rules.xaos.sheet import BODY
from engine.world.commands import drive
from engine.world.events import Attacked
from engine.world.state import ROUND
from tests.arena import Arena

ATTRIBUTES = (
    "strength",
    "agility",
    "fortitude",
    "intellect",
    "willpower",
    "perception",
    "presence",
)
FIGHTING = ("blades", "bludgeons", "polearms", "pistols", "long-guns", "bows", "brawl", "thrown")
BESIDE = """
. . . . . .
 1 @ t 2 . .
. . . . . .
"""
BLANK = "0000"
STOUT = (20, 2, 1)
"""Boxes enough to show the whole of any wound, with no penalty."""


def fighter(*gear, skills=None, **fields):
    """Has +0 in every attribute and with every weapon, unless told otherwise."""
    attributes = {name: fields.pop(name) for name in ATTRIBUTES if name in fields}
    return {
        "attributes": attributes,
        "skills": dict.fromkeys(FIGHTING, 0) | (skills or {}),
        "gear": dict.fromkeys(gear, 1) | fields.pop("supplies", {}),
        **fields,
    }


def blade(**fields):
    """A creature's own melee weapon, used by 'attack:blade'."""
    return [{"id": "blade", "name": "blade", "verb": "cut", "bonus": 0, **fields}]


def gun(**fields):
    """A creature's own firearm, used by 'attack:gun'. Its bands end at 4, 8 and 12 hexes."""
    usual = {"ranges": [20, 40, 60], "clip": 6, "properties": ["bullets", "jams"]}
    return [{"id": "gun", "name": "gun", "verb": "shoot", "bonus": 0, **usual, **fields}]


def apart(hexes):
    return "@ " + ". " * (hexes - 1) + "t"


def bout(hero=None, foe=None, drawing=BESIDE, others=None, **options):
    """A fight between `@` and `t`, at the start of the turn of `@`."""
    cast = {"@": hero or fighter(), "t": foe or fighter(), **(others or {})}
    arena = Arena(drawing, cast, **options)
    arena.rules.turn_order(arena.stage, arena.stage.world.actors)
    return arena.turn_of("@")


def next_round(arena, mark="@", rounds=1):
    """Lets time pass, and begins one actor's turn in a new round."""
    stage = arena.stage
    arena.do(next(m for m, a in arena.actors.items() if is_acting(arena, a)), "wait")
    stage.world.time += rounds * ROUND
    arena.rules.turn_order(stage, stage.world.actors)
    arena.turn_of(mark)


def is_acting(arena, actor):
    fight = arena.stage.scene.fight
    return fight.order[fight.turn] == actor.id


def suffer(arena, mark, condition, **terms):
    afflict(arena.stage, arena[mark], condition, **terms)


def hurt(arena, mark, amount, **terms):
    harm = Harm(severity=amount, exact=True, **terms)
    return drive(arena.rules.harm(arena.stage, arena[mark], harm, "test", False))


def check(arena, mark, name, against, *throws):
    arena.roll(*throws)
    return drive(arena.rules.check(arena.stage, arena[mark], name, against))


def wounds(arena, mark="t", track=BODY):
    return arena[mark].sheet.wounds[track]


def left(arena, mark="@"):
    """Combat and Defensive Actions."""
    budget = arena[mark].sheet.budget
    return budget.combat, budget.defence


def attacks(arena):
    return [event for event in arena.stage.events if isinstance(event, Attacked)]


def attack_roll(arena):
    return attacks(arena)[-1].rolls[0]


def defence_roll(arena):
    return attacks(arena)[-1].rolls[1]


def named(roll):
    """The modifiers of a roll or of a forecast's term."""
    return dict(roll.modifiers)
