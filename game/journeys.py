"""Commands that repeat: exploring, travelling, and playing out a won fight. One rule stops all."""

from collections.abc import Callable
from typing import NamedTuple

from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.play.game import Game
from engine.play.view import Outlook
from engine.world.commands import Command
from engine.world.events import Acted, Attacked, Dropped, Event, Harmed, RoundBegan, Spotted, Told

MOST_STEPS = 400


class Journey(NamedTuple):
    next_command: Callable[[], Command]
    is_done: Callable[[Outlook, Command, list[Event]], bool]


def exploring(game: Game) -> Journey:
    return Journey(game.explore, lambda now, command, events: _is_interrupted(now, events))


def going_to(game: Game, goal: Cell) -> Journey:
    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        return command.cell == goal or _is_interrupted(now, events)

    return Journey(lambda: game.toward(goal), is_done)


def going_to_objective(game: Game) -> Journey:
    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        return command.action != "move" or _is_interrupted(now, events)

    return Journey(game.to_objective, is_done)


def playing_out(game: Game) -> Journey:
    def next_command() -> Command:
        if not game.outlook().round:
            raise IllegalCommand("There is no fight to play out.")
        if not game.is_walkover():
            raise IllegalCommand("This fight is not won yet.")
        return game.suggest()

    return Journey(next_command, lambda now, command, events: not now.round)


def is_alarming(events: list[Event]) -> bool:
    """A new foe has appeared, or a fight that the player did not start, so old keys are void."""
    began = any(isinstance(event, RoundBegan) and event.number == 1 for event in events)
    struck = any(isinstance(event, Attacked) and event.who.stance == "you" for event in events)
    return (began and not struck) or any(isinstance(event, Spotted) for event in events)


def _is_interrupted(now: Outlook, events: list[Event]) -> bool:
    """Whatever stops a journey is also in the log, so every stop has its reason."""
    if now.round or now.phase != "scene":
        return True
    return any(
        isinstance(event, Spotted | Harmed | Dropped | Told)
        or (isinstance(event, Acted) and _concerns_you(event))
        for event in events
    )


def _concerns_you(event: Acted) -> bool:
    uneventful = event.success and event.rolls
    return event.who.stance == "you" and not uneventful
