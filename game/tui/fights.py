"""Opening one fight of an encounter from another screen, which is back on top when it is left."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from textual.app import App

from engine.entries.encounters import SIDE_NAMES, Encounter
from engine.play.encounter_flow import taking_side
from engine.world.actors import Side
from game.replay.reel import Reel
from game.replay.viewer import Viewer
from game.tui.play import PlayScreen
from saves.fights import fight_options, keep_fight
from saves.session import Session
from saves.shelf import SUFFIX


def watch_fight[T](
    app: App[T], encounter: Encounter, number: int, veterans: bytes = b"", *, playing: bool = False
) -> None:
    """A reel holds its whole run, so no file is left unless the viewer takes over."""
    with TemporaryDirectory() as folder:
        path = Path(folder, f"fight-{number}{SUFFIX}")
        reel = Reel(keep_fight(_with_named_sides(encounter), number, path, veterans))
    viewer = Viewer(reel)
    viewer.playing = playing
    app.push_screen(viewer)


def play_fight[T](app: App[T], encounter: Encounter, side: Side | None, number: int = 1) -> None:
    """It is saved among the user's runs. With no `side`, the player steps through it."""
    session = Session.start(fight_options(_with_named_sides(encounter), number))
    app.push_screen(PlayScreen(session, taking_side(side).action))


def _with_named_sides(encounter: Encounter) -> Encounter:
    """As the lab calls them."""
    first, second = (
        replace(team, name=team.name or f"the {usual}")
        for team, usual in zip(encounter.sides, SIDE_NAMES, strict=True)
    )
    return replace(encounter, sides=(first, second))
