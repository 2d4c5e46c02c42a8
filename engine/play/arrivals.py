"""Going into a site: for the first time, or again."""

from engine.dice.stream import Dice
from engine.director import tension
from engine.director.entrances import enlist_friend
from engine.generate.garrison import populate
from engine.generate.scenarios import can_join
from engine.generate.scenes import build_scene
from engine.hexes.grid import NOWHERE, Cell
from engine.play import objectives
from engine.rules.alarm import raise_alarm
from engine.rules.stage import Stage
from engine.story import people
from engine.story.clocks import weather_of
from engine.story.company import raise_the_fallen, restock, speak_up
from engine.story.prose import (
    capitalised,
    chapter_of,
    fill,
    is_climax,
    phrase,
    relate,
    situation_of,
    telling_of,
)
from engine.world.actors import NOBODY
from engine.world.events import Passage
from engine.world.state import FULL_ALARM, ROUND, Shelved
from engine.world.story import Person

JOURNEY = 600 * ROUND
"""What the rules' own clock is moved on by, which is enough for anything to wear off."""
MOST_ALLIES = 2


def enter[S](stage: Stage[S], number: int, *, led_by: str = "") -> None:
    """On the road, the foes may be `led_by` someone with a grudge."""
    world, story = stage.world, stage.world.story
    if number != story.chapter:
        # A villain who is still standing regroups, so the finale is set afresh.
        is_regrouping = is_climax(stage) and any(a.part == "quarry" for a in stage.standing())
        if not chapter_of(stage).is_closed and not is_regrouping:
            left = [actor for actor in world.actors if not actor.is_member]
            world.shelf[story.chapter] = Shelved(scene=stage.scene, actors=left, left_at=world.time)
        story.chapter, world.time = number, stage.round * ROUND + JOURNEY
        world.actors = [actor for actor in world.actors if actor.is_member]
        for actor in world.actors:
            actor.cell, actor.spent = NOWHERE, {}
        if not (shelved := world.shelf.pop(number, None)):
            chapter_of(stage).quarry = led_by or chapter_of(stage).quarry
            _take_weather(stage)
            stage.set_scene(build_scene(stage.library, world.options, story))
            restock(stage)
            arrive(stage)
            return
        world.actors += shelved.actors
        stage.set_scene(shelved.scene)
        objective, away = stage.scene.objective, world.time - shelved.left_at
        objective.since, stage.scene.pressed_at = objective.since + away, world.time
        objective.deadline = objective.deadline and objective.deadline + away
    _gather(stage, stage.scene.departure)
    relate(stage, f"You slip back into {chapter_of(stage).name}.")


def arrive[S](stage: Stage[S]) -> None:
    world, scene, situation = stage.world, stage.scene, situation_of(stage)
    story, chapter = world.story, chapter_of(stage)
    _gather(stage, scene.map.exits[0])
    if situation.escorts:
        objectives.add_ward(stage, scene.map.exits[0])
    scene.objective.since = scene.pressed_at = world.time
    if situation.deadline:
        scene.objective.deadline = world.time + situation.deadline * ROUND
    enemies = _old_enemies(stage) if is_climax(stage) else []
    turn_dice, stage.dice = stage.dice, Dice(world.options.seed, "names", story.chapter)
    populate(stage, enemies)
    stage.dice = turn_dice
    chapter.was_opposed, story.was_true = bool(stage.standing("foes")), False
    story.visited = [*(n for n in story.visited if n != story.chapter), story.chapter]
    tension.stir(stage)
    moods = " ".join(stage.library.templates[name].mood for name in scene.templates)
    parts = (
        fill(stage, telling_of(stage).brief, chapter),
        _reckoning(stage) * is_climax(stage),
        moods,
    )
    text = "\n\n".join(filter(None, parts))
    stage.report(Passage(capitalised(chapter.name), text, "arrival", story.day))
    if is_climax(stage):
        _reap(stage, enemies)
    speak_up(stage, "finale" if is_climax(stage) else "arrival", 1 if is_climax(stage) else 0.5)
    if situation.ambush:
        stage.tell("An ambush! They know where you are.", "bad")
    elif story.warning > 0:
        stage.tell("Word of you has got here first.", "bad")
        raise_alarm(stage, min(story.warning, FULL_ALARM - 1))
    story.warning = 0


def _take_weather[S](stage: Stage[S]) -> None:
    chapter, template = chapter_of(stage), weather_of(stage).template
    is_exposed = stage.library.sites[chapter.site].open_sky
    if template and is_exposed and can_join(stage.library, template, chapter.templates):
        chapter.templates.append(template)


def _gather[S](stage: Stage[S], entrance: Cell) -> None:
    """The party stands at an entrance, on its feet, with the hero leading if alive."""
    world = stage.world
    world.story.phase, stage.scene.departure = "scene", NOWHERE
    world.leader = stage.members()[0].id
    party = [a for a in world.actors if a.side == "party" and a.status != "dead"]
    for actor in party:
        stage.place(actor, NOWHERE)
    for actor in party:
        stage.place(actor, stage.free_cell(entrance))
        actor.mind.order, actor.mind.focus = "follow", NOBODY
    raise_the_fallen(stage)
    for actor in party:
        stage.rules.stand_down(stage, actor)


def _old_enemies[S](stage: Stage[S]) -> list[Person]:
    """The lieutenant, unless dealt with, and the worst grudge of anyone who can fight."""
    story, bystander = stage.world.story, stage.library.setting.bystander
    post = story.holding("lieutenant", won=False)
    loyal = [story.people[post.quarry]] if post else []
    ousted = [one.quarry for one in story.chapters if one.advantage == "lieutenant"]
    sore = people.at_large(stage, friendly=False)
    sore = [p for p in sore if p.kind != bystander and p.name not in ousted]
    return [p for p in loyal if p.fate == "free"] + sore[:1]


def _reckoning[S](stage: Stage[S]) -> str:
    """What the party's doings, and what it left undone, have made of the finale."""
    story, lines = stage.world.story, []
    for site in (one for one in story.chapters if one.prize):
        prize = stage.library.prizes[site.prize]
        is_moot = site.advantage == "lieutenant" and story.people[site.quarry].fate != "free"
        lines.append(
            fill(stage, prize.at_finale if site.met else prize.missed * (not is_moot), site)
        )
    return " ".join(filter(None, lines))


def _reap[S](stage: Stage[S], enemies: list[Person]) -> None:
    story = stage.world.story
    if story.holding("plans", won=True):
        stage.field.remember(cell for cell in stage.grid.cells if _is_drawn(stage, cell))
    for enemy in (one for one in enemies if one.regard < 0):
        told = phrase(stage, "grudge-in-finale", person=enemy.name)
        relate(stage, f"{told} {people.history(enemy)}", "bad")
    promised = story.holding("ally", won=True)
    friends = [story.people[promised.ward]] if promised else []
    friends += [
        p for p in people.at_large(stage, friendly=True) if p.regard > 1 and p not in friends
    ]
    for friend in friends[:MOST_ALLIES]:
        is_news = not promised or friend.name != promised.ward
        enlist_friend(stage, friend, stage.leader.cell, told=is_news)


def _is_drawn[S](stage: Stage[S], cell: Cell) -> bool:
    """Plans show the rooms and their walls, and not the solid ground between."""
    return any(stage.field.cost[near] for near in stage.grid.disc(cell, 1))
