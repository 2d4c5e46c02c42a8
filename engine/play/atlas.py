"""The region as the player sees it, and the ways across it. It uses only what the party knows."""

from engine.entries.places import Terrain
from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.play import overland
from engine.play.view import Chart, Destination, Note, Route
from engine.rules.stage import Stage
from engine.story import clocks, leads
from engine.story.leads import country_of
from engine.story.prose import capitalised, chapter_of, plan_at, region_of, span
from engine.world.commands import Command
from engine.world.country import PLAIN, Countryside
from engine.world.region import Town
from engine.world.story import Chapter, Plan

_DANGERS = {"easy": "Lightly held", "medium": "Strongly held", "hard": "Very strongly held"}


def chart[S](stage: Stage[S], *, whole: bool = False) -> Chart:
    country = country_of(stage)
    plan, kinds = country.map, list[Terrain | None](country.kinds)
    tops = zip(plan.features, plan.overlays, plan.ground, strict=True)
    seen = bytes(a or b or c for a, b, c in tops) if whole else bytes(plan.remembered)
    beneath = {cell: plan.ground[cell] for cell in country.grid.cells if seen[cell]}
    goals = tuple(lead.cell for lead in leads.open_leads(stage))
    return Chart(country.grid, kinds, seen, beneath, {}, 3, (), goals)


def way[S](stage: Stage[S], goal: Cell, start: Cell | None = None) -> list[Cell]:
    """It goes round any other site, because coming to one means going in."""
    country = country_of(stage)
    start = country.region.at if start is None else start
    if goal == start or goal not in country.grid.inside:
        return []
    others = (lead.cell for lead in leads.open_leads(stage) if lead.cell not in (goal, start))
    paths = country.known_paths(others)
    return paths.route(start, goal) if paths.costs[goal] else []


def hours_along[S](stage: Stage[S], cells: list[Cell]) -> int:
    """In today's weather."""
    country = country_of(stage)
    costs, seen = country.known_paths().costs, country.map.remembered
    return sum(
        overland.hours_for(stage, costs[cell], by_road=bool(seen[cell]) and country.is_road(cell))
        for cell in cells
    )


def route[S](stage: Stage[S], goal: Cell) -> Route:
    cells = way(stage, goal)
    hours = hours_along(stage, cells)
    return Route(tuple(cells), hours, len(cells), {}, span(hours))


def toward[S](stage: Stage[S], goal: Cell) -> Command:
    if goal == region_of(stage).at:
        return Command("enter")
    if not (cells := way(stage, goal)):
        raise IllegalCommand("You know of no way there.")
    return Command("move", cells[0])


def destinations[S](stage: Stage[S]) -> tuple[Destination, ...]:
    """The leads, the latest first and the finale last; then the settlements, the nearest first."""
    region, left = region_of(stage), clocks.hours_left(stage)

    def timed(place: Destination, site: Chapter | None = None) -> Destination:
        if place.cell == region.at:
            return place._replace(time="here", spare=span(left))
        hours, plan = hours_along(stage, way(stage, place.cell)), site and plan_at(stage, site)
        is_late = hours >= min(left, hours_to_stop(stage, plan) if plan else left)
        return place._replace(
            hours=hours,
            time=span(hours) if hours else "no way",
            bearing=country_of(stage).grid.bearing(region.at, place.cell),
            spare="" if is_late else span(left - hours),
        )

    towns = (_place(town.name, town.cell, "town", _novelty(stage, town)) for town in region.towns)
    sites = (timed(_lead(stage, site), site) for site in _in_order(stage))
    return *sites, *sorted(map(timed, towns), key=lambda town: town.hours)


def other_leads[S](stage: Stage[S]) -> tuple[Destination, ...]:
    """From inside a site, where it is not worth planning the ways on every turn."""
    return tuple(_lead(stage, site) for site in _in_order(stage) if site is not chapter_of(stage))


def hours_to_stop[S](stage: Stage[S], plan: Plan) -> int:
    story = stage.world.story
    return (plan.size - plan.ticks) * story.tick_hours - story.banked


def _in_order[S](stage: Stage[S]) -> list[Chapter]:
    return sorted(leads.open_leads(stage), key=lambda one: (one.kind == "finale", -one.learnt))


def _lead[S](stage: Stage[S], site: Chapter) -> Destination:
    person = stage.world.story.people[site.quarry]
    held = _DANGERS[site.difficulty] + f", by {person.name}" * (
        person.is_known and site.kind != "finale"
    )
    return _place(site.name, site.cell, site.kind, f"{leads.hint_of(stage, site)} {held}.")


def _place(name: str, cell: Cell, kind: str, about: str) -> Destination:
    return Destination(capitalised(name), cell, kind, about, 0, "", "", "")


def explore[S](stage: Stage[S]) -> Command:
    country = country_of(stage)
    paths, seen = country.known_paths(one.cell for one in leads.open_leads(stage)), country.map
    fog = [cell for cell in country.grid.cells if not seen.remembered[cell]]
    if not fog or not (cells := paths.descend(paths.spread(fog), country.region.at)):
        raise IllegalCommand("You have seen all that can be reached.")
    return Command("move", cells[0])


def survey[S](stage: Stage[S], cell: Cell, *, whole: bool = False) -> list[Note]:
    country = country_of(stage)
    if cell not in country.grid.inside or not (whole or country.map.remembered[cell]):
        return []
    notes = [(t.name, _services(stage, cell)) for t in country.region.towns if t.cell == cell]
    for site in stage.world.story.chapters:
        if site.cell == cell and (site.needs <= 0 or whole):
            about = "Nothing is left to do here." if site.is_closed else leads.hint_of(stage, site)
            notes.append((site.name, about))
    ways = (kind for kind in country.stack(cell) if kind.layer == "overlay")
    notes += [(kind.name, kind.text) for kind in ways]
    return [*notes, (country.tract(cell), _going(stage, country, cell))]


def _going[S](stage: Stage[S], country: Countryside, cell: Cell) -> str:
    text, cost = country.ground(cell).text, country.cost(cell)
    if not cost:
        return text
    hours = overland.hours_for(stage, cost, by_road=country.is_road(cell))
    return f"{text} {span(hours)} to cross{', which is slow' * (cost > PLAIN)}."


def _novelty[S](stage: Stage[S], town: Town) -> str:
    return "Shut" if town.is_shut else capitalised(stage.library.country.train) * town.has_station


def _services[S](stage: Stage[S], cell: Cell) -> str:
    town, names = next(t for t in region_of(stage).towns if t.cell == cell), stage.library.country
    if town.is_shut:
        return "It has been raided, and everything is shut."
    places = [names.inn, names.healer, names.market, *[names.train] * town.has_station]
    return f"Rumours, companions, {', '.join(places)}."
