"""Either side may hold heroes or common creatures, and the lab counts what befalls them."""

import pytest

from engine.rules.repertoire import repertoire
from engine.rules.uber.chart import COMATOSE, INCAPACITATED, KILLED, SHOCKED, WOUNDED
from engine.rules.uber.morale import Band
from tests.engine.rules.uber.skirmish import fighter, hit, next_round, scoring, skirmish


def cast_as(arena, mark, part):
    arena[mark].part = part
    arena.stage.refresh(arena[mark])
    return arena[mark]


@pytest.mark.parametrize("part", ["extra", "companion"])
def test_what_an_actor_can_do_goes_by_its_part(part):
    arena = skirmish("@ A . t")
    friend, foe = (repertoire(arena.stage, cast_as(arena, mark, part)) for mark in "At")
    assert list(friend) == list(foe)
    assert ("sacrifice:2" in foe) == (part == "companion")


@pytest.mark.parametrize(("part", "status"), [("extra", "dead"), ("companion", "down")])
@pytest.mark.parametrize(("attacker", "victim"), ["@t", "tA"])
def test_heroes_collapse_and_common_creatures_die(attacker, victim, part, status):
    arena = skirmish("@ . t . A").turn_of(attacker)
    cast_as(arena, victim, part)
    hit(arena, 6, attacker, target=victim)
    assert arena[victim].status == status


@pytest.mark.parametrize(("part", "routed"), [("extra", True), ("companion", False)])
@pytest.mark.parametrize(("attacker", "victim"), ["@t", "tA"])
def test_only_common_creatures_test_morale(attacker, victim, part, routed):
    arena = skirmish("@ . t . A").turn_of(attacker)
    cast_as(arena, victim, part)
    hit(arena, 0, attacker, target=victim)
    next_round(arena)
    assert arena[victim].mind.routed == routed


@pytest.mark.parametrize(("courage", "successes", "routed"), [(0, 4, True), (1, 0, False)])
def test_no_courage_always_runs_and_full_courage_never(courage, successes, routed):
    arena = skirmish(t=fighter(bravery=2))
    arena["t"].mind.courage = courage
    hit(arena, 0)
    next_round(arena, *scoring(successes, 6))
    assert arena["t"].mind.routed == routed


def test_courage_stands_in_for_bravery_and_a_chief_leads():
    arena = skirmish("@ A . t b", t=fighter(attributes={"charisma": 3}), b=fighter(bravery=1))
    arena["t"].mind.is_chief, arena["b"].mind.courage = True, 0.25
    dice = Band(arena.stage, [arena["t"], arena["b"]]).pool_for(arena["b"])
    assert dict(dice.parts) == {"Morale": 4, "Leader": 3, "Raw": -2}


def test_the_party_can_be_surprised_until_the_turn_ends():
    arena = skirmish().turn_of("t")
    arena.rules.surprise(arena.stage, arena["@"])
    assert "unaware" in arena["@"].conditions
    next_round(arena, *scoring(1, 3))
    assert (arena["@"].conditions, arena["@"].sheet.bout.surprise) == ({}, 2)


@pytest.mark.parametrize(
    ("kind", "successes", "levels"),
    [("lethal", 1, 0), ("lethal", 2, 1), ("lethal", 3, 2), ("lethal", 4, 3), ("subdual", 5, 4)],
)
def test_the_ledger_counts_every_level(kind, successes, levels):
    arena = skirmish(me=fighter(gun={"type": kind}))
    hit(arena, successes)
    ledger = arena.stage.ledger
    assert ledger.taken[arena["t"].id] == ledger.dealt[arena["@"].id] == levels


def test_mighty_dice_count_as_spent_even_once_they_are_back():
    arena = skirmish()
    stage, me = arena.stage, arena["@"]
    before = arena.rules.supplies(stage, me)["Mighty Dice"]
    arena.do("@", "push:3")
    hit(arena, 0)
    arena.rules.stand_down(stage, me)
    assert before - arena.rules.supplies(stage, me)["Mighty Dice"] == 4


@pytest.mark.parametrize(
    ("wound", "senseless", "dying"),
    [(KILLED, 0, True), (INCAPACITATED, SHOCKED, True), (WOUNDED, COMATOSE, True),
     (WOUNDED, SHOCKED, False), (0, COMATOSE, False)],
)  # fmt: skip
def test_who_will_not_last_unless_treated(wound, senseless, dying):
    arena = skirmish()
    me = arena["@"]
    me.sheet.wound, me.sheet.senseless = wound, senseless
    assert arena.rules.is_dying(arena.stage, me) == dying
    arena.rules.stabilise(me)
    assert not arena.rules.is_dying(arena.stage, me)


def test_first_aid_does_not_raise_a_creature_whose_wound_keeps_it_down():
    arena = skirmish("@ A . t", me=fighter(skills={"first-aid": 6}))
    patient = cast_as(arena, "A", "extra")
    patient.sheet.wound, patient.sheet.senseless = INCAPACITATED, SHOCKED
    arena.stage.set_status(patient, "down")
    arena.do("@", "first-aid", "A", *scoring(4, 6))
    assert (patient.status, patient.sheet.treated) == ("down", True)
