from collections import Counter
from itertools import combinations, product
from typing import get_args

import pytest

from engine.dice.stream import Dice
from engine.effects.terms import Motive
from engine.entries.beings import Occasion
from engine.entries.people import Approach
from engine.rules.customs import Argument
from engine.rules.registry import SYSTEMS
from engine.world.commands import drive
from tests.arena import Arena, every, library

APPROACHES = get_args(Approach)


def meeting(system, speaker, listener=None):
    return Arena("@ t", {"@": speaker, "t": listener or {}}, system=system)


def odds(arena, approach, **more):
    argument = Argument(approach, **more)
    return arena.rules.customs.argument_odds(arena.stage, arena["@"], arena["t"], argument)


def parts(arena, approach):
    return [dict(term.modifiers) for term in odds(arena, approach).terms]


def lieutenants(system):
    content = library(system)
    kinds = {kind for faction in content.factions.values() for kind in faction.lieutenants}
    return sorted(kind for kind in kinds if content.creatures[kind].speaks)


@pytest.mark.parametrize(("system", "approach"), list(product(SYSTEMS, APPROACHES)))
def test_shown_odds_agree_with_real_arguments(system, approach):
    arena = meeting(system, next(iter(library(system).heroes)), lieutenants(system)[0])
    arena.stage.dice = Dice("talk")
    argument = Argument(approach, leverage=(("Secret", 2),))
    pair = arena.stage, arena["@"], arena["t"]
    wins = sum(drive(arena.rules.customs.argue(*pair, argument)).success for _ in range(1500))
    shown = odds(arena, approach, leverage=argument.leverage).chance
    assert wins / 1500 == pytest.approx(shown, abs=0.05)
    assert shown > odds(arena, approach).chance


@pytest.mark.parametrize("system", SYSTEMS)
def test_two_heroes_can_usually_talk_to_a_lieutenant(system):
    heroes, foes = library(system).heroes, lieutenants(system)
    arenas = {pair: meeting(system, *pair) for pair in product(heroes, foes)}
    best = {pair: max(odds(one, way).chance for way in APPROACHES) for pair, one in arenas.items()}
    talks = [max(best[a, foe], best[b, foe]) for a, b in combinations(heroes, 2) for foe in foes]
    assert sum(chance >= 0.45 for chance in talks) > 0.6 * len(talks)


@pytest.mark.parametrize(
    ("system", "walker", "miles"),
    [
        ("xaos", {"speed": 30}, 12),
        ("xaos", {"speed": 20}, 8),
        ("xaos", {"speed": 0}, 1),
        ("uber", {"attributes": {"constitution": 3}}, 15),
        ("uber", {"attributes": {"constitution": 5}, "short": True}, 10),
        ("uber", {"attributes": {"constitution": 1}, "short": True}, 5),
        ("mechanoids", {"locomotion": "biped"}, 12),
        ("mechanoids", {"locomotion": "4-wheeled"}, 16),
        ("aetherium", {"attributes": {"STR": 2, "SKL": 2, "DEX": 2}}, 12),
    ],
)
def test_miles_in_a_day(system, walker, miles):
    arena = meeting(system, walker)
    assert arena.rules.customs.miles_a_day(arena.stage, arena["@"]) == miles


@pytest.mark.parametrize(
    ("system", "pool", "earned"),
    [
        ("xaos", "destiny", ["1 Destiny"] * 8),
        ("uber", "hero_points", ["1 Hero point"] * 6 + [""] * 2),
        ("mechanoids", "bennies", ["a benny"] * 8),
        ("aetherium", "heart", ["1 Heart"] * 3 + [""] * 5),
    ],
)
def test_playing_in_character_pays_up_to_any_limit(system, pool, earned):
    arena = meeting(system, {})
    assert [arena.rules.customs.inspire(arena.stage, arena["@"]) for _ in earned] == earned
    assert getattr(arena["@"].sheet, pool) == sum(map(bool, earned))


def test_heart_is_a_die_on_the_next_check_only():
    arena = meeting("aetherium", {})
    arena.rules.customs.inspire(arena.stage, arena["@"])
    assert parts(arena, "sway")[0] == {"Speechcraft": 1, "Heart": 1}
    checks = [drive(arena.rules.check(arena.stage, arena["@"], "lore", 1)) for _ in range(2)]
    assert [verdict.rolls[0].total for verdict in checks] == [2, 1]


def test_a_bear_reads_a_lie_with_speechcraft():
    arena = meeting("aetherium", {}, {"attributes": {"Speechcraft": 3, "SAN": 2}})
    assert [parts(arena, way)[1] for way in ("bluff", "menace")] == [{"Speechcraft": 3}, {"SAN": 2}]


def test_willpower_takes_dice_from_a_roll_for_a_basic_success_but_not_from_a_lie():
    skills = {"persuasion": 8, "fast-talk": 5, "intimidation": 4, "interrogation": 6}
    arena = meeting("uber", {"skills": skills}, {"willpower": 2})
    assert parts(arena, "menace")[0] == {"Interrogation": 6, "Willpower": -2}
    assert parts(arena, "bluff") == [{"Fast Talk": 5}, {"Perception": 3}]
    sway = odds(arena, "sway")
    assert [term.dice for term in sway.terms] == ["6d6", "3"]
    assert sway.chance < 1


def reaction(arena, *faces):
    arena.roll(*faces)
    return arena.rules.customs.first_impression(arena.stage, arena["@"]).attitude


def test_the_reaction_table_has_the_books_bands():
    arena = meeting("mechanoids", {})
    found = Counter(reaction(arena, *faces) for faces in product(range(1, 11), repeat=2))
    assert found == {-2: 10, -1: 26, 0: 36, 1: 22, 2: 6}


@pytest.mark.parametrize(
    ("charisma", "faces", "attitude"), [(2, (6, 6), 1), (4, (10, 10), 2), (-4, (1, 1), -2)]
)
def test_charisma_moves_a_reaction_but_not_off_the_table(charisma, faces, attitude):
    assert reaction(meeting("mechanoids", {"charisma": charisma}), *faces) == attitude


def test_charisma_helps_persuasion_and_not_intimidation():
    arena = meeting("mechanoids", {"charisma": 2, "skills": {"persuasion": 6, "intimidation": 6}})
    assert [parts(arena, way)[0] for way in APPROACHES] == [{"Charisma": 2}, {"Charisma": 2}, {}]


@pytest.mark.parametrize(("system", "hero"), every("heroes"))
def test_a_ready_hero_has_motives_and_something_to_say(system, hero):
    persona = library(system).heroes[hero].persona
    motives = {facet.motive for facet in persona.facets.values()}
    assert len(motives) >= 3
    assert persona.dislikes not in motives
    assert all(len(set(persona.remarks[occasion])) >= 3 for occasion in get_args(Occasion))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_motive_suits_some_ready_hero(system):
    facets = [hero.persona.facets.values() for hero in library(system).heroes.values()]
    assert {facet.motive for four in facets for facet in four} == set(get_args(Motive))
