"""Aiming, charging, feinting, power attacks, shoving and breaking things."""

import pytest

from engine.rules.outcomes import toughness
from tests.engine.rules.xaos.bout import (
    BLANK,
    STOUT,
    apart,
    attack_roll,
    attacks,
    blade,
    bout,
    check,
    fighter,
    gun,
    left,
    named,
    next_round,
    wounds,
)


def marksman():
    return bout(fighter(attacks=gun(), perception=5, combat_actions=2), drawing="1 @ . . t")


def smith(weapon, **fields):
    """Faces a machine, which has Hardness 3 and Structure 5."""
    return bout(fighter(attacks=weapon, **fields), drawing="* @ . t", terrain={"*": "machine"})


def test_aiming_adds_half_of_perception_to_one_shot():
    arena = marksman()
    arena.do("@", "aim")
    assert left(arena) == (2, 0)
    arena.do("@", "attack:gun", "t")
    arena.do("@", "attack:gun", "t")
    assert [attack.rolls[0].total for attack in attacks(arena)] == [2, 0]


def test_aim_keeps_until_the_next_turn():
    arena = marksman()
    arena.do("@", "aim")
    next_round(arena)
    arena.do("@", "attack:gun", "t")
    assert named(attack_roll(arena))["Aimed"] == 2


def test_moving_spoils_the_aim():
    arena = marksman()
    arena.do("@", "aim")
    arena.do("@", "move", "1")
    arena.do("@", "attack:gun", "t")
    assert "Aimed" not in named(attack_roll(arena))


def test_aiming_is_barred_when_it_would_add_nothing():
    assert bout(fighter(attacks=gun(), perception=1)).objection("@", "aim") == "Needs Perception +2"


def test_a_charge_pays_for_the_sprint_and_trades_accuracy_for_damage():
    arena = bout(fighter(attacks=blade(), strength=2, agility=1), drawing=apart(13))
    arena.do("@", "charge:blade", "t", "++00", BLANK)
    assert (attack_roll(arena).total, wounds(arena), left(arena)) == (1, 3, (0, 1))
    assert arena.stage.grid.distance(arena.cell("@"), arena.cell("t")) == 1


def test_someone_already_sprinting_charges_for_one_combat_action():
    arena = bout(fighter(attacks=blade(), agility=2), drawing=apart(13))
    arena.do("@", "sprint")
    arena.do("@", "charge:blade", "t")
    assert (named(attack_roll(arena))["Charge"], left(arena)) == (-1, (0, 2))


@pytest.mark.parametrize("drawing", [apart(1), apart(14), "@ . ^ . t"])
def test_a_charge_needs_a_clear_run_up(drawing):
    arena = bout(fighter(attacks=blade()), drawing=drawing)
    assert arena.objection("@", "charge:blade", "t").startswith("Too")


def test_a_power_attack_adds_strength_and_pierces_half_of_it():
    hero = fighter(attacks=blade(damage=1, properties=["two-handed"]), strength=3)
    arena = bout(hero, fighter(armour=3, constitution=STOUT))
    arena.do("@", "power-attack:blade", "t", "+000", BLANK)
    assert (wounds(arena), left(arena)) == (4, (0, 0))


def test_a_power_attack_needs_both_hands():
    with pytest.raises(KeyError):
        bout(fighter(attacks=blade(), strength=3)).action("@", "power-attack:blade")


@pytest.mark.parametrize(
    ("dice", "first"), [("+000", (1, "guard")), (BLANK, (0, "dodge"))], ids=["won", "tied"]
)
def test_a_feint_opens_a_foe_to_one_attack(dice, first):
    hero = fighter(speaks=True, combat_actions=3, skills={"subterfuge": 1})
    arena = bout(hero, fighter(agility=2, skills={"deduction": 1}))
    arena.do("@", "feint", "t", dice, BLANK)
    arena.do("@", "attack:fists", "t")
    arena.do("@", "attack:fists", "t")
    assert [(a.rolls[0].total, a.rolls[1].name) for a in attacks(arena)] == [first, (0, "dodge")]


@pytest.mark.parametrize(("dice", "won"), [("+++0", True), ("---0", False)])
def test_the_degree_of_an_opposed_roll_is_the_gap(dice, won):
    arena = bout()
    verdict = check(arena, "@", "force", (arena["t"], "force"), dice, BLANK)
    assert (verdict.success, verdict.degree) == (won, 3)


def test_size_wins_a_shoving_match():
    arena = bout(fighter(size="huge"))
    arena.do("@", "shove", "t", BLANK, BLANK)
    assert arena["t"].cell == arena.cell("2")


@pytest.mark.parametrize(("fortitude", "damage"), [(0, 3), (2, 1)])
def test_a_fall_of_thirty_feet_ignores_armour_but_not_fortitude(fortitude, damage):
    arena = bout(foe=fighter(armour=4, fortitude=fortitude), drawing="@ t :")
    arena.do("@", "shove", "t", "+000", BLANK, "+000")
    assert (wounds(arena), list(arena["t"].conditions)) == (damage, ["prone"])


def test_hardness_counts_against_every_blow_until_the_object_is_fragile():
    arena, states = smith(blade(damage=4), combat_actions=4), []
    for _ in range(4):
        arena.do("@", "break", "*", BLANK)
        states.append(toughness(arena.stage, arena.cell("*")))
    assert states == [(3, 4), (3, 3), (1, 2), (0, 0)]


@pytest.mark.parametrize(
    ("weapon", "size", "structure"),
    [
        (blade(damage=3, element="acid"), "medium", 3),
        (blade(damage=3), "giant", 3),
        (blade(damage=3, piercing=1), "medium", 4),
        (blade(damage=5, strength=1), "medium", 4),
    ],
)
def test_what_bears_on_a_blow_against_an_object(weapon, size, structure):
    arena = smith(weapon, size=size)
    arena.do("@", "break", "*", BLANK)
    assert toughness(arena.stage, arena.cell("*"))[1] == structure


def test_four_minuses_break_nothing():
    arena = smith(blade(damage=20))
    assert arena.forecast("@", "break", "*").chances[0][1] == pytest.approx(80 / 81)
    arena.do("@", "break", "*", "----")
    assert toughness(arena.stage, arena.cell("*")) == (3, 5)
