"""What a screen needs in order to offer the oracle, as plain data."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.effects.terms import Check
from engine.hexes.grid import NOWHERE, Cell
from engine.play.musings import jottings, questions, ventures
from engine.rules.stage import Stage, called


class Wager(NamedTuple):
    """A stake, and the foe that it is aimed at if it needs one."""

    stake: str
    name: str
    about: str
    least: int
    barred: str
    foe: Cell


class Desk(NamedTuple):
    threads: list[str]
    """Those that are open. `commands.close` numbers them from 1."""
    questions: list[str]
    """One on each subject that binds."""
    wagers: list[Wager]
    checks: dict[Check, str]
    """What each is for."""
    guess_check: Callable[[str], Check]


def desk[S](stage: Stage[S]) -> Desk:
    wagers = []
    for stake in ventures.stakes_here(stage):
        foes = [(f": {called(foe)}", foe.cell) for foe in ventures.marks(stage) if stake.inflicts]
        for whom, cell in foes or [("", NOWHERE)]:
            about, why_not = ventures.described(stage, stake), ventures.barred(stage, stake, cell)
            wagers.append(Wager(stake.id, stake.name + whom, about, stake.least, why_not, cell))
    return Desk(
        [thread.text for thread in jottings.open_threads(stage)],
        [questions.ready_made(stage, subject) for subject in questions.SUBJECTS],
        wagers,
        {check: stage.library.lexicons[check].text for check in ventures.CHECKS},
        partial(ventures.guess_check, stage.library),
    )
