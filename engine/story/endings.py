"""The last page: how the plot came out, and what became of everyone and everything."""

from engine.rules.stage import Stage
from engine.story.prose import fill, fill_plot, phrase
from engine.world.events import Passage
from engine.world.story import Outcome

_MOST_PEOPLE = 3


def finish[S](stage: Stage[S], outcome: Outcome, title: str, epilogue: str) -> None:
    story = stage.world.story
    story.phase, story.outcome, story.matters, stage.scene.fight = "over", outcome, [], None
    fates = [
        f"{actor.name} {stage.rules.epitaph}."
        if actor.status == "dead"
        else f"{actor.name} earns {stage.rules.settle_up(actor)}."
        for actor in stage.world.actors
        if actor.is_member
    ]
    parts = [fill_plot(stage, epilogue), _consequences(stage), _people(stage), "\n".join(fates)]
    stage.report(Passage(title, "\n\n".join(filter(None, parts)), "ending", story.day))


def _consequences[S](stage: Stage[S]) -> str:
    story, library = stage.world.story, stage.library
    won = [one for one in story.chapters if one.prize and one.met and story.outcome == "won"]
    dead = [person.name for person in story.people.values() if person.fate == "dead"]
    lines = [fill(stage, library.prizes[one.prize].epilogue, one) for one in won]
    lines = [line for line in lines if not any(name in line for name in dead)]
    for plan in story.plans:
        scheme, site = library.schemes[plan.scheme], story.chapters[plan.chapter]
        if plan.state != "running":
            ending = scheme.if_stopped if plan.state == "stopped" else scheme.if_not
            lines.append(fill(stage, ending, site))
    return " ".join(lines)


def _people[S](stage: Stage[S]) -> str:
    """Those who feel most strongly about the party."""
    people = stage.world.story.people.values()
    free = [one for one in people if one.fate == "free" and one.regard and one.part != "villain"]
    lines = []
    for person in sorted(free, key=lambda one: -abs(one.regard))[:_MOST_PEOPLE]:
        table = "lasting-friend" if person.regard > 0 else "lasting-grudge"
        lines.append(phrase(stage, table, person=person.name))
    return " ".join(lines)
