"""How a scene's objective moves on, is met, or is lost."""

from engine.entries.stories import Step
from engine.hexes.grid import Cell
from engine.rules.outcomes import Cause, apply
from engine.rules.stage import Stage
from engine.story.prose import chapter_of, fill, is_climax, situation_of
from engine.world.actors import Actor, Part
from engine.world.state import ROUND

_COLD_TRAIL = 3


def step_of[S](stage: Stage[S]) -> Step | None:
    """The step in hand; None once only leaving is left."""
    objective, steps = stage.scene.objective, situation_of(stage).steps
    return steps[objective.step] if objective.state == "open" else None


def playing[S](stage: Stage[S], part: Part) -> Actor[S] | None:
    return next((actor for actor in stage.world.actors if actor.part == part), None)


def places[S](stage: Stage[S]) -> list[Cell]:
    """Where the party is needed now, as far as it knows."""
    if step_of(stage):
        return stage.scene.objective.marks[stage.scene.objective.step]
    return stage.scene.map.exits


def rounds_left[S](stage: Stage[S]) -> int | None:
    """Until the deadline, or until the party has held out."""
    objective, step = stage.scene.objective, step_of(stage)
    if step and step.do == "survive":
        return step.count - (stage.world.time - objective.since) // ROUND
    if step and objective.deadline is not None:
        return -((stage.world.time - objective.deadline) // ROUND)
    return None


def summary[S](stage: Stage[S]) -> str:
    step, objective = step_of(stage), stage.scene.objective
    if stage.world.story.phase == "over":
        return "The end"
    if not step:
        ward = playing(stage, "ward")
        lead = f"Lead {ward.name} out" if ward and objective.state == "met" else "Leave"
        return f"{lead} by any exit"
    text = fill(stage, step.text)
    if step.terrain and step.count > 1:
        text += f" {step.count - len(objective.marks[objective.step])}/{step.count}"
    return text


def add_ward[S](stage: Stage[S], near: Cell) -> None:
    creature = stage.library.creatures[stage.library.setting.bystander]
    ward = stage.enlist(creature, "party", near, "ward")
    ward.name, ward.named = chapter_of(stage).ward, True
    stage.world.story.people[ward.name].is_known = True


async def update[S](stage: Stage[S]) -> None:
    """Steps may be done in any order; the objective shows the first that is not."""
    objective, situation = stage.scene.objective, situation_of(stage)
    if objective.state == "failed":
        return None
    ward, quarry = playing(stage, "ward"), playing(stage, "quarry")
    if ward and ward.status != "up" and not is_climax(stage):
        return _fail(stage, f"{ward.name} is too badly hurt to go on.")
    if quarry and quarry.status == "gone" and objective.state == "open":
        return _fail(stage, f"{quarry.name} has slipped through your fingers.")
    for step, marks in zip(situation.steps, objective.marks, strict=True):
        _update_marks(stage, step, marks, quarry)
    while (current := step_of(stage)) and _is_done(stage, current):
        objective.since = stage.world.time
        if objective.step + 1 < len(situation.steps):
            objective.step += 1
            if not _is_done(stage, situation.steps[objective.step]):
                stage.tell(f"Next: {summary(stage)}.", "story")
        else:
            objective.state = "met"
            if not is_climax(stage):
                stage.tell(f"That is done. {summary(stage)}.", "good")
    if step_of(stage) and objective.deadline is not None and stage.world.time >= objective.deadline:
        cells = list(places(stage))
        _fail(stage, "Time has run out.")
        for cell in cells:
            await apply(stage, situation.on_deadline, Cause("blast", origin=cell), cell, None)
    return None


def _update_marks[S](
    stage: Stage[S], step: Step, marks: list[Cell], quarry: Actor[S] | None
) -> None:
    if step.do == "defeat" and quarry and marks:
        at_mark = stage.grid.distance(stage.leader.cell, marks[0]) <= _COLD_TRAIL
        if quarry.status != "up":
            marks.clear()
            stage.tell(f"{quarry.name} is beaten!", "story")
        elif at_mark or stage.is_shown(quarry):
            marks[0] = quarry.cell
    if step.do == "reach" and marks and stage.grid.distance(stage.leader.cell, marks[0]) <= 1:
        marks.clear()
    if step.do == "clear" and marks:
        _follow_foes(stage, marks)
    for cell in list(marks) if step.terrain else ():
        feature = stage.field.feature(cell)
        if not feature or feature.id != step.terrain:
            marks.remove(cell)
            if step.do == "free" and not playing(stage, "ward"):
                add_ward(stage, cell)
                stage.tell(f"{chapter_of(stage).ward} is free, and falls in behind you.", "good")


def _follow_foes[S](stage: Stage[S], marks: list[Cell]) -> None:
    """The mark moves on to the nearest foe once the party is at it, as tracks would lead."""
    here, foes = stage.leader.cell, [foe.cell for foe in stage.standing("foes")]
    if not foes:
        marks.clear()
    elif stage.grid.distance(here, marks[0]) <= _COLD_TRAIL:
        marks[0] = min(foes, key=stage.field.paths.field(here).__getitem__)


def fulfil[S](stage: Stage[S]) -> None:
    """The guards are no longer in the way, so every step is as good as done."""
    objective = stage.scene.objective
    for step, marks in zip(situation_of(stage).steps, objective.marks, strict=True):
        for cell in marks if step.terrain else ():
            if (feature := stage.field.feature(cell)) and feature.use:
                stage.field.lay(cell, feature.use.becomes)
        if step.do == "free" and not playing(stage, "ward"):
            add_ward(stage, stage.leader.cell)
        marks[:] = []
    objective.state, objective.step = "met", len(objective.marks) - 1


def _is_done[S](stage: Stage[S], step: Step) -> bool:
    if step.do == "survive":
        return (rounds_left(stage) or 0) <= 0
    if step.do == "cross":
        return stage.scene.departure == stage.scene.map.exits[-1]
    return not places(stage)


def _fail[S](stage: Stage[S], why: str) -> None:
    stage.scene.objective.state = "failed"
    stage.tell(f"{why} {summary(stage)}.", "bad")
