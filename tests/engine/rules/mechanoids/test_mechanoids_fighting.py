import pytest

from engine.effects.payloads import Harm
from engine.minds.conduct import take_turn
from engine.rules.conditions import afflict
from engine.world.commands import drive
from tests.engine.rules.mechanoids.yard import CLUB, EXTRA, GUN, WILD, modifiers, yard


def hurt(arena, mark, level, *dice):
    arena.roll(*dice)
    drive(arena.rules.harm(arena.stage, arena[mark], Harm(severity=level, exact=True), "x", False))


def test_melee_must_reach_parry_and_a_second_shaken_wrecks_an_extra():
    arena = yard("@ t")
    arena.do("@", "attack:club", "t", 4, 4)
    assert "a miss" in arena.log
    arena.turn_of("@").do("@", "attack:club", "t", 5, 1, 2, 3)
    assert "shaken" in arena["t"].conditions
    arena.turn_of("@").do("@", "attack:club", "t", 5, 1, 2, 3)
    assert arena["t"].status == "dead"


def test_a_raise_adds_a_die_of_damage():
    arena = yard("@ t")
    arena.do("@", "attack:club", "t", 6, 3, 1, 1, 1, 2)
    assert "4 damage (a raise; Toughness 5)" in arena.log


def test_gang_up():
    assert modifiers(yard(". A B\n @ t ."), "attack:club", "t") == {"Gang-up": 2}


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("@ . t", {}),
        ("@ . . t", {"Medium range": -2}),
        ("@ . . . . t", {"Long range": -4}),
        ("@ - t", {"Half cover": -2}),
        ("@ = t", {"Solid cover": -4}),
    ],
)
def test_range_and_cover(drawing, expected):
    assert modifiers(yard(drawing), "attack:gun", "t") == expected


def test_running_and_a_second_action_are_each_minus_two():
    arena = yard("@ . t")
    arena.do("@", "run", None, 3)
    assert arena["@"].sheet.turn.move == 9
    arena.do("@", "declare")
    assert modifiers(arena, "attack:gun", "t") == {"Multi-action": -4}
    arena.do("@", "attack:gun", "t", 1, 2)
    assert arena.objection("@", "attack:gun", "t") == "One attack a turn"
    assert arena.objection("@", "declare") == "Declare it before you act"


@pytest.mark.parametrize("shaken", [False, True])
def test_withdrawing_gives_a_free_attack_unless_the_foe_is_shaken(shaken):
    arena = yard("1 . @ t")
    hurt(arena, "t", int(shaken))
    arena.do("@", "move", "1", 1)
    assert arena.log.count("free attack") == (not shaken)


@pytest.mark.parametrize(
    ("dice", "actions", "move"), [((1, 3), 0, 3), ((4, 1), 0, 6), ((6, 2, 1), 1, 6)]
)
def test_recovering_needs_a_raise_to_act(dice, actions, move):
    arena = yard("@ . t")
    hurt(arena, "@", 1)
    arena.roll(*dice)
    turn = arena.turn_of("@")["@"].sheet.turn
    assert (turn.actions, turn.move) == (actions, move)


def test_bennies_buy_off_shaken_and_reroll():
    arena = yard("@ . t", {"bennies": 3})
    hurt(arena, "@", 1)
    arena.roll(1, 2)
    arena.turn_of("@").answer(reroll=1)
    arena.do("@", "attack:gun", "t", 1, 2, 5, 1, 5, 5)
    assert (arena["@"].sheet.bennies, arena["t"].status) == (1, "dead")


@pytest.mark.parametrize(("dice", "wounds"), [((1, 2), 2), ((4, 1), 1), ((6, 2, 1), 0)])
def test_soaking(dice, wounds):
    arena = yard("@ . t", {"bennies": 1})
    hurt(arena, "@", 3, *dice)
    hero = arena["@"]
    assert (hero.sheet.wounds, hero.sheet.bennies) == (wounds, 0)
    assert ("shaken" in hero.conditions) == bool(wounds)
    assert modifiers(arena, "attack:gun", "t").get("Wounds", 0) == -wounds


@pytest.mark.parametrize(
    ("dice", "lethal", "status"),
    [
        ((6, 5, 1), True, "up"),
        ((6, 1, 1), True, "down"),
        ((2, 2), True, "dead"),
        ((1, 1), False, "down"),
    ],
)
def test_the_fourth_wound(dice, lethal, status):
    arena = yard("@ . t")
    arena.stage.scene.lethal = lethal
    hurt(arena, "@", 5, *dice)
    assert arena["@"].status == status
    assert ("eject" in arena.log) == (status == "dead")


def test_a_master_restarts_for_one_power_and_its_whole_turn():
    arena = yard("@ . t")
    hurt(arena, "@", 5, 6, 1, 1)
    arena.roll(6, 1, 1)
    hero = arena.turn_of("@")["@"]
    assert (hero.status, hero.sheet.power, hero.sheet.turn.actions) == ("up", 9, 0)


def test_hold_interrupts_on_winning_at_agility():
    arena = yard("@ 1 . t", {"attacks": [CLUB]})
    arena.do("@", "hold")
    arena.turn_of("t").do("t", "move", "1", 2, 5, 1, 5, 1, 5, 5)
    assert "interrupt" in arena.log
    assert (arena["t"].status, arena["t"].cell) == ("dead", arena.cell("1"))


RAMMER = {"attacks": [CLUB | {"rams": True}]}
A_RAISE_AND_NO_HARM = 6, 3, 1, 1, 1


def test_a_raise_can_knock_back():
    arena = yard("@ t . 1 .", RAMMER)
    arena.do("@", "attack:club", "t", *A_RAISE_AND_NO_HARM, 3, 2)
    assert arena["t"].cell == arena.cell("1")


def test_stability_resists_knockback():
    arena = yard("@ t . .", RAMMER, t=EXTRA | {"locomotion": "quadruped"})
    arena.do("@", "attack:club", "t", *A_RAISE_AND_NO_HARM, 3)
    assert "stays steady" in arena.log


def test_a_collision_shakes_both():
    arena = yard("@ t u", RAMMER)
    arena.do("@", "attack:club", "t", *A_RAISE_AND_NO_HARM, 3, 1)
    assert all("shaken" in arena[mark].conditions for mark in "tu")


def test_two_raises_flip():
    arena = yard("@ t . . 1", RAMMER)
    arena.do("@", "attack:club", "t", 6, 6, 1, 1, 1, 1, 3, 3)
    assert (arena["t"].cell, list(arena["t"].conditions)) == (arena.cell("1"), ["prone"])


def test_a_hold_can_brace():
    arena = yard("@ t . .", RAMMER)
    arena["t"].sheet.turn.holding = True
    arena.do("@", "attack:club", "t", *A_RAISE_AND_NO_HARM, 4)
    assert "braces" in arena.log
    assert not arena["t"].sheet.turn.holding


def test_stability_counts_against_rising():
    arena = yard("@ . t", {"locomotion": "quadruped"})
    afflict(arena.stage, arena["@"], "prone")
    assert modifiers(arena, "rise", None) == {"Stability": -1}
    arena.do("@", "rise", None, 4, 1)
    assert modifiers(arena.turn_of("@"), "rise", None)["Earlier tries"] == 2
    arena.do("@", "rise", None, 3, 1)
    assert (arena["@"].conditions, arena["@"].sheet.turn.move) == ({}, 3)


def test_a_volley_has_one_wild_die():
    arena = yard("@ . t", {"attacks": [GUN, GUN | {"id": "other"}], "multi_nodal": 1}, t=WILD)
    hit = arena.forecast("@", "volley", "t").chances[0][1]
    assert hit == pytest.approx(1 - (5 / 6) ** 3)


def test_a_scene_template_bears_on_the_roll():
    assert modifiers(yard("@ . t", templates=["windy"]), "attack:gun", "t") == {"Venting": -1}


def test_a_volley_of_four_is_at_minus_six_each():
    guns = [GUN | {"id": f"gun-{number}"} for number in range(4)]
    arena = yard("@ . t", {"attacks": guns, "multi_nodal": 1})
    first, _, _, _, *others = arena.forecast("@", "volley", "t").terms
    assert [term.modifiers for term in (first, *others)] == [(("4 attacks", -6),)] * 4


def test_the_wound_that_drops_someone_is_counted_and_none_beyond_it():
    arena = yard("@ . t")
    arena["@"].sheet.wounds = 3
    for mark in "@t":
        hurt(arena, mark, 4, 2, 2)
    assert [arena.stage.ledger.taken[arena[mark].id] for mark in "@t"] == [1, 1]


def test_a_hero_has_a_hand_to_fight_with_on_either_side():
    arena = yard("@ t", t=WILD | {"attacks": [GUN]})
    arena["t"].part = "companion"
    arena.stage.refresh(arena["t"])
    assert not arena.turn_of("t").objection("t", "attack:manipulator", "@")


def test_rising_on_a_raise_leaves_all_movement():
    arena = yard("@ . t")
    afflict(arena.stage, arena["@"], "prone")
    arena.do("@", "rise", None, 6, 2, 1)
    assert arena["@"].sheet.turn.move == 6


@pytest.mark.parametrize(("wounds", "left"), [(1, 1), (2, 1), (3, 2)])
def test_a_mind_keeps_its_patch_for_a_second_wound(wounds, left):
    arena = yard("@ A . t", A=WILD | {"gear": {"nanite-patch": 1}})
    arena["A"].sheet.wounds, arena["A"].sheet.patched = wounds, True
    arena.stage.enlist(arena.stage.library.creatures["crusher"], "foes", arena.cell("t"))
    drive(take_turn(arena.turn_of("A").stage, arena["A"]))
    assert arena["A"].sheet.wounds == left
