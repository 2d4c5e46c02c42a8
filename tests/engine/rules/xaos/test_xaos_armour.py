"""What stands between a hit and a wound, and the elements that get round it."""

import pytest

from engine.rules.xaos.sheet import MIND
from tests.engine.rules.xaos.bout import (
    BLANK,
    STOUT,
    blade,
    bout,
    fighter,
    gun,
    hurt,
    next_round,
    suffer,
    wounds,
)

BY_ONE, BY_THREE = ("+000", BLANK), ("+++0", BLANK)


def target(*gear, **fields):
    return fighter(*gear, **{"constitution": STOUT, "defensive_actions": 0, **fields})


def hit(weapon, foe, *throws, **fields):
    arena = bout(fighter(attacks=weapon, combat_actions=4, **fields), foe)
    arena.do("@", f"attack:{weapon[0]['id']}", "t", *(throws or BY_THREE))
    return arena


def test_only_bullet_resistance_stops_bullets():
    assert wounds(hit(gun(), target("chainmail", strength=2))) == 3
    assert wounds(hit(gun(), target("bulletproof-vest"))) == 0
    assert wounds(hit(blade(), target("bulletproof-vest"))) == 2


def test_armour_wears_down_within_a_round_and_recovers():
    arena = hit(blade(damage=1), target("chainmail", strength=2, fortitude=3), *BY_ONE)
    assert wounds(arena) == 0
    arena.do("@", "attack:blade", "t", *BY_ONE)
    assert wounds(arena) == 1
    next_round(arena)
    arena.do("@", "attack:blade", "t", *BY_ONE)
    assert wounds(arena) == 1


@pytest.mark.parametrize(
    ("suit", "attribute", "through"),
    [
        ("chainmail", "fortitude", 0),
        ("chainmail", "agility", 1),
        ("studded-leather", "agility", 0),
        ("studded-leather", "fortitude", 1),
    ],
)
def test_an_attribute_limits_how_many_hits_armour_takes(suit, attribute, through):
    arena = hit(blade(), target(suit, strength=2, **{attribute: 2}), *BY_ONE)
    arena.do("@", "attack:blade", "t", *BY_ONE)
    assert wounds(arena) == through


def test_piercing_ignores_some_armour():
    assert wounds(hit(blade(piercing=2), target(armour=3))) == 2
    assert wounds(hit(blade(piercing=5), target(armour=3))) == 3


def test_armour_that_is_too_heavy_stops_less():
    assert wounds(hit(blade(), target("chainmail", strength=1))) == 1


def test_the_weak_get_the_full_use_of_armour_that_needs_no_strength():
    assert wounds(hit(blade(), target("cloth-coat", strength=-1))) == 2


def test_a_bigger_attacker_hits_harder_in_melee_only():
    assert wounds(hit(blade(), target(), size="giant")) == 5
    assert wounds(hit(gun(), target(), size="giant")) == 3


@pytest.mark.parametrize(
    ("weapon", "through"), [(blade(), 2), (gun(), 3), (blade(element="acid"), 3)]
)
def test_bulk_counts_as_armour(weapon, through):
    assert wounds(hit(weapon, target(size="giant"))) == through


@pytest.mark.parametrize(("discipline", "stress"), [(0, 4), (2, 4), (3, 2)])
def test_willpower_is_armour_for_the_mind_as_often_as_discipline_allows(discipline, stress):
    arena = bout(fighter(willpower=2, armour=5, skills={"discipline": discipline}))
    hurt(arena, "@", 3, track="mind")
    hurt(arena, "@", 3, track="mind")
    assert wounds(arena, "@", MIND) == stress


def test_a_weak_will_adds_no_stress():
    assert hurt(bout(fighter(willpower=-1)), "@", 2, track="mind") == 2


def test_acid_ignores_armour():
    assert wounds(hit(blade(element="acid"), target(armour=3))) == 3


def test_electricity_stuns_for_a_turn_for_each_wound():
    arena = hit(blade(element="electric"), target(), "++00", BLANK).turn_of("t")
    barred = [arena.objection("t", "hold")]
    for _ in range(2):
        next_round(arena, "t")
        barred.append(arena.objection("t", "hold"))
    assert barred == ["Stunned", "Stunned", ""]


def test_metal_and_water_conduct():
    assert wounds(hit(blade(element="electric"), target("chainmail", strength=2))) == 1
    arena = bout()
    arena.field.lay(arena.cell("t"), "water")
    assert hurt(arena, "t", 2, element="electric") == 3


def test_cold_shakes_only_if_it_wounds():
    assert "shaken" in hit(blade(element="cold"), target())["t"].conditions
    assert not hit(blade(element="cold"), target(armour=3))["t"].conditions


def test_fire_catches_half_the_time():
    arena, caught = bout(), 0
    for _ in range(400):
        hurt(arena, "t", 1, element="fire")
        caught += bool(arena["t"].conditions.pop("burning", None))
        arena["t"].sheet.wounds[0] = 0
    assert 160 < caught < 240


def test_burning_rolls_damage_past_armour_until_it_is_beaten_out():
    arena = bout(fighter(armour=3))
    suffer(arena, "@", "burning")
    arena.roll("++00")
    arena.turn_of("@").do("@", "escape:burning")
    arena.roll("++00")
    assert wounds(arena.turn_of("@"), "@") == 2


def test_water_puts_out_the_flames_at_once():
    arena = bout(drawing="~ @ . t")
    suffer(arena, "@", "burning")
    arena.do("@", "move", "~")
    assert not arena["@"].conditions


@pytest.mark.parametrize(("blank_again", "through"), [("+", 1), ("0", 0)])
def test_sonic_damage_has_an_improved_critical_that_passes_armour(blank_again, through):
    arena = hit(blade(element="sonic"), target(armour=5), "+++0", blank_again, BLANK)
    assert wounds(arena) == through


def test_immunity_stops_even_a_sonic_critical():
    deaf = {"id": "earless", "name": "Earless", "effects": [{"do": "immunity", "to": ["sonic"]}]}
    hero, foe = fighter(attacks=blade(element="sonic")), target(traits=["earless"])
    arena = bout(hero, foe, extras=[("creature-template", deaf)])
    arena.do("@", "attack:blade", "t", "++++", BLANK, BLANK)
    assert wounds(arena) == 0


def test_a_sensitivity_can_double_the_damage():
    assert wounds(hit(blade(element="fire"), target(traits=["fire-sensitivity"]))) == 6
