"""Charts a region from a seed: its land, rivers, towns and ways, and the names of them all."""

from collections.abc import Iterator
from string import Template
from typing import get_args

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.regions import Land, Lie, Sign
from engine.errors import UnknownName
from engine.generate.canvas import regions
from engine.generate.dressing import lay
from engine.generate.relief import Relief
from engine.generate.rivers import cut_rivers
from engine.generate.ways import build_ways, settle
from engine.hexes.grid import Cell, Grid
from engine.world.maps import Map
from engine.world.region import Region, Town

PARTS: tuple[Lie | Sign, ...] = (*get_args(Lie), *get_args(Sign))
_SMALLEST_TRACT, _LARGEST_TRACT = 4, 45


def land_for(library: Library, part: Lie | Sign) -> Land:
    for land in library.lands.values():
        if land.part == part:
            return land
    raise UnknownName("land for the part", part, [land.part for land in library.lands.values()])


def chart_region(library: Library, seed: str) -> Region:
    """All of it is under fog, and it has no sites yet."""
    relief = Relief(Dice(seed, "region", "land"))
    rivers = cut_rivers(relief)
    relief.clothe()
    cells = settle(relief)
    ways = build_ways(relief, cells)

    lands = {part: land_for(library, part) for part in PARTS}
    plan = Map.blank(relief.grid)
    plan.palette += [land.id for land in lands.values()]
    for cell, part in (*relief.lies.items(), *ways.signs.items()):
        lay(plan, cell, lands[part])
    for cell in cells:
        lay(plan, cell, lands["city" if cell == cells[0] else "town"])

    dice, country = Dice(seed, "region", "names"), library.country
    for lie in get_args(Lie):
        _name_tracts(plan, lands[lie], rivers if lie == "river" else _tracts(relief, lie), dice)
    names, quirks = dice.shuffled(country.towns), dice.shuffled(country.quirks)
    towns = [
        Town(
            name=name,
            cell=cell,
            quirk=Template(quirks[number % len(quirks)]).safe_substitute(town=name),
            has_station=cell in ways.stations,
        )
        for number, (cell, name) in enumerate(zip(cells, names, strict=False))
    ]
    return Region(name=dice.choice(country.regions), map=plan, towns=towns)


def _tracts(relief: Relief, lie: Lie) -> list[list[Cell]]:
    """The stretches of one lie, the largest first. A sea has one name, however wide it is."""
    stretches: dict[int, list[Cell]] = {}
    for cell, number in regions(relief.grid.steps, set(relief.cells_of(lie))).items():
        stretches.setdefault(number, []).append(cell)
    tracts = list(stretches.values())
    if lie != "sea":
        tracts = [part for tract in tracts for part in _divided(relief.grid, tract)]
    return sorted(tracts, key=len, reverse=True)


def _divided(grid: Grid, tract: list[Cell]) -> Iterator[list[Cell]]:
    """Halves a tract across its length, until each part is small enough to be one place."""
    if len(tract) <= _LARGEST_TRACT:
        yield tract
        return
    end = max(tract, key=grid.distances(tract[0]).__getitem__)
    along = sorted(tract, key=grid.distances(end).__getitem__)
    yield from _divided(grid, along[: len(along) // 2])
    yield from _divided(grid, along[len(along) // 2 :])


def _name_tracts(plan: Map, land: Land, tracts: list[list[Cell]], dice: Dice) -> None:
    """Scraps, and whatever is left when the names run out, share the plain name of their land."""
    names = [name for name in dice.shuffled(land.tracts) if name not in plan.area_names]
    for tract in tracts:
        is_notable = len(tract) >= _SMALLEST_TRACT or land.part == "river"
        name = names.pop() if names and is_notable else land.name
        if name not in plan.area_names:
            plan.area_names.append(name)
        area = plan.area_names.index(name)
        for cell in tract:
            plan.areas[cell] = area
