"""A scenario's course: into each scene, out of it by success, retreat or defeat, and the end."""

from math import fsum

from engine.dice.stream import Dice
from engine.generate.scenarios import plan_story
from engine.generate.scenes import build_scene, populate
from engine.hexes.grid import NOWHERE, Cell
from engine.play import objectives
from engine.play.prose import (
    capitalised,
    chapter_of,
    fill,
    is_climax,
    plot_of,
    situation_of,
    telling_of,
)
from engine.rules.conditions import get_up, shed
from engine.rules.fight import close_fight
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.world.actors import NOBODY, Part, S
from engine.world.events import Passage
from engine.world.state import ROUND, Options, Outcome, Resolution, World

MOST_COMPANIONS = 3
JOURNEY = 600 * ROUND
CAPTURE_TICKS = 2


def begin(rules: Rules[S], options: Options) -> Stage[S]:
    """A new world at the start of its first scene."""
    library = rules.library
    hero = library.heroes[options.hero]
    others = Dice(options.seed, "companions").shuffled(list(library.heroes.values()))
    others.sort(key=lambda other: other.role == hero.role)
    party = [hero, *[other for other in others if other is not hero][: options.companions]]
    strength = fsum(member.threat for member in party)
    story = plan_story(library, options.seed, options.mode, strength)
    scene = build_scene(library, options, story)
    world: World[S] = World(options=options, story=story, scene=scene, actors=[], leader=0)
    stage = Stage(rules, world, Dice(options.seed, "turn", 0))
    for creature in party:
        part: Part = "hero" if creature is hero else "companion"
        stage.enlist(creature, "party", scene.map.exits[0], part).named = True
    plot = plot_of(stage)
    opening = f"{plot.opening}\n\nYour goal: {plot.goal}"
    stage.report(Passage(story.title, fill(stage, opening, of_plot=True)))
    _arrive(stage)
    return stage


def _arrive(stage: Stage[S]) -> None:
    world, scene, situation = stage.world, stage.scene, situation_of(stage)
    _gather(stage, scene.map.exits[0])
    if situation.escorts:
        objectives.add_ward(stage, scene.map.exits[0])
    scene.objective.since = scene.pressed_at = world.time
    if situation.deadline:
        scene.objective.deadline = world.time + situation.deadline * ROUND
    turn_dice, stage.dice = stage.dice, Dice(world.options.seed, "names", world.story.chapter)
    populate(stage)
    stage.dice = turn_dice
    moods = " ".join(stage.library.templates[name].mood for name in scene.templates)
    brief = fill(stage, telling_of(stage).brief)
    stage.report(Passage(capitalised(chapter_of(stage).name), f"{brief}\n\n{moods}".strip()))
    if situation.ambush:
        stage.tell("An ambush! They know where you are.", "bad")


def _gather(stage: Stage[S], entrance: Cell) -> None:
    """The party stands at an entrance, on its feet, with the hero leading if alive."""
    world = stage.world
    world.story.phase, stage.scene.departure = "scene", NOWHERE
    world.leader = stage.members()[0].id
    party = [a for a in world.actors if a.side == "party" and a.status != "dead"]
    for actor in party:
        stage.place(actor, NOWHERE)
    for actor in party:
        stage.place(actor, stage.free_cell(entrance))
        if actor.status == "down" and actor.is_member:
            stage.rules.heal(stage, actor, 1)
            get_up(stage, actor)
        actor.mind.order, actor.mind.focus = "follow", NOBODY
        stage.rules.stand_down(stage, actor)


async def depart(stage: Stage[S]) -> None:
    """The party leaves by the exit that its leader is on, carrying its fallen."""
    scene, chapter = stage.scene, chapter_of(stage)
    scene.departure = stage.leader.cell
    fled = scene.fight is not None
    await objectives.update(stage)
    _stand_down(stage)
    if scene.objective.state == "open":
        chapter.resolved_by = "flight"
        text = "You pull back to catch your breath. The place will be as you left it."
        stage.report(Passage("Retreat", text))
        return
    chapter.met = scene.objective.state == "met"
    way: Resolution = "fight" if scene.fought else "stealth"
    chapter.resolved_by = "flight" if fled else way
    if chapter.met and is_climax(stage):
        triumph(stage)
    elif chapter.met:
        for member in stage.members():
            stage.rules.reward(stage, member)
        stage.report(Passage("Well done", fill(stage, telling_of(stage).success)))
    else:
        _give_up(stage, "A setback", "", ticks=1)


def go_back(stage: Stage[S]) -> None:
    _gather(stage, stage.scene.departure)
    stage.tell(f"You slip back into {chapter_of(stage).name}.", "story")


def press_on(stage: Stage[S]) -> None:
    world, story = stage.world, stage.world.story
    if stage.scene.objective.state == "open":
        _give_up(stage, "A setback", "", ticks=1)
    if story.phase == "over":
        return
    story.chapter += 1
    world.time = stage.round * ROUND + JOURNEY
    world.actors = [actor for actor in world.actors if actor.is_member]
    for actor in world.actors:
        actor.cell, actor.spent = NOWHERE, {}
    stage.set_scene(build_scene(stage.library, world.options, story))
    for member in stage.members():
        for item, count in stage.creature(member).gear.items():
            if stage.library.gear[item].restocks and member.gear.get(item, 0) < count:
                stage.give(member, item, count - member.gear.get(item, 0))
    _arrive(stage)


def take_breather(stage: Stage[S]) -> None:
    stage.tell(stage.dice.choice(stage.library.setting.breathers), "story")
    _mend(stage)
    tick(stage, 1)


def _mend(stage: Stage[S]) -> None:
    by_the_book = stage.world.options.mode == "gritty"
    for actor in stage.world.actors:
        if actor.side == "party" and actor.status != "dead":
            stage.rules.rest(stage, actor, by_the_book=by_the_book)
            shed(stage, actor, all_of_them=not by_the_book)
            get_up(stage, actor)


def tick(stage: Stage[S], ticks: int) -> None:
    story, plot = stage.world.story, plot_of(stage)
    story.clock = min(story.clock_size, story.clock + ticks)
    stage.tell(f"{fill(stage, plot.clock)}: {story.clock} of {story.clock_size}.", "bad")
    if story.clock == story.clock_size:
        finish(stage, "lost", "Too late", fill(stage, plot.too_late, of_plot=True))


async def suffer_defeat(stage: Stage[S]) -> None:
    """The first lost fight costs time or goods. The second, or one in the climax, is the end."""
    story, mode, setting = stage.world.story, stage.world.options.mode, stage.library.setting
    chapter_of(stage).resolved_by = "defeat"
    story.defeats += 1
    _stand_down(stage)
    if is_climax(stage) or mode == "gritty" or (story.defeats > 1 and mode == "standard"):
        for member in stage.members() if mode != "story" else ():
            await stage.rules.perish(stage, member)
        finish(stage, "lost", "Defeat", _failure(stage))
        return
    # Beasts neither rob nor take prisoners.
    fate = stage.dice.below(3) if not situation_of(stage).wild and mode != "story" else 0
    for member in stage.members() if fate == 1 else ():
        for item, count in list(member.gear.items()):
            if stage.library.gear[item].power:
                stage.give(member, item, -count)
    told = len(stage.events)
    _mend(stage)
    del stage.events[told:]
    title = ("Rescued", "Robbed", "Captured")[fate]
    text = stage.dice.choice((setting.rescued, setting.robbed, setting.captured)[fate])
    _give_up(stage, title, f"{text}\n\n", ticks=CAPTURE_TICKS if fate == 2 else 1)


def _give_up(stage: Stage[S], title: str, preface: str, ticks: int) -> None:
    stage.scene.objective.state = "failed"
    if is_climax(stage):
        finish(stage, "lost", "Defeat", _failure(stage))
        return
    stage.report(Passage(title, preface + fill(stage, telling_of(stage).failure)))
    tick(stage, ticks)


def _failure(stage: Stage[S]) -> str:
    plot = plot_of(stage)
    return fill(stage, plot.finale.failure if is_climax(stage) else plot.too_late, of_plot=True)


def _stand_down(stage: Stage[S]) -> None:
    close_fight(stage)
    stage.world.story.phase = "between"
    for actor in stage.world.actors:
        shed(stage, actor)
        if actor.side == "foes":
            actor.mind.alert, actor.mind.routed, actor.mind.lead = False, False, NOWHERE
        elif actor.status == "down":
            stage.rules.stabilise(actor)


def triumph(stage: Stage[S]) -> None:
    chapter = chapter_of(stage)
    chapter.met, chapter.resolved_by = True, "fight"
    finish(stage, "won", "Victory", fill(stage, plot_of(stage).finale.success))


def finish(stage: Stage[S], outcome: Outcome, title: str, epilogue: str) -> None:
    story = stage.world.story
    story.phase, story.outcome, stage.scene.fight = "over", outcome, None
    fates = [
        f"{actor.name} {stage.rules.epitaph}."
        if actor.status == "dead"
        else f"{actor.name} earns {stage.rules.settle_up(actor)}."
        for actor in stage.world.actors
        if actor.is_member
    ]
    stage.report(Passage(title, "\n\n".join([epilogue, "\n".join(fates)])))
