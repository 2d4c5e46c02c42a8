"""Plain mode for a single fight: choosing a side, and the game master's hand."""

import re
from functools import partial

from engine.errors import IllegalCommand
from engine.hexes.grid import Cell
from engine.play.edits import MOST_AMOUNT
from engine.play.encounter_flow import taking_side
from engine.play.view import Contest, Figure, Outlook
from engine.world.actors import Side
from engine.world.commands import Command
from game import sheets
from game.plain.table import PlainTable
from game.setup import side_named
from saves.session import Session

_HELP = """\
side 1, side 2       Run that side, each creature in its turn. `side` alone lists the sides.
side none            Hand both to the minds. `wait` or `next` then plays one turn.
finish               Let the minds fight it out.
put 2 14,9           Move creature 2 of the last `look` to column 14, row 9.
wound 2 3, heal 2 3  Wound or heal creature 2 by 3; by 1 if there is no amount.
remove 2             Take creature 2 out of the fight."""


class PlainFight(PlainTable):
    own_help = _HELP

    def __init__(self, session: Session, side: Side | None = None) -> None:
        super().__init__(session)
        self._first_side = side
        self._verbs |= {"side": self._side, "next": self._verbs["wait"], "put": self._put}
        self._verbs |= {edit: partial(self._edit, edit) for edit in ("wound", "heal", "remove")}

    def _open(self) -> None:
        super()._open()
        if self._first_side and not self.game.outcome:
            self._play(taking_side(self._first_side))

    def _status_of(self, now: Outlook) -> str:
        contest = _contest(now)
        if not now.played:
            return f"Round {now.round}. Next: {contest.up_next}."
        return f"Your turn, as {contest.up_next}. {'. '.join(self._state_of(now))}."

    def _figures(self, now: Outlook) -> list[Figure]:
        """In the order of the roster, so that the numbers do not change from turn to turn."""
        return sorted(now.everyone, key=lambda figure: figure.who.id)

    def _whereabouts(self, now: Outlook, cell: Cell) -> str:
        return "{}, at {},{}".format(sheets.whereabouts(now, cell), *now.chart.grid.position(cell))

    def _side(self, words: list[str]) -> None:
        if not words:
            for number, side in enumerate(_contest(self.game.outlook()).sides, 1):
                print(f"Side {number}:", end=" ")
                print(*sheets.lineup_lines(side), sep="\n")
        else:
            self._play(taking_side(side_named(words[0])))

    def _put(self, words: list[str]) -> None:
        actor, grid = self._creature(words), self.game.outlook().chart.grid
        place = re.fullmatch(r"([0-9]{1,4})[, ]+([0-9]{1,4})", " ".join(words[1:]))
        cell = grid.find(int(place[1]), int(place[2])) if place else None
        if cell is None:
            last = f"{grid.columns - 1},{grid.rows - 1}"
            raise IllegalCommand(f"Give a column and a row, from 0,0 to {last}.")
        self._play(Command("put", cell, actor))

    def _edit(self, edit: str, words: list[str]) -> None:
        actor = self._creature(words)
        amount = self._number(words[1], MOST_AMOUNT) + 1 if words[1:] else 1
        self._play(Command(edit, actor=actor, amount=amount))

    def _creature(self, words: list[str]) -> int:
        if not words:
            raise IllegalCommand("Say whom, by a number from `look`.")
        thing = self._thing_numbered(words[0])
        if not isinstance(thing, Figure):
            raise IllegalCommand(f"{words[0]} is not a creature.")
        return thing.who.id


def _contest(now: Outlook) -> Contest:
    assert isinstance(now.stakes, Contest)
    return now.stakes
