"""The four ways to spend Destiny, and what is left over."""

import pytest

from tests.engine.rules.xaos.bout import (
    BLANK,
    attack_roll,
    attacks,
    blade,
    bout,
    check,
    fighter,
    hurt,
    next_round,
    suffer,
    wounds,
)


def destiny(arena):
    return arena["@"].sheet.destiny


@pytest.mark.parametrize(("dice", "new", "price", "total"), [(1, "+", 2, 1), (2, "++", 3, 3)])
def test_a_challenge_rerolls_the_worst_dice(dice, new, price, total):
    arena = bout(fighter(destiny=4))
    arena.answer(reroll=dice)
    arena.do("@", "attack:fists", "t", "-+-0", BLANK, new)
    assert (attack_roll(arena).total, destiny(arena)) == (total, 4 - price)


def test_the_new_roll_stands_even_when_it_is_worse():
    arena = bout(fighter(destiny=9))
    arena.answer(reroll=1)
    assert check(arena, "@", "force", 1, BLANK, "-").rolls[0].total == -1
    assert destiny(arena) == 7


def test_a_reroll_can_earn_an_improved_critical():
    arena = bout(fighter(attacks=blade(element="sonic"), destiny=2))
    arena.answer(reroll=1)
    arena.do("@", "attack:blade", "t", "++-0", "+000", "+", "+")
    assert attacks(arena)[0].result == "critical"


@pytest.mark.parametrize(("held", "dice"), [(4, "----"), (1, "-000")])
def test_no_challenge_after_four_minuses_or_without_the_price(held, dice):
    arena = bout(fighter(destiny=held))
    arena.answer(reroll=1)
    arena.do("@", "attack:fists", "t", dice, BLANK)
    assert destiny(arena) == held


def test_a_guard_is_a_raw_roll_and_cannot_be_challenged():
    arena = bout(fighter(destiny=4), fighter(attacks=blade())).turn_of("t")
    arena.answer(reroll=1)
    arena.do("t", "attack:blade", "@", BLANK, "--00")
    assert (wounds(arena, "@"), destiny(arena)) == (2, 4)


@pytest.mark.parametrize(("damage", "taken", "kept"), [(5, 0, 2), (1, 2, 4)])
def test_by_default_only_a_fatal_defence_is_rerolled(damage, taken, kept):
    arena = bout(fighter(destiny=4, dodge=1), fighter(attacks=blade(damage=damage))).turn_of("t")
    arena.do("t", "attack:blade", "@", "+000", "-000", "+")
    assert (wounds(arena, "@"), destiny(arena)) == (taken, kept)


@pytest.mark.parametrize(("dice", "damage"), [("+000", 3), (BLANK, 0)])
def test_a_called_shot_must_still_hit_to_have_its_critical_effect(dice, damage):
    arena = bout(fighter(attacks=blade(critical_damage=2), destiny=3, combat_actions=2))
    arena.do("@", "called-shot:blade", "t", dice, BLANK)
    assert (wounds(arena), destiny(arena)) == (damage, 1)
    assert arena.objection("@", "called-shot:blade", "t") == "Needs 2 Destiny"


@pytest.mark.parametrize(
    ("held", "answer", "status", "kept"), [(5, 0, "down", 1), (5, 1, "dead", 5), (3, 0, "dead", 3)]
)
def test_a_consequence_trades_death_for_a_flaw(held, answer, status, kept):
    arena = bout(fighter(destiny=held))
    arena.stage.scene.lethal = True
    arena.answer(consequence=answer)
    hurt(arena, "@", 9)
    next_round(arena)
    next_round(arena)
    assert (arena["@"].status, destiny(arena)) == (status, kept)
    assert len(arena["@"].traits) == (status == "down")


def test_a_scene_interrupt_costs_six_and_no_action():
    arena = bout(fighter(destiny=7))
    arena.do("@", "twist:friend-in-need")
    assert (len(arena.stage.standing("party")), destiny(arena)) == (2, 1)
    assert arena.objection("@", "twist:friend-in-need") == "Needs 6 Destiny"
    assert not arena.objection("@", "attack:fists", "t")


def test_even_the_stunned_can_turn_fate():
    arena = bout(fighter(destiny=6))
    suffer(arena, "@", "stunned")
    arena.do("@", "twist:only-a-scratch")
    assert not arena["@"].conditions


@pytest.mark.parametrize(("held", "experience"), [(2, 0), (3, 1), (8, 2)])
def test_three_destiny_make_one_experience_and_the_rest_is_lost(held, experience):
    arena = bout(fighter(destiny=held))
    arena.rules.settle_up(arena["@"])
    for_the_tale = 3
    assert (arena["@"].sheet.experience, destiny(arena)) == (for_the_tale + experience, 0)
