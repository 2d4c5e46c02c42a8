"""A scenario's scene, as it stands, set down as an encounter."""

from msgspec.structs import replace

from engine.entries.encounters import Encounter, Position, Team, Troop
from engine.generate.drawings import drawing_of
from engine.rules.stage import Stage
from engine.story.prose import capitalised, chapter_of
from engine.world.actors import Actor


def encounter_of[S](stage: Stage[S]) -> Encounter:
    """Everyone is placed, and the templates' terrain is in the drawing. It has no objective."""
    chapter, scene, options = chapter_of(stage), stage.scene, stage.world.options
    drawing = drawing_of(stage.library, scene.map, chapter.site)
    faction = stage.library.factions[chapter.faction]
    party = Team(troops=_troops(stage, stage.standing("party")))
    foes = Team(name=capitalised(faction.name), troops=_troops(stage, stage.standing("foes")))
    return Encounter(
        name=capitalised(chapter.name),
        system=options.system,
        seed=options.seed,
        sides=(party, foes),
        map=replace(drawing, shows=tuple(scene.templates)),
        templates=tuple(scene.templates),
    )


def _troops[S](stage: Stage[S], actors: list[Actor[S]]) -> tuple[Troop, ...]:
    places: dict[tuple[str, str, bool], list[Position]] = {}
    for actor in actors:
        name = actor.name * (actor.named and not actor.is_member)
        key = actor.kind, name, actor.mind.is_chief
        places.setdefault(key, []).append(stage.grid.position(actor.cell))
    return tuple(
        Troop(creature=kind, name=name, count=len(at), at=tuple(at), leader=leads)
        for (kind, name, leads), at in places.items()
    )
