"""One fight of an encounter as a run: to keep, to watch, or to play."""

from pathlib import Path

from engine.entries.encounters import Encounter
from engine.world.commands import drive
from engine.world.state import Options
from saves.session import Session


def fight_options(encounter: Encounter, number: int, veterans: bytes = b"") -> Options:
    """For `Session.start`. The fight opens before its first turn, with minds running both sides."""
    return Options(
        seed=encounter.seed,
        system=encounter.system,
        hero="",
        encounter=encounter,
        fight=number,
        veterans=veterans,
    )


def keep_fight(encounter: Encounter, number: int, path: Path, veterans: bytes = b"") -> Path:
    """Records, in a new file, the fight that `Trials.fight` fights for the same arguments."""
    with Session.start(fight_options(encounter, number, veterans), path) as session:
        while not session.game.outcome:
            drive(session.play(session.game.suggest()))
    return path
