"""The rules that every shipped incident keeps, in each system's wording."""

from collections import Counter
from string import Template
from typing import get_args

import pytest
from msgspec.structs import replace

from content.store import load_library, pack_files, read_packs
from engine.effects.fortunes import Coin, Delay, Regard, Waylay
from engine.effects.payloads import Harm, Heal
from engine.effects.terms import Motive
from engine.entries.choices import Mood, Upshot
from engine.rules.registry import SYSTEMS

PEOPLE = ("stranger", "friend", "enemy")
MENU_WIDTH = 44


@pytest.fixture(scope="module", params=SYSTEMS)
def incidents(request):
    return list(load_library(request.param).incidents.values())


def effects_of(incident):
    return [e for o in incident.options for e in (*o.price, *o.success.effects, *o.failure.effects)]


def has(incident, kind):
    return any(isinstance(effect, kind) for effect in effects_of(incident))


def placeholders(*texts):
    return {word for text in texts for word in Template(text).get_identifiers()}


def mechanics(incident):
    options = tuple(
        replace(o, text="", success=replace(o.success, text=""), failure=o.failure.effects)
        for o in incident.options
    )
    return replace(incident, name="", text="", options=options)


def test_the_director_has_every_mood_and_subject_to_choose_from(incidents):
    for where, least, subjects in (
        ("road", 40, {*PEOPLE, "thread"}),
        ("site", 16, {"stranger", "thread"}),
        ("town", 8, {*PEOPLE, "thread"}),
    ):
        here = [incident for incident in incidents if incident.where == where]
        assert len(here) >= least
        assert {incident.mood for incident in here} == set(get_args(Mood))
        assert {incident.about for incident in here} >= subjects


def test_each_mood_can_befall_any_road_with_nobody_known(incidents):
    moods = {
        incident.mood
        for incident in incidents
        if incident.where == "road"
        and incident.about in ("nobody", "stranger")
        and not (incident.lands or incident.foul_weather)
    }
    assert moods == set(get_args(Mood))


def test_every_motive_has_its_chances(incidents):
    chances = Counter(m for i in incidents for option in i.options for m in option.motives)
    assert [motive for motive in get_args(Motive) if chances[motive] < 5] == []


def test_options_fit_the_menu_and_use_different_checks(incidents):
    for incident in incidents:
        assert len(incident.options) <= 3, incident.id
        assert all(0 < len(option.text) <= MENU_WIDTH for option in incident.options), incident.id
        checks = [option.check for option in incident.options if option.check]
        assert len(checks) == len(set(checks)), incident.id


def test_an_empty_purse_always_leaves_a_choice(incidents):
    for incident in incidents:
        prices = [option.price for option in incident.options]
        assert any(not any(isinstance(e, Coin) for e in price) for price in prices), incident.id


def test_only_a_check_can_fail_and_a_failure_changes_something(incidents):
    for incident in incidents:
        for option in incident.options:
            assert option.success.text, incident.id
            if option.check:
                assert option.failure.text, incident.id
                assert option.failure.effects, incident.id
            else:
                assert option.failure == Upshot(), incident.id
                assert option.price or option.success.effects, incident.id


def test_the_stakes_are_to_scale(incidents):
    for incident in incidents:
        assert all(0 <= option.difficulty <= 2 for option in incident.options), incident.id
        longest = 2 if incident.where == "site" else 12
        for effect in effects_of(incident):
            match effect:
                case Harm():
                    assert -1 <= effect.severity <= 1, incident.id
                case Heal():
                    assert 1 <= effect.amount <= 3, incident.id
                case Delay():
                    assert 0 < abs(effect.hours) <= longest, incident.id
                case Coin():
                    assert 0 < abs(effect.amount) <= 5, incident.id


def test_fights_are_an_occasional_risk_of_the_road(incidents):
    road = [incident for incident in incidents if incident.where == "road"]
    risky = [incident for incident in incidents if has(incident, Waylay)]
    assert all(incident.where == "road" for incident in risky)
    assert 1 / 8 <= len(risky) / len(road) <= 1 / 5


def test_people_and_threads_are_named_only_where_there_is_one(incidents):
    for incident in incidents:
        texts = [incident.text]
        texts += [text for o in incident.options for text in (o.success.text, o.failure.text)]
        subject = {"nobody": set(), "thread": {"thread"}}.get(incident.about, {"person"})
        place = set() if incident.where == "road" else {incident.where}
        assert subject <= placeholders(incident.text), incident.id
        known = subject | place | {"villain", "faction", "region"}
        assert placeholders(*texts) <= known, incident.id
        assert has(incident, Regard) == (incident.about in PEOPLE), incident.id
        # The player's own words may be a question or a phrase, so no sentence can lean on them.
        assert all(text.count("$thread") == text.count("“$thread”") for text in texts), incident.id


def test_a_rewording_keeps_the_shared_mechanics(incidents):
    system = min(SYSTEMS)
    files = [file for file in pack_files(system, None) if file.match("shared/incidents*")]
    shared = read_packs(system, files).entries["incident"]
    worded = {incident.id: mechanics(incident) for incident in incidents}
    assert shared
    for name, incident in shared.items():
        assert worded[name] == mechanics(incident)
