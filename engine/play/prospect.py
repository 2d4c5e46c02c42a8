"""What a seed holds, without playing it."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.generate.regions import chart_region
from engine.generate.scenarios import plan_story
from engine.generate.scenes import build_scene
from engine.generate.siting import settle
from engine.hexes.grid import grid_of
from engine.rules.registry import with_rules
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.story.prose import capitalised, fill_plot, plot_of
from engine.world.maps import Map
from engine.world.state import Objective, Options, Scene, World
from engine.world.story import Story


class Prospect(NamedTuple):
    story: Story
    goal: str
    sites: list[str]


def prospect(library: Library, options: Options) -> Prospect:
    """No site is built, and none is put on the map unless the goal names the nearest town."""
    region = chart_region(library, options.seed)
    story = plan_story(library, options.seed, options.mode, region)
    if "$town" in library.plots[story.plot].goal:
        settle(library, options.seed, story, region)

    def look[S](rules: Rules[S]) -> Prospect:
        nowhere = Scene(map=Map.blank(grid_of(1, 1)), objective=Objective())
        world: World[S] = World(
            options=options, story=story, scene=nowhere, region=region, actors=[]
        )
        stage = Stage(rules, world, Dice(options.seed, "turn", 0))
        goal = fill_plot(stage, plot_of(stage).goal)
        sites = [capitalised(one.name) for one in story.chapters if one.kind != "road"]
        return Prospect(story, goal, sites)

    return with_rules(options.system, library, look)


def finds(library: Library, options: Options, story: Story) -> list[str]:
    """The ids of all that lies in the sites. What foes carry follows the party, and is left out."""
    items = {chapter.find for chapter in story.chapters if chapter.find}
    for number in range(len(story.chapters)):
        scene = build_scene(library, options, replace(story, chapter=number))
        items.update(item for pile in scene.map.litter.values() for item in pile)
    return sorted(items)
