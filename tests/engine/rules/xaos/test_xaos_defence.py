"""The four defences, and what helps or hinders them: cover, flanking and size."""

import pytest

from tests.engine.rules.xaos.bout import (
    BLANK,
    apart,
    attacks,
    blade,
    bout,
    defence_roll,
    fighter,
    gun,
    left,
    named,
    suffer,
    wounds,
)


def used(foe, times=1, weapon=None):
    """The defences that meet a run of attacks."""
    weapon = weapon or blade()
    arena = bout(fighter(attacks=weapon, combat_actions=times), foe)
    for _ in range(times):
        arena.do("@", f"attack:{weapon[0]['id']}", "t")
    return [attack.rolls[1].name for attack in attacks(arena)]


def shot_at(drawing, foe=None, hero=None, **options):
    arena = bout(hero or fighter(attacks=gun()), foe or fighter(agility=1), drawing, **options)
    arena.do("@", "attack:gun", "t")
    return named(defence_roll(arena))


def test_the_defender_wins_a_tie():
    arena = bout(fighter(attacks=blade(damage=3)))
    arena.do("@", "attack:blade", "t", "+000", "+000")
    assert (attacks(arena)[0].result, wounds(arena)) == ("miss", 0)


def test_dodging_takes_the_better_of_agility_and_athletics():
    assert shot_at(apart(3), fighter(agility=2, skills={"athletics": 1})) == {"Dodge": 2}
    assert shot_at(apart(3), fighter(agility=1, skills={"athletics": 3})) == {"Dodge": 3}


def test_with_no_defensive_action_left_there_is_only_a_guard():
    assert used(fighter(agility=1), 3) == ["dodge", "dodge", "guard"]


def test_a_guard_is_free_and_ignores_wounds():
    arena = bout()
    arena["t"].sheet.wounds[0] = 4
    arena.do("@", "attack:fists", "t")
    assert (defence_roll(arena).modifiers, left(arena, "t")[1]) == ((), 1)


def test_agility_limits_parries():
    assert used(fighter("rapier", agility=1), 2) == ["parry", "dodge"]


def test_fortitude_limits_blocks():
    foe = fighter("shield", strength=1, fortitude=2, defensive_actions=3)
    assert used(foe, 3) == ["block", "block", "guard"]


def test_a_shot_can_be_blocked_but_not_parried():
    assert used(fighter("rapier"), weapon=gun()) == ["guard"]
    assert used(fighter("shield", strength=1), weapon=gun()) == ["block"]


def test_some_weapons_pass_round_a_shield():
    flail = blade(properties=["ignores-shield"])
    assert used(fighter("shield", strength=1), weapon=flail) == ["guard"]


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    assert used(fighter("polearm", "shield", strength=2)) == ["guard"]


def test_a_shield_that_is_too_heavy_blocks_less_well():
    assert shot_at(apart(3), fighter("shield")) == {"Shield": 2, "Too heavy": -1}


def test_the_player_may_choose_a_worse_defence():
    arena = bout(fighter("rapier", agility=1)).turn_of("t")
    arena.answer(defence=1)
    arena.do("t", "attack:fists", "@")
    assert defence_roll(arena).name == "dodge"


@pytest.mark.parametrize(
    ("drawing", "shelter"),
    [("@ . - t", {"Half cover": 1}), ("@ . = t", {"Solid cover": 2}), ("@ . t =", {})],
)
def test_cover_counts_when_it_is_between(drawing, shelter):
    assert shot_at(drawing) == {"Dodge": 1, **shelter}


def test_cover_does_nothing_for_a_guard():
    assert shot_at("@ . = t", fighter(defensive_actions=0)) == {}


def test_concealment_does_not_add_to_cover():
    arena = bout(fighter(attacks=gun()), fighter(agility=1), "@ . - t")
    arena.field.lay(arena.cell("t"), "crowd")
    arena.do("@", "attack:gun", "t")
    assert defence_roll(arena).total == 3
    assert "Half cover" not in named(defence_roll(arena))


@pytest.mark.parametrize(("traits", "bonus"), [([], 2), (["night-vision"], None)])
def test_darkness_conceals_from_those_without_night_vision(traits, bonus):
    arena = bout(fighter(attacks=gun(), traits=traits), fighter(agility=1), apart(3))
    arena.dim(0)
    arena.do("@", "attack:gun", "t")
    assert named(defence_roll(arena)).get("Darkness") == bonus


@pytest.mark.parametrize("agility", [0, 2])
def test_flanking_hinders_every_defence(agility):
    arena = bout(foe=fighter(agility=agility), drawing="@ t F", others={"F": fighter()})
    arena.do("@", "attack:fists", "t", BLANK, BLANK)
    assert defence_roll(arena).total == agility - 1
    assert named(defence_roll(arena))["Flanked"] == -1


def test_the_helpless_do_not_flank():
    arena = bout(drawing="@ t F", others={"F": fighter()})
    suffer(arena, "F", "stunned")
    arena.do("@", "attack:fists", "t")
    assert defence_roll(arena).modifiers == ()


@pytest.mark.parametrize(
    ("attacker", "target", "bonus"),
    [("medium", "small", None), ("medium", "tiny", 1), ("giant", "tiny", 2)],
)
def test_every_two_sizes_smaller_adds_to_a_dodge(attacker, target, bonus):
    hero, foe = fighter(attacks=gun(), size=attacker), fighter(agility=1, size=target)
    assert shot_at(apart(3), foe, hero).get("Small target") == bonus
