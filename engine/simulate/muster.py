"""Turns an encounter into a world, with the fight about to begin."""

from engine.dice.stream import Dice
from engine.entries.encounters import Encounter, Troop
from engine.generate.battlefields import lay_out
from engine.hexes.grid import Cell
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.simulate.adjustments import kind_of
from engine.world.actors import NOBODY, SIDES, Actor, Side
from engine.world.roster import OTHER
from engine.world.state import Objective, Options, Scene, Skirmish, World
from engine.world.story import Story


def muster[S](rules: Rules[S], encounter: Encounter) -> Stage[S]:
    """The rules must have been made from the `adjusted` library."""
    battlefield = lay_out(rules.library, encounter)
    scene = Scene(
        map=battlefield.map,
        templates=list(encounter.templates),
        objective=Objective(),
        lethal=True,
        skirmish=Skirmish(),
    )
    options = Options(seed=encounter.seed, system=encounter.system, hero="", encounter=encounter)
    world: World[S] = World(
        options=options, story=Story(title=encounter.name), scene=scene, actors=[]
    )
    stage = Stage(rules, world, Dice(encounter.seed, "muster"))
    for side, team in enumerate(encounter.sides):
        places, facing = iter(battlefield.places[side]), battlefield.places[1 - side][0]
        for line, troop in enumerate(team.troops):
            for _ in range(troop.count):
                actor = _enlist(stage, troop, side, line, next(places))
                actor.mind.tactics, actor.mind.lead = team.tactics, facing
                if stage.creature(actor).courage < 1:
                    actor.mind.courage = team.courage
    for side, team in enumerate(encounter.sides):
        _appoint(stage, SIDES[side], hunts=team.aim == "leader")
    return stage


def _appoint[S](stage: Stage[S], side: Side, *, hunts: bool) -> None:
    """Everyone guards their own chief, and goes for the other side's if that would win."""
    chiefs = {actor.side: actor.id for actor in stage.world.actors if actor.mind.is_chief}
    for actor in stage.world.actors:
        if actor.side == side:
            actor.mind.guards = NOBODY if actor.mind.is_chief else chiefs.get(side, NOBODY)
            actor.mind.focus = chiefs.get(OTHER[side], NOBODY) if hunts else NOBODY


def _enlist[S](stage: Stage[S], troop: Troop, side: int, line: int, cell: Cell) -> Actor[S]:
    creature = stage.library.creatures[kind_of(troop, side, line)]
    is_hero = creature.id in stage.library.heroes
    actor = stage.enlist(creature, SIDES[side], cell, "companion" if is_hero else "extra")
    actor.named = is_hero
    if troop.name:
        namesakes = sum(other.name.startswith(troop.name) for other in stage.world.actors[:-1])
        actor.name = f"{troop.name} {namesakes + 1}" if troop.count > 1 else troop.name
        actor.named = True
    actor.mind.alert = actor.mind.spotted = True
    actor.mind.is_chief, actor.mind.band = troop.leader, troop.arrives
    if troop.arrives:
        stage.set_status(actor, "due")
    return actor
