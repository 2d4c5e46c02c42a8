from typing import get_args

import pytest

from engine.dice.stream import Dice
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.entries.places import Layout
from engine.generate.grounds import survey_of
from engine.generate.sites import SiteBuilder
from engine.rules.registry import SYSTEMS
from engine.world.field import Field
from tests.arena import every, library

SEEDS = 12
NEAR = 8
"""Hexes by foot: a turn or two."""


def contraptions(field):
    return [c for c in field.grid.cells if (kind := field.feature(c)) and kind.is_contraption]


@pytest.mark.parametrize(("system", "site"), every("sites"))
def test_each_far_room_has_two_things_to_use_in_it_or_near_it(system, site):
    content = library(system)
    for seed in range(SEEDS):
        builder = SiteBuilder(content, content.sites[site], Dice(str(seed)))
        builder.stock()
        builder.furnish()
        field = Field(builder.map, content.terrain)
        for room in builder.far_rooms():
            away = field.paths.spread(room)
            steps = [min(away[c] for c in field.grid.disc(one, 1)) for one in contraptions(field)]
            assert sum(step <= NEAR for step in steps) >= 2, seed


@pytest.mark.parametrize(("system", "site"), every("sites"))
def test_a_battlefield_has_things_to_use(system, site):
    side = Team(troops=(Troop(creature=library(system).setting.bystander),))
    for seed in "123":
        encounter = Encounter(system=system, seed=seed, sides=(side, side), map=Ground(kind=site))
        assert len(contraptions(survey_of(library(system), encounter).field)) >= 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_layout_has_a_site_with_ten_names_and_someone_who_lives_there(system):
    content = library(system)
    lived_in = {site for faction in content.factions.values() for site in faction.sites}
    assert {content.sites[site].layout for site in lived_in} == set(get_args(Layout))
    for site in content.sites.values():
        assert len(set(site.names)) >= 10, site.id
        assert all(content.terrain[name].is_contraption for name in site.contraptions), site.id
