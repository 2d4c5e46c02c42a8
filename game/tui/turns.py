"""Playing turns and journeys, and putting the pages and dilemmas that come of them."""

import asyncio

from engine.dice.hand import Call
from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.world.commands import Command, Prompt
from engine.world.events import Event
from game import journeys
from game.journeys import Journey
from game.narration import narrate
from game.replay.reel import Reel
from game.settings import load_settings
from game.tidings import Page, Tidings, tidings_of
from game.tui import decisions, menus, story_pages
from game.tui.listener import Listener
from game.tui.tables import Table
from game.tui.throwing import ask_faces
from saves.session import Session

STEP_PAUSE = 0.015
"""Seconds between the steps of a journey, in which any key stops it."""
_ROAD_PACE = 7
"""How many times as long a step in the region is shown for."""


class Turns(Listener):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self._settings = load_settings()
        self._tidings = tidings_of(session.backlog[-1], None, self.now)
        self._answered: str | None = None
        """The last answer to the dilemma that still waits, where its cursor stays."""

    async def _story(self) -> str | None:
        """Shows any pages that are due. A dilemma or the ending then gives an intent."""
        now, due = self.now, self._tidings.pages
        while len(due) > bool(now.outcome):
            await self._open(story_pages.page_of(due.pop(0)))
        if now.outcome:
            page, reel = due[0] if due else None, Reel(self.session.path)
            ending = story_pages.ending(self.game, now, page, self.journal.latest, reel)
            return await self._open(ending)
        return await self._put_dilemma() if now.dilemma else None

    async def _put_dilemma(self) -> str:
        def table() -> Table:
            recap = self._tidings.recap
            return decisions.dilemma(self.game, self.now, recap, self._answered, self.notice)

        assert self.now.dilemma
        dialog, recap = table(), self._tidings.recap
        if narrate(recap) and dialog.overflows(*self.app.size):
            await self._open(story_pages.page_of(Page(self.now.dilemma.title, "", tuple(recap))))
            recap.clear()
            dialog = table()
        if not self._answered:
            self._drop_waiting_keys()
            dialog.is_stale = self._is_hasty
        intent = await self._open(dialog)
        self._answered, self._last_key = intent, ""
        return intent or "back"

    async def _travel(self, journey: Journey) -> None:
        intent = self._meanings.get(self._last_key)
        for step in range(journeys.MOST_STEPS):
            command, phase = journey.next_command(), self.now.phase
            happened = await self._play(command, continuing=step > 0)
            if self.now.phase != phase or journey.is_done(self.now, command, happened):
                return
            await asyncio.sleep(STEP_PAUSE * (_ROAD_PACE if phase == "region" else 1))
            while not self._intents.empty():
                # Holding the key that began a journey does not stop it.
                if self._intents.get_nowait() != intent:
                    raise IllegalCommand("You stop.")

    async def _travel_to(self, cell: Cell) -> None:
        if self.now.phase == "region":
            self.attention.bound_for = cell
        await self._travel(journeys.going_to(self.game, cell))

    async def _play(self, command: Command, *, continuing: bool = False) -> list[Event]:
        before = self.now
        happened = await self.session.play(
            command, self._answer, self._throw, continuing=continuing
        )
        if not continuing:
            self.journal.begin_turn()
        self.take_in(happened)
        now = self.now
        self._tidings = tidings_of(happened, before, now)
        due = self._tidings.pages
        has_left = due and (before.phase, now.phase) == ("scene", "region")
        if has_left and self.game.scenes()[-1].resolved_by == "defeat":
            due[-1] = story_pages.setback(due[-1], happened)
        if not (before.dilemma and now.dilemma and before.dilemma.title == now.dilemma.title):
            self._answered = None
        if journeys.is_alarming(happened) or due or now.dilemma:
            self._drop_waiting_keys()
        return happened

    async def _undo(self) -> None:
        happened = self.session.undo()
        self._tidings, self._answered = Tidings([], happened[:]), None
        self.journal.begin_turn()
        self.take_in(happened)

    async def _throw(self, call: Call) -> list[int]:
        self.take_in([])
        return await ask_faces(call, self._open)

    async def _answer(self, prompt: Prompt) -> int:
        if prompt.kind not in self._settings.ask:
            return prompt.default
        self.take_in([])
        answer = await self._open(menus.question(prompt))
        return prompt.default if answer is None else int(answer)
