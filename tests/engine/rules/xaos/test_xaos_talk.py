"""Social combat. The first three tests are the book's examples, with dice chosen to fit."""

import pytest

from engine.rules.customs import Argument
from engine.rules.xaos.sheet import PRIDE
from engine.world.commands import drive
from tests.arena import Arena
from tests.engine.rules.xaos.bout import BLANK, fighter, named, wounds


def talk(speaker, listener):
    return Arena("@ t", {"@": speaker, "t": listener})


def exchange(arena, argument, *throws):
    customs, pair = arena.rules.customs, (arena.stage, arena["@"], arena["t"])
    arena.roll(*throws)
    told = len(arena.stage.events)
    verdict = drive(customs.argue(*pair, argument))
    assert len(arena.stage.events) == told
    drive(customs.smart(*pair, verdict))
    return verdict


def odds(arena, argument):
    return arena.rules.customs.argument_odds(arena.stage, arena["@"], arena["t"], argument)


def egos(arena):
    return wounds(arena, "@", PRIDE), wounds(arena, "t", PRIDE)


def totals(verdict):
    return [roll.total for roll in verdict.rolls]


def test_virgil_intimidates_bethany_for_two_ego():
    arena = talk(fighter(skills={"intimidate": 2}), fighter(skills={"discipline": 1}))
    verdict = exchange(arena, Argument("menace"), "+000", BLANK)
    assert (totals(verdict), verdict.success, egos(arena)) == ([3, 1], True, (0, 2))


def test_virgil_fails_to_persuade_her_and_takes_one():
    arena = talk(fighter(skills={"persuasion": 1}), fighter(skills={"discipline": 1}))
    verdict = exchange(arena, Argument("sway"), BLANK, "+000")
    assert (totals(verdict), verdict.success, egos(arena)) == ([1, 2], False, (1, 0))


def test_bethanys_leverage_is_capped_by_her_presence_and_the_smuggler_holds():
    arena = talk(fighter(presence=2), fighter(presence=2, skills={"discipline": 2}))
    verdict = exchange(arena, Argument("menace", leverage=(("Revolver", 3),)), "+000", "+++0")
    assert named(verdict.rolls[0]) == {"Presence": 2, "Revolver": 3, "Capped by Presence": -1}
    assert named(verdict.rolls[1]) == {"Presence": 2}
    assert (totals(verdict), verdict.success, egos(arena)) == ([5, 5], False, (0, 0))


def test_subterfuge_meets_deduction():
    arena = talk(fighter(skills={"subterfuge": 2}), fighter(skills={"deduction": 1}))
    forecast = odds(arena, Argument("bluff"))
    assert [named(term) for term in forecast.terms] == [{"Subterfuge": 2}, {"Deduction": 1}]
    assert forecast.chance == pytest.approx(0.58, abs=0.01)


def test_anyone_can_use_a_point_of_leverage_and_circumstances_are_not_capped():
    arena = talk(fighter(presence=-1), fighter())
    term = odds(arena, Argument("sway", (("Friendly", 2),), (("Secret", 2),))).terms[0]
    assert (named(term)["Friendly"], named(term)["Capped by Presence"]) == (2, -1)


def test_a_fumble_with_the_higher_total_fails_and_harms_nobody():
    arena = talk(fighter(skills={"persuasion": 6}), fighter())
    assert not exchange(arena, Argument("sway"), "----", BLANK).success
    assert egos(arena) == (0, 0)


def test_a_full_ego_is_withdrawn_but_not_at_the_first_word():
    arena = talk(fighter(skills={"intimidate": 3}), fighter(ego=(1, 1, 1)))
    exchange(arena, Argument("menace"), BLANK, BLANK)
    assert arena["t"].status == "up"
    exchange(arena, Argument("menace"), BLANK, BLANK)
    track = arena.rules.customs.composure(arena.stage, arena["t"])
    assert (track.marked, track.state, arena["t"].status) == (3, "Withdrawn", "down")


def test_what_has_no_ego_can_lose_an_argument_unharmed():
    arena = talk(fighter(skills={"intimidate": 3}), fighter(ego=(0, 0, 0)))
    assert exchange(arena, Argument("menace"), BLANK, BLANK).success
    assert arena["t"].status == "up"
    assert arena.rules.customs.composure(arena.stage, arena["t"]) is None
