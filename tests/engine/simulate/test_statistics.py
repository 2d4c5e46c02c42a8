import pickle
from functools import reduce
from operator import add

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice.stream import Dice
from engine.errors import UnknownName
from engine.hexes.grid import NOWHERE
from engine.simulate.chances import Chance
from engine.simulate.difficulty import band_named, band_of
from engine.simulate.statistics import Tally
from engine.simulate.trials import Combatant, Fate, Result

ROSTER = (
    Combatant("Ada", "ada", "party", 1),
    Combatant("Bram", "bram", "party", 2),
    Combatant("thug", "thug", "foes", 3),
)
UNHURT = Fate("up", 1.0, NOWHERE, 4, 0, {"bullets": 2})
DOWN = Fate("down", 0.0, 7, 1, 6, {})
DEAD = Fate("dead", 0.0, 8, 0, 9, {"Destiny": 1})
FLED = Fate("gone", 0.0, NOWHERE, 2, 1, {})


def result(verdict, rounds, *fates):
    return Result(verdict, rounds, actor_turns=3 * rounds, attacks=rounds, hits=1, fates=fates)


def made_up(number):
    dice = Dice("made up", number)
    fates = [dice.choice([UNHURT._replace(vigour=dice.fraction()), DOWN, DEAD]) for _ in ROSTER]
    return result(dice.choice(["win", "loss", "draw"]), dice.between(1, 3), *fates)


def tally_of(results):
    tally = Tally.of(ROSTER)
    for number, one in results:
        tally.add(number, one)
    return tally


FIVE = [
    result("win", 2, UNHURT, UNHURT, FLED),
    result("win", 5, UNHURT, DOWN, DEAD),
    result("loss", 3, DEAD, DOWN, UNHURT),
    result("draw", 41, UNHURT, UNHURT, UNHURT),
    result("win", 1, UNHURT, UNHURT, DEAD),
]


def test_only_the_first_sides_drops_and_deaths_count_as_risk():
    tally = tally_of(enumerate(FIVE, 1))
    assert (tally.wins, tally.losses, tally.draws) == ((3, 5), (1, 5), (1, 5))
    assert (tally.drops, tally.deaths) == ((2, 5), (1, 5))
    assert tally.falls == {7: 2, 8: 1}
    assert (tally.mean_rounds, tally.actor_turns, tally.attacks) == (10.4, 156, 52)
    ada, bram, thug = tally.tolls
    assert (ada.dead, ada.dealt, ada.taken, ada.spent) == (1, 16, 9, {"bullets": 8, "Destiny": 1})
    assert (bram.dropped, bram.won_though_dropped, thug.fled, thug.dead) == (2, 1, 1, 2)


def test_the_examples_are_the_middle_fight_the_quickest_clean_win_and_the_deadliest_loss():
    examples = tally_of(enumerate(FIVE, 1)).examples()
    assert {name: one.number for name, one in examples.items()} == {
        "typical": 2,
        "best": 5,
        "worst": 3,
    }


@given(st.permutations(range(60)), st.integers(1, 20))
def test_a_tally_is_the_same_however_it_is_shared_out(numbers, size):
    shares = [numbers[start : start + size] for start in range(0, 60, size)]
    merged = reduce(add, (tally_of((n, made_up(n)) for n in share) for share in shares))
    whole = tally_of((n, made_up(n)) for n in range(60))
    assert merged == whole
    assert (merged.examples(), merged.rounds) == (whole.examples(), whole.rounds)


def test_a_tally_does_not_grow_with_the_number_of_fights():
    some = tally_of((n, made_up(n)) for n in range(2_000))
    many = some + tally_of((n, made_up(n)) for n in range(2_000, 10_000))
    assert len(pickle.dumps(many)) < 1.1 * len(pickle.dumps(some))


@pytest.mark.parametrize(
    ("chance", "interval"),
    [
        ((81, 263), (0.2553, 0.3662)),
        ((0, 20), (0, 0.1611)),
        ((29, 29), (0.8830, 1)),
        ((0, 0), (0, 1)),
    ],
)
def test_intervals_are_wilsons(chance, interval):
    assert Chance(*chance).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("wins", "deaths", "name"),
    [
        (0.93, 0.019, "easy"),
        (0.99, 0.02, "medium"),
        (0.80, 0.0, "medium"),
        (0.95, 0.10, "hard"),
        (0.60, 1.0, "hard"),
        (0.35, 0.9, "deadly"),
        (0.34, 0.0, "overwhelming"),
    ],
)
def test_a_band_needs_both_its_wins_and_its_deaths(wins, deaths, name):
    assert band_of(wins, deaths).name == name


def test_a_band_can_be_asked_for_by_name_and_met_with_slack():
    assert band_named("Hard").holds(0.82, 0.5, slack=0.03)
    assert not band_named("hard").holds(0.82, 0.5)
    with pytest.raises(UnknownName, match="deadly"):
        band_named("dedly")
