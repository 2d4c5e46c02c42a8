"""From the run of a finished scenario to the options of the next."""

from pathlib import Path

from engine.errors import BrasshexError
from engine.play.legacies import sequel_of
from engine.play.scenario import Scenario
from engine.world.state import Options
from saves.runfile import BadRun, RunFile
from saves.session import game_at


def sequel_after(path: Path) -> Options:
    run = RunFile(path)
    game = game_at(run, len(run) - 1) if len(run) else None
    if run.header.options.encounter:
        raise BadRun(path, "This is a single fight. Only a scenario has a sequel.")
    if not isinstance(game, Scenario) or not game.outcome:
        raise BadRun(path, "This scenario is not finished. Resume it, and play it to its end.")
    try:
        return sequel_of(game.stage, run.header.options)
    except BrasshexError as error:
        raise BadRun(path, str(error)) from None
