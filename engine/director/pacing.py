"""Looks at the game once a beat, and decides whether to make a move, and which."""

from collections.abc import Sequence

from engine.director import entrances, moves, tension
from engine.director.incidents import raise_incident
from engine.entries.direction import Director, Move
from engine.minds.perception import strength
from engine.rules.stage import Stage
from engine.story import people
from engine.world.events import Directed
from engine.world.state import ROUND

CRUISING, FAILING = 0.85, 0.4
BEATS_A_HEX = 2
PRESS_EVERY = 3
"""Rounds of a fight."""
CHANCE_INCIDENT = 0.2
"""For each hex of the road and each settlement, when there is no director."""
_TROUBLE: tuple[Move, ...] = ("complication", "patrol", "reinforcements", "hazard")
_GENTLE: tuple[Move, ...] = ("offer", "discovery", "quiet")
_ALARM_OF_TROUBLE = 0.2


def director_of[S](stage: Stage[S]) -> Director | None:
    return stage.library.directors.get(stage.world.options.director)


def direct[S](stage: Stage[S]) -> None:
    """Called for each round in a site, and for each hex of the road."""
    story, director = stage.world.story, director_of(stage)
    on_road, pacing = story.phase == "region", story.pacing
    if not director:
        if on_road and stage.dice.chance(CHANCE_INCIDENT):
            raise_incident(stage, "road")
        return
    tension.gauge(stage, director, BEATS_A_HEX if on_road else 1)
    if story.matters or not stage.standing("party") or (not on_road and _spare(stage)):
        return
    is_over = not on_road and stage.scene.objective.state != "open"
    is_bored, calm = pacing.calm >= director.patience, f"{pacing.calm} beats of calm"
    if stage.scene.fight and not on_road:
        _press(stage, director)
    elif is_bored and pacing.swell == "build-up" and not is_over and pacing.health > FAILING:
        _choose(stage, director, _TROUBLE + _GENTLE, f"{calm} in a build-up")
    elif is_bored:
        why = "the party needs its rest" if not is_over else "the objective is settled"
        _choose(stage, director, _GENTLE, f"{calm}, but {why}")


def welcome[S](stage: Stage[S]) -> None:
    """Called when the party comes to a settlement."""
    director, pacing = director_of(stage), stage.world.story.pacing
    if not director:
        if stage.dice.chance(CHANCE_INCIDENT):
            raise_incident(stage, "town")
    elif 2 * pacing.calm >= director.patience and raise_incident(stage, "town"):
        stage.report(Directed("offer", f"a settlement, after {pacing.calm} beats of calm"))
    tension.stir(stage)


def twist[S](stage: Stage[S], reason: str) -> bool:
    """A move at once, whatever the swell. It needs no temperament."""
    director = director_of(stage) or next(iter(stage.library.directors.values()))
    return _choose(stage, director, _TROUBLE + _GENTLE[:2], reason)


def _spare[S](stage: Stage[S]) -> bool:
    """Helps a party that is failing, and keeps fresh trouble from one that has had its peak."""
    scene, pacing = stage.scene, stage.world.story.pacing
    hunters = [foe for foe in stage.standing("foes") if foe.mind.alert and not foe.mind.routed]
    is_merciful = not scene.relieved and stage.world.options.mode != "gritty"
    state = f"the party is at {pacing.health:.0%}"
    if pacing.health <= FAILING and is_merciful:
        if not scene.fight:
            stage.report(Directed("supplies", f"{state} after a fight"))
            moves.leave_supplies(stage)
            scene.relieved = True
        elif strength(stage, hunters) > strength(stage, stage.standing("party")):
            stage.report(Directed("help", f"{state} and outmatched"))
            entrances.send_help(stage, next(iter(people.at_large(stage, friendly=True)), None))
            scene.relieved = True
        return True
    is_costly = pacing.health < CRUISING and not scene.eased
    if pacing.swell != "build-up" and is_costly and entrances.stand_down(stage):
        scene.eased = True
        stage.report(Directed("quiet", f"{state} after a peak, so some guards go off duty"))
    if pacing.swell != "build-up" and entrances.call_off(stage):
        if pacing.last_move != "quiet":
            stage.report(
                Directed("quiet", "guards who heard the noise stay put: one peak is enough")
            )
        pacing.last_move = "quiet"
    return False


def _press[S](stage: Stage[S], director: Director) -> None:
    scene, pacing = stage.scene, stage.world.story.pacing
    is_due = (stage.world.time - scene.pressed_at) // ROUND >= PRESS_EVERY
    is_flat = pacing.swell == "build-up" and pacing.health >= CRUISING
    if scene.fight and scene.fight.round > 1 and is_due and is_flat:
        reason = f"the party is at {pacing.health:.0%}, and the fight has not peaked"
        if scene.objective.state == "open" and _choose(stage, director, _TROUBLE, reason):
            scene.pressed_at = stage.world.time


def _choose[S](stage: Stage[S], director: Director, among: Sequence[Move], reason: str) -> bool:
    """By the temperament's liking; the same move twice running is a last resort."""
    pacing = stage.world.story.pacing
    left = [move for move in among if director.weights.get(move)]
    while left:
        weights = [director.weights[m] * (0.1 if m == pacing.last_move else 1) for m in left]
        move, at = stage.dice.weighted(left, weights), len(stage.events)
        if moves.make(stage, move):
            stage.events.insert(at, Directed(move, reason))
            tension.stir(stage, _ALARM_OF_TROUBLE * (move in _TROUBLE))
            pacing.last_move = move
            return True
        left.remove(move)
    return False
