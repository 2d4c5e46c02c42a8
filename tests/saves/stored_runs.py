"""`make stored-runs`: records the runs that later versions must open, one for each system.

With system names as arguments, it records only those. From version 1.0 none is recorded again.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.rules.registry import SYSTEMS
from engine.world.commands import drive
from game.setup import choose_options
from saves.session import Session
from tests.saves.playing import middling, play, to_a_blow

FOLDER = Path(__file__).parent / "stored"


def stored_run(system):
    return FOLDER / f"{system}.brasshex"


def record(system):
    """It stops in its first fight, after a throw of real dice and an undo."""
    stored_run(system).unlink(missing_ok=True)
    with Session.start(choose_options("3", system), stored_run(system)) as session:
        to_a_blow(session)
        session.real_dice = True
        drive(session.play(session.game.suggest(), thrower=middling))
        session.real_dice = False
        session.undo()
        play(session, 2)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["BRASSHEX_HOME"]:
        for system in sys.argv[1:] or SYSTEMS:
            record(system)
