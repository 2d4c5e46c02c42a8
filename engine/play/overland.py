"""Travelling the region, a hex at a time."""

from engine.director import pacing
from engine.hexes.grid import Cell
from engine.play import arrivals
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.story import clocks, leads
from engine.story.company import speak_up
from engine.story.leads import country_of
from engine.story.prose import fill, phrase, region_of, span
from engine.world.actors import Actor
from engine.world.country import PLAIN
from engine.world.events import Noted
from engine.world.matters import Visit
from engine.world.region import MILES
from engine.world.story import DAY

BLOCKADE = 1.4
"""How many times as slow a blockade makes the roads."""


def hours_a_hex[S](stage: Stage[S]) -> float:
    """Over open country, nights and all, at the pace of the slowest."""
    customs = stage.rules.customs
    return DAY * MILES / min(customs.miles_a_day(stage, member) for member in stage.members())


def hours_for[S](stage: Stage[S], cost: int, *, by_road: bool = False) -> int:
    slowness = clocks.weather_of(stage).slowness
    slowness *= BLOCKADE if by_road and clocks.has_come(stage, "blockade") else 1
    return max(1, round(hours_a_hex(stage) * slowness * cost / PLAIN))


def look_round[S](stage: Stage[S], *, discovering: bool = True, reach: int = 0) -> None:
    """Lifts the fog. A site that is right beside the party is found, clue or no clue."""
    country, here = country_of(stage), region_of(stage).at
    reach = reach or (1 if clocks.weather_of(stage).blinds else country.ground(here).vista)
    country.remember(country.grid.disc(here, reach))
    for site in leads.unknown_sites(stage) if discovering else ():
        if country.grid.distance(here, site.cell) <= 1:
            leads.reveal(stage, site, "stumbled-on")


def lead_at[S](stage: Stage[S], cell: Cell) -> int | None:
    chapters = enumerate(stage.world.story.chapters)
    return next((number for number, one in chapters if one.is_lead and one.cell == cell), None)


def town_at[S](stage: Stage[S], cell: Cell) -> int | None:
    towns = enumerate(region_of(stage).towns)
    return next((number for number, town in towns if town.cell == cell), None)


def come_to[S](stage: Stage[S], cell: Cell) -> None:
    """The end of a step or a train ride."""
    story, region = stage.world.story, region_of(stage)
    region.at = cell
    look_round(stage)
    if (number := lead_at(stage, cell)) is not None:
        arrivals.enter(stage, number)
    elif (number := town_at(stage, cell)) is not None:
        town = region.towns[number]
        town.visits += 1
        story.matters.append(Visit(town=number))
        if town.visits == 1 and not town.is_shut:
            stage.report(Noted(fill(stage, f"You come to $town. {town.quirk}"), town.name))
            speak_up(stage, "town", 0.5)
            pacing.welcome(stage)
    else:
        pacing.direct(stage)


class Trek[S](Action[S]):
    key, name, purpose, aim = "move", "Travel", "move", "hex"
    about = "Go to the next hex. Coming to a site or a settlement takes you in."

    def barred(self, stage: Stage[S], actor: Actor[S]) -> str:
        return ""

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        return country_of(stage).grid.neighbours(region_of(stage).at)

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        country = country_of(stage)
        if cell not in self.candidates(stage, actor) or cell not in country.grid.inside:
            return "Nowhere to go"
        return "" if country.cost(cell) else f"You cannot cross the {country.ground(cell).name}"

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        country, story, left = country_of(stage), stage.world.story, region_of(stage).at
        tract, by_road = country.tract(cell), country.is_road(cell)
        if tract not in (country.tract(left), country.ground(cell).name):
            table = "fording" if country.ground(cell).part == "river" else "crossing"
            stage.report(Noted(phrase(stage, "by-road" if by_road else table, site=tract)))
        clocks.pass_time(stage, hours_for(stage, country.cost(cell), by_road=by_road))
        if not story.outcome:
            come_to(stage, cell)


class GoIn[S](Action[S]):
    """For a party that is standing at a place already."""

    key, purpose = "enter", "story"

    def __init__(self, name: str) -> None:
        self.name, self.about = f"Go into {name}", "You are here already, so it takes no time."

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        come_to(stage, region_of(stage).at)


class Wait[S](Action[S]):
    key, name, purpose, about = "wait", "Wait", "story", "Take shelter until the weather turns."

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return span(self._hours(stage))

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        if not clocks.weather_of(stage).is_foul:
            return "The weather is no reason to wait"
        return clocks.too_long(stage, self._hours(stage))

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        stage.tell("You take shelter, and wait.")
        clocks.pass_time(stage, self._hours(stage))

    def _hours(self, stage: Stage[S]) -> int:
        story = stage.world.story
        return DAY * (clocks.SPELL - story.day % clocks.SPELL) - story.hour % DAY


def actions[S](stage: Stage[S]) -> list[Action[S]]:
    region, story = region_of(stage), stage.world.story
    lead, town = lead_at(stage, region.at), town_at(stage, region.at)
    names = [story.chapters[lead].name] if lead is not None else []
    names += [region.towns[town].name] if town is not None else []
    return [Trek(), *(GoIn(name) for name in names), Wait()]
