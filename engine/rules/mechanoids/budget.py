"""What a turn holds: Pace, and one action unless more are declared."""

from engine.effects.terms import Effort
from engine.rules.circumstances import pace
from engine.rules.mechanoids import body
from engine.rules.mechanoids.build import build_of
from engine.rules.mechanoids.sheet import Mech, MechStage, Turn

PRICES: dict[Effort, str] = {"free": "Free", "move": "Movement", "action": "Action"}


def fresh_turn(stage: MechStage, actor: Mech) -> Turn:
    build, key = build_of(stage.rules, actor.kind), (stage.footing_on(actor), actor.sheet.wounds)
    hexes = build.paces.get(key)
    if hexes is None:
        hexes = pace(stage, actor, max(1, build.gait.pace + body.wound_penalty(stage, actor)))
        stage.rules.memory.keep(build.paces, key, hexes)
    return Turn(actions=1, move=hexes, pace=hexes)


def lacks(actor: Mech, effort: Effort) -> str:
    turn = actor.sheet.turn
    if effort == "move":
        return "" if turn.move else "No movement left"
    return "" if effort == "free" or turn.actions else turn.denied or "No action left"


def pay(actor: Mech, effort: Effort, once: str = "") -> None:
    """`once` names an action that cannot be repeated in the turn."""
    turn = actor.sheet.turn
    if effort == "move":
        turn.move = 0
    elif effort == "action":
        turn.actions, turn.acted = max(0, turn.actions - 1), True
        if once:
            turn.done += (once,)


def cannot_add(stage: MechStage, actor: Mech) -> str:
    """Why no further action can be declared. The penalty falls on all, so it must come first."""
    flags = stage.profile(actor).flags
    slowed = flags.get("one-action-less") or flags.get("one-attack-less")
    late = "Declare it before you act" if actor.sheet.turn.acted else ""
    return actor.sheet.turn.denied or slowed or flags.get("half-actions") or late


def short_of_power(actor: Mech, power: int) -> str:
    return f"Needs {power} Power" if actor.sheet.power < power else ""
