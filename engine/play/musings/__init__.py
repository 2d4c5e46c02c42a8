"""What the player can do at any time, in their own words: the oracle, tries and the journal."""

from engine.director.oracle import cleaned
from engine.errors import IllegalCommand
from engine.play.musings import commands, jottings, questions, ventures
from engine.play.musings.questions import keep_promises
from engine.rules.display import Forecast
from engine.rules.stage import Stage
from engine.world.commands import Command

__all__ = ["carry_out", "forecast", "is_musing", "keep_promises", "objection"]


def is_musing(command: Command) -> bool:
    return command.action.startswith(commands.PREFIX)


def objection[S](stage: Stage[S], command: Command) -> str:
    if stage.world.story.phase == "over":
        return "The story is over"
    try:
        text = cleaned(command.text)
    except IllegalCommand as refusal:
        return str(refusal).rstrip(".")
    if command.action == commands.ASK:
        return questions.objection(text, command.amount)
    if command.action.startswith(commands.TRY):
        return ventures.objection(stage, command, text)
    return jottings.objection(stage, command, text)


def forecast[S](stage: Stage[S], command: Command) -> Forecast | None:
    """There is none for a question that needs no roll."""
    if command.action == commands.ASK:
        return questions.forecast(stage, command.text, command.amount)
    return ventures.forecast(stage, command)


async def carry_out[S](stage: Stage[S], command: Command) -> None:
    text = cleaned(command.text)
    if command.action == commands.ASK:
        await questions.ask(stage, text, command.amount)
    elif command.action.startswith(commands.TRY):
        await ventures.attempt(stage, command, text)
    else:
        jottings.jot(stage, command, text)
