"""Leaving a melee, held actions and Sighted."""

import pytest

from engine.world.commands import drive
from tests.engine.rules.xaos.bout import (
    BLANK,
    STOUT,
    apart,
    attacks,
    blade,
    bout,
    fighter,
    gun,
    left,
    named,
    suffer,
    wounds,
)

SWORDSMAN = fighter(attacks=blade(damage=1))


def test_a_defensive_action_buys_a_safe_way_out():
    arena = bout(foe=SWORDSMAN)
    arena.do("@", "move", "1")
    assert (attacks(arena), left(arena)) == ([], (1, 0))


def test_leaving_without_paying_gives_a_free_attack():
    arena = bout(foe=SWORDSMAN)
    before = left(arena, "t")
    arena.answer(disengage=1)
    arena.do("@", "move", "1", "+000", BLANK)
    assert (wounds(arena, "@"), left(arena, "t")) == (2, before)


def test_a_combat_action_can_be_traded_to_leave_safely():
    arena = bout(fighter(defensive_actions=0), SWORDSMAN)
    arena.answer(disengage=0)
    arena.do("@", "move", "1")
    assert (attacks(arena), left(arena)) == ([], (0, 0))


def test_circling_a_foe_is_free():
    arena = bout(foe=SWORDSMAN, drawing="@ t\n 1 .")
    arena.do("@", "move", "1")
    assert (attacks(arena), left(arena)) == ([], (1, 1))


def test_running_a_gauntlet_gives_each_foe_one_attack():
    drawing = """
    t @ . . . . . 1
     # # # u # # # #
    """
    arena = bout(fighter(defensive_actions=0), SWORDSMAN, drawing, {"u": SWORDSMAN})
    arena.do("@", "move", "1")
    assert [attack.who.name for attack in attacks(arena)] == ["t", "u"]


def test_a_free_attack_falls_on_the_mover_and_not_on_a_friend_in_the_same_hex():
    drawing = """
    F . @ 1
     # t # #
    """
    hero, friend = fighter(), fighter(defensive_actions=0)
    arena = bout(hero, SWORDSMAN, drawing, {"F": friend}).turn_of("F")
    arena.do("F", "move", "1")
    assert [attack.target.name for attack in attacks(arena)] == ["F"]


@pytest.mark.parametrize("condition", ["stunned", "surprised"])
def test_the_unready_engage_nobody(condition):
    arena = bout(foe=SWORDSMAN)
    suffer(arena, "t", condition)
    arena.do("@", "move", "1")
    assert (attacks(arena), left(arena)) == ([], (1, 1))


def test_a_held_action_waits_for_a_foe_to_come_in_reach():
    arena = bout(SWORDSMAN, drawing="@ 1 . t . u", others={"u": fighter()})
    arena.do("@", "hold")
    arena.turn_of("t").do("t", "move", "1")
    assert not attacks(arena)
    arena.roll("+000", BLANK)
    arena.turn_of("u")
    assert (wounds(arena), arena["@"].sheet.budget.held) == (2, 0)


def test_a_held_action_is_lost_at_the_holders_next_turn():
    arena = bout(SWORDSMAN)
    arena.answer(held=1)
    arena.do("@", "hold")
    arena.turn_of("t").turn_of("@")
    assert (attacks(arena), arena["@"].sheet.budget.held, left(arena)) == ([], 0, (1, 1))


@pytest.mark.parametrize(
    ("speed", "defences", "strikes", "kept"),
    [("fast", 1, 2, 1), ("slow", 1, 1, 0), ("slow", 0, 0, 0)],
)
def test_a_held_weapon_is_as_fast_or_slow_as_ever(speed, defences, strikes, kept):
    arena = bout(fighter(attacks=blade(properties=[speed]), defensive_actions=defences))
    arena.do("@", "hold")
    arena.turn_of("t")
    assert (len(attacks(arena)), left(arena)[1]) == (strikes, kept)


def sighted(marks, drawing="@ F . t 1 . . . G"):
    shooter = fighter(attacks=gun(), perception=2)
    others = {"F": shooter, "G": fighter()}
    arena = bout(shooter, fighter(constitution=STOUT, defensive_actions=0), drawing, others)
    for mark in marks:
        arena.turn_of(mark).do(mark, "sight", "t")
    return arena.turn_of("t")


def leave(arena):
    drive(arena.rules.leave_scene(arena.stage, arena["t"]))


def test_two_who_have_sighted_a_runaway_fire_aimed_and_harder():
    arena = sighted("@F")
    leave(arena)
    assert [named(attack.rolls[0])["Aimed"] for attack in attacks(arena)] == [1, 1]
    assert wounds(arena) == 2 * (1 + 2)


def test_a_routed_foe_is_shot_as_it_starts_to_run():
    arena = sighted("@F")
    arena["t"].mind.routed = True
    arena.do("t", "move", "1", BLANK, BLANK)
    assert len(attacks(arena)) == 2


def test_one_sighter_is_not_enough():
    arena = sighted("@")
    leave(arena)
    assert not attacks(arena)


def test_nobody_in_a_melee_is_sighted():
    arena = sighted("@F", "@ F . t G")
    leave(arena)
    assert [attack.who.name for attack in attacks(arena)] == ["G"]


def test_a_sighter_holds_fire_once_the_runaway_is_out_of_range():
    arena = sighted("@F", "@ F . . . . . . . . . . t 1 . . G")
    arena.do("t", "move", "1")
    leave(arena)
    assert not attacks(arena)


def test_a_foe_beyond_the_weapons_range_cannot_be_sighted():
    assert bout(fighter(attacks=gun()), drawing=apart(13)).objection("@", "sight", "t") == "Too far"
