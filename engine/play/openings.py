"""A new scenario: its region, its story and its party."""

from math import fsum

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.generate.regions import chart_region
from engine.generate.scenarios import plan_story
from engine.generate.scenes import build_scene
from engine.generate.siting import LEG, settle
from engine.play import arrivals, legacies, overland, sequels
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.story import leads
from engine.story.clocks import set_weather
from engine.story.company import join
from engine.story.prose import fill_plot, finale_of, plot_of
from engine.world.events import Passage
from engine.world.state import Options, World

_ROADSIDE_DELAYS = 1.1
"""A tick is a little longer than the usual journey."""


def begin[S](rules: Rules[S], options: Options) -> Stage[S]:
    """A new world at the start of its first scene."""
    library = rules.library
    legacy = legacies.unseal(rules, options.legacy) if options.sequel else None
    options = replace(options, legacy=b"")
    region = (
        sequels.region_after(library, legacy) if legacy else chart_region(library, options.seed)
    )
    story = plan_story(library, options.seed, options.mode, region, legacy.past if legacy else None)
    settle(library, options.seed, story, region)
    scene = build_scene(library, options, story)
    world: World[S] = World(
        options=options, story=story, scene=scene, region=region, actors=[], leader=0
    )
    stage = Stage(rules, world, Dice(options.seed, "turn", 0))
    veterans = [library.heroes[actor.kind] for actor in legacy.party] if legacy else []
    for creature in veterans or _party(library, options):
        join(stage, creature, scene.map.exits[0])
    story.strength = fsum(stage.creature(member).threat for member in stage.members())
    recap = f"{sequels.inherit(stage, legacy)}\n\n" if legacy else ""
    story.tick_hours = round(LEG * _ROADSIDE_DELAYS * overland.hours_a_hex(stage))
    set_weather(stage)
    country = leads.country_of(stage)
    country.remember(filter(country.is_road, country.grid.cells))
    country.remember(cell for town in region.towns for cell in country.grid.disc(town.cell, 1))
    leads.mark(stage, story.chapters[0])
    overland.look_round(stage, discovering=False)
    plot = plot_of(stage)
    opening = fill_plot(stage, f"{plot.opening}\n\nYour goal: {plot.goal}")
    stage.report(Passage(story.title, recap + opening, "opening", story.day))
    if finale_of(stage).needs <= 0:
        leads.mark(stage, finale_of(stage))
    arrivals.arrive(stage)
    return stage


def _party(library: Library, options: Options) -> list[Creature]:
    hero = library.heroes[options.hero]
    others = Dice(options.seed, "companions").shuffled(list(library.heroes.values()))
    others.sort(key=lambda other: (other.id in options.fallen, other.role == hero.role))
    return [hero, *[other for other in others if other is not hero][: options.companions]]
