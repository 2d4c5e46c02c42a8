"""Exports from the command line: the viewer's own board, with no terminal."""

from pathlib import Path

from textual.pilot import Pilot

from engine.errors import BrasshexError
from game.replay.reel import Reel
from game.replay.theatre import Theatre, check_export
from game.tui.app import Brasshex


def export_unseen(reel: Reel, path: Path, size: tuple[int, int], speed: float) -> None:
    check_export(path)
    app = Brasshex()

    async def work(pilot: Pilot[object]) -> None:
        theatre = Theatre(reel)
        theatre.speed = speed
        await app.push_screen(theatre)
        # The first layout sizes the panes, and the second gives them those sizes.
        await pilot.pause()
        await pilot.pause()
        try:
            await theatre.export(path)
        except BrasshexError as error:
            app.exit(error)
        else:
            app.exit()

    # The row more is for the key bar, which a picture leaves out.
    if error := app.run(headless=True, size=(size[0], size[1] + 1), auto_pilot=work):
        raise error
    if app.return_code:
        raise SystemExit(app.return_code)
