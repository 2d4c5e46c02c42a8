from functools import cache
from itertools import combinations

import pytest

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.errors import UnknownName
from engine.generate.canvas import regions
from engine.generate.regions import PARTS, chart_region, land_for
from engine.generate.relief import COLUMNS, ROWS, Relief
from engine.generate.rivers import cut_rivers
from engine.generate.ways import FARTHEST, NEAREST
from engine.hexes.grid import grid_of
from engine.rules.registry import SYSTEMS
from tests.arena import library

GRID = grid_of(COLUMNS, ROWS)
SEEDS = 30
each_system = pytest.mark.parametrize("system", SYSTEMS)


class Chart:
    def __init__(self, system, seed):
        self.lands = library(system).lands
        self.region = chart_region(library(system), seed)
        self.map, self.towns = self.region.map, self.region.towns

    def cells(self, *parts):
        wanted = {
            self.map.palette.index(one.id) for one in self.lands.values() if one.part in parts
        }
        layers = (self.map.ground, self.map.overlays, self.map.features)
        return {cell for cell in GRID.cells for layer in layers if layer[cell] in wanted}


@cache
def charts(system):
    return [Chart(system, f"{system}-{seed}") for seed in range(SEEDS)]


def pieces(cells):
    return len(set(regions(GRID.steps, cells).values()))


def beside(cells):
    return {near for cell in cells for near in GRID.neighbours(cell)}


@each_system
def test_a_seed_decides_the_region(system):
    assert chart_region(library(system), f"{system}-0") == charts(system)[0].region
    assert len({bytes(chart.map.ground) for chart in charts(system)}) == SEEDS


@each_system
def test_all_the_land_is_joined_and_under_fog(system):
    for chart in charts(system):
        assert all(chart.map.ground[cell] for cell in GRID.cells)
        assert pieces(GRID.inside - chart.cells("sea")) == 1
        assert not any(chart.map.remembered)


@each_system
def test_most_regions_have_a_coast_and_hills_fringe_the_mountains(system):
    assert SEEDS // 2 <= sum(bool(chart.cells("sea")) for chart in charts(system)) < SEEDS
    for chart in charts(system):
        assert chart.cells("mountain")
        assert not beside(chart.cells("mountain")) & chart.cells("plain", "wood", "marsh", "waste")


@each_system
def test_every_river_reaches_the_sea_or_the_edge(system):
    for chart in charts(system):
        basins = regions(GRID.steps, chart.cells("river"))
        mouths = beside(chart.cells("sea") | (beside(GRID.cells) - GRID.inside))
        assert basins
        assert {basins[cell] for cell in basins if cell in mouths} == set(basins.values())


@pytest.mark.parametrize("seed", range(SEEDS))
def test_rivers_rise_on_high_ground_and_never_climb(seed):
    relief = Relief(Dice(str(seed)))
    high_ground = relief.cells_of("hill", "mountain")
    rivers = cut_rivers(relief)
    assert 1 <= len(rivers) <= 3
    for river in rivers:
        heights = [relief.heights[cell] for cell in river]
        assert river[0] in high_ground
        assert heights == sorted(heights, reverse=True)


@each_system
def test_towns_stand_apart_on_dry_land_round_a_city_with_room(system):
    for chart in charts(system):
        city, *others = cells = [town.cell for town in chart.towns]
        assert len(cells) in (4, 5)
        assert (chart.cells("city"), chart.cells("town")) == ({city}, set(others))
        assert not chart.cells("sea", "river", "mountain") & set(cells)
        assert all(GRID.distance(*pair) >= NEAREST for pair in combinations(cells, 2))
        for cell in cells:
            assert min(GRID.distance(cell, other) for other in cells if other != cell) <= FARTHEST
        assert len(set(GRID.disc(city, 7)) - chart.cells("sea")) >= 100


@each_system
def test_roads_join_every_town_and_bridge_every_river(system):
    for chart in charts(system):
        roads, ways = chart.cells("road", "bridge"), chart.cells("road", "rail", "bridge")
        assert {town.cell for town in chart.towns} <= roads
        # A road is shown as rail where it crosses the line, or shares a pass with it.
        assert pieces(ways) == 1
        assert ways & chart.cells("river") == chart.cells("bridge")
        assert not ways & chart.cells("sea")


@each_system
def test_one_railway_joins_the_stations(system):
    for chart in charts(system):
        stations = {town.cell for town in chart.towns if town.has_station}
        line = regions(GRID.steps, chart.cells("rail", "bridge") | stations)
        assert chart.towns[0].has_station
        assert len(stations) in (2, 3)
        assert len({line[cell] for cell in stations | chart.cells("rail")}) == 1


@each_system
def test_everything_has_a_name_of_its_own(system):
    river = land_for(library(system), "river")
    for chart in charts(system):
        names, areas = chart.map.area_names, chart.map.areas
        assert len(set(names)) == len(names)
        assert all(areas[cell] for cell in GRID.cells)
        assert all(names[areas[cell]] in river.tracts for cell in chart.cells("river"))
        assert len({town.name for town in chart.towns}) == len(chart.towns)
        assert all(town.quirk and "$" not in town.quirk for town in chart.towns)


@each_system
def test_each_part_has_one_land_that_is_known_without_colour(system):
    lands = library(system).lands
    assert sorted(land.part for land in lands.values()) == sorted(PARTS)
    assert len({land.glyph for land in lands.values()}) == len(PARTS)
    assert sorted(charts(system)[0].map.palette[1:]) == list(lands)


@each_system
def test_the_commonest_weather_is_fair(system):
    assert not max(library(system).weathers.values(), key=lambda one: one.weight).is_foul


def test_a_missing_land_is_named():
    with pytest.raises(UnknownName, match="marsh"):
        land_for(Library({}), "marsh")
