"""Who holds a site: cast against the starting party's strength, and posted in bands."""

from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.generate import encounters
from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.world.actors import NOBODY, Actor, Part
from engine.world.story import Person

SAFE_DISTANCE = 11
"""No foe starts nearer to the way in, by foot."""
GUARD_PER_TICK, PAID_GUARD, ALLIANCE = 0.02, 0.2, 0.12
"""The shares that are added to the finale's budget."""
NAMED_PRICE = 0.5
"""The share of a lieutenant's or an old enemy's threat that comes out of the budget."""
BAND_SIZE = 3


def populate[S](stage: Stage[S], old_enemies: list[Person]) -> None:
    """`old_enemies` stand with whoever is in charge."""
    library, story, scene = stage.library, stage.world.story, stage.scene
    chapter, options = story.chapters[story.chapter], stage.world.options
    situation, faction = library.situations[chapter.situation], library.factions[chapter.faction]
    # How many dice the cast uses depends on the party, so the posts have their own.
    dice, fixed = (Dice(options.seed, name, story.chapter) for name in ("cast", "posts"))
    pool = [library.creatures[name] for name in faction.members]
    if chapter.difficulty != "easy":
        pool += [library.creatures[name] for name in faction.lieutenants]
    threat, posts = _budget(stage), _posts(stage, fixed)
    reserve = encounters.cast(pool, situation.cast, threat * encounters.RESERVE_SHARE, dice)

    named: list[Actor[S]] = []
    guarded = NOBODY
    for step, marks in zip(situation.steps, scene.objective.marks, strict=True):
        if step.do == "defeat":
            quarry = _post(stage, story.people[chapter.quarry], marks[0], "quarry")
            quarry.mind.is_chief, guarded = True, quarry.id
            marks[0] = posts[0] = quarry.cell
            named.append(quarry)
            threat -= stage.creature(quarry).threat
    for person in old_enemies:
        named.append(_post(stage, person, posts[0], "extra"))
        threat -= NAMED_PRICE * stage.creature(named[-1]).threat
    most = encounters.MOST_FOES + max(0, options.companions - 1) - (guarded != NOBODY)
    foes = encounters.cast(pool, situation.cast, threat, dice, most)
    if not foes and not named:
        foes = [encounters.weakest(pool)]
    speakers = [one for one in pool if one.speaks]
    if foes and speakers and not (situation.wild or named or any(one.speaks for one in foes)):
        foes[0] = min(speakers, key=lambda one: abs(one.threat - foes[0].threat))
    if situation.steps[0].do == "survive":
        foes, reserve = foes[:2], foes[2:] + reserve
    is_unwatched = chapter.kind == "finale" and story.holding("watch", won=True)
    scene.reserve = [] if is_unwatched else [creature.id for creature in reserve]
    _post_bands(stage, foes, posts, guarded, dice)
    if not situation.wild and all(one.name != chapter.quarry for one in named):
        _promote(stage, story.people[chapter.quarry])


def _budget[S](stage: Stage[S]) -> float:
    story, schemes = stage.world.story, stage.library.schemes
    chapter = story.chapters[story.chapter]
    threat = encounters.budget(story.strength, chapter.difficulty, stage.world.options)
    threat *= stage.library.setting.challenge
    if chapter.kind != "finale":
        return threat
    allies = sum(p.state == "done" and schemes[p.scheme].outcome == "alliance" for p in story.plans)
    is_paid = story.holding("guard", won=False) is not None
    return threat * (1 + GUARD_PER_TICK * story.clock + PAID_GUARD * is_paid + ALLIANCE * allies)


def _post[S](stage: Stage[S], person: Person, near: Cell, part: Part) -> Actor[S]:
    actor = stage.enlist(stage.library.creatures[person.kind], "foes", near, part)
    actor.name, actor.named, actor.mind.patrol = person.name, True, [actor.cell]
    return actor


def _post_bands[S](
    stage: Stage[S], foes: list[Creature], posts: list[Cell], guarded: int, dice: Dice
) -> None:
    chapter = stage.world.story.chapters[stage.world.story.chapter]
    situation = stage.library.situations[chapter.situation]
    is_split = len(foes) > (BAND_SIZE if chapter.kind == "finale" else 2)
    for index, creature in enumerate(foes):
        band = int(is_split and index >= max(2, len(foes) - 2))
        # From inside a wall, the nearest free cell might be on its other side.
        spots = [cell for cell in stage.grid.disc(posts[band], 1) if stage.field.is_open(cell)]
        foe = stage.enlist(creature, "foes", dice.choice(spots))
        foe.mind.band, foe.mind.guards = band, NOBODY if band else guarded
        foe.mind.patrol = [posts[2], foe.cell] if band else [foe.cell]
        if situation.ambush and (band or not is_split or situation.steps[0].do == "survive"):
            stage.place(foe, stage.free_cell(posts[1], ignoring=foe))
            foe.mind.alert, foe.mind.lead = True, stage.leader.cell


def _promote[S](stage: Stage[S], warden: Person) -> None:
    """The strongest who can speak is the one in charge."""
    speakers = [a for a in stage.standing("foes") if stage.creature(a).speaks and not a.named]
    if speakers:
        actor = max(speakers, key=lambda one: stage.creature(one).threat)
        actor.name, actor.named, warden.kind = warden.name, True, actor.kind


def _posts[S](stage: Stage[S], dice: Dice) -> list[Cell]:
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
