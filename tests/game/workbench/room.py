"""The lab under Textual's pilot, with its fights fought in this process."""

import asyncio
from contextlib import asynccontextmanager

from game.lab.runner import Runner
from game.tui.app import Brasshex
from game.workbench.backroom import Backroom, Desk
from game.workbench.documents import Document
from game.workbench.reckoning import Reckoner
from game.workbench.screen import LabScreen
from tests.game.driver import text_of

CELLAR = """\
# For Tuesday.
name = "The cellar"

[[party]]
creature = "ada-quill"
mark = "A"

[[foes]]
creature = "thug"  # he owes Ada money
mark = "t"

[map]
drawing = '''
# # # # # # # # # #
 # . . . . . . . . #
# A . . . . . t . #
 # . . . . . . t . #
# # # # # # # # # #
'''
"""


class SameRoom(Backroom):
    """It fights only while its door is open."""

    def __init__(self):
        super().__init__()
        self.door = asyncio.Event()
        self.door.set()

    async def do(self, job, on_trial=lambda _: None):
        await asyncio.sleep(0)
        await self.door.wait()
        return job(Desk(Runner(1), on_trial))


class Lab:
    def __init__(self, pilot):
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.screen

    @property
    def encounter(self):
        return self.screen.bench.encounter

    @property
    def text(self):
        return text_of(self.app)

    def places(self, side):
        return sorted(piece.position for piece in self.screen.bench.layout.of_side(side))

    def terrain(self, column, row):
        layout = self.screen.bench.layout
        return [kind.id for kind in layout.field.stack(layout.grid.cell(column, row))]

    async def press(self, *keys):
        """Quicker than the pilot, which waits for the process to fall idle."""
        for key in keys:
            self.app.simulate_key(key)
            for _ in range(3):
                await self.pilot.pause(0)

    async def type(self, words):
        """Pastes over what is in the field, and presses Enter."""
        self.app.screen.query_one("Input").value = words
        await self.pilot.pause(0)
        await self.press("enter")

    async def drag(self, *positions):
        easel, grid = self.screen.easel, self.screen.bench.layout.grid
        first, *rest = (easel.offset_of(grid.cell(*position)) for position in positions)
        await self.pilot.mouse_down(easel, first)
        for offset in rest:
            await self.pilot.hover(easel, offset)
        await self.pilot.mouse_up(easel, [first, *rest][-1])

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                await asyncio.sleep(0.005)
        await self.pilot.pause(0)

    async def odds(self):
        await self.until(lambda: self.screen.bench.draft.fights == self.screen.reckoner.fights)


@asynccontextmanager
async def lab_on(path, text=CELLAR, size=(120, 36), backroom=None, fights=6):
    if text:
        path.write_text(text)
    reckoner = Reckoner(backroom or SameRoom(), fights)
    app = Brasshex(first=lambda: LabScreen(Document.begin(path), reckoner))
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0)
        await pilot.pause(0)
        yield Lab(pilot)
