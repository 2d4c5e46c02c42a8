"""Coming out of a site, by success, retreat or defeat, and what follows from it."""

from engine.director import tension
from engine.hexes.grid import NOWHERE
from engine.play import objectives
from engine.rules.conditions import shed
from engine.rules.fight import close_fight
from engine.rules.stage import Stage
from engine.story import clocks, company, leads, people, spoils
from engine.story.endings import finish
from engine.story.prose import (
    chapter_of,
    fill,
    is_climax,
    phrase,
    plan_at,
    plot_of,
    relate,
    situation_of,
    telling_of,
)
from engine.world.events import Passage
from engine.world.matters import Captive
from engine.world.story import Chapter

CAPTURE_TICKS = 2
TICKS_BOUGHT = 2
PAY = {"easy": 3, "medium": 4, "hard": 5}
"""The coin that an objective brings."""


async def depart[S](stage: Stage[S]) -> None:
    """The party leaves by the exit that its leader is on, carrying its fallen."""
    scene, chapter = stage.scene, chapter_of(stage)
    scene.departure = stage.leader.cell
    fled = scene.fight is not None
    await objectives.update(stage)
    _stand_down(stage)
    company.raise_the_fallen(stage)
    chapter.met = scene.objective.state == "met"
    way = scene.way or ("fight" if scene.fought else "stealth")
    chapter.resolved_by = way if chapter.met and not fled else "flight"
    if scene.objective.state == "open" and chapter.kind != "road":
        after = "They may regroup if you go elsewhere" if is_climax(stage) else "It will keep"
        relate(stage, f"You pull back from {chapter.name}. {after}.")
        _record_deaths(stage)
        leads.keep_choice_open(stage)
    elif chapter.met and is_climax(stage):
        triumph(stage)
    elif chapter.met:
        _succeed(stage, chapter)
    else:
        _fail(stage, "A setback", "", ticks=int(chapter.kind != "road"))


async def suffer_defeat[S](stage: Stage[S]) -> None:
    """The first lost fight costs time or goods. The second, or one in the climax, is the end."""
    story, mode, setting = stage.world.story, stage.world.options.mode, stage.library.setting
    chapter_of(stage).resolved_by = "defeat"
    story.defeats += 1
    _stand_down(stage)
    if is_climax(stage) or mode == "gritty" or (story.defeats > 1 and mode == "standard"):
        for member in stage.members() if mode != "story" else ():
            await stage.rules.perish(stage, member)
        preface = "" if is_climax(stage) else f"{phrase(stage, 'last-defeat')} "
        finish(stage, "lost", "Defeat", preface + plot_of(stage).finale.failure)
        return
    # Beasts neither rob nor take prisoners.
    fate = stage.dice.below(3) if not situation_of(stage).wild and mode != "story" else 0
    if fate == 1:
        story.purse = 0
        for owner, item in spoils.expendables(stage):
            stage.give(owner, item, -owner.gear[item])
    told = len(stage.events)
    company.mend(stage)
    del stage.events[told:]
    title = ("Rescued", "Robbed", "Captured")[fate]
    text = stage.dice.choice((setting.rescued, setting.robbed, setting.captured)[fate])
    _fail(stage, title, f"{text}\n\n", ticks=CAPTURE_TICKS if fate == 2 else 1)


def triumph[S](stage: Stage[S]) -> None:
    chapter, plot = chapter_of(stage), plot_of(stage)
    chapter.met, chapter.is_closed, chapter.resolved_by = True, True, stage.scene.way or "fight"
    _record_fates(stage)
    villain = stage.world.story.people[chapter.quarry]
    villain.fate = "dead" if villain.fate == "dead" else "held"
    finish(stage, "won", "Victory", plot.parley if stage.scene.way else plot.finale.success)


def _succeed[S](stage: Stage[S], chapter: Chapter) -> None:
    story, prize = stage.world.story, stage.library.prizes.get(chapter.prize)
    leads.aim_clues(stage, chapter)
    text = f"{telling_of(stage).success}\n\n{prize.won}" if prize else telling_of(stage).success
    stage.report(Passage("Well done", fill(stage, text, chapter), "aftermath", story.day))
    if chapter.kind != "road":
        for member in stage.members():
            stage.rules.reward(stage, member)
        spoils.earn(stage, PAY[chapter.difficulty])
    if chapter.find:
        spoils.find(stage, stage.library.gear[chapter.find])
    if plan := plan_at(stage, chapter):
        plan.state = "stopped"
    if ward := objectives.playing(stage, "ward"):
        people.remember(
            stage, story.people[ward.name], f"was brought safe out of {chapter.name}", 1
        )
    _claim(stage, chapter)
    company.speak_up(stage, "victory", 0.6)
    _close(stage, chapter)


def _claim[S](stage: Stage[S], chapter: Chapter) -> None:
    """The advantages that do not wait for the finale."""
    story = stage.world.story
    if chapter.advantage == "secret":
        people.learn_secret(stage, story.people[story.villain])
    elif chapter.advantage == "ally":
        people.remember(
            stage, story.people[chapter.ward], f"gave you a promise at {chapter.name}", 1
        )
    elif chapter.advantage == "time":
        story.banked -= max(0, TICKS_BOUGHT - story.clock) * story.tick_hours
        clocks.tick(stage, -TICKS_BOUGHT)


def _fail[S](stage: Stage[S], title: str, preface: str, ticks: int) -> None:
    chapter, story = chapter_of(stage), stage.world.story
    stage.scene.objective.state = "failed"
    if is_climax(stage):
        finish(stage, "lost", "Defeat", plot_of(stage).finale.failure)
        return
    leads.aim_clues(stage, chapter)
    text = preface + fill(stage, telling_of(stage).failure, chapter)
    stage.report(Passage(title, text, "aftermath", story.day))
    company.speak_up(stage, "setback", 0.6)
    _close(stage, chapter)
    if ticks:
        clocks.tick(stage, ticks)


def _close[S](stage: Stage[S], chapter: Chapter) -> None:
    story = stage.world.story
    _record_fates(stage)
    if not situation_of(stage).wild and (change := _reputation(stage)):
        story.standing[chapter.faction] = story.standing.get(chapter.faction, 0) + change
    leads.close(stage, chapter)
    leads.follow_clues(stage, chapter)
    leads.keep_choice_open(stage)
    warden = people.warden(stage)
    if warden and warden.status == "down" and chapter.met and not stage.scene.way:
        story.matters.append(Captive(person=warden.name, actor=warden.id))
    elif chapter.met and chapter.advantage == "lieutenant":
        person = story.people[chapter.quarry]
        person.fate = "held" if person.fate == "free" and person.regard <= 0 else person.fate


def _reputation[S](stage: Stage[S]) -> int:
    has_killed = any(one.side == "foes" and one.status == "dead" for one in stage.world.actors)
    return -1 if has_killed else int(stage.scene.way == "talk")


def _record_deaths[S](stage: Stage[S]) -> None:
    for actor in stage.world.actors:
        if actor.status == "dead" and (person := people.person_of(stage, actor)):
            person.fate, person.is_known = "dead", True


def _record_fates[S](stage: Stage[S]) -> None:
    site, was_fought = chapter_of(stage).name, stage.scene.way is None and stage.scene.fought
    _record_deaths(stage)
    for actor in stage.world.actors if was_fought else ():
        person = people.person_of(stage, actor)
        if person and actor.side == "foes" and actor.mind.spotted and actor.status != "dead":
            how = {"gone": "ran from you", "down": "was beaten by you"}.get(
                actor.status, "fought you"
            )
            people.remember(stage, person, f"{how} at {site}", -1)


def _stand_down[S](stage: Stage[S]) -> None:
    close_fight(stage)
    stage.world.story.phase, stage.world.story.matters = "region", []
    stage.scene.alarm = min(stage.scene.alarm, 2)
    tension.stir(stage)
    for actor in stage.world.actors:
        shed(stage, actor)
        if actor.side == "foes":
            actor.mind.alert, actor.mind.lead = False, NOWHERE
            actor.mind.routed = False
        elif actor.status == "down":
            stage.rules.stabilise(actor)
