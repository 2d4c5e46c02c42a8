"""What a seed holds, without playing it."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.entries.library import Library
from engine.generate.scenes import build_scene
from engine.play import openings
from engine.rules.registry import with_rules
from engine.rules.system import Rules
from engine.story.prose import capitalised, fill_plot, plot_of
from engine.world.actors import S
from engine.world.state import Options
from engine.world.story import Story


class Prospect(NamedTuple):
    story: Story
    goal: str
    sites: list[str]


def prospect(library: Library, options: Options) -> Prospect:
    def look(rules: Rules[S]) -> Prospect:
        stage = openings.begin(rules, options)
        story = stage.world.story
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
