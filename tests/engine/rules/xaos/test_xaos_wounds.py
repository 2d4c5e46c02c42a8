"""The three tracks, non-lethal damage, shock and first aid."""

import pytest

from engine.rules.xaos.sheet import MIND
from tests.engine.rules.xaos.bout import (
    BLANK,
    attack_roll,
    bout,
    check,
    fighter,
    hurt,
    named,
    next_round,
    suffer,
    wounds,
)


def ward(patient=None, *kits):
    """A medic with First Aid +0, beside the patient `F`."""
    medic = fighter(*kits, combat_actions=5, skills={"first-aid": 0})
    arena = bout(medic, drawing="F @ . t", others={"F": patient or fighter()})
    arena.stage.scene.lethal = True
    return arena


def punch(arena, dice):
    arena.do("@", "attack:fists", "t", dice, BLANK)


@pytest.mark.parametrize(
    ("attribute", "boxes"),
    [
        (-4, (1, 1, 1)),
        (-3, (1, 2, 1)),
        (-2, (2, 2, 1)),
        (-1, (3, 2, 1)),
        (0, (3, 2, 1)),
        (1, (3, 2, 2)),
        (2, (3, 2, 2)),
        (3, (3, 3, 2)),
        (4, (4, 3, 2)),
    ],
)
def test_each_track_takes_its_boxes_from_its_own_attribute(attribute, boxes):
    for track, name in enumerate(("fortitude", "willpower", "presence")):
        arena = bout(fighter(**{name: attribute}))
        groups = [t.groups for t in arena.rules.describe(arena.stage, arena["@"]).tracks]
        assert groups == [boxes if index == track else (3, 2, 1) for index in range(3)]


@pytest.mark.parametrize(("amount", "penalty"), [(3, 0), (4, -1), (5, -1), (6, -2)])
@pytest.mark.parametrize("track", ["body", "mind", "pride"])
def test_wounds_hinder_only_the_rolls_of_their_track(track, amount, penalty):
    arena = bout(fighter(fortitude=1, willpower=1, presence=1))
    hurt(arena, "@", amount, track=track, ignores_armour=True)
    for name, own in (("force", "body"), ("notice", "mind"), ("sway", "pride")):
        assert check(arena, "@", name, 0, BLANK).rolls[0].total == penalty * (own == track)


def test_a_creature_with_no_boxes_on_a_track_is_immune_there():
    arena = bout(foe=fighter(stress=(0, 0, 0)))
    assert (hurt(arena, "t", 9, track="mind"), arena["t"].status) == (0, "up")


def test_the_withdrawn_drop_out_and_are_worse_at_everything():
    arena = bout()
    hurt(arena, "@", 6, track="pride")
    assert arena["@"].status == "down"
    assert named(check(arena, "@", "force", 0, BLANK).rolls[0])["Withdrawn"] == -1


def test_fists_fill_only_the_bruised_boxes_and_then_disorient():
    arena = bout(fighter(skills={"brawl": 5}))
    punch(arena, BLANK)
    assert (wounds(arena), arena["t"].status) == (3, "up")
    arena.turn_of("t").do("t", "attack:fists", "@")
    assert named(attack_roll(arena))["Disoriented"] == -1


def test_the_disoriented_take_as_much_as_their_fortitude_and_then_drop():
    arena = bout(fighter(combat_actions=3), fighter(fortitude=2))
    punch(arena, "+++0")
    punch(arena, "++00")
    assert arena["t"].status == "up"
    punch(arena, "+000")
    assert (arena["t"].status, wounds(arena)) == ("down", 3)


def test_the_beaten_wake_after_a_round_for_each_bruise_still_disoriented():
    arena = bout(fighter(combat_actions=2))
    punch(arena, "+++0")
    punch(arena, "+000")
    next_round(arena, "t", rounds=3)
    assert arena["t"].status == "down"
    next_round(arena, "t")
    assert (arena["t"].status, list(arena["t"].conditions)) == ("up", ["disoriented"])
    arena.rules.heal(arena.stage, arena["t"], 1)
    assert not arena["t"].conditions


def test_the_forecast_knows_that_a_punch_drops_a_creature_with_only_bruised_boxes():
    arena = bout(foe=fighter(constitution=(1, 0, 0)))
    chances = dict(arena.forecast("@", "attack:fists", "t").chances)
    punch(arena, "+000")
    assert (chances["Drop"], arena["t"].status) == (chances["Hit"], "down")


@pytest.mark.parametrize(("fortitude", "rounds"), [(-1, 0), (0, 0), (2, 2)])
def test_shock_kills_once_fortitude_runs_out(fortitude, rounds):
    arena = ward(fighter(fortitude=fortitude))
    hurt(arena, "F", 9)
    next_round(arena, "F", rounds)
    assert arena["F"].status == "down"
    next_round(arena, "F")
    assert arena["F"].status == "dead"


def test_the_stabilised_stay_down_until_a_box_is_healed():
    arena = ward()
    hurt(arena, "F", 7)
    arena.do("@", "first-aid", "F", "+000")
    next_round(arena, "F", rounds=9)
    assert arena["F"].status == "down"
    arena.turn_of("@").do("@", "first-aid", "F", "+++0")
    assert (arena["F"].status, wounds(arena, "F")) == ("up", 5)


def test_someone_in_shock_can_still_take_a_draught():
    arena = ward(fighter("revitalizer"))
    hurt(arena, "F", 9)
    next_round(arena, "F")
    assert (arena["F"].status, wounds(arena, "F"), arena["F"].gear) == ("up", 5, {})


@pytest.mark.parametrize(("amount", "difficulty"), [(3, 1), (4, 2), (6, 3)])
def test_first_aid_is_harder_for_worse_wounds(amount, difficulty):
    arena = ward(fighter(fortitude=2))
    hurt(arena, "F", amount)
    arena.do("@", "first-aid", "F", ("+" * (difficulty - 1)).ljust(4, "0"))
    assert wounds(arena, "F") == amount
    arena.do("@", "first-aid", "F", ("+" * difficulty).ljust(4, "0"))
    assert wounds(arena, "F") == amount - 1
    assert arena.objection("@", "first-aid", "F") == "First aid can do no more"


def test_first_aid_is_allowed_again_once_the_track_is_clear():
    arena = ward()
    hurt(arena, "F", 2)
    arena.do("@", "first-aid", "F", "+++0")
    assert arena.objection("@", "first-aid", "F") == "Not wounded"
    hurt(arena, "F", 1)
    assert not arena.objection("@", "first-aid", "F")


def test_first_aid_turns_to_stress_when_it_can_do_no_more_for_the_body():
    arena = ward()
    hurt(arena, "F", 4)
    hurt(arena, "F", 1, track="mind")
    arena.do("@", "first-aid", "F", BLANK)
    arena.do("@", "first-aid", "F", "+000")
    assert arena["F"].sheet.wounds == [4, 0, 0]


@pytest.mark.parametrize(
    ("kit", "amount", "helps"),
    [("first-aid-kit", 4, True), ("first-aid-kit", 6, False), ("field-trauma-kit", 6, True)],
)
def test_a_kit_is_used_only_on_wounds_that_it_can_treat(kit, amount, helps):
    arena = ward(fighter(fortitude=1), kit)
    hurt(arena, "F", amount)
    arena.do("@", "first-aid", "F", "+000")
    assert (wounds(arena, "F"), kit in arena["@"].gear) == (amount - helps, not helps)


@pytest.mark.parametrize(("dice", "bleeds"), [("+000", True), ("++00", False)])
def test_first_aid_at_two_stops_bleeding(dice, bleeds):
    arena = ward()
    suffer(arena, "F", "bleeding")
    arena.do("@", "first-aid", "F", dice)
    assert ("bleeding" in arena["F"].conditions) is bleeds


def test_first_aid_at_three_rouses_from_a_blackout_however_often_it_was_tried():
    arena = ward()
    hurt(arena, "F", 6, track="mind")
    arena.do("@", "first-aid", "F", "++00")
    assert arena["F"].status == "down"
    arena.do("@", "first-aid", "F", "+++0")
    assert (arena["F"].status, wounds(arena, "F", MIND)) == ("up", 5)


def test_a_blackout_passes_after_an_hour_for_each_stress_box():
    arena = ward()
    hurt(arena, "F", 6, track="mind")
    next_round(arena, "F", rounds=6 * 60 - 1)
    assert arena["F"].status == "down"
    next_round(arena, "F")
    assert (arena["F"].status, wounds(arena, "F", MIND)) == ("up", 5)


@pytest.mark.parametrize(("amount", "after"), [(2, 1), (4, 4)])
def test_by_the_book_a_day_mends_ego_and_one_bruise(amount, after):
    arena = bout()
    hurt(arena, "@", amount)
    hurt(arena, "@", 4, track="pride")
    arena.rules.rest(arena.stage, arena["@"], by_the_book=True)
    assert arena["@"].sheet.wounds == [after, 0, 0]
