from collections import Counter
from operator import add

import pytest

from engine.dice.odds import combine, mapped, mean, throws
from engine.dice.stream import Dice

D6 = range(1, 7)


def test_a_stream_never_changes():
    """Shared seeds and recorded runs depend on these."""
    dice = Dice("brass", "turn", 7)
    assert dice.throw(D6, 6) == (1, 2, 3, 6, 4, 3)
    assert dice.shuffled("abcde") == ["c", "d", "e", "b", "a"]
    assert dice.between(100, 999) == 324


def test_each_name_has_a_stream_of_its_own():
    names = [("a",), ("b",), ("a", "site", 1), ("a", "site", 2), ("a", 1, 23), ("a", 12, 3)]
    assert len({Dice(*name).throw(D6, 20) for name in names}) == len(names)


def test_drawing_from_one_stream_leaves_another_alone():
    expected = Dice("a", "site").throw(D6, 20)
    site, turn = Dice("a", "site"), Dice("a", "turn")
    assert tuple((turn.below(6), *site.throw(D6))[1] for _ in range(20)) == expected


def test_choices_follow_their_weights():
    dice = Dice("weights")
    counts = Counter(dice.weighted("abc", [1, 0, 3]) for _ in range(4000))
    assert counts["b"] == 0
    assert counts["c"] == pytest.approx(3000, abs=100)


def test_a_shuffle_can_give_every_order():
    dice = Dice("orders")
    assert len({"".join(dice.shuffled("abcd")) for _ in range(300)}) == 24


def test_the_odds_of_four_fudge_dice():
    odds = mapped(throws((-1, 0, 1), 4), sum)
    assert [81 * odds[n] for n in range(-4, 5)] == pytest.approx([1, 4, 10, 16, 19, 16, 10, 4, 1])


def test_repeated_faces_add_up():
    assert throws((0, 0, 1), 1) == pytest.approx({(0,): 2 / 3, (1,): 1 / 3})


def test_two_results_combine():
    die = mapped(throws(D6, 1), sum)
    both = combine(die, die, add)
    assert mean(both, float) == pytest.approx(7)
    assert mean(both, lambda total: total >= 10) == pytest.approx(1 / 6)
