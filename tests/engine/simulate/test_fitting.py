"""The fights here are made up, so that the true chances are known."""

from math import log

import pytest

from content.store import load_library
from engine.dice.stream import Dice
from engine.entries.encounters import Encounter, Ground, Team
from engine.generate.compositions import Wish
from engine.generate.drawings import bare_ground
from engine.generate.parties import default_party
from engine.generate.threat import threat_of
from engine.simulate.beliefs import Belief, Description, chance_of
from engine.simulate.chances import Chance
from engine.simulate.difficulty import BANDS, band_named
from engine.simulate.fitting import SLACK, fit
from engine.simulate.ratings import rate
from engine.simulate.statistics import Ending, Tally


class Oracle:
    """The party is `luck` times as strong as its rating. A fight lasts 3 to 18 rounds."""

    def __init__(self, luck=1.0, lethality=0.3):
        """There are `lethality` fights with a death for each defeat."""
        self.library, self.luck, self.lethality = load_library("xaos"), luck, lethality
        self.asked = []

    def wins(self, encounter):
        party, foes = (team.troops for team in encounter.sides)
        theirs = sum(threat_of(self.library, [one]) * (0.6 if one.arrives else 1) for one in foes)
        return chance_of(6 * log(self.luck * threat_of(self.library, party) / theirs))

    def __call__(self, encounter, numbers):
        self.asked.append((encounter, numbers))
        tally, dice = Tally.of(()), Dice(encounter.seed, len(self.asked))
        defeats, deadline = 1 - self.wins(encounter), encounter.sides[1].rounds or 18
        for _ in numbers:
            fortune, rounds = dice.fraction(), sum(dice.throw(range(1, 7), 3))
            dead = int(fortune < self.lethality * defeats)
            is_won = fortune >= defeats and rounds <= deadline
            ending = Ending("win" if is_won else "loss", dead, dead, 5, min(rounds, deadline))
            tally.endings[ending] += 1
        tally.fights, tally.actor_turns = len(numbers), 15 * len(numbers)
        return tally

    def fit(self, band, seed="1", ground=None, work=8_000, **wish):
        sides = Team(troops=default_party(self.library)), Team(troops=())
        ground = ground or Ground(kind="open")
        setting = Encounter(system="xaos", seed=seed, sides=sides, map=ground)
        return fit(self.library, setting, band, Wish(**wish), work, fighter=self)


@pytest.mark.parametrize("luck", [0.5, 1.5])
@pytest.mark.parametrize("band", BANDS, ids=lambda band: band.name)
def test_it_finds_the_band_though_the_ratings_are_wrong(band, luck):
    oracle = Oracle(luck)
    *_, fitting = oracle.fit(band)
    assert fitting.is_met and fitting.progress == 1
    assert band.holds(oracle.wins(fitting.encounter), 0, 2 * SLACK)


def test_the_check_is_the_answers_own_first_fights():
    oracle = Oracle()
    *_, fitting = oracle.fit(band_named("hard"))
    own = [n for one, numbers in oracle.asked if one == fitting.encounter for n in numbers]
    assert own == list(range(1, fitting.check.fights + 1))
    assert fitting.fights == sum(len(numbers) for _, numbers in oracle.asked)


@pytest.mark.parametrize("luck", [1e-4, 1e4])
def test_a_band_out_of_reach_ends_in_the_nearest_miss(luck):
    *_, fitting = Oracle(luck).fit(band_named("hard"), work=1_000, pool=("thug", "wolf", "imp"))
    assert not fitting.is_met
    assert fitting.check.wins.rate == (luck > 1)


def test_foes_are_never_more_than_the_map_holds():
    *_, fitting = Oracle(1e4).fit(
        band_named("hard"), ground=bare_ground(4, 3), work=500, pool=("thug",)
    )
    assert fitting.encounter.sides[1].size <= 8


def test_only_those_who_take_prisoners_give_quarter_and_only_if_deaths_are_limited():
    def quarter(band, creature):
        return next(Oracle().fit(band_named(band), pool=(creature,))).encounter.quarter

    assert quarter("medium", "enforcer")
    assert not quarter("medium", "crocodile") and not quarter("hard", "enforcer")


def test_where_wins_cost_lives_a_medium_fight_is_against_the_clock():
    oracle = Oracle(lethality=5)
    *_, fitting = oracle.fit(band_named("medium"))
    assert fitting.is_met and fitting.encounter.sides[1].aim == "survive"
    assert oracle.wins(fitting.encounter) > 0.96


def test_nothing_is_fought_once_the_caller_stops_asking():
    oracle = Oracle()
    first = next(oracle.fit(band_named("hard")))
    assert len(oracle.asked) == 1 and first.progress < 1 and not first.is_met


def test_a_belief_carries_over_only_to_fights_that_share_a_feature():
    belief, fought = Belief(), Description(0, {"wolf": 2})
    belief.learn(fought, Chance(900, 1000))
    assert chance_of(belief.estimate(fought).mean) == pytest.approx(0.9, abs=0.02)
    assert belief.estimate(Description(0, {"wolf": 1, "imp": 1})).mean > 0.9
    assert belief.estimate(Description(0, {"imp": 1})) == (0, 1)


@pytest.mark.parametrize("subjects", [None, ["wolf"]])
def test_ratings_find_the_threats_that_decided_the_battles(subjects):
    library = load_library("xaos")
    truth = {name: one.threat for name, one in library.creatures.items()} | {"wolf": 3.3}

    def scorer(battles):
        sums = [
            [sum(truth[name] * count for name, count in one.heads(side).items()) for side in (0, 1)]
            for one in battles
        ]
        return [chance_of(5 * log(ours / theirs)) for ours, theirs in sums]

    ratings = rate(
        library, "xaos", subjects or list(truth), 500 if subjects is None else 100, scorer
    )
    scale = 1 if subjects else truth["thug"]
    expected = {name: truth[name] / scale for name in subjects or truth}
    assert ratings.threats == pytest.approx(expected, rel=0.1, abs=0.1)
    assert ratings.steepness == pytest.approx(5, rel=0.1)
