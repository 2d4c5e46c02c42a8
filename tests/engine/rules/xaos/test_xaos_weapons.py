"""Criticals, range, ammunition and the weapon properties."""

import pytest

from tests.engine.rules.xaos.bout import (
    BLANK,
    STOUT,
    apart,
    attack_roll,
    attacks,
    blade,
    bout,
    fighter,
    gun,
    left,
    named,
    next_round,
    wounds,
)

CRITICAL = "++++", BLANK, BLANK


def test_a_critical_adds_only_the_pluses_of_a_second_roll():
    arena = bout(fighter(attacks=blade(critical_damage=2)), fighter(constitution=STOUT))
    arena.do("@", "attack:blade", "t", "++++", "++--", BLANK)
    assert (attack_roll(arena).total, wounds(arena)) == (6, 8)


def test_four_minuses_miss_whatever_the_skill():
    arena = bout(fighter(attacks=blade(bonus=9)))
    arena.do("@", "attack:blade", "t", "----", BLANK)
    assert (attacks(arena)[0].result, wounds(arena)) == ("fumble", 0)


def test_four_minuses_on_a_defence_let_any_attack_through():
    arena = bout(fighter(attacks=blade()), fighter(dodge=9))
    arena.do("@", "attack:blade", "t", BLANK, "----")
    assert wounds(arena) == 1


def test_a_critical_can_pierce():
    arena = bout(fighter("rapier"), fighter(armour=4, constitution=STOUT))
    arena.do("@", "attack:rapier", "t", *CRITICAL)
    assert wounds(arena) == 5


def test_a_construct_suffers_no_critical_effect():
    foe = fighter(constitution=STOUT, traits=["construct"])
    arena = bout(fighter(attacks=blade(critical_damage=2)), foe)
    arena.do("@", "attack:blade", "t", *CRITICAL)
    assert wounds(arena) == 4


def test_a_disarmed_foe_spends_a_combat_action_on_its_weapon():
    arena = bout(fighter("sabre", strength=1), fighter("club", constitution=STOUT))
    arena.do("@", "attack:sabre", "t", *CRITICAL)
    assert arena.turn_of("t").objection("t", "attack:club", "@") == "Disarmed"
    arena.do("t", "escape:disarmed")
    assert (left(arena, "t")[0], arena["t"].conditions) == (0, {})


def test_a_blackout_lasts_a_round_for_each_wound_and_leaves_none():
    arena = bout(fighter("blackjack"), fighter(armour=3))
    arena.do("@", "attack:blackjack", "t", *CRITICAL)
    next_round(arena, "t", rounds=2)
    assert (arena["t"].status, wounds(arena)) == ("down", 2)
    next_round(arena, "t")
    assert (arena["t"].status, wounds(arena)) == ("up", 0)


def test_a_fast_weapon_strikes_twice_for_one_action():
    arena = bout(fighter("rapier"))
    arena.do("@", "attack:rapier", "t")
    arena.do("@", "attack:rapier", "t")
    assert arena.objection("@", "attack:rapier", "t") == "No Combat Action left"


def test_a_slow_weapon_costs_a_defence_too():
    arena = bout(fighter("polearm", strength=2))
    arena.do("@", "attack:polearm", "t")
    assert left(arena) == (0, 0)
    assert bout(fighter("polearm", defensive_actions=0)).objection("@", "attack:polearm", "t")


@pytest.mark.parametrize(("hexes", "objection"), [(2, ""), (3, "Too far")])
def test_reach(hexes, objection):
    arena = bout(fighter("polearm"), drawing=apart(hexes))
    assert arena.objection("@", "attack:polearm", "t") == objection


def test_a_weapon_that_cannot_parry_must_still_be_drawn():
    arena = bout(fighter("rapier", "meat-hook"))
    arena.do("@", "attack:meat-hook", "t")
    assert (arena["@"].sheet.in_hand, arena["@"].sheet.budget.free) == ("meat-hook", 1)


def test_too_little_strength_costs_accuracy_and_damage():
    arena = bout(fighter(attacks=blade(damage=3, strength=2)))
    arena.do("@", "attack:blade", "t", "+++0", BLANK)
    assert (attack_roll(arena).total, wounds(arena)) == (1, 2)


def test_too_little_agility_costs_only_accuracy():
    arena = bout(fighter(attacks=gun(damage=3, agility=2)))
    arena.do("@", "attack:gun", "t", "+++0", BLANK)
    assert (attack_roll(arena).total, wounds(arena)) == (1, 4)


@pytest.mark.parametrize(
    ("hexes", "plain", "inaccurate"), [(4, 0, 0), (5, -1, -2), (8, -1, -2), (9, -2, -3)]
)
def test_range_bands(hexes, plain, inaccurate):
    for properties, penalty in (([], plain), (["inaccurate"], inaccurate)):
        arena = bout(fighter(attacks=gun(properties=properties)), drawing=apart(hexes))
        arena.do("@", "attack:gun", "t")
        assert attack_roll(arena).total == penalty


def test_nothing_carries_past_long_range():
    arena = bout(fighter(attacks=gun()), drawing=apart(13))
    assert arena.objection("@", "attack:gun", "t") == "Too far"


def test_an_empty_gun_is_reloaded_with_a_free_action_while_rounds_last():
    arena = bout(fighter("derringer", "pistol-rounds", combat_actions=4))
    for _ in range(3):
        arena.do("@", "attack:derringer", "t")
    assert arena["@"].sheet.budget.free == 1
    assert arena.objection("@", "attack:derringer", "t") == "Out of ammunition"


def test_reloading_takes_only_the_rounds_that_fit():
    arena = bout(fighter("revolver", supplies={"revolver-bullets": 5}))
    assert arena.objection("@", "reload:revolver") == "Fully loaded"
    arena.do("@", "attack:revolver", "t")
    arena.do("@", "reload:revolver")
    assert arena["@"].gear["revolver-bullets"] == 4


def test_a_jam_takes_longer_to_clear_the_worse_the_miss():
    arena = bout(fighter(attacks=gun(bonus=2)))
    arena.do("@", "attack:gun", "t", "----", BLANK)
    next_round(arena, rounds=2)
    assert arena.objection("@", "attack:gun", "t") == "Jammed"
    next_round(arena)
    assert not arena.objection("@", "attack:gun", "t")


@pytest.mark.parametrize(
    ("dice", "objection"), [((BLANK, BLANK), "Jammed"), (("---0", "----"), "")]
)
def test_a_fussy_gun_jams_on_any_miss_but_never_on_a_hit(dice, objection):
    hero = fighter(attacks=gun(properties=["jams-on-miss"]), combat_actions=2)
    arena = bout(hero, fighter(dodge=2))
    arena.do("@", "attack:gun", "t", *dice)
    assert arena.objection("@", "attack:gun", "t") == objection


def test_scatter_hits_all_in_its_cone_and_weakens_with_range():
    hero = fighter(attacks=gun(damage=2, properties=["scatter"]), perception=2, agility=1)
    arena = bout(hero, drawing="u @ . t . . F", others={"u": fighter(), "F": fighter()})
    arena.do("@", "aim")
    arena.do("@", "attack:gun", "t", "+000")
    assert [wounds(arena, mark) for mark in "tFu@"] == [3, 2, 0, 0]
    assert "Aimed" not in named(attacks(arena)[0].rolls[0])


def test_a_grenade_is_used_up_and_half_as_harmful_to_bystanders():
    others = {"u": fighter(), "v": fighter()}
    arena = bout(fighter("grenade", agility=1), drawing="@ . . . t . . u v", others=others)
    arena.do("@", "attack:grenade", "t", "++00")
    assert [wounds(arena, mark) for mark in "tuv@"] == [3, 2, 0, 0]
    assert "grenade" not in arena["@"].gear


@pytest.mark.parametrize(("strength", "hexes"), [(-1, 2), (0, 4), (1, 8)])
def test_strength_decides_how_far_a_grenade_flies(strength, hexes):
    assert bout(fighter("grenade", strength=strength)).action("@", "attack:grenade").reach == hexes


def test_a_sweep_strikes_every_foe_alongside():
    hero = fighter(attacks=blade(properties=["sweep"]))
    arena = bout(hero, drawing="u @ t v", others={"u": fighter(), "v": fighter()})
    arena.do("@", "attack:blade", "t", "++00")
    assert [wounds(arena, mark) for mark in "tuv"] == [2, 2, 0]
