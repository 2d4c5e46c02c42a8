import pytest

from content.store import load_library
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.generate.parties import default_party
from engine.rules.registry import SYSTEMS
from engine.simulate.series import Series
from engine.simulate.trials import prepare
from engine.simulate.variations import resized


def fight_of(system, ours, theirs):
    sides = Team(troops=tuple(ours)), Team(troops=tuple(theirs), courage=1)
    return Encounter(system=system, sides=sides, map=Ground(kind="open"), distance=3)


def middling_fight(system):
    library = load_library(system)
    foes = library.kinds["creature"].values()
    foe = min(foes, key=lambda creature: abs(creature.threat - 2))
    return library, fight_of(system, default_party(library), [Troop(creature=foe.id, count=4)])


@pytest.mark.parametrize("system", SYSTEMS)
def test_wounds_and_supplies_carry_over_and_each_stage_has_its_own_dice(system):
    library, encounter = middling_fight(system)
    series, fresh = Series(library, [encounter] * 3), prepare(library, encounter)
    fought = [series.fight(number) for number in range(1, 5)]
    later = [bout for bouts in fought for bout in bouts[1:]]
    numbers = [bout.number for bouts in fought for bout in bouts]
    assert len(set(numbers)) == len(numbers)
    assert all(fresh.fight(bout.number, bout.veterans) == bout.result for bout in later)
    assert any(fresh.fight(bout.number) != bout.result for bout in later)


def test_a_series_cannot_fire_more_than_it_set_out_with():
    ada = Troop(creature="ada-quill", gear={"revolver-bullets": 7})
    encounter = fight_of("xaos", [ada], [Troop(creature="giant-rat", count=2)])
    series = Series(load_library("xaos"), [encounter] * 8)
    whole = series.tally([(1, series.results(1))]).whole
    in_the_cylinder = 6
    assert 0 < whole.tolls[0].spent["revolver bullets"] <= 7 + in_the_cylinder


def test_only_a_win_leads_on_and_nobody_dies_twice():
    ours = [Troop(creature="thug", count=4)]
    encounter = fight_of("xaos", ours, [Troop(creature="thug", count=2)])
    series = Series(load_library("xaos"), [encounter] * 4)
    whole, stages, _ = series.tally((n, series.results(n)) for n in range(1, 13))
    assert [stage.fights for stage in stages] == [12, *(one.wins.times for one in stages[:-1])]
    assert whole.wins.times == stages[-1].wins.times < 12
    assert whole.actor_turns == sum(stage.actor_turns for stage in stages)
    for place in range(4):
        assert whole.tolls[place].dead == sum(stage.tolls[place].dead for stage in stages)


def test_a_side_grows_in_its_own_mix_and_keeps_one_leader():
    troops = [
        Troop(creature="gang-boss", leader=True),
        Troop(creature="thug", count=4),
        Troop(creature="wolf", count=2),
    ]
    counts = [[troop.count for troop in resized(troops, total)] for total in range(1, 14)]
    assert (counts[0], counts[6], counts[12]) == ([1, 0, 0], [1, 4, 2], [1, 8, 4])
    assert all(list(column) == sorted(column) for column in zip(*counts, strict=True))
