"""The game master's hand in a single fight: moving, wounding, healing and removing anyone."""

from typing import Literal, get_args

from engine.effects.payloads import Harm
from engine.hexes.grid import Cell
from engine.rules.stage import Stage, called
from engine.story.prose import capitalised
from engine.world.actors import Actor
from engine.world.commands import Command

Edit = Literal["put", "wound", "heal", "remove"]
"""Each is the action of a command that names an actor."""
EDITS: tuple[Edit, ...] = get_args(Edit)
MOST_AMOUNT = 99


def is_edit(command: Command) -> bool:
    return command.actor >= 0 and command.action in EDITS


def objection[S](stage: Stage[S], command: Command) -> str:
    actor = stage.actor(command.actor)
    if not actor or actor.status in ("gone", "due"):
        return "There is no such creature on the field"
    if command.action == "put":
        return _no_room(stage, actor, command.cell)
    if command.action == "remove":
        return ""
    if actor.status == "dead":
        return f"{capitalised(called(actor))} is dead"
    return "" if 1 <= command.amount <= MOST_AMOUNT else f"Give an amount from 1 to {MOST_AMOUNT}"


async def make[S](stage: Stage[S], command: Command) -> None:
    """Wounds and healing go by the system's own rules. A wound finishes one of the fallen."""
    actor, rules, amount = stage.actor(command.actor), stage.rules, command.amount
    assert actor
    match command.action:
        case "put":
            column, row = stage.grid.position(command.cell)
            stage.tell(f"The GM moves {called(actor)} to {column},{row}.", "story")
            stage.place(actor, command.cell)
        case "remove":
            stage.tell(f"The GM removes {called(actor)} from the fight.", "story")
            stage.set_status(actor, "gone")
        case "heal":
            stage.tell(f"The GM heals {called(actor)} by {amount}.", "story")
            rules.heal(stage, actor, amount)
        case _ if actor.status == "down":
            stage.tell(f"The GM finishes {called(actor)} off.", "story")
            await rules.perish(stage, actor)
        case _:
            stage.tell(f"The GM wounds {called(actor)} by {amount}.", "story")
            harm = Harm(severity=amount, ignores_armour=True, exact=True)
            await rules.harm(stage, actor, harm, "blow", False)


def _no_room[S](stage: Stage[S], actor: Actor[S], cell: Cell) -> str:
    if cell not in stage.grid.inside or not stage.field.is_open(cell):
        return "Nobody can stand there"
    other = actor if cell == actor.cell else stage.at(cell)
    return f"{capitalised(called(other))} is already there" if other else ""
