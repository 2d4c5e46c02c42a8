"""Runs today's rules and content over a run's recorded decisions, to see whether they agree."""

from pathlib import Path
from typing import NamedTuple

from content.store import library_for, load_library
from engine.dice.hand import DiceWanted, Hand
from engine.errors import BrasshexError, IllegalCommand
from engine.play.game import Game, new_game
from engine.world.commands import Prompt, drive
from engine.world.events import Event
from saves.runfile import RunFile, Turn, state_hash
from saves.session import game_at, library_of
lazy from content.encounters import checked


class Verification(NamedTuple):
    turns: int
    state_hash: str
    first_difference: int | None
    reason: str
    content_changed: bool


def verify(path: Path) -> Verification:
    run = RunFile(path)
    if len(run):
        library_of(run)
    options = run.header.options
    packs = load_library(options.system, homebrew=options.homebrew)
    turns, changed = max(0, len(run) - 1), packs.fingerprint != run.header.content
    try:
        if options.encounter:
            checked(packs, options.encounter)
        game, events = new_game(library_for(options), options)
    except BrasshexError as refusal:
        return Verification(turns, "", 0, f"it cannot begin ({_clause(refusal)})", changed)
    for turn in run:
        try:
            events = _replay(run, game, turn) if turn.turn else events
            reason = _difference(run, game, turn, events)
        except IllegalCommand as refusal:
            reason = f"the recorded decision is not allowed ({_clause(refusal)})"
        if reason:
            return Verification(turns, state_hash(game.snapshot()), turn.turn, reason, changed)
    return Verification(turns, state_hash(game.snapshot()), None, "", changed)


def _clause(error: BrasshexError) -> str:
    return str(error).split(". ")[0].rstrip(".").lower()


def _difference(run: RunFile, game: Game, turn: Turn, events: list[Event]) -> str:
    if events != turn.events:
        return "the events differ"
    if game.outcome != turn.outcome:
        return "the outcome differs"
    reached = game.snapshot()
    # Restoring a state gives it today's fields, so one added or dropped since is no difference.
    if reached != run.state_after(turn.turn) and reached != game_at(run, turn.turn).snapshot():
        return "the state differs"
    return ""


def _replay(run: RunFile, game: Game, turn: Turn) -> list[Event]:
    if turn.undo is not None:
        if game.options.ironman or turn.undo != run.before_decision(turn.turn - 1):
            raise IllegalCommand("There is no such undo")
        game.rewind(game_at(run, turn.undo).snapshot())
        return turn.events
    answers, hand = iter(turn.answers), Hand(turn.faces)

    async def recorded(prompt: Prompt) -> int:
        answer = next(answers, -1)
        if not 0 <= answer < len(prompt.options):
            raise IllegalCommand("A question has no answer")
        return answer

    if turn.command is None:
        raise IllegalCommand("There is no command")
    try:
        events = drive(game.play(turn.command, recorded, hand if turn.faces else None))
    except DiceWanted:
        raise IllegalCommand("A roll has no faces") from None
    if next(answers, None) is not None:
        raise IllegalCommand("An answer has no question")
    if hand.unused:
        raise IllegalCommand("Some faces have no roll")
    return events
