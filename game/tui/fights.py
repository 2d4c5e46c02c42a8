"""Opening one fight of an encounter from another screen, which is back on top when it is left."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from textual.app import App

from engine.entries.encounters import Encounter
from engine.play.encounter_flow import taking_side
from engine.world.actors import Side
from game.replay.reel import Reel
from game.replay.viewer import Viewer
from game.tui.play import PlayScreen
from saves.fights import fight_options, keep_fight
from saves.session import Session
from saves.shelf import SUFFIX

T = TypeVar("T")


def watch_fight(
    app: App[T], encounter: Encounter, number: int, veterans: bytes = b"", *, playing: bool = False
) -> None:
    """A reel holds its whole run, so no file is left unless the viewer takes over."""
    with TemporaryDirectory() as folder:
        path = keep_fight(encounter, number, Path(folder, f"fight-{number}{SUFFIX}"), veterans)
        reel = Reel(path)
    viewer = Viewer(reel)
    viewer.playing = playing
    app.push_screen(viewer)


def play_fight(app: App[T], encounter: Encounter, side: Side | None, number: int = 1) -> None:
    """It is saved among the user's runs. With no `side`, the player steps through it."""
    session = Session.start(fight_options(encounter, number))
    app.push_screen(PlayScreen(session, taking_side(side).action))
