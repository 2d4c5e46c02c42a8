"""Wounds, First Aid, surprise and morale."""

import pytest

from engine.effects.payloads import Harm
from engine.rules import fight
from engine.rules.uber.chart import INCAPACITATED, KILLED, WOUNDED
from engine.rules.uber.morale import Band
from engine.world.commands import drive
from tests.engine.rules.uber.skirmish import (
    fighter,
    hit,
    next_round,
    parts,
    scoring,
    size,
    skirmish,
)

MEDIC = fighter(skills={"first-aid": 6})


def test_wounds_cost_dice_and_a_second_is_a_level_worse():
    arena = skirmish()
    arena["@"].sheet.wound = WOUNDED
    assert size(arena) == 5
    hit(arena.turn_of("t"), 3, "t", target="@")
    assert parts(arena)["Incapacitated"] == -3
    arena.turn_of("@")
    next_round(arena)
    assert arena.rules.movement(arena.turn_of("@")["@"]) == 1


def test_an_untreated_wound_worsens_after_constitution_rounds():
    arena = skirmish()
    arena["@"].sheet.wound = WOUNDED
    wounds = [arena.turn_of("@")["@"].sheet.wound for _ in range(4)]
    assert wounds == [WOUNDED] * 3 + [INCAPACITATED]


@pytest.mark.parametrize(
    ("wound", "successes", "treated"),
    [(WOUNDED, 2, False), (WOUNDED, 3, True), (INCAPACITATED, 3, False), (INCAPACITATED, 4, True)],
)
def test_first_aid_needs_a_basic_success_or_a_strong_one(wound, successes, treated):
    arena = skirmish("@ A . t", me=MEDIC)
    arena["A"].sheet.wound = wound
    arena.do("@", "first-aid", "A", *scoring(successes, 6))
    for _ in range(4):
        arena.turn_of("A")
    assert arena["A"].sheet.wound == wound + (not treated)


def test_botched_first_aid_deepens_the_wound():
    arena = skirmish("@ A . t", me=MEDIC)
    arena["A"].sheet.wound = WOUNDED
    arena.do("@", "first-aid", "A", 1)
    assert arena["A"].sheet.wound == INCAPACITATED


def test_the_dazed_are_out_until_roused_or_the_fight_ends():
    for rouse in True, False:
        arena = skirmish("@ A . t", me=MEDIC).turn_of("t")
        hit(arena, 3, "t", target="A")
        assert arena.turn_of("A")["A"].status == "down"
        if rouse:
            arena.turn_of("@").do("@", "first-aid", "A", 6)
        else:
            fight.close_fight(arena.stage)
        assert arena["A"].status == "up"


@pytest.mark.parametrize(("lethal", "status"), [(False, "down"), (True, "dead")])
def test_the_party_dies_only_in_a_lethal_scene(lethal, status):
    arena = skirmish().turn_of("t")
    arena.stage.scene.lethal = lethal
    hit(arena, 6, "t", target="@")
    assert [arena.turn_of("@")["@"].status for _ in range(4)] == ["down"] * 3 + [status]


def test_an_elixir_mends_a_level_and_gets_the_fallen_up():
    arena = skirmish("@ A . t", me=fighter(gear={"healing-elixir": 1})).turn_of("t")
    hit(arena, 6, "t", target="A")
    arena.turn_of("@").do("@", "power:healing-elixir", "A")
    assert (arena["A"].status, arena["A"].sheet.wound) == ("up", INCAPACITATED)


@pytest.mark.parametrize(("by_the_book", "after"), [(False, (0, 3)), (True, (INCAPACITATED, 0))])
def test_a_breather(by_the_book, after):
    arena = skirmish(me=fighter(hero_points=3))
    sheet = arena["@"].sheet
    sheet.wound, sheet.hero_points = KILLED, 0
    arena.rules.rest(arena.stage, arena["@"], by_the_book=by_the_book)
    assert (sheet.wound, sheet.hero_points) == after


def test_hero_points_stop_at_six():
    arena = skirmish(me=fighter(hero_points=5))
    for _ in range(2):
        arena.rules.reward(arena.stage, arena["@"])
    assert arena["@"].sheet.hero_points == 6


def test_mass_ignores_so_many_wounded_results():
    arena = skirmish(t=fighter(mass=1))
    hit(arena, 4)
    assert not arena["t"].sheet.wound
    hit(arena.turn_of("@"), 4)
    assert arena["t"].sheet.wound == WOUNDED


@pytest.mark.parametrize(("successes", "wound"), [(3, 0), (5, 0), (6, WOUNDED)])
def test_true_armour_subdues_and_an_automaton_shrugs_that_off(successes, wound):
    arena = skirmish(t=fighter(true_armour="kinetic", feats=["automaton"]))
    hit(arena, successes)
    assert (arena["t"].status, arena["t"].sheet.wound) == ("up", wound)


@pytest.mark.parametrize(("wet", "told"), [(False, "Shocked"), (True, "Wounded")])
def test_a_shock_subdues_except_in_water(wet, told):
    arena = skirmish()
    if wet:
        arena.field.lay(arena.cell("t"), "water")
    arena.roll(6, 6)
    drive(arena.rules.harm(arena.stage, arena["t"], Harm(element="electric"), "cable", False))
    assert told in arena.log


@pytest.mark.parametrize(
    ("faces", "dice", "acts"),
    [((6, 5, 4), 7, True), ((6, 4, 4), 6, True), ((5, 4, 4), 5, True), ((1, 4, 4), 5, False)],
)
def test_surprise_lasts_one_round(faces, dice, acts):
    arena = skirmish()
    arena.rules.surprise(arena.stage, arena["t"])
    assert parts(arena)["Target unaware"] == 4
    next_round(arena, *faces)
    assert parts(arena.turn_of("t"), "t", target="@").get("Surprised", 0) == dice - 7
    assert arena["t"].sheet.turn.action == acts
    next_round(arena)
    assert "Surprised" not in parts(arena.turn_of("t"), "t", target="@")


@pytest.mark.parametrize(
    ("successes", "acts", "flees"),
    [(1, False, False), (2, True, True), (3, False, False), (4, True, False)],
)
def test_foes_test_morale_when_first_attacked(successes, acts, flees):
    arena = skirmish()
    hit(arena, 0)
    next_round(arena, *scoring(successes, 4))
    arena.turn_of("t")
    assert (arena["t"].sheet.turn.action, arena.stage.has(arena["t"], "fleeing")) == (acts, flees)


def test_the_frozen_roll_until_they_break_but_the_steady_roll_once():
    for successes, routed in (1, True), (4, False):
        arena = skirmish()
        hit(arena, 0)
        next_round(arena, *scoring(successes, 4))
        hit(arena.turn_of("@"), 0)
        next_round(arena, *scoring(0, 4))
        assert arena["t"].mind.routed == routed


def test_a_leaders_charisma_steadies_a_band_until_the_leader_falls():
    chief = fighter(role="leader", attributes={"charisma": 3})
    arena = skirmish("@ A . t b", t=chief, b=fighter(bravery=1))
    band = [arena["t"], arena["b"]]
    assert Band(arena.stage, band).pool_for(arena["b"]).size == 4 + 3 + 1
    hit(arena, 6)
    assert Band(arena.stage, band).pool_for(arena["b"]).size == 4 - 2 + 1
    next_round(arena, *scoring(3, 3))
    assert "Suppressed" in arena.log


def test_losses_past_a_third_call_for_a_new_roll():
    arena = skirmish("@ . t a b")
    hit(arena, 6)
    next_round(arena, *scoring(4, 6))
    next_round(arena)
    assert not arena["b"].mind.routed
    hit(arena.turn_of("@"), 6, target="a")
    next_round(arena, *scoring(0, 4))
    assert arena["b"].mind.routed


def test_the_mindless_never_test():
    arena = skirmish(t="rotter")
    hit(arena, 0)
    next_round(arena)
    assert not arena["t"].mind.routed
