import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saves.diff import difference, patched

KEYS = st.sampled_from("abcd")
VALUES = st.recursive(
    st.none() | st.integers(2, 5) | st.text("xy", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


def rebuilt(old, new):
    edits = json.loads(json.dumps(difference(old, new)))
    return patched(copy.deepcopy(old), edits)


@given(VALUES, VALUES)
def test_a_patch_rebuilds_the_new_value_with_its_keys_in_order(old, new):
    assert json.dumps(rebuilt(old, new)) == json.dumps(new)


def test_keys_that_only_change_places_are_put_in_their_new_order():
    old, new = {"gear": {"a": 1, "b": 2}}, {"gear": {"b": 2, "a": 1}}
    assert list(rebuilt(old, new)["gear"]) == ["b", "a"]


def test_a_small_change_to_a_long_string_makes_a_small_patch():
    old, new = {"map": "." * 2000}, {"map": "." * 900 + "#" + "." * 1099}
    assert len(json.dumps(difference(old, new))) < 60
    assert rebuilt(old, new) == new


@pytest.mark.parametrize(("start", "end"), [(0, 82), (0, 78), (2, 82), (2, 80)])
def test_a_list_that_grows_shrinks_or_slides_is_not_written_again(start, end):
    lines = [{"line": number} for number in range(82)]
    assert len(json.dumps(difference(lines[:80], lines[start:end]))) < 60
    assert rebuilt(lines[:80], lines[start:end]) == lines[start:end]


def test_a_value_that_has_changed_throughout_is_set_whole():
    assert difference({"order": [1, 2, 3]}, {"order": [4, 5, 6]}) == [("set", ["order"], [4, 5, 6])]


def test_equal_numbers_that_are_written_differently_are_told_apart():
    assert json.dumps(rebuilt({"health": 1.0}, {"health": 1})) == '{"health": 1}'
