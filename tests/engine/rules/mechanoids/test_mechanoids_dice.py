import pytest

from engine.rules.mechanoids.acing import CRITICAL_FAILURE, Damage, Trait, successes
from engine.rules.mechanoids.aiming import multi_attack
from engine.rules.mechanoids.cards import card_name
from tests.arena import ScriptedDice
from tests.engine.rules.mechanoids.yard import modifiers, yard


def scripted(*faces):
    dice = ScriptedDice()
    dice.faces.extend(faces)
    return dice


@pytest.mark.parametrize(
    ("sides", "success", "with_raise"),
    [
        (4, 5 / 8, 37 / 192),
        (6, 3 / 4, 335 / 1296),
        (8, 13 / 16, 71 / 288),
        (10, 17 / 20, 143 / 360),
        (12, 7 / 8, 215 / 432),
    ],
)
def test_a_wild_cards_odds(sides, success, with_raise):
    trait = Trait("", sides, wild=True)
    assert (trait.chance(4), trait.chance(8)) == pytest.approx((success, with_raise))


def test_an_unskilled_wild_card():
    arena = yard("@ . t", {"skills": {}})
    assert arena.forecast("@", "attack:gun", "t").chances[0][1] == pytest.approx(31 / 96)


def test_two_acing_dice_against_toughness_five():
    odds = Damage((6, 6)).odds(5)
    assert (1 - odds[0], 1 - odds[0] - odds[1]) == pytest.approx((5 / 6, 41 / 108))


def test_aces_add_and_the_better_die_is_kept():
    assert Trait("", 8, wild=True).roll(scripted(7, 6, 6, 2)).result == 14
    assert [successes(result) for result in (3, 4, 7, 8, 12)] == [0, 1, 1, 2, 3]


def test_only_a_wild_card_fails_critically():
    bonus = (("Bonus", 9),)
    assert Trait("", 8, True, bonus).roll(scripted(1, 1)).result == CRITICAL_FAILURE
    assert Trait("", 8, False, bonus).roll(scripted(1)).result == 10


def test_four_attacks_are_at_minus_six():
    assert [multi_attack(4, picks) for picks in (1, 2)] == [-6, -4]


def test_cards_set_the_order_and_are_not_dealt_twice():
    arena = yard("@ . a b")
    arena.roll(48, 51, 0)
    order = arena.rules.turn_order(arena.stage, arena.stage.world.actors)
    assert [card_name(actor.sheet.card) for actor in order] == ["A♠", "A♣", "2♣"]
    for _ in range(10):
        arena.rules.turn_order(arena.stage, order)
    dealt = [card for actor in order for card in actor.sheet.discards]
    assert len(set(dealt)) == 33


def test_a_joker_adds_two_and_forces_a_shuffle():
    arena = yard("@ . t")
    arena.roll(53, 51)
    order = arena.rules.turn_order(arena.stage, arena.stage.world.actors)
    attack, _, damage, _ = arena.forecast("@", "attack:gun", "t").terms
    assert order[0] is arena["@"]
    assert attack.modifiers == damage.modifiers == (("Joker", 2),)
    arena.rules.turn_order(arena.stage, order)
    assert len(arena["@"].sheet.discards) == 1
    assert modifiers(arena, "attack:gun", "t") == {}


def test_a_crowd_too_big_for_the_deck_is_all_dealt_in():
    arena = yard("@ t" + " ." * 60)
    stage = arena.stage
    for cell in stage.grid.cells[2:]:
        stage.enlist(stage.creature(arena["t"]), "foes", cell)
    cards = [actor.sheet.card for actor in arena.rules.turn_order(stage, stage.world.actors)]
    assert cards == sorted(cards, reverse=True)
    assert (len(cards), set(cards)) == (62, set(range(54)))
