"""Attacks, defences, Hero points and the Mighty Dice Pool."""

import pytest

from engine.minds import conduct
from engine.rules.conditions import afflict
from engine.rules.uber.build import mighty_dice
from engine.rules.uber.chart import INCAPACITATED, WOUNDED
from engine.world.commands import drive
from engine.world.events import Attacked
from tests.engine.rules.uber.skirmish import (
    SWORD,
    fighter,
    hit,
    next_round,
    parts,
    scoring,
    size,
    skirmish,
)

UNARMED = {"attacks": []}


def mighty(arena, mark="@"):
    return mighty_dice(arena.stage.library, arena[mark])


def test_the_action_ends_the_turn():
    arena = skirmish()
    hit(arena, 0)
    assert arena.rules.is_spent(arena.stage, arena["@"])
    assert arena.objection("@", "move", "t") == "No movement left"


def test_turns_go_by_dexterity_but_quick_draw_opens():
    arena = skirmish("@ a b", a=fighter(dex=5), b=fighter(dex=1, feats=["quick-draw"]))
    assert [one.name for one in next_round(arena)] == ["a", "@", "b"]
    arena.stage.scene.fight.round = 0
    assert [one.name for one in next_round(arena)] == ["b", "a", "@"]


def test_the_pool_caps_attacks_and_recovers_only_in_turns_without_one():
    arena = skirmish()
    arena.do("@", "push:3")
    hit(arena, 0)
    assert size(arena.turn_of("@")) == mighty(arena) == 3
    assert arena.objection("@", "push:3") == "Not enough Mighty Dice"
    assert mighty(arena.turn_of("@")) == 4


def test_a_push_can_be_taken_back():
    arena = skirmish()
    arena.do("@", "push:2")
    arena.do("@", "push:2")
    assert size(arena) == 7


def test_a_botch_costs_a_mighty_die_and_a_critical_returns_it():
    arena = skirmish(t=fighter(12))
    arena.do("@", "attack:gun", "t", 6, 6, 1, 1, 1, 1, 1)
    assert (mighty(arena), arena["t"].conditions) == (6, {})
    hit(arena.turn_of("@"), 7)
    assert mighty(arena) == 7


def test_a_drain_takes_mighty_dice_and_leaves_no_wound():
    arena = skirmish(me=fighter(gun={"type": "drain"}))
    hit(arena, 5)
    assert (mighty(arena, "t"), arena["t"].sheet.wound) == (3, 0)


def test_protection_is_by_effect_and_reflexes_need_awareness():
    foe = fighter(armour={"kinetic": 2, "energy": 1}, reflexes={"kinetic": 1})
    assert size(skirmish(t=foe)) == 4
    assert size(skirmish(me=fighter(gun={"effect": "energy"}), t=foe)) == 6
    assert size(skirmish(me=fighter(gun={"properties": ["ignores-armour"]}), t=foe)) == 6
    arena = skirmish(t=foe)
    afflict(arena.stage, arena["t"], "stunned")
    assert size(arena) == 7 + 4 - 2


def test_the_best_armour_carried_is_worn_and_its_bulk_slows():
    arena = skirmish(t=fighter(gear={"lined-greatcoat": 1, "boiler-plate": 1}))
    assert parts(arena)["Armour"] == -3
    assert arena.rules.movement(arena["t"]) == 2


@pytest.mark.parametrize(
    ("drawing", "prone", "dice"),
    [("@ . - t", 0, 6), ("@ . = t", 0, 4), ("@ . . t", 1, 6), ("@ . = t", 1, 1)],
)
def test_cover_is_protection(drawing, prone, dice):
    arena = skirmish(drawing)
    if prone:
        afflict(arena.stage, arena["t"], "prone")
    assert size(arena) == dice


def test_an_unseen_target_costs_three_dice_or_five():
    arena = skirmish("@ t")
    arena.field.lay(arena.cell("t"), "smoke")
    assert parts(arena)["Unseen"] == -5
    assert parts(arena, key="attack:sword")["Unseen"] == -3


def test_aim_adds_three_dice_until_you_move():
    arena = skirmish("1 @ . t")
    arena.do("@", "aim")
    assert size(arena.turn_of("@")) == 10
    arena.do("@", "move", "1")
    assert size(arena) == 7
    assert arena.objection("@", "aim")


def test_running_spoils_shots_both_ways_and_makes_a_charge():
    arena = skirmish("@ . . . . . 1 t", t=fighter(**UNARMED))
    arena.do("@", "run", None, 5, 6, 4)
    assert arena.rules.movement(arena["@"]) == 11
    arena.do("@", "move", "1")
    assert parts(arena)["Running"] == -2
    assert parts(arena, key="attack:sword")["Charge"] == 1
    arena = skirmish()
    arena["t"].sheet.turn.moved = 6
    assert parts(arena)["Target running"] == -2


def test_the_second_attacker_in_a_round_gangs_up():
    arena = skirmish("@ t A", t=fighter(traits=["unliving"], **UNARMED))
    assert size(arena, key="attack:sword") == 6
    hit(arena, 0, key="attack:sword")
    assert size(arena.turn_of("A"), "A", "attack:sword") == 7
    next_round(arena)
    assert size(arena.turn_of("A"), "A", "attack:sword") == 6


def test_a_botched_shot_into_a_melee_is_rolled_again_at_a_friend():
    arena = skirmish("@ . t A")
    assert parts(arena)["Into a melee"] == -3
    arena.do("@", "attack:gun", "t", 1, 2, 2, 2, *scoring(4, 7))
    assert (arena["t"].sheet.wound, arena["A"].sheet.wound) == (0, WOUNDED)


def test_an_area_is_rolled_once_for_each_protection():
    me = fighter(gun={"radius": 1})
    arena = skirmish("@ . a t b", me=me, b=fighter(armour={"kinetic": 2}))
    arena.do("@", "attack:gun", "t", *scoring(4, 7), *scoring(0, 5))
    assert [arena[mark].sheet.wound for mark in "atb"] == [WOUNDED, WOUNDED, 0]


def test_a_grenade_is_used_up_and_ignores_the_cap():
    arena = skirmish("@ . . t", me=fighter(gear={"copper-grenade": 1}))
    assert size(arena, key="attack:copper-grenade") == 8
    hit(arena, 0, key="attack:copper-grenade")
    assert not arena["@"].gear


def test_recoil_moves_a_stunned_target_a_hex():
    arena = skirmish("@ . t 1", me=fighter(gun={"properties": ["recoil"]}))
    hit(arena, 2)
    assert arena.cell("t") == arena.cell("1")


def test_a_parry_is_die_for_die_and_no_use_against_shots():
    arena = skirmish("@ t").turn_of("t")
    arena.answer(defence=3)
    arena.do("t", "attack:sword", "@")
    assert parts(arena, "t", "attack:sword", "@")["Parry"] == -3
    assert "Parry" not in parts(arena, "t", "attack:gun", "@")
    assert size(arena.turn_of("@")) == 4


def test_by_default_a_hero_dodges_but_keeps_half_an_attack():
    arena = skirmish(me=fighter(dodge=6))
    hit(arena, 0)
    arena.turn_of("t").do("t", "attack:gun", "@")
    assert arena["@"].sheet.guard.owed == 2


def test_a_turn_with_no_action_is_a_whole_dodge_for_nothing():
    arena = skirmish(me=fighter(dodge=6)).turn_of("t")
    assert parts(arena, "t", target="@")["Dodge"] == -3
    assert size(arena.turn_of("@")) == 7


@pytest.mark.parametrize(
    ("successes", "points", "left", "wound"),
    [(2, 3, 3, 0), (3, 3, 2, 0), (4, 3, 3, WOUNDED), (6, 3, 1, WOUNDED), (6, 1, 0, INCAPACITATED)],
)
def test_by_default_hero_points_keep_a_hero_in_the_fight(successes, points, left, wound):
    arena = skirmish(me=fighter(hero_points=points)).turn_of("t")
    hit(arena, successes, "t", target="@")
    me = arena["@"]
    assert (me.status, me.sheet.hero_points, me.sheet.wound) == ("up", left, wound)


def test_the_shown_drop_allows_for_a_foes_hero_points():
    def drop(points):
        return (
            skirmish(t=fighter(hero_points=points)).forecast("@", "attack:gun", "t").chances[1][1]
        )

    assert drop(0) > drop(1) > drop(2) == 0


def test_a_hero_point_buys_a_success_only_when_asked_for():
    for answers, wound in ({}, 0), ({"success": 1}, WOUNDED):
        arena = skirmish(me=fighter(hero_points=1), t=fighter(4))
        arena.answer(**answers)
        hit(arena, 3)
        assert (arena["t"].sheet.wound, arena["@"].sheet.hero_points) == (wound, not wound)


def test_a_hero_point_buys_a_dodge_while_stunned():
    arena = skirmish(me=fighter(dodge=4, hero_points=1)).turn_of("t")
    hit(arena, 2, "t", target="@")
    arena.answer(**{"stunned-dodge": 1})
    arena.turn_of("t").do("t", "attack:gun", "@")
    assert ("Dodge", -2) in arena.stage.events[-1].rolls[0].modifiers
    assert arena["@"].sheet.hero_points == 0


@pytest.mark.parametrize(("faces", "first"), [((5, 4, 4, 4), "You shoot"), ((5, 4, 5, 4), "The t")])
def test_a_held_action_goes_first_only_by_winning_on_dexterity(faces, first):
    arena = skirmish()
    arena.do("@", "hold")
    arena.turn_of("t").do("t", "attack:gun", "@", *faces)
    arena.turn_of("@")
    shots = [line for line in arena.log.splitlines() if "shoot" in line]
    assert len(shots) == 2
    assert shots[0].startswith(first)


def test_a_mind_pushes_to_get_through_armour():
    arena = skirmish(me=fighter(**UNARMED, armour={"kinetic": 4})).turn_of("t")
    arena["t"].sheet.turn.moved = 1
    drive(conduct.take_turn(arena.stage, arena["t"]))
    assert "pushes for" in arena.log
    assert mighty(arena, "t") < 7


def test_hardness_protects_an_object_and_successes_break_it():
    arena = skirmish("@ = t")
    assert size(arena, key="break", target="=") == 6
    hit(arena, 3, key="break", target="=")
    assert arena.field.feature(arena.cell("=")).id == "splinters"


@pytest.mark.parametrize(
    ("template", "gun", "dice"),
    [("windy", {}, 6), ("crowded", {}, 4), ("high-flux", {"effect": "mental"}, 9),
     ("low-flux", {"effect": "mental"}, 5)],
)  # fmt: skip
def test_scene_templates_are_read_as_dice(template, gun, dice):
    assert size(skirmish(templates=[template], me=fighter(gun=gun))) == dice


def test_long_weapons_and_running_need_room():
    me = fighter(gun={"properties": ["long"]})
    arena = skirmish(templates=["cramped", "crowded"], me=me)
    assert arena.objection("@", "attack:gun", "t") == "No room to use it"
    assert arena.objection("@", "run") == "Crowded"


@pytest.mark.parametrize(("points", "left"), [(2, 1), (1, 1)])
def test_against_two_foes_a_spare_hero_point_goes_on_a_stun(points, left):
    arena = skirmish("@ . t b", me=fighter(hero_points=points))
    next_round(arena)
    hit(arena.turn_of("t"), 2, "t", target="@")
    assert arena["@"].sheet.hero_points == left
    assert ("stunned" in arena["@"].conditions) == (points == left)


def test_a_circumstance_is_recorded_as_a_number_so_that_the_run_can_be_read_back():
    arena = skirmish(me=fighter(gun={"element": "electric"}))
    arena.field.lay(arena.cell("t"), "water")
    assert repr(parts(arena)["In water"]) == "1"


def test_a_held_blow_meets_a_charge_with_the_same_bonus():
    arena = skirmish("@ 1 . . . . . t", me=fighter(attacks=[SWORD]))
    arena.do("@", "hold")
    arena.turn_of("t").do("t", "run", None, 5, 6, 4)
    arena.do("t", "move", "1")
    arena.do("t", "attack:sword", "@", 5, 4, 4, 4)
    blow = next(event for event in arena.stage.events if isinstance(event, Attacked))
    assert ("Set against a charge", 1) in blow.rolls[0].modifiers
    assert "Set against a charge" not in parts(arena.turn_of("@"), key="attack:sword")


@pytest.mark.parametrize("spends", [0, 1])
def test_a_hero_point_takes_a_success_from_a_rival(spends):
    arena = skirmish("@ t", me=fighter(hero_points=1))
    arena.answer(success=spends)
    arena.roll(5, 4, 4, 4)
    verdict = drive(arena.rules.check(arena.stage, arena["t"], "force", (arena["@"], "force")))
    assert (verdict.success, arena["@"].sheet.hero_points) == (not spends, 1 - spends)


def test_a_split_attack_divides_the_pool_and_rolls_for_each_foe():
    arena = skirmish("t @ a", a=fighter())
    key = f"split:{SWORD['id']}"
    arena.do("@", "push:1")
    arena.do("@", key, "t")
    blows = [event for event in arena.stage.events if isinstance(event, Attacked)]
    assert [dict(blow.rolls[0].modifiers)["Split"] for blow in blows] == [-3, -4]
    assert [blow.target.name for blow in blows] == ["t", "a"]
    assert skirmish("@ t").objection("@", key, "t") == "No second foe in reach"
