"""How an encounter's fight ends: the field, aims, waves, draws and the dying."""

import pytest

from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.rules.registry import SYSTEMS
from engine.simulate.referee import STALEMATE
from engine.simulate.trials import prepare
from tests.arena import library
from tests.benchmarks.mirrors import mirror

STATUE = {"speed": 0, "combat_actions": 0, "defensive_actions": 0, "courage": 1}
THUG, REVENANT = Troop(creature="thug"), Troop(creature="revenant")


def fought(ours, theirs, fights=10, system="xaos", **more):
    sides = tuple(side if isinstance(side, Team) else Team(troops=side) for side in (ours, theirs))
    encounter = Encounter(system=system, sides=sides, map=Ground(kind="open"), **more)
    trials = prepare(library(system), encounter)
    return [trials.fight(number) for number in range(fights)]


def test_sides_that_cannot_get_at_each_other_draw():
    statue = Troop(creature="thug", stats=STATUE)
    assert {(r.verdict, r.rounds) for r in fought((statue,), (statue,), 2)} == {("draw", STALEMATE)}


def test_a_side_that_only_has_to_last_wins_when_the_time_is_up():
    statue = Troop(creature="thug", stats=STATUE)
    (result,) = fought(Team(troops=(statue,), aim="survive", rounds=20), (statue,), 1)
    assert (result.verdict, result.rounds) == ("win", 20)


def test_felling_the_leader_can_win_with_the_rest_still_standing():
    chief = Troop(creature="thug", leader=True, stats=STATUE)
    guards = Troop(creature="ironclad", count=3, stats=STATUE)
    for result in fought(
        Team(troops=(Troop(creature="ada-quill"),), aim="leader"), (chief, guards)
    ):
        assert result.verdict == "win"
        assert result.fates[1].status == "down"
        assert any(fate.status == "up" for fate in result.fates[2:])


def test_a_wave_comes_on_time_or_as_soon_as_the_field_is_empty():
    statue, late = Troop(creature="thug", stats=STATUE), Troop(creature="revenant", arrives=5)
    assert all(result.rounds > 5 for result in fought((statue,), (statue, late), 3))
    hurried = fought((REVENANT,), (statue, Troop(creature="thug", arrives=30)), 3)
    assert all(r.rounds < 30 and r.fates[2].status != "due" for r in hurried)


@pytest.mark.parametrize(("quarter", "status"), [(False, "dead"), (True, "down")])
def test_the_dying_of_a_beaten_side_are_lost_unless_given_quarter(quarter, status):
    results = fought(Team(troops=(THUG,), courage=1), (REVENANT,), quarter=quarter)
    assert {(result.verdict, result.fates[0].status) for result in results} == {("loss", status)}


@pytest.mark.parametrize(("courage", "flees"), [(0, True), (1, False)])
def test_a_sides_courage_stands_in_for_its_creatures(courage, flees):
    gang = Team(troops=(Troop(creature="thug", count=6),), courage=courage)
    wins = [r for r in fought((REVENANT, REVENANT), gang) if r.verdict == "win"]
    assert any(fate.status in ("up", "gone") for r in wins for fate in r.fates[2:]) is flees


@pytest.mark.parametrize("system", SYSTEMS)
def test_sharp_play_beats_careless_play(system):
    wins = sum(mirror(system, str(seed), 12)[1]["win"] for seed in range(5))
    assert wins > 36
