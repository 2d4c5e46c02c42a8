"""The book's fight in the clock tower, roll by roll, with its own two heroes."""

import pytest

from engine.rules.conditions import afflict
from engine.rules.uber.build import mighty_dice
from engine.rules.uber.chart import COMATOSE, INCAPACITATED, KILLED, WOUNDED
from engine.rules.uber.morale import GRUESOME, Band, note_attack
from engine.world.events import Attacked
from tests.engine.rules.uber.skirmish import fighter, hit, next_round, scoring, size, skirmish

DAY = 8640
BOLT_GUN = {"dice": 5, "effect": "energy", "type": "subdual"}
VILLAIN = fighter(dex=3, gun=BOLT_GUN, dodge=4, bravery=1)
LACKEY = fighter(con=2)
HARGATE, SPAALDING = "hargate-morrisay", "captain-spaalding"


def dodging(arena, mark):
    """A turn with no action is the whole Dodge."""
    return arena.turn_of(mark).turn_of("@")


def test_one_success_at_surprise_costs_the_villains_two_dice():
    arena = skirmish(me=HARGATE, t=VILLAIN)
    arena.rules.surprise(arena.stage, arena["t"])
    next_round(arena, *scoring(1, 3))
    assert (arena["@"].sheet.bout.surprise, arena["t"].sheet.bout.surprise) == (0, 2)


def test_one_explosive_incapacitates_the_lackeys():
    arena = skirmish("@ . . a t b", me=HARGATE, a=LACKEY, t=LACKEY, b=LACKEY)
    assert size(arena, key="attack:explosive-vial") == 6
    hit(arena, 4, key="attack:explosive-vial")
    assert [arena[mark].sheet.wound for mark in "atb"] == [INCAPACITATED] * 3


@pytest.mark.parametrize("points", [0, 1])
def test_a_surprised_shot_stuns_hargate_unless_he_spends_a_hero_point(points):
    arena = skirmish(me=HARGATE, t=VILLAIN)
    hit(arena, 0, key="attack:pistol-cannon")
    arena.turn_of("t")["t"].sheet.bout.surprise = 2
    arena.answer(defence=0, lessen=points)
    arena.do("t", "attack:gun", "@", 5, 5)
    shot = [event for event in arena.stage.events if isinstance(event, Attacked)][-1]
    assert dict(shot.rolls[0].modifiers) == {"Gun": 5, "Surprised": -2, "Reflexes": -1}
    assert ("stunned" in arena["@"].conditions) == (not points)
    assert arena["@"].sheet.hero_points == 4 - points


def test_after_a_gruesome_blast_raw_lackeys_flee_and_brave_villains_take_cover():
    arena = skirmish("@ A . t b", t=VILLAIN, b=fighter(con=2, bravery=-1))
    band = [arena["t"], arena["b"]]
    note_attack(arena["b"], GRUESOME)
    assert [Band(arena.stage, band).pool_for(one).size for one in band] == [3, 1]
    next_round(arena, *scoring(3, 3), *scoring(0, 1))
    assert (arena["t"].sheet.bout.nerve, arena["b"].mind.routed) == ("suppressed", True)


def test_hargate_wounds_a_dodging_villain():
    arena = dodging(skirmish(me=HARGATE, t=VILLAIN), "t")
    assert size(arena, key="attack:pistol-cannon") == 5
    hit(arena, 4, key="attack:pistol-cannon")
    assert (arena["t"].sheet.wound, list(arena["t"].conditions)) == (WOUNDED, ["stunned"])


def test_spaalding_botches_a_shot_at_a_dodging_villain():
    arena = dodging(skirmish(me=SPAALDING, t=VILLAIN), "t")
    assert size(arena, key="attack:hand-beam") == 5
    arena.do("@", "attack:hand-beam", "t", 1, 1, 2, 3, 4)
    assert "a Botch" in arena.log


def test_a_jab_at_the_stunned_is_two_days_of_coma():
    arena = skirmish("@ t", me=HARGATE, t=VILLAIN)
    afflict(arena.stage, arena["t"], "stunned")
    assert size(arena, key="attack:jab") == 9
    hit(arena, 7, key="attack:jab")
    sheet = arena["t"].sheet
    assert (sheet.senseless, sheet.wakes_at - arena.stage.round) == (COMATOSE, 2 * DAY)


def test_stunned_spaalding_has_no_instincts_and_sleeps_for_a_day():
    arena = skirmish(me=SPAALDING, t=VILLAIN).turn_of("t")
    sheet = arena["@"].sheet
    sheet.hero_points = 0
    afflict(arena.stage, arena["@"], "stunned")
    assert size(arena, "t", target="@") == 9
    hit(arena, 6, "t", target="@")
    assert (sheet.senseless, sheet.wakes_at - arena.stage.round) == (COMATOSE, DAY)


def test_the_last_explosive_is_pushed_and_rolled_again_for_the_dodger():
    cast = {"t": LACKEY, "a": fighter(), "A": fighter(con=5, hero_points=1), "m": VILLAIN}
    arena = dodging(skirmish("@ . a t A\n . . m . .", me=HARGATE, **cast), "m")
    for mark in "taA":
        arena[mark].sheet.guard.dodge = 0
    arena.do("@", "push:3")
    assert [size(arena, key="attack:explosive-vial", target=mark) for mark in "tm"] == [9, 7]
    arena.do("@", "attack:explosive-vial", "t", *scoring(6, 9), *scoring(4, 7))
    assert [arena[mark].sheet.wound for mark in "taAm"] == [KILLED, KILLED, INCAPACITATED, WOUNDED]
    assert mighty_dice(arena.stage.library, arena["@"]) == 9 - 4
