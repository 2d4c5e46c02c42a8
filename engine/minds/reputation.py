"""Sizing up: what one kind of creature looks able to do to another, both being fresh.

The two are stood on a strip of bare ground, and the rules are asked. So a mind fears a gun less
when it wears a vest, and knows what to make of homebrew.
"""

from typing import NamedTuple

from engine.dice.stream import Dice
from engine.hexes.grid import grid_of
from engine.hexes.sight import SIGHT_RADIUS
from engine.rules.stage import Stage
from engine.rules.stance import Stance, stance_of, worth_if_allowed
from engine.rules.system import Rules
from engine.world.actors import Actor
from engine.world.lie import Gait
from engine.world.maps import Map
from engine.world.state import Fight, Objective, Options, Scene, World
from engine.world.story import Story

_STAND_OFF = 3
_STILL_A_THREAT = 0.4
"""A weapon's range ends, as far as fear goes, where it is worth less than this share."""
_MOST_FEARED = 1.2


class Reach(NamedTuple):
    """Where a creature can bring its attacks to bear."""

    range: int
    pace: int
    gait: Gait
    night_vision: bool


class Reputation(NamedTuple):
    """`close` and `far` are the shares of its victim's strength that a whole turn would take."""

    close: float
    far: float
    reach: Reach


def size_up[S](rules: Rules[S], kind: str, victim_kind: str) -> Reputation:
    stage, creatures = _strip(rules), rules.library.creatures
    cells = stage.grid.cells
    actor = stage.enlist(creatures[kind], "foes", cells[0])
    victim = stage.enlist(creatures[victim_kind], "party", cells[1])
    actor.mind.alert = actor.mind.spotted = True
    stage.scene.fight = Fight(round=1)
    stance, profile = stance_of(stage, actor), stage.profiles[actor.id]

    def harm_at(distance: int) -> float:
        stage.place(victim, cells[distance])
        return min(_MOST_FEARED, _best(stage, actor, stance, victim) * rules.tempo(stage, actor))

    ranges = [edge for edge in stance.ranges if edge >= _STAND_OFF]
    far = harm_at(_STAND_OFF) if ranges else 0.0
    hexes = max((edge for edge in ranges if harm_at(edge) >= _STILL_A_THREAT * far), default=0)
    reach = Reach(
        hexes if far else 0, rules.movement(actor), profile.gait, profile.has_night_vision
    )
    return Reputation(harm_at(1), far, reach)


def _best[S](stage: Stage[S], actor: Actor[S], stance: Stance[S], victim: Actor[S]) -> float:
    best = stance.armoury.best(stage, actor, victim, actor.cell).worth
    for action in (*stance.deeds, *stance.blasts):
        best = max(best, worth_if_allowed(stage, actor, action, victim.cell, actor.cell))
    return best


def _strip[S](rules: Rules[S]) -> Stage[S]:
    plain = next(
        kind
        for kind in rules.library.terrain.values()
        if kind.layer == "ground" and kind.cost == 1
        if not (kind.opaque or kind.cover or kind.wet or kind.drop or kind.is_hazard)
    )
    grid = grid_of(SIGHT_RADIUS + 1, 1)
    plan = Map.blank(grid)
    plan.palette.append(plain.id)
    for cell in grid.cells:
        plan.ground[cell] = 1
    options = Options(seed="", system="", hero="")
    scene = Scene(map=plan, objective=Objective())
    world: World[S] = World(options=options, story=Story(title=""), scene=scene, actors=[])
    stage = Stage(rules, world, Dice(""))
    stage.watched = False
    return stage
