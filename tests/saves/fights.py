"""Small encounters for tests."""

from content.store import load_library
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.play.encounter_flow import taking_side
from engine.world.commands import Command, drive


def skirmish(system="xaos", **more):
    """Two heroes against two creatures, one adjusted, with a third to come after round 1."""
    library = load_library(system)
    heroes = tuple(Troop(creature=hero) for hero in list(library.heroes)[:2])
    others = [one for one in library.creatures.values() if one.id not in library.heroes]
    foe = sorted(others, key=lambda one: one.threat)[len(others) // 2].id
    foes = (
        Troop(creature=foe),
        Troop(creature=foe, name="[red]Zoë[/]", stats={"text": "Adjusted in place."}),
        Troop(creature=foe, arrives=1),
    )
    sides = Team(name="the crew", troops=heroes), Team(troops=foes)
    return Encounter(system=system, sides=sides, map=Ground(kind="open"), distance=6, **more)


def hands_on(game, side):
    """Takes a side, after sending the two far enough apart for each to have a turn."""
    stage = game.stage
    for actor in stage.standing("foes"):
        drive(game.play(Command("put", stage.free_cell(stage.grid.cells[-1]), actor.id)))
    for actor in stage.standing("party"):
        drive(game.play(Command("put", stage.free_cell(stage.grid.cells[0]), actor.id)))
    drive(game.play(taking_side(side)))
    return game
