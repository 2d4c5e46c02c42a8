"""Runs the rules again over a run's recorded decisions, to see whether they agree."""

from pathlib import Path
from typing import NamedTuple

from content.store import load_library
from engine.errors import IllegalCommand
from engine.play.game import Game, new_game
from engine.world.commands import Prompt, drive
from engine.world.events import Event
from saves.runfile import RunFile, Turn, state_hash


class Verification(NamedTuple):
    turns: int
    state_hash: str
    first_difference: int | None
    reason: str
    content_changed: bool


def verify(path: Path) -> Verification:
    run = RunFile(path)
    library = load_library(run.header.options.system)
    game, events = new_game(library, run.header.options)
    changed = library.fingerprint != run.header.content
    reached = state_hash(game.snapshot())
    for turn in run:
        reason = ""
        try:
            events = _replay(game, turn) if turn.turn else events
        except IllegalCommand as refusal:
            reason = f"the recorded decision is not allowed ({str(refusal).rstrip('.').lower()})"
        reached = state_hash(game.snapshot())
        if not reason and (events != turn.events or reached != turn.hash):
            reason = "the events differ" if events != turn.events else "the state differs"
        if reason:
            return Verification(len(run) - 1, reached, turn.turn, reason, changed)
    if len(run):
        run.state_after(len(run) - 1)
    return Verification(max(0, len(run) - 1), reached, None, "", changed)


def _replay(game: Game, turn: Turn) -> list[Event]:
    answers = iter(turn.answers)

    async def recorded(prompt: Prompt) -> int:
        answer = next(answers, -1)
        if not 0 <= answer < len(prompt.options):
            raise IllegalCommand("A question has no answer")
        return answer

    if turn.command is None:
        raise IllegalCommand("There is no command")
    events = drive(game.play(turn.command, recorded))
    if next(answers, None) is not None:
        raise IllegalCommand("An answer has no question")
    return events
