"""Questions that the state of the game answers, with no roll."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.director.oracle import gist
from engine.director.oracle.reading import Reading
from engine.effects.scenery import Hide
from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.story.clocks import weather_of
from engine.story.prose import chapter_of, finale_of, region_of
from engine.world.actors import Actor

NEAR = 8
"""Hexes."""


class Fact(NamedTuple):
    is_so: bool
    says: str
    """A sentence that is true however the question was put."""


def is_inside[S](stage: Stage[S]) -> bool:
    return stage.world.story.phase == "scene"


def near[S](stage: Stage[S], cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if stage.grid.distance(stage.leader.cell, cell) <= NEAR]


def fact_of[S](stage: Stage[S], reading: Reading) -> Fact | None:
    """No guards means no guards with keys; but that there are guards says nothing about keys."""
    fact = _looked_up(stage, reading)
    return None if fact and fact.is_so and reading.is_loose else fact


def _looked_up[S](stage: Stage[S], reading: Reading) -> Fact | None:
    lexicon = stage.library.lexicons.get(reading.topic)
    if reading.person:
        return _present(stage, reading) if reading.topic == "present" else _trait(stage, reading)
    if reading.topic == "finale":
        return _finale(stage, reading.site)
    if not lexicon or lexicon.sense == "weather":
        return _weather(stage, reading.topic)
    if lexicon.sense != "fact" or not is_inside(stage):
        return None
    return _foes(stage, reading) if reading.topic == "foes" else _hidden(stage, reading.topic)


def _either(is_so: bool, says: str, otherwise: str) -> Fact:
    return Fact(is_so, says if is_so else otherwise)


def _actor[S](stage: Stage[S], name: str) -> Actor[S] | None:
    return next((one for one in stage.world.actors if one.named and one.name == name), None)


def _is_dead[S](stage: Stage[S], name: str) -> bool:
    actor, person = _actor(stage, name), stage.world.story.people.get(name)
    return bool((actor and actor.status == "dead") or (person and person.fate == "dead"))


def _trait[S](stage: Stage[S], reading: Reading) -> Fact | None:
    name, topic = reading.person, reading.topic
    person, is_dead = stage.world.story.people.get(name), _is_dead(stage, name)
    if topic in ("alive", "dead") or is_dead:
        says = f"{name} is {'dead' if is_dead else 'alive'}."
        return Fact(topic == ("dead" if is_dead else "alive"), says)
    if topic == "secretive":
        hides, told = f"{name} is hiding something.", f"You know {name}'s secret already."
        return _either(not person.knows_secret, hides, told) if person else None
    actor = _actor(stage, name)
    is_with_you = actor is not None and actor.side == "party" and actor.part != "ward"
    if not person or is_with_you or person.regard > 0:
        return Fact(topic == "friendly", f"{name} wishes you well.")
    if person.regard < 0 or (person.part in ("villain", "chief", "warden") and not person.memories):
        return Fact(topic == "hostile", f"{name} is against you.")
    return Fact(False, f"{name} is neither for you nor against you.")


def _present[S](stage: Stage[S], reading: Reading) -> Fact:
    story, name, actor = stage.world.story, reading.person, _actor(stage, reading.person)
    if _is_dead(stage, name):
        return Fact(False, f"{name} is dead.")
    if is_inside(stage) and reading.site in ("", chapter_of(stage).name):
        cells = [actor.cell] if actor and actor.status in ("up", "down") else []
        where = "near you" if reading.is_near else f"at {chapter_of(stage).name}"
        is_so = bool(near(stage, cells) if reading.is_near else cells)
        # Someone who has yet to be freed is not an actor.
        is_so |= not actor and not reading.is_near and name == chapter_of(stage).ward
    else:
        here, where = region_of(stage).at, f"at {reading.site}" if reading.site else "here"
        sites = (
            one for one in story.chapters if not one.is_closed and name in (one.quarry, one.ward)
        )
        is_so = any(s.name == reading.site if reading.site else s.cell == here for s in sites)
        is_so |= not reading.site and actor is not None and actor.is_member
    return _either(is_so, f"{name} is {where}.", f"{name} is not {where}.")


def _finale[S](stage: Stage[S], site: str) -> Fact:
    finale = finale_of(stage)
    name = site or (chapter_of(stage).name if is_inside(stage) else "")
    is_so = name == finale.name if name else region_of(stage).at == finale.cell
    where = f"at {name}" if name else "here"
    return _either(is_so, f"It all ends {where}.", f"It does not end {where}.")


def _weather[S](stage: Stage[S], topic: str) -> Fact:
    """A site may be wet or foggy on a day that is not."""
    weather, lexicon = weather_of(stage), stage.library.lexicons.get(topic)
    words = [gist(word) for word in lexicon.words] if lexicon else []
    for name in stage.scene.templates if is_inside(stage) else ():
        if name in words:
            return Fact(True, f"It is {name} here.")
    is_so = weather.id == topic or gist(weather.name) in words or weather.template in words
    return Fact(is_so, f"Today's weather: {weather.name.lower()}.")


def _foes[S](stage: Stage[S], reading: Reading) -> Fact:
    cells = [foe.cell for foe in stage.standing("foes")]
    if cells and reading.is_near and not reading.is_loose:
        return _either(bool(near(stage, cells)), "Foes are close by.", "No foe is close by.")
    site = chapter_of(stage).name
    return _either(bool(cells), f"There are foes at {site}.", f"No foe is left at {site}.")


def _hidden[S](stage: Stage[S], topic: str) -> Fact:
    """One that has been found already is still there."""
    library, hidden = stage.library, stage.scene.map.hidden
    kinds = [library.terrain[hidden[cell]] for cell in near(stage, hidden)]
    effects = (effect for one in library.templates.values() for effect in one.effects)
    secrets = [effect.terrain for effect in effects if isinstance(effect, Hide)]
    for cell in stage.grid.disc(stage.leader.cell, NEAR):
        kinds += [kind for kind in stage.field.stack(cell) if kind.id in secrets]
    wanted = {"trap": [False], "secret-door": [True]}.get(topic, [True, False])
    what = library.lexicons[topic].name.lower()
    is_so = any(kind.is_door in wanted for kind in kinds)
    return _either(is_so, f"There is a {what} close by.", f"There is no {what} close by.")
