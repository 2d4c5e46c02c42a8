"""What the forecast shows is what the dice do."""

from itertools import product
from math import sqrt

import pytest
from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.rules.circumstances import total
from engine.rules.repertoire import perform
from engine.rules.xaos.blow import Blow, Plan
from engine.rules.xaos.fudge import FACES, Throw
from engine.rules.xaos.sheet import Wear
from engine.world.commands import drive
from tests.engine.rules.xaos.bout import (
    BLANK,
    apart,
    attack_roll,
    attacks,
    blade,
    bout,
    defence_roll,
    fighter,
    gun,
    named,
)

TRIALS = 10_000
MATCHES = {
    "a rapier against armour": (
        "attack:rapier",
        fighter("rapier", skills={"blades": 2}),
        fighter("studded-leather", strength=1, agility=1, constitution=(1, 1, 1)),
        1,
    ),
    "a sonic shot at medium range": (
        "attack:gun",
        fighter(attacks=gun(bonus=1, damage=2, element="sonic", critical_damage=2)),
        fighter(),
        6,
    ),
    "a blackjack against a shield": (
        "attack:blackjack",
        fighter("blackjack", skills={"bludgeons": 1}),
        fighter("shield", strength=1),
        1,
    ),
}


@pytest.mark.parametrize(("lead", "hits"), [(-2, 927), (-1, 1711), (0, 2727), (1, 3834), (2, 4850)])
def test_hit_chances_with_criticals_left_aside(lead, hits):
    throws = [Throw(sum(dice)) for dice in product(FACES, repeat=4)]
    blow = Plan(Blow(attack=lead, defence=0), (), None, ())
    assert sum(blow.land(mine, theirs).hit for mine, theirs in product(throws, throws)) == hits
    shown = bout(fighter(attacks=blade(bonus=lead))).forecast("@", "attack:blade", "t")
    assert shown.chances[0] == ("Hit", pytest.approx(hits / 6561, abs=0.01))


@pytest.mark.parametrize("match", MATCHES)
def test_shown_odds_agree_with_real_attacks(match):
    key, hero, foe, hexes = MATCHES[match]
    arena = bout(hero, foe, apart(hexes))
    stage, attacker, target = arena.stage, arena["@"], arena["t"]
    stage.dice = Dice("odds", match)
    action, shown = arena.action("@", key), dict(arena.forecast("@", key, "t").chances)
    fresh = [(actor, actor.sheet, dict(actor.gear)) for actor in (attacker, target)]
    seen = {"Hit": 0, "Drop": 0}
    for _ in range(TRIALS):
        for actor, sheet, gear in fresh:
            stage.set_status(actor, "up")
            actor.gear = dict(gear)
            actor.sheet = replace(
                sheet,
                wounds=[0, 0, 0],
                overflow=[0, 0, 0],
                fired={},
                jammed={},
                wear=Wear(),
                budget=replace(sheet.budget),
            )
        stage.events.clear()
        drive(perform(stage, attacker, action, target.cell))
        seen["Hit"] += attacks(arena)[0].result in ("hit", "critical")
        seen["Drop"] += target.status != "up"
    for name, count in seen.items():
        chance = shown[name]
        assert 0 < chance < 1
        assert abs(count / TRIALS - chance) <= 4 * sqrt(chance * (1 - chance) / TRIALS)


def test_stepping_into_cover_adds_a_named_modifier_that_adds_up():
    drawing = """
    . . . . . @
     t . . . = 1
    """
    arena = bout(fighter(agility=1), fighter(attacks=gun(bonus=2)), drawing)
    exposed = arena.forecast("t", "attack:gun", "@")
    arena.do("@", "move", "1")
    covered = arena.forecast("t", "attack:gun", "@")
    assert named(exposed.terms[1]) == {"Dodge": 1}
    assert named(covered.terms[1]) == {"Dodge": 1, "Solid cover": 2}
    assert covered.chances[0][1] < exposed.chances[0][1]

    arena.turn_of("t").do("t", "attack:gun", "@", BLANK, "+000")
    assert attack_roll(arena).modifiers == covered.terms[0].modifiers
    assert defence_roll(arena).modifiers == covered.terms[1].modifiers
    assert defence_roll(arena).total == 1 + total(covered.terms[1].modifiers) == 4
