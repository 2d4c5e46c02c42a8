"""The map that an encounter is fought on: a drawing, a bare field or a generated site."""

from functools import lru_cache
from math import ceil, sqrt

from engine.dice.stream import Dice
from engine.entries.base import Entry
from engine.entries.encounters import OPEN_FIELD, Encounter, Ground, Position
from engine.entries.library import Library
from engine.errors import UnknownName
from engine.generate.canvas import Stuff
from engine.generate.drawings import bare_ground, map_from
from engine.generate.dressing import Dresser, set_light
from engine.generate.sites import SiteBuilder
from engine.generate.surveys import Survey
from engine.hexes.grid import MOST_HEXES_ACROSS, Cell
from engine.world.field import Field

SITE_FLOOR = 420
"""The hexes of floor that a generated site has, more or less."""
FIELD_MARGIN = 10
"""Hexes behind and beside each side on the open field."""
FIELD_HOLDS = 60
"""The open field keeps one size up to this many on a side, so that a sweep does not change it."""


def kind_of_ground(library: Library, encounter: Encounter) -> str:
    """A site's id or `open`. Only a drawing can be of no kind."""
    ground = encounter.map
    if ground.kind not in ("", OPEN_FIELD, *library.sites):
        raise UnknownName("kind of map", ground.kind, [OPEN_FIELD, *library.sites])
    if ground.kind or ground.rows:
        return ground.kind
    return Dice(encounter.seed, "site").choice(list(library.sites))


def survey_of(library: Library, encounter: Encounter) -> Survey:
    """It may be shared with other encounters, so nothing in it may be changed."""
    ground, seed, templates = encounter.map, encounter.seed, encounter.templates
    kind = kind_of_ground(library, encounter)
    if ground.rows:
        placed = [at for team in encounter.sides for troop in team.troops for at in troop.at]
        return Survey(_dressed(library, ground, seed, templates, placed), seed)
    scenery = _scenery(
        tuple(library.terrain.values()),
        tuple(library.sites.values()),
        tuple(library.templates.values()),
    )
    if kind != OPEN_FIELD:
        return _site(scenery, kind, seed, templates, ground.light)
    margin = FIELD_MARGIN * ceil(sqrt(max(team.size for team in encounter.sides) / FIELD_HOLDS))
    return _open_field(scenery, margin, encounter.distance, seed, templates, ground.light)


@lru_cache(maxsize=8)
def _scenery(
    terrain: tuple[Entry, ...], sites: tuple[Entry, ...], templates: tuple[Entry, ...]
) -> Library:
    """One library for all those that differ only in their creatures, so that they share maps."""
    kinds = {"terrain": terrain, "site": sites, "scene-template": templates}
    return Library({kind: {one.id: one for one in entries} for kind, entries in kinds.items()})


@lru_cache(maxsize=32)
def _site(
    library: Library, kind: str, seed: str, templates: tuple[str, ...], light: int | None
) -> Survey:
    site = library.sites[kind]
    builder = SiteBuilder(library, site, Dice(seed, "battlefield"))
    plan = builder.map
    plan.light = site.light if light is None else light
    builder.furnish()
    builder.apply(templates)
    plan.exits, plan.hidden = sorted(plan.exits), dict(sorted(plan.hidden.items()))
    field = Field(plan, library.terrain)
    floors = {room.floor for room in (*site.halls, *site.rooms, site.passage)}
    for cell in field.grid.cells:
        # The floor under furniture is not seen, and each kind of it would need its own mark.
        feature = field.feature(cell)
        if feature and feature.paint and field.stack(cell)[0].id in floors:
            field.lay(cell, site.floor)
    return Survey(field, seed)


@lru_cache(maxsize=8)
def _open_field(
    library: Library,
    margin: int,
    distance: int,
    seed: str,
    templates: tuple[str, ...],
    light: int | None,
) -> Survey:
    columns = min(MOST_HEXES_ACROSS, distance + 2 * margin + 1)
    ground = Ground(rows=bare_ground(columns, 2 * margin + 1).rows, light=light)
    field = _dressed(library, ground, seed, templates, [])
    west = max(0, (columns - 1 - distance) // 2)
    ends = field.grid.cell(west, margin), field.grid.cell(columns - 1 - west, margin)
    return Survey(field, seed, ends)


def _dressed(
    library: Library, ground: Ground, seed: str, templates: tuple[str, ...], placed: list[Position]
) -> Field:
    """A drawing under its scene templates, which scatter nothing where someone has been placed."""
    plan = map_from(library, ground)
    site = library.sites.get(ground.kind)
    plan.light = ground.light if ground.light is not None else site.light if site else plan.light
    field = Field(plan, library.terrain)
    plan.exits = _exits(field)
    fresh = [template for template in templates if template not in ground.shows]
    if fresh and plan.exits:
        stuff = {cell: _stuff(field, cell) for cell in field.grid.cells}
        walkable = {cell for cell in stuff if field.cost[cell]}
        dresser = Dresser(library, plan, Dice(seed, "battlefield"), stuff, walkable)
        dresser.spared.update(field.grid.cell(*position) for position in placed)
        dresser.apply(fresh, share=len(walkable) / SITE_FLOOR)
        plan.hidden = dict(sorted(plan.hidden.items()))
        field = Field(plan, library.terrain)
    set_light(library, plan, templates)
    return field


def _stuff(field: Field, cell: Cell) -> Stuff:
    ground = field.stack(cell)[0]
    if not ground.cost:
        return "wall"
    return "floor" if field.is_open(cell) and ground.cost == 1 else "channel"


def _exits(field: Field) -> list[Cell]:
    """The ways out that are drawn; or else the open rim; or else the map's two ends."""
    grid = field.grid
    walkable = [cell for cell in grid.cells if field.cost[cell]]
    drawn = [cell for cell in walkable if any(kind.is_exit for kind in field.stack(cell))]
    if drawn or not walkable:
        return drawn
    rim = [cell for cell in walkable if not grid.inside.issuperset(grid.neighbours(cell))]
    return rim or sorted({min(walkable, key=grid.position), max(walkable, key=grid.position)})
