import re
from collections import Counter

import pytest

from engine.rules.registry import SYSTEMS
from tests.arena import library

OBJECTIVES = (
    "rescue", "steal", "sabotage", "search", "defuse", "signal", "survive", "escape", "escort",
    "hunt", "cross", "eavesdrop", "rout",
)  # fmt: skip


def told(system):
    return [one for one in library(system).situations.values() if one.tellings]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_objective_has_three_situations_at_a_site(system):
    counts = Counter(one.objective for one in told(system) if not one.roadside)
    assert sorted(counts) == sorted(OBJECTIVES)
    assert min(counts.values()) >= 3


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_journey_can_meet_both_wildlife_and_the_villains_people(system):
    assert {one.wild for one in told(system) if one.roadside} == {True, False}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_telling_ends_with_the_lead_unless_it_is_by_the_road(system):
    for situation in told(system):
        for telling in situation.tellings:
            assert "$next" not in telling.brief
            for ending in (telling.success, telling.failure):
                if situation.roadside:
                    assert "$next" not in ending
                else:
                    assert "$next" in re.split(r"(?<=[.!?])'? (?=[A-Z$'])", ending)[-1], ending


@pytest.mark.parametrize("system", SYSTEMS)
def test_whatever_a_step_names_can_be_used_up(system):
    terrain = library(system).terrain
    for name in (step.terrain for one in told(system) for step in one.steps if step.terrain):
        assert terrain[name].use.becomes != name
        assert terrain[name].light


@pytest.mark.parametrize("system", SYSTEMS)
def test_nobody_sneaks_through_an_ambush_or_talks_to_a_beast(system):
    assert not [one.id for one in told(system) if one.ambush and "stealth" in one.ways]
    assert not [one.id for one in told(system) if one.wild and "talk" in one.ways]


@pytest.mark.parametrize("system", ["aetherium", "mechanoids"])
def test_bears_and_machines_have_tellings_of_their_own(system):
    victorian = {telling for one in told("xaos") for telling in one.tellings}
    for situation in told(system):
        assert len(situation.tellings) >= 2
        assert victorian.isdisjoint(situation.tellings)
