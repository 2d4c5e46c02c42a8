"""Makes one chapter into a scene: the site, and the objective's places."""

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.stories import Situation
from engine.generate.sites import SiteBuilder
from engine.hexes.grid import Cell
from engine.world.state import Objective, Options, Scene
from engine.world.story import Story


def build_scene(library: Library, options: Options, story: Story) -> Scene:
    """The place and its loot. Neither depends on the party."""
    chapter = story.chapters[story.chapter]
    situation = library.situations[chapter.situation]
    dice = Dice(options.seed, "site", story.chapter)
    builder = SiteBuilder(library, library.sites[chapter.site], dice)
    marks = _place_marks(builder, situation)
    builder.stock()
    builder.furnish()
    builder.apply(chapter.templates)
    climax = story.chapter == len(story.chapters) - 1
    return Scene(
        map=builder.map,
        templates=list(chapter.templates),
        objective=Objective(marks=marks),
        lethal=options.mode == "gritty" or (climax and options.mode == "standard"),
    )


def _place_marks(builder: SiteBuilder, situation: Situation) -> list[list[Cell]]:
    """Each thing to be reached has a room of its own, well away from the way in."""
    rooms = builder.dice.shuffled(builder.far_rooms())
    marks: list[list[Cell]] = []
    for step in situation.steps:
        cells = []
        for _ in range(step.count if step.terrain else 0):
            spots = [cell for room in rooms for cell in builder.dice.shuffled(room)]
            rooms.append(rooms.pop(0))
            if step.terrain and (cell := builder.place(step.terrain, spots)) is not None:
                cells.append(cell)
        if step.do == "cross":
            cells = [builder.map.exits[-1]]
        elif step.do in ("reach", "clear"):
            cells = [builder.dice.choice(rooms[0])]
            builder.spared.update(cells)
            rooms.append(rooms.pop(0))
        elif step.do == "defeat":
            cells = [marks[-1][0] if marks and marks[-1] else builder.dice.choice(rooms[0])]
        marks.append(cells)
    return marks
