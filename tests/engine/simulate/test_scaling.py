from collections import Counter

import pytest

from content.store import load_library
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.generate.threat import threat_of
from engine.simulate.difficulty import band_named
from engine.simulate.scaling import scale
from engine.simulate.statistics import Ending, Tally

BOSS = Troop(creature="gang-boss", name="Knuckles", leader=True, at=((3, 3),))
WON, LOST = Ending("win", 0, 0, 10, 1), Ending("loss", 0, 1, 0, 1)


def scaled(foes, band, even):
    """In place of fights, the party's chance falls with the foes' threat, to a half at `even`."""
    library = load_library("xaos", homebrew=False)

    def fighter(encounter, numbers):
        ratio = threat_of(library, encounter.sides[1].troops) / (even * threat_of(library, foes))
        wins = round(len(numbers) / (1 + ratio**7))
        endings = Counter({WON: wins, LOST: len(numbers) - wins})
        return Tally((), 0, [], len(numbers), endings=endings)

    sides = Team(troops=(Troop(creature="ada-quill"),)), Team(troops=foes)
    encounter = Encounter(system="xaos", sides=sides, map=Ground(kind="open"))
    found, tally = scale(library, encounter, band_named(band), fighter)
    return found.sides[1].troops, band_named(band).holds(tally.wins.rate, 0)


@pytest.mark.parametrize(("even", "grows"), [(2.0, True), (0.8, False)])
def test_the_rank_and_file_grow_or_shrink_round_their_leader(even, grows):
    troops, is_met = scaled((BOSS, Troop(creature="thug", count=8)), "hard", even)
    assert is_met and (troops[0].name, troops[0].count, troops[0].at) == ("Knuckles", 1, BOSS.at)
    assert (sum(troop.count for troop in troops[1:]) > 8) == grows


def test_a_lone_boss_is_promoted():
    rank = load_library("xaos", homebrew=False).ranks[2]
    [boss], is_met = scaled((BOSS,), "deadly", even=rank.might)
    assert is_met and (boss.count, boss.templates) == (1, (rank.id,))


def test_the_nearest_is_given_when_the_band_cannot_be_met():
    assert scaled((BOSS,), "easy", even=0.5) == ((BOSS,), False)
