"""Incidents, as they are put to the player."""

from engine.play.matters.answer import Plain, settle
from engine.play.matters.options import Chosen, Circumstances
from engine.play.view import Dilemma
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.story import people
from engine.story.prose import chapter_of, nearest_town, region_of
from engine.world.events import Noted
from engine.world.matters import Episode


def dilemma[S](stage: Stage[S], episode: Episode) -> Dilemma:
    incident, how = stage.library.incidents[episode.incident], _circumstances(stage, episode)
    text = how.words(stage, incident.text)
    if how.person and (how.person.memories or how.person.part == "own"):
        text += f" {people.history(how.person)}"
    return Dilemma(how.words(stage, incident.name), text.strip())


def answers[S](stage: Stage[S], episode: Episode) -> list[Action[S]]:
    def before() -> None:
        title, text, _ = dilemma(stage, episode)
        stage.report(Noted(text, title))
        settle(stage, episode)

    options, how = stage.library.incidents[episode.incident].options, _circumstances(stage, episode)
    made = [Chosen(stage, number, option, how, before) for number, option in enumerate(options)]
    way_out: list[Action[S]] = [Plain("leave", "Move on", "You can afford none of it.", before)]
    return [*made, *way_out * all(one.why_not for one in made)]


def _circumstances[S](stage: Stage[S], episode: Episode) -> Circumstances[S]:
    story = stage.world.story
    is_inside, town = story.phase == "scene", nearest_town(region_of(stage)).name
    where = f"at {chapter_of(stage).name}" if is_inside else f"near {town}"
    return Circumstances(where, story.people.get(episode.person), episode.thread)
