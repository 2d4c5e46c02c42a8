"""Makes one chapter into a scene: the site, the objective's places, and who is where."""

from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.entries.stories import Situation
from engine.generate import encounters
from engine.generate.sites import SiteBuilder
from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.world.actors import NOBODY, Actor, S
from engine.world.state import Objective, Options, Scene, Story

SAFE_DISTANCE = 11
"""No foe starts nearer to the way in, by foot."""
GUARD_PER_TICK = 0.04
"""Each tick of the villain's clock adds this share to the climax's budget."""
BAND_SIZE = 3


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
    rooms = [cells for cells in builder.floors if len(cells) >= 6]
    rooms.sort(key=lambda cells: -min(builder.depth[cell] for cell in cells))
    count = sum(step.count for step in situation.steps if step.terrain)
    rooms = builder.dice.shuffled(rooms[: max(count + 1, len(rooms) // 3)])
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
        elif step.do == "defeat":
            cells = [marks[-1][0] if marks and marks[-1] else builder.dice.choice(rooms[0])]
        marks.append(cells)
    return marks


def populate(stage: Stage[S]) -> None:
    """Casts the foes against the starting party's strength, and posts them in bands."""
    library, story, scene = stage.library, stage.world.story, stage.scene
    chapter = story.chapters[story.chapter]
    situation, faction = library.situations[chapter.situation], library.factions[chapter.faction]
    options = stage.world.options
    # How many dice the cast uses depends on the party, so the chief and the posts have their own.
    dice, fixed = (Dice(options.seed, name, story.chapter) for name in ("cast", "posts"))
    pool = [library.creatures[name] for name in faction.members]
    threat = encounters.budget(story.strength, chapter.difficulty, options)
    is_climax = story.chapter == len(story.chapters) - 1
    threat *= 1 + GUARD_PER_TICK * story.clock * is_climax
    if chapter.difficulty != "easy":
        pool += [library.creatures[name] for name in faction.lieutenants]
    reserve = encounters.cast(pool, situation.cast, threat * encounters.RESERVE_SHARE, dice)
    posts = _posts(stage, fixed)

    chief: Creature | None = None
    guarded = NOBODY
    for step, marks in zip(situation.steps, scene.objective.marks, strict=True):
        if step.do == "defeat":
            name = (
                faction.villains[story.villain] if is_climax else fixed.choice(faction.lieutenants)
            )
            chief = library.creatures[name]
            quarry = stage.enlist(chief, "foes", marks[0], "quarry")
            quarry.name, quarry.named, quarry.mind.patrol = chapter.quarry, True, [quarry.cell]
            quarry.mind.is_chief, guarded = True, quarry.id
            marks[0] = posts[0] = quarry.cell
    most = encounters.MOST_FOES + max(0, options.companions - 1) - bool(chief)
    foes = encounters.cast(
        pool, situation.cast, threat - (chief.threat if chief else 0), dice, most
    )
    if not foes and not chief:
        foes = [encounters.weakest(pool)]
    if situation.steps[0].do == "survive":
        foes, reserve = foes[:2], foes[2:] + reserve
    scene.reserve = [creature.id for creature in reserve]

    bands = 1 if is_climax and len(foes) <= BAND_SIZE else 2 if len(foes) > 2 else 1
    for index, creature in enumerate(foes):
        band = 1 if bands > 1 and index >= max(2, len(foes) - 2) else 0
        # From inside a wall, the nearest free cell might be on its other side.
        spots = [cell for cell in stage.grid.disc(posts[band], 1) if stage.field.is_open(cell)]
        foe = stage.enlist(creature, "foes", dice.choice(spots))
        foe.mind.band, foe.mind.guards = band, NOBODY if band else guarded
        foe.mind.patrol = [posts[2], foe.cell] if band else [foe.cell]
        if situation.ambush and (band or bands == 1 or situation.steps[0].do == "survive"):
            set_on_party(stage, foe, posts[1])


def set_on_party(stage: Stage[S], foe: Actor[S], near: Cell) -> None:
    stage.place(foe, stage.free_cell(near, ignoring=foe))
    foe.mind.alert, foe.mind.lead = True, stage.leader.cell


def _posts(stage: Stage[S], dice: Dice) -> list[Cell]:
    """Where the guards stand, then the two ends of a patrol that crosses the party's way."""
    scene, paths = stage.scene, stage.field.paths
    entrance = scene.map.exits[0]
    depth, in_view = paths.field(entrance), stage.field.sight(entrance)
    open_cells = [cell for cell in stage.grid.cells if stage.field.is_open(cell)]
    far = [c for c in open_cells if SAFE_DISTANCE <= depth[c] < 500 and c not in in_view]
    goal = next((marks[0] for marks in scene.objective.marks if marks), scene.map.exits[-1])
    way = paths.route(entrance, goal) or [goal]

    def nearest(cell: Cell) -> Cell:
        return min(far or open_cells, key=paths.field(cell).__getitem__)

    guard = way[len(way) * 3 // 4] if goal in scene.map.exits else goal
    midway = nearest(way[len(way) * 2 // 5])
    round_trip = [cell for cell in far if 5 <= paths.field(midway)[cell] <= 9]
    return [nearest(guard), midway, dice.choice(round_trip or [midway])]
