from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.store import load_library
from engine.errors import BrasshexError
from engine.generate.parties import default_party
from engine.rules.registry import SYSTEMS
from game.lab.lineup import read_lineup
from game.lab.requests import Overrides, read_request
from game.lab.sweeps import read_sweep
from game.wording import plural


def read(line, system="xaos"):
    first, others = read_lineup(load_library(system, homebrew=False), system, line)
    return [team.troops for team in (first, *others)]


def heads(line, system="xaos"):
    return [[(troop.count, troop.creature) for troop in side] for side in read(line, system)]


@pytest.mark.parametrize(
    "line",
    [
        "2 thug, privateer vs 3 giant-rat",
        "2 Thugs and a Privateer v 3 giant rats",
        "thug x2, privateer vs. GIANT RAT ×3",
        "2x thug & 1 privateer versus three giant_rats",
        " two thugs, and the privateer,\tagainst 3 x giant–rat ",
        "thug*2+privateer VS giant rat x 3",
    ],
)
def test_a_line_can_be_typed_in_many_ways(line):
    assert heads(line) == [[(2, "thug"), (1, "privateer")], [(3, "giant-rat")]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_creature_answers_to_its_id_its_name_and_its_plural(system):
    for one in load_library(system).creatures.values():
        line = f"{one.id} vs {one.name} then 2 {plural(one.name)}"
        assert heads(line, system) == [[(1, one.id)], [(1, one.id)], [(2, one.id)]]
    assert read(f"Party vs {one.id}", system)[0] == default_party(load_library(system))


def test_templates_and_gear_can_be_added_in_the_line():
    (ada,), (wolves, construct, thug) = read(
        "ada with a rifle vs 2 undead flaming wolves, construct, construct thug with flight x3"
    )
    assert ada.gear.keys() == {"rifle", "rifle-rounds"}
    assert (wolves.creature, wolves.templates) == ("wolf", ("undead", "flaming"))
    assert (construct.creature, construct.templates) == ("construct", ())
    assert (thug.count, thug.templates) == (3, ("construct", "flight"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("party vs 2 thgus", "character 12: There is no creature or party called 'thgus'. Did you"),
        ("party vs rats", "Did you mean 'giant-rat'?"),
        ("party vs troll", "Try --system uber."),
        ("thug with rifel vs wolf", "Did you mean 'rifle'?"),
        ("2 thugs", "character 8: Expected 'vs'"),
        ("thug vs", "Expected the name of a creature"),
        ("thug vs 0 wolves", "from 1 to 500"),
        ("thug vs -1 wolves", "from 1 to 500"),
        (f"thug vs {'9' * 1_000} wolves", "from 1 to 500"),
        ("thug 2 wolves vs imp", "character 6: Expected a comma"),
        ("thug vs wolf vs imp", "only two sides"),
        ("2 party vs imp", "cannot be counted"),
        ("thug, " * 400, "at most 2,000"),
    ],
)
def test_a_slip_is_pointed_out(line, message):
    with pytest.raises(BrasshexError) as error:
        read(line)
    assert message in str(error.value)


def soup(words):
    return st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=9)


@settings(max_examples=100)
@given(
    soup(
        ["thug", "party", "undead", "rifle", "with", "vs", "then", "the", ",", "x", "2", "²", "a"]
    ),
    st.sampled_from([" ", ""]),
    st.sampled_from(["", "imp vs "]),
)
def test_no_line_crashes_the_reader(words, gap, start):
    with suppress(BrasshexError):
        assert all(read(start + gap.join(words)))


def swept(sweep, line="ada, thug vs 2 thugs, wolf"):
    encounters = read_request([line], Overrides(map="open"))
    return {
        value: case[0] for value, case in read_sweep(load_library("xaos"), encounters, sweep).cases
    }


def test_a_sweep_changes_only_what_it_names():
    assert [[team.size for team in one.sides] for one in swept("thugs=0,5").values()] == [
        [2, 1],
        [2, 6],
    ]
    assert [team.size for team in swept("party.thug=3")[3].sides] == [4, 3]
    assert [troop.count for troop in swept("foes=6")[6].sides[1].troops] == [4, 2]
    assert [one.distance for one in swept("distance=8..2:3").values()] == [8, 5, 2]
    assert list(swept("wolf.courage=0..0.3:0.1")) == [0, 0.1, 0.2, 0.3]
    for name in ("thug.attributes.strength", "Thug.Strength"):
        assert swept(f"{name}=-1..1")[-1].sides[1].troops[0].stats == {
            "attributes": {"strength": -1}
        }
    assert swept("thug.club.damage=3")[3].sides[1].troops[0].stats == {
        "attacks": {"club": {"damage": 3}}
    }
    gear = swept("ada.weapon=revolver,Rifle")["Rifle"].sides[0].troops[0].gear
    assert (gear["rifle"], gear["revolver"], gear["rifle-rounds"] > 0) == (1, 0, True)


@settings(max_examples=60)
@given(
    soup(["thug", "foes", "ada", "weapon", "distance", "strength", "skills", "attacks", "gear"]),
    soup(["1", "..", "-", ",", ":", "0", ".5", "rifle", "true", "999999999"]),
)
def test_no_sweep_crashes_the_reader(path, values):
    with suppress(BrasshexError):
        assert swept(f"{'.'.join(path[:3])}={''.join(values)}")
