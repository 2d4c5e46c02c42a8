"""What each of the director's moves does, in a site or on the road. Each says whether it could."""

from engine.director import entrances
from engine.director.incidents import raise_incident
from engine.effects.scenery import Erupt
from engine.entries.choices import Mood
from engine.entries.direction import Move
from engine.rules.alarm import raise_alarm
from engine.rules.deeds import reveal
from engine.rules.hazards import erupt
from engine.rules.stage import Stage
from engine.story import people, spoils
from engine.story.company import speak_up
from engine.story.prose import chapter_of, phrase, relate, situation_of
from engine.world.state import FULL_ALARM

_MOODS: dict[Move, Mood] = {
    "complication": "complication",
    "hazard": "hazard",
    "offer": "offer",
    "discovery": "discovery",
}
_WITH_A_CHOICE = 0.5
"""How often a move in a site is an incident, when it could be either."""
MOST_DISCOVERIES = 2
"""In one site, so that waiting about earns little."""
_SECRET_REACH = 8


def make[S](stage: Stage[S], move: Move) -> bool:
    if move == "quiet":
        speak_up(stage, "road", chance=stage.world.story.phase == "region")
        return True
    if stage.world.story.phase == "region":
        return move in _MOODS and raise_incident(stage, "road", _MOODS[move])
    if move in ("patrol", "reinforcements"):
        is_due = (move == "reinforcements") == bool(stage.scene.fight)
        return is_due and entrances.send_foes(stage, alert=move == "reinforcements")
    if stage.scene.fight:
        return move == "hazard" and _hazard(stage)
    is_private = not any(map(stage.is_shown, stage.standing("foes")))
    is_manned = not situation_of(stage).wild and bool(stage.standing("foes"))
    if move in ("offer", "discovery") and stage.scene.discoveries >= MOST_DISCOVERIES:
        return False
    wants_choice = move == "offer" or stage.dice.chance(_WITH_A_CHOICE)
    if is_private and is_manned and wants_choice and raise_incident(stage, "site", _MOODS[move]):
        stage.scene.discoveries += move in ("offer", "discovery")
        return True
    on_the_map = {"complication": _complication, "hazard": _hazard, "discovery": _discovery}
    return move in on_the_map and on_the_map[move](stage)


def leave_supplies[S](stage: Stage[S]) -> None:
    gear = spoils.windfall(stage, tactical=False)
    pile = stage.scene.map.litter.setdefault(stage.free_cell(stage.leader.cell), {})
    pile[gear.id] = pile.get(gear.id, 0) + gear.bundle
    stage.tell(f"{phrase(stage, 'supplies')} Beside you: {gear.name}.", "good")


def _complication[S](stage: Stage[S]) -> bool:
    scene = stage.scene
    if not stage.standing("foes"):
        return False
    if scene.map.light and scene.alarm:
        scene.map.light -= 1
        stage.set_scene(scene)
        relate(stage, phrase(stage, "lights-fail"), "bad")
    elif scene.alarm < FULL_ALARM - 1:
        relate(stage, phrase(stage, "suspicion"), "bad")
        raise_alarm(stage, 1)
    else:
        return False
    return True


def _hazard[S](stage: Stage[S]) -> bool:
    """One that could belong to a site of this kind."""
    library = stage.library
    templates = (
        library.templates[name] for name in library.sites[chapter_of(stage).site].templates
    )
    hazards = [one for template in templates for one in template.effects if isinstance(one, Erupt)]
    return bool(hazards) and erupt(stage, stage.dice.choice(hazards))


def _discovery[S](stage: Stage[S]) -> bool:
    leader = stage.leader
    for cell in stage.scene.map.hidden:
        if stage.grid.distance(leader.cell, cell) <= _SECRET_REACH and stage.sees(leader, cell):
            reveal(stage, leader, cell)
            return True
    stage.scene.discoveries += 1
    if situation_of(stage).wild or not people.subject_of_gossip(stage):
        leave_supplies(stage)
        return True
    relate(stage, phrase(stage, "overheard"))
    return people.gain_insight(stage)
