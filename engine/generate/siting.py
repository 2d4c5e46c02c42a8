"""Puts a story's sites on the region, each a short journey from those that lead to it."""

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.hexes.grid import NOWHERE, Cell
from engine.world.country import PLAIN, Countryside
from engine.world.region import Region
from engine.world.story import Story

LEG = 4.5
"""The usual journey between two sites, in hexes of open country."""
_FIRST_LEG = 1.5
_APART = 2
_STOCK = 6


def settle(library: Library, seed: str, story: Story, region: Region) -> None:
    country, dice = Countryside(library, region), Dice(seed, "siting")
    paths, grid = country.paths(), country.grid
    free = [cell for cell in grid.cells if paths.costs[cell] and not region.map.overlays[cell]]
    free = [cell for cell in dice.shuffled(free) if country.ground(cell).part != "river"]
    taken = [town.cell for town in region.towns]
    for number, chapter in enumerate(story.chapters):
        if chapter.kind == "road":
            continue
        fields = [paths.field(cell) for cell in _neighbours(story, region, number)]
        leg, layout = LEG if number else _FIRST_LEG, library.sites[chapter.site].layout
        crowded = {near for cell in taken for near in grid.disc(cell, _APART - (not number))}
        unfitness = {
            cell: _stray([field[cell] / PLAIN for field in fields], leg)
            + (layout not in country.ground(cell).layouts)
            for cell in [cell for cell in free if cell not in crowded] or free
        }
        chapter.cell = min(unfitness, key=unfitness.__getitem__)
        taken.append(chapter.cell)
        free.remove(chapter.cell)
    region.at = story.chapters[0].cell
    wares = [gear.id for gear in library.gear.values() if gear.price and gear.found]
    for town in region.towns:
        stock = [*library.setting.supplies[:2], *dice.shuffled(wares)[:_STOCK]]
        town.stock = [item for item in dict.fromkeys(stock) if library.gear[item].price]


def _stray(legs: list[float], wanted: float) -> float:
    return abs(legs[0] - wanted) + max(0, max(legs) - 1.4 * wanted)


def _neighbours(story: Story, region: Region, number: int) -> list[Cell]:
    """The places that a site should be near, the most important first."""
    placed = [(n, one) for n, one in enumerate(story.chapters) if one.cell != NOWHERE]
    own = story.chapters[number]
    linked = [one.cell for n, one in placed if number in one.clues or n in own.clues]
    if own.kind == "scheme":
        return [placed[number % len(placed)][1].cell]
    return linked or [region.towns[0].cell]
