"""The book's own examples, played out. Where it prints only totals, the dice are chosen to fit."""

import pytest

from engine.rules.xaos import fudge
from engine.rules.xaos.sheet import MIND, PRIDE
from tests.arena import Arena
from tests.engine.rules.xaos.bout import (
    BESIDE,
    BLANK,
    apart,
    attack_roll,
    attacks,
    blade,
    bout,
    check,
    defence_roll,
    fighter,
    gun,
    hurt,
    left,
    named,
    wounds,
)


def state(arena, mark):
    return arena.rules.describe(arena.stage, arena[mark]).tracks[0].state


def test_a_raw_roll():
    arena = bout()
    arena.roll("++-0")
    assert fudge.roll(arena.dice).throw.total == 1


def test_a_punch_adds_brawl():
    arena = bout(fighter(skills={"brawl": 2}))
    arena.do("@", "attack:fists", "t", "+--0")
    assert attack_roll(arena).total == 1


def test_the_derringer_and_the_rat():
    shooter = fighter("derringer", skills={"pistols": 2})
    arena = bout(shooter, fighter(skills={"athletics": 2}), apart(3))
    arena.do("@", "attack:derringer", "t", "++--", "+--0")
    assert (attack_roll(arena).total, defence_roll(arena).total) == (2, 1)
    assert attacks(arena)[-1].result == "hit"


@pytest.mark.parametrize(("dice", "lifts"), [("+000", True), (BLANK, False)])
def test_lifting_the_gate_adds_strength(dice, lifts):
    assert check(bout(fighter(strength=1)), "@", "force", 2, dice).success is lifts


def test_an_attribute_standing_in_for_a_skill():
    """The example drops the attribute of +1, although its rule only takes 1 from it: so +0."""
    verdict = check(bout(fighter(agility=1)), "@", "sneak", 0, BLANK)
    assert verdict.rolls[0].modifiers == (("Agility, untrained", 0),)


def test_mechanics_is_rolled_alone():
    """This example piles an attribute on the skill. No other does, so only the skill counts."""
    arena = bout(fighter(agility=2, skills={"mechanics": 2}))
    assert check(arena, "@", "tinker", 0, BLANK).rolls[0].total == 2


def test_virgil_cuts_through_shield_and_coat():
    virgil = fighter(attacks=blade(bonus=2, damage=1))
    arena = bout(virgil, fighter("shield", "studded-leather", strength=1))
    arena.do("@", "attack:blade", "t", "+++0", "+000")
    assert attack_roll(arena).total == 5
    assert (defence_roll(arena).name, defence_roll(arena).total) == ("block", 3)
    assert wounds(arena) == 1


def test_virgils_bad_dodge_adds_to_the_damage():
    arena = bout(fighter(attacks=gun(bonus=2)), fighter(agility=1), apart(3))
    arena.do("@", "attack:gun", "t", "+000", "---0")
    assert (defence_roll(arena).name, defence_roll(arena).total) == ("dodge", -2)
    assert wounds(arena) == 5


@pytest.mark.parametrize(("dice", "stable"), [("++00", True), ("+000", False)])
def test_two_past_the_last_box_needs_first_aid_at_two(dice, stable):
    medic = fighter(skills={"first-aid": 0})
    arena = bout(medic, drawing="F @ . t", others={"F": fighter()})
    arena.stage.scene.lethal = True
    hurt(arena, "F", 4)
    hurt(arena, "F", 4)
    arena.do("@", "first-aid", "F", dice)
    assert (arena["F"].sheet.dies_at is None) is stable


def test_perception_halves_an_obscured_penalty():
    arena = bout(fighter(perception=2), templates=["dark"])
    modifiers = named(check(arena, "@", "notice", 0, BLANK).rolls[0])
    assert modifiers["Dark"] + modifiers["Keen senses"] == -1


def test_agility_caps_what_perception_does_for_range():
    """The example's gun has shorter bands than the derringer of the weapon table."""
    arena = bout(fighter(attacks=gun(), perception=3, agility=1), drawing=apart(12))
    arena.do("@", "attack:gun", "t")
    assert named(attack_roll(arena))["Long range"] == -2
    assert attack_roll(arena).total == -1


def test_boris_survives_the_fire_with_a_flaw():
    arena = bout(fighter(destiny=4))
    arena.stage.scene.lethal = True
    hurt(arena, "@", 9, element="fire")
    arena.stage.world.time += 60
    arena.turn_of("@")
    boris = arena["@"]
    assert (boris.status, boris.sheet.destiny, len(boris.traits)) == ("down", 0, 1)


def test_two_damage_fills_two_bruised_boxes():
    arena = bout(fighter(attacks=gun(damage=1)), drawing=apart(3))
    arena.do("@", "attack:gun", "t", "+000", BLANK)
    assert (wounds(arena), state(arena, "t")) == (2, "Bruised")
    assert wounds(arena, track=MIND) == wounds(arena, track=PRIDE) == 0


def test_griswold_is_jammed_for_five_rounds():
    """The book jams a device, and gives guns the same rule. The sum needs a skill of +0."""
    arena = bout(fighter(attacks=gun()), drawing=apart(3))
    arena.do("@", "attack:gun", "t", "----", BLANK)
    assert arena["@"].sheet.jammed["gun"] - arena.stage.round == 5


def test_allen_wins_the_initiative():
    arena = Arena(BESIDE, {"@": fighter(), "t": fighter()})
    charles, allen = arena["@"], arena["t"]
    arena.roll("-000", "++00")
    assert arena.rules.turn_order(arena.stage, [charles, allen]) == [allen, charles]


def test_charles_blocks_the_sword():
    """The book grants him two Defensive Actions, but Agility +0 earns only one."""
    arena = bout(fighter(attacks=blade(bonus=1, damage=2)), fighter("shield", strength=1))
    assert left(arena, "t")[1] == 1
    arena.do("@", "attack:blade", "t", "++00", "+++0")
    assert (attack_roll(arena).total, defence_roll(arena).total, wounds(arena)) == (3, 5, 0)


@pytest.mark.parametrize(("second_roll", "damage"), [("0--0", 2), ("+--0", 3)])
def test_charles_clubs_allen(second_roll, damage):
    """The book forgets that four pluses roll again. Its 2 holds if that roll shows no plus."""
    allen = fighter("studded-leather", agility=1, strength=1, constitution=(2, 2, 1))
    arena = bout(fighter("club", skills={"bludgeons": 2}), allen)
    arena.do("@", "attack:club", "t", "++++", second_roll, "++00")
    assert (defence_roll(arena).total, wounds(arena)) == (3, damage)


@pytest.mark.parametrize(("weapon", "damage", "level"), [(1, 2, "Bruised"), (2, 3, "Hurt")])
def test_allen_shoots_through_chainmail(weapon, damage, level):
    """A lead of 1 and a gun of 1 make 2. The printed 3, and Hurt, need a gun of 2."""
    charles = fighter("chainmail", strength=2, constitution=(2, 3, 1))
    arena = bout(fighter(attacks=gun(bonus=2, damage=weapon)), charles, apart(3))
    arena.do("@", "attack:gun", "t", "+000", "++00")
    assert (wounds(arena), state(arena, "t")) == (damage, level)
    assert check(arena, "t", "agility", 0, BLANK).rolls[0].total == -(level == "Hurt")


def test_the_panther_sneaks_in_but_fails_the_lock():
    """Locks take Mechanics here, so that stands in for his Legerdemain."""
    arena = bout(fighter(skills={"stealth": 2, "mechanics": 1}))
    assert check(arena, "@", "sneak", 2, "+000").success
    verdict = check(arena, "@", "tinker", 3, "--00")
    assert (verdict.success, verdict.rolls[0].total) == (False, -1)
