"""Commands that repeat: exploring, travelling, and playing out a won fight. One rule stops all."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.play.encounter_flow import taking_side
from engine.play.game import Game
from engine.play.view import Outlook, Quest
from engine.world.commands import Command
from engine.world.events import (
    Acted,
    Attacked,
    Dropped,
    Event,
    Harmed,
    Passage,
    RoundBegan,
    Spotted,
    Told,
)
from game.wording import named

MOST_STEPS = 400
MOST_TRIES = 3
"""At one lock or one heap of papers, before the player is asked what to do."""


class Journey(NamedTuple):
    next_command: Callable[[], Command]
    is_done: Callable[[Outlook, Command, list[Event]], bool]


def exploring(game: Game) -> Journey:
    """In the region, where it spends the clock, it goes on only until the next morning."""
    day = _day_of(game.outlook())

    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        return is_interrupted(now, events) or _day_of(now) != day

    return Journey(game.explore, is_done)


def _day_of(now: Outlook) -> int:
    return now.stakes.day if isinstance(now.stakes, Quest) else 0


def going_to(game: Game, goal: Cell) -> Journey:
    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        return command.cell == goal or is_interrupted(now, events)

    return Journey(lambda: game.toward(goal), is_done)


def going_to_objective(game: Game) -> Journey:
    def next_command() -> Command:
        command, now = game.to_objective(), game.outlook()
        if command.action == "move" and any(foe.aware for foe in now.foes):
            route, distance = game.route(command.cell), now.chart.grid.distance
            end = route.cells[route.affordable - 1] if route.affordable else now.you.cell
            if distance(end, command.cell) > distance(now.you.cell, command.cell):
                raise IllegalCommand("That way is barred, or a long way round.")
        return command

    tries: Counter[Command] = Counter()

    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        tries[command] += command.action == "use"
        return now.phase != "scene" or tries[command] >= MOST_TRIES or is_interrupted(now, events)

    return Journey(next_command, is_done)


def going_out(game: Game) -> Journey:
    """To the nearest exit that the party has seen, and through it."""

    def next_command() -> Command:
        now = game.outlook()
        chart = now.chart
        kinds = ((cell, chart.kinds[chart.remembered[cell]]) for cell in chart.grid.cells)
        exits = [cell for cell, kind in kinds if kind and kind.is_exit]
        if now.you.cell in exits or not exits:
            return Command("leave")
        return game.toward(min(exits, key=lambda cell: game.route(cell).cost or MOST_STEPS))

    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        return now.phase != "scene" or is_interrupted(now, events)

    return Journey(next_command, is_done)


def playing_out(game: Game) -> Journey:
    """It hands back control for a new foe, a wound, or anything that would be used up."""
    if game.options.encounter:
        return _left_to_the_minds(game)

    def next_command() -> Command:
        if not game.outlook().round:
            raise IllegalCommand("There is no fight to play out.")
        if not game.is_walkover():
            raise IllegalCommand("This fight is not won yet.")
        command = game.suggest()
        if any(offer.key == command.action and offer.is_scarce for offer in game.offers()):
            return Command("wait")
        return command

    def is_done(now: Outlook, command: Command, events: list[Event]) -> bool:
        is_over = not now.round or now.dilemma is not None
        return is_over or is_alarming(events) or any(map(_hurts_party, events))

    return Journey(next_command, is_done)


def _left_to_the_minds(game: Game) -> Journey:
    def next_command() -> Command:
        return taking_side(None) if game.outlook().is_played else Command("wait")

    return Journey(next_command, lambda now, command, events: now.outcome is not None)


def require_control(now: Outlook) -> None:
    if not now.is_played:
        raise IllegalCommand("Run a side first.")


def is_alarming(events: list[Event]) -> bool:
    """A new foe has appeared, or a fight that the player did not start, so old keys are void."""
    began = any(isinstance(event, RoundBegan) and event.number == 1 for event in events)
    struck = any(isinstance(event, Attacked) and event.who.stance == "you" for event in events)
    return (began and not struck) or any(isinstance(event, Spotted) for event in events)


def is_news(event: Event) -> bool:
    """A new lead, a scheme or a portent; and not a remark, the weather or a plain tick."""
    if not isinstance(event, Told):
        return False
    return event.tone == "good" or (event.tone == "bad" and event.journal is not None)


def _stops_travel(quest: Quest, event: Event) -> bool:
    tone = event.tone if isinstance(event, Told) else ""
    is_last_tick = tone == "bad" and quest.clock.filled == quest.clock.size - 1
    return is_news(event) or is_last_tick or (tone == "weather" and quest.is_foul)


def is_interrupted(now: Outlook, events: list[Event]) -> bool:
    """Whatever stops a journey is also in the log, so every stop has its reason."""
    if now.round or now.dilemma or now.outcome or any(isinstance(e, Passage) for e in events):
        return True
    if now.phase == "region" and isinstance(now.stakes, Quest):
        return any(_stops_travel(now.stakes, event) for event in events)
    return any(
        isinstance(event, Spotted | Dropped | Told)
        or _hurts_party(event)
        # A roll that costs nothing, such as trying a lock, is simply made again.
        or (isinstance(event, Acted) and event.who.stance == "you" and not event.rolls)
        for event in events
    )


def _hurts_party(event: Event) -> bool:
    return isinstance(event, Harmed) and bool(event.harm) and event.who.stance != "foe"


def can_hit(game: Game, attack: Command) -> bool:
    forecast = game.forecast(attack)
    return bool(forecast and forecast.chance) and not game.objection(attack)


def require_a_chance(game: Game, attack: Command) -> None:
    """A key that just means 'attack' does not spend the turn on one that cannot hit."""
    forecast = game.forecast(attack)
    if not forecast or forecast.chance or game.objection(attack):
        return
    name = next(offer.name for offer in game.offers() if offer.key == attack.action)
    against = [one for term in forecast.terms[:1] for one in term.modifiers if one[1] < 0]
    why = f" ({named(tuple(against))})" * bool(against)
    raise IllegalCommand(f"{name} cannot hit from here{why}.")
