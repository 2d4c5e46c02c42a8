import pytest

from engine.dice.odds import mean
from engine.dice.pools import Die, numbered
from tests.arena import ScriptedDice


def test_a_top_face_earns_another_die_again_and_again():
    dice = ScriptedDice()
    dice.faces.extend([6, 2, 6, 3])
    die = numbered(6, explodes=True)
    assert die.roll(dice, 2) == (6, 2, 6, 3)
    assert die.score((6, 2, 6, 3)) == 17


def test_odds_follow_explosions_and_add_up_to_one():
    odds = numbered(6, explodes=True).odds(2)
    assert mean(odds, lambda total: 1) == pytest.approx(1)
    assert mean(odds, float) == pytest.approx(8.4, abs=1e-4)
    assert Die((0, 0, 0, 0, 1, 2)).odds(2)[4] == pytest.approx(1 / 36)
    assert numbered(6).odds(0) == {0: 1}
