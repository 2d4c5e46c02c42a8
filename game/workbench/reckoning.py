"""Keeps the odds of the encounter in hand coming in."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine.errors import BrasshexError
from game.workbench.backroom import Backroom, Desk
from game.workbench.bench import Bench, Draft

FIGHTS = 2000
ROUGH = 300
"""With this many fights of a version, those of the one before it are worth having."""


class Reckoner:
    def __init__(self, backroom: Backroom, fights: int = FIGHTS) -> None:
        self.backroom, self.fights = backroom, fights
        self._changed = asyncio.Event()

    def wake(self) -> None:
        self._changed.set()

    async def run(self, bench: Callable[[], Bench], on_news: Callable[[], None]) -> None:
        while True:
            self._changed.clear()
            if draft := self._neediest(bench()):
                await self._advance(draft)
                on_news()
            else:
                await self._changed.wait()

    def _neediest(self, bench: Bench) -> Draft | None:
        drafts = [draft for draft in (bench.draft, bench.before) if draft and not draft.fault]
        aims = min(ROUGH, self.fights), self.fights
        return next((draft for aim in aims for draft in drafts if draft.fights < aim), None)

    async def _advance(self, draft: Draft) -> None:
        job = partial(
            Desk.more_fights, encounter=draft.encounter, since=draft.findings, fights=self.fights
        )
        try:
            draft.findings = await self.backroom.do(job)
        except BrasshexError as error:
            draft.fault = str(error)
