"""The book's worked examples, and its chart."""

from math import comb

import pytest
from msgspec.structs import astuple

from engine.dice.odds import mean
from engine.rules.uber import chart, pool
from engine.rules.uber.build import block_of, build_of, mighty_dice
from engine.rules.uber.checks import check_pool, skill_pool, trial
from engine.rules.uber.pool import Throw
from engine.world.commands import drive
from tests.arena import ScriptedDice, library
from tests.engine.rules.uber.skirmish import (
    fighter,
    hit,
    next_round,
    parts,
    scoring,
    size,
    skirmish,
)


def thrown(*faces):
    dice = ScriptedDice()
    dice.faces.extend(faces)
    return pool.cast(dice, len(faces))[0]


@pytest.mark.parametrize(
    ("faces", "throw"),
    [
        ((3, 5, 6, 6), Throw(5, critical=True)),
        ((5, 5, 1, 1, 1), Throw(2, botch=True)),
        ((5, 5, 1, 1, 2), Throw(2)),
        ((1, 2, 3, 4, 5, 6), Throw(3)),
        ((6, 6, 6, 4, 3, 3, 2, 2, 1), Throw(6)),
        ((6, 6, 2), Throw(4, critical=True)),
        ((1, 1, 2, 3, 4), Throw(0, botch=True)),
    ],
)
def test_reading_a_pool(faces, throw):
    assert thrown(*faces) == throw


@pytest.mark.parametrize("dice", [1, 4, 9, 16])
def test_a_die_is_worth_half_a_success(dice):
    odds = pool.odds(dice)
    assert mean(odds, lambda throw: throw.successes) == pytest.approx(dice / 2)
    one = comb(dice, 1) / 6 * (2 / 3) ** (dice - 1)
    assert mean(odds, lambda throw: throw.successes == 1) == pytest.approx(one)


def test_two_dice_botch_seven_times_in_thirty_six():
    assert mean(pool.odds(2), lambda throw: throw.botch) == pytest.approx(7 / 36)


@pytest.mark.parametrize(
    ("attribute", "row"),
    [*enumerate(
        [
            "WIK", "DWIK", "SDWIK", "-SDWIK", "-SSWIK", "--SWIK", "--SSWIK", "---SWIK",
            "---SSWIK", "----SWIK", "----SSWIK", "-----SWIK", "-----SSWIK",
        ]
    )],
)  # fmt: skip
def test_the_damage_chart(attribute, row):
    read = "".join("-SDWIK"[chart.level_of(n, attribute)] for n in range(len(row) + 2))
    assert read == f"-{row}K"


@pytest.mark.parametrize(
    ("successes", "con", "kind", "told"),
    [
        (4, 2, "lethal", "Incapacitated"),
        (2, 3, "lethal", "Stunned"),
        (4, 3, "lethal", "Wounded"),
        (6, 5, "lethal", "Killed"),
        (5, 3, "subdual", "Unconscious"),
        (7, 3, "subdual", "Comatose"),
        (6, 5, "subdual", "Comatose"),
        (8, 2, "subdual", "Comatose"),
        (2, 5, "lethal", "a miss"),
    ],
)
def test_the_hits_of_the_sample_combat(successes, con, kind, told):
    arena = skirmish(me=fighter(gun={"type": kind}), t=fighter(con))
    hit(arena, successes)
    assert told in arena.log


def test_the_unskilled_roll_a_die_less_than_their_attribute():
    arena = skirmish(me=fighter(dex=3, skills={"mechanics": 5}))
    assert skill_pool(arena.stage, arena["@"], "stealth").size == 2
    assert skill_pool(arena.stage, arena["@"], "mechanics").size == 5


@pytest.mark.parametrize("dice", [2, 4, 6, 8, 10])
def test_with_time_to_spare_half_the_pool_succeeds(dice):
    arena = skirmish(me=fighter(skills={"mechanics": dice}))

    def chance(needs):
        return arena.rules.check_odds(arena.stage, arena["@"], "tinker", needs - 1).chances[0][1]

    assert chance(dice // 2) < 1
    arena.stage.scene.fight = None
    assert chance(dice // 2 + 1) < chance(dice // 2) == 1


@pytest.mark.parametrize(
    ("gun", "base", "large", "dice"),
    [
        (6, 4, 0, {4: 6, 8: 5, 16: 4, 32: 3}),
        (4, 2, 0, {2: 4, 4: 3, 8: 2}),
        (4, 2, 1, {2: 4, 4: 4, 8: 4, 16: 3}),
    ],
)
def test_each_doubling_of_range_costs_a_die_unless_the_target_is_large(gun, base, large, dice):
    for hexes, expected in dice.items():
        me = fighter(gun={"dice": gun, "range": base})
        arena = skirmish(f"@ {'. ' * (hexes - 1)}t", me=me, t=fighter(size=large))
        assert size(arena) == expected


def test_piercing_halves_three_protection_to_one():
    me = fighter(gun={"properties": ["piercing"]})
    assert size(skirmish(me=me, t=fighter(armour={"kinetic": 3}))) == 6


def test_a_vulnerability_adds_two_dice():
    me = fighter(gun={"dice": 6, "element": "electric"})
    assert size(skirmish(me=me, t=fighter(traits=["conductive"]))) == 8


def test_four_dice_of_dodge_buy_two_protection_and_leave_two_to_attack():
    arena = skirmish(me=fighter(dodge=4, gun={"dice": 6}))
    hit(arena, 0)
    arena.answer(defence=2)
    arena.turn_of("t").do("t", "attack:gun", "@")
    assert parts(arena, "t", target="@")["Dodge"] == -2
    assert size(arena.turn_of("@")) == 2


def test_eight_dice_become_sixteen_for_the_whole_pool_and_a_wound():
    arena = skirmish(me=fighter(gun={"dice": 8}))
    arena.do("@", "push:4")
    arena.do("@", "sacrifice:4")
    assert size(arena) == 16
    hit(arena, 0)
    assert (mighty_dice(arena.stage.library, arena["@"]), arena["@"].sheet.wound) == (0, 3)


def test_a_wounded_character_who_pushes_four_is_incapacitated():
    arena = skirmish()
    arena["@"].sheet.wound = chart.WOUNDED
    arena.do("@", "sacrifice:4")
    hit(arena, 0)
    assert arena["@"].sheet.wound == chart.INCAPACITATED


def test_seven_mighty_dice_buy_four_more_only_with_a_stun():
    arena = skirmish()
    with pytest.raises(KeyError):
        arena.action("@", "push:4")
    arena.do("@", "push:2")
    arena.do("@", "sacrifice:2")
    assert size(arena) == 11
    hit(arena, 0)
    assert mighty_dice(arena.stage.library, arena["@"]) == 5
    assert "stunned" in arena["@"].conditions


def test_stunned_after_acting_loses_the_next_round_and_is_exposed_until_it_ends():
    arena = skirmish(t=fighter(traits=["unliving"])).turn_of("t").turn_of("@")
    hit(arena, 2)
    next_round(arena)
    assert arena.rules.is_spent(arena.turn_of("t").stage, arena["t"])
    assert parts(arena.turn_of("@"))["Target Stunned"] == 4
    next_round(arena)
    assert not arena["t"].conditions


def test_a_twenty_foot_fall_is_eight_dice_and_breakfall_softens_it():
    for skills, wound in ({}, chart.WOUNDED), ({"breakfall": 2}, 0):
        arena = skirmish(me=fighter(skills=skills, armour={"kinetic": 3}))
        arena.roll(4, 4, 4, 4, 5, 5, 5, 5, 6, 2)
        drive(arena.rules.fall(arena.stage, arena["@"], 20))
        assert arena["@"].sheet.wound == wound
        assert "prone" in arena["@"].conditions


def test_the_spiders_ambush_is_nine_dice():
    arena = skirmish("@ t", me="mechanical-spider")
    arena["t"].mind.alert = False
    assert size(arena, key="attack:needle") == 9


def test_the_worst_stealth_comes_off_the_surprise_roll():
    sly = fighter(skills={"stealth": 4})
    arena = skirmish("@ A . t", me=sly, A=sly, t=fighter(skills={"perception": 4}))
    arena.stage.scene.sneaking = True
    arena.rules.surprise(arena.stage, arena["t"])
    next_round(arena, *scoring(2, 4), *scoring(4, 4), *scoring(4, 4))
    assert arena["t"].sheet.bout.surprise == 1


@pytest.mark.parametrize(
    ("who", "dice"),
    {
        "hargate-morrisay": 9, "celeste-marquis": 7, "jinkins-257": 8, "twister": 8,
        "captain-spaalding": 7, "nykolas": 8, "gossamer-willowfly": 7, "madburner": 9,
        "dark-fingers": 0, "zeke-seabury": 6, "jack-croucher": 5, "honor-blade": 9,
        "tower-shield": 8, "guild-mercenary": 7, "man-at-arms": 5, "rogue": 5,
        "giant-octopus": 10, "gremlin": 5, "rotter": 5, "mechanical-spider": 4,
        "giant-automaton": 10, "aether-creature": 8, "raptor": 7,
    }.items(),
)  # fmt: skip
def test_the_books_cast_and_their_mighty_dice(who, dice):
    actor = skirmish(me=who)["@"]
    assert build_of(library("uber"), actor).mighty == dice
    assert block_of(library("uber"), actor).source == "book"


@pytest.mark.parametrize(
    ("who", "scores"),
    {
        "hargate-morrisay": (3, 4, 3, 5, 4, 4), "celeste-marquis": (3, 3, 3, 5, 3, 5),
        "jinkins-257": (4, 4, 5, 5, 2, 2), "twister": (2, 5, 2, 6, 3, 2),
        "captain-spaalding": (4, 4, 5, 4, 3, 4), "nykolas": (3, 5, 3, 5, 3, 4),
        "gossamer-willowfly": (1, 4, 2, 4, 2, 4), "madburner": (4, 3, 4, 4, 3, 3),
        "dark-fingers": (2, 3, 2, 3, 2, 3), "zeke-seabury": (3, 3, 2, 2, 2, 3),
        "jack-croucher": (2, 2, 2, 3, 2, 3), "honor-blade": (4, 4, 4, 4, 3, 3),
        "tower-shield": (4, 4, 4, 4, 4, 2), "guild-mercenary": (3, 2, 3, 2, 2, 2),
        "man-at-arms": (2,) * 6, "rogue": (2,) * 6, "giant-octopus": (12, 3, 8, 0, 0, 0),
        "gremlin": (0, 4, 1, 1, 0, 1), "rotter": (2, 1, 2, 0, 0, 0),
        "mechanical-spider": (1, 3, 2, 1, 0, 0), "giant-automaton": (8, 2, 6, 1, 1, 1),
        "aether-creature": (3, 4, 2, 4, 3, 3), "raptor": (3, 5, 3, 1, 0, 0),
    }.items(),
)  # fmt: skip
def test_the_books_cast_and_their_attributes(who, scores):
    assert astuple(library("uber").creatures[who].attributes) == scores


@pytest.mark.parametrize(("faces", "botch"), [((6, 6, 2, 3, 4), False), ((5, 5, 1, 1, 1), True)])
def test_short_of_five_successes_is_a_failure_and_may_be_a_botch(faces, botch):
    arena = skirmish(me=fighter(skills={"mechanics": 5}))
    arena.roll(*faces)
    task = trial(arena.stage, arena["@"], "tinker", 4)
    verdict, botched = drive(task.roll(arena.stage, arena["@"]))
    assert (task.needs, verdict.success, botched) == (5, False, botch)


def test_two_dice_of_dodge_buy_one_protection():
    arena = skirmish(me=fighter(dodge=2))
    hit(arena, 0)
    arena.answer(defence=1)
    arena.turn_of("t").do("t", "attack:gun", "@")
    assert parts(arena, "t", target="@")["Dodge"] == -1
    assert size(arena.turn_of("@")) == 7 - 2


def test_two_points_of_helmeted_armour_come_off_stealth_and_perception():
    skills = {"stealth": 5, "perception": 5}
    arena = skirmish(me=fighter(skills=skills, bulk=2, helmet=True), t="man-at-arms")
    assert [check_pool(arena.stage, arena["@"], c).size for c in ("sneak", "notice")] == [3, 3]
    assert check_pool(arena.stage, arena["t"], "notice").size == 3 - 1


def test_a_mental_blast_is_pushed_to_nine_dice_with_a_stun():
    blast = {"effect": "mental", "type": "subdual", "resisted_by": "intelligence", "radius": 2}
    arena = skirmish("@ . . . t", me=fighter(gun=blast), t=fighter(con=6))
    arena.do("@", "sacrifice:2")
    assert size(arena) == 9
    arena.do("@", "attack:gun", "t", 6, 6, 6, 4, 3, 3, 2, 2, 1)
    assert arena["t"].sheet.wakes_at - arena.stage.round == 2 * 8640
    assert "stunned" in arena["@"].conditions
