"""What talk, stealth and skill have in common: when they can be tried, and how they end."""

from engine.director import tension
from engine.entries.stories import Way
from engine.play import objectives
from engine.rules.alarm import alert
from engine.rules.stage import Stage
from engine.story import people
from engine.story.prose import chapter_of, is_climax, situation_of
from engine.world.state import FULL_ALARM


def why_not[S](stage: Stage[S], way: Way) -> str:
    if way in chapter_of(stage).tried:
        return "That has been tried"
    if way not in situation_of(stage).ways or (is_climax(stage) and way != "talk"):
        return "That will not do here"
    return "" if stage.scene.objective.state == "open" else "There is no need"


def prevail[S](stage: Stage[S], way: Way) -> None:
    """The objective is met. Except after stealth, the guards are gone and the site is open."""
    scene, warden = stage.scene, people.warden(stage)
    scene.way, scene.reserve, scene.alarm = way, [], 0
    objectives.fulfil(stage)
    is_humbled = warden and (way == "skill" or (way == "stealth" and warden.part == "quarry"))
    if warden and is_humbled and (person := people.person_of(stage, warden)):
        people.remember(stage, person, f"was made a fool of at {chapter_of(stage).name}", -1)
        if warden.part == "quarry":
            person.fate = "held"
    for foe in stage.standing("foes") if way != "stealth" else ():
        stage.set_status(foe, "gone")
    if way != "stealth" and not is_climax(stage):
        stage.tell(
            f"The way is clear, and the job is soon done. {objectives.summary(stage)}.", "good"
        )


def come_to_blows[S](stage: Stage[S]) -> None:
    """The nearest guards attack, and any who can see, and nobody is surprised."""
    here, foes = stage.leader.cell, stage.standing("foes")
    distances = stage.field.paths.field(here)
    stage.scene.alarm, stage.scene.sneaking = max(stage.scene.alarm, FULL_ALARM - 1), False
    tension.stir(stage, 0.2)
    nearest = sorted(foes, key=lambda one: distances[one.cell])
    for foe in nearest[:1] + [one for one in nearest if stage.sees(one, here)]:
        alert(stage, foe, here)
