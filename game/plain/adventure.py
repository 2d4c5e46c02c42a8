"""Plain mode: lines in and out, for screen readers and pipes. It prints only what is new."""

from engine.errors import IllegalCommand
from engine.hexes.grid import NOWHERE
from engine.play.view import Destination, Outlook, Quest
from engine.world.commands import Command
from game import choices, journeys, sheets
from game.journal import lines as journal
from game.journal.director import director_view
from game.journal.record import Record, read_record
from game.plain import oracle, wording
from game.plain.table import SHORT, STEPS, PlainTable
from saves.session import Session

_HELP = f"""\
1, 2, 3              Answer a dilemma. `look` then tells more of each answer.
go                   In a site, travel to the objective or the exit. In the region, list places.
go 2, go on          In the region, travel to place 2, or on to where you were going.
talk, talk 2         List the ways past the guards without a fight, or try one.
quest                The goal, the scene, the clocks and the leads.
retreat              Go out by the nearest exit, done or not.
explore              Walk to the nearest loot or unseen place.
finish               Play out a fight that is as good as won.
journal, director    The story so far; the tension curve, and the reason for each move.
{oracle.HELP}"""
_INDOORS = ("attack", "talk", "retreat", "finish")
_MOVES = (*_INDOORS, *STEPS, "n", "s", "go", "explore", "wait")


class PlainGame(PlainTable):
    own_help = _HELP

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._bound_for = NOWHERE
        self._numbers_mean = ""
        """The verb whose list was printed last."""
        self._said: list[str] = []
        self._listed: tuple[Destination, ...] = ()
        """The places as they were last numbered. Travel and new leads change their order."""
        self._verbs |= {
            "explore": lambda words: self._travel(journeys.exploring(self.game)),
            "retreat": lambda words: self._travel(journeys.going_out(self.game)),
            "talk": self._talk,
            "quest": self._quest,
            "journal": lambda words: self._print(t.plain for t in journal.whole(self._record())),
            "director": lambda words: self._print(t.plain for t in director_view(self._record())),
            **dict.fromkeys(oracle.VERBS, self._consult),
        }

    def _obey(self, words: list[str]) -> None:
        now, verb = self.game.outlook(), SHORT.get(words[0], words[0]) if words else ""
        if now.dilemma and verb in _MOVES:
            raise IllegalCommand("Answer first, with a number. `look` lists the answers.")
        if now.phase == "region" and verb in _INDOORS:
            raise IllegalCommand(f"`{verb}` is for sites. Out here, `go` lists where you can go.")
        if verb.isdigit() and not now.dilemma:
            words = [self._numbers_mean or ("go" if now.phase == "region" else "do"), *words]
        turn = self.session.turns
        super()._obey(words)
        if self.session.turns != turn:
            self._numbers_mean = ""
            self._status = "" if now.dilemma else self._status
        if self.game.outlook().phase != now.phase:
            self._things, self._listed = [], ()

    def _report_changes(self) -> None:
        """Of a dilemma that goes on, the answers are listed again, and only the new words."""
        dilemma = self.game.outlook().dilemma
        lines = wording.dilemma_lines(dilemma) if dilemma else []
        self._print(line for line in lines if line not in self._said)
        self._said = lines
        super()._report_changes()

    def _status_of(self, now: Outlook) -> str:
        if now.dilemma:
            return "\n".join(wording.choice_lines(choices.answers(self.game)))
        if now.phase == "region":
            parts = [wording.road_line(now, _quest(now)), *self._state_of(now)]
            ahead = (one for one in _quest(now).destinations if one.cell != now.you.cell)
            onward = next((one for one in ahead if one.cell == self._bound_for), None)
            advice = f"`go on`: {onward.name}, {onward.time}" if onward else "`go` lists the places"
            return f"{'. '.join(parts)}. {advice}."
        can_talk = choices.can_approach(self.game, now)
        return super()._status_of(now) + " `talk` lists ways past them." * can_talk

    def _state_of(self, now: Outlook) -> list[str]:
        parts, alarm = super()._state_of(now), _quest(now).alarm
        parts += [f"Alarm {alarm.filled} of {alarm.size}"] * bool(alarm.filled)
        if now.sneaking:
            odds = sheets.chances(self.game.forecast(Command("sneak")))
            parts.append(f"Sneaking, {odds}" if odds else "Sneaking")
        return parts

    def _actions(self, words: list[str]) -> None:
        self._numbers_mean = "do"
        super()._actions(words)

    def _go(self, words: list[str]) -> None:
        now = self.game.outlook()
        places = self._listed or _quest(now).destinations
        if now.phase != "region":
            super()._go(words)
        elif not words:
            self._numbers_mean, self._listed = "go", _quest(now).destinations
            self._print(wording.destination_lines(_quest(now)))
        elif words[0] == "on" and self._bound_for in (NOWHERE, now.you.cell):
            raise IllegalCommand("You were not on your way anywhere. `go` lists the places.")
        else:
            if words[0] != "on":
                self._bound_for = places[self._number(words[0], len(places))].cell
            self._travel(journeys.going_to(self.game, self._bound_for))

    def _look(self, words: list[str]) -> None:
        now = self.game.outlook()
        places = self._listed or _quest(now).destinations
        if now.dilemma:
            lines = wording.choice_lines(choices.answers(self.game), in_full=True)
            whole = [*wording.dilemma_lines(now.dilemma), *lines]
            self._print([lines[self._number(words[0], len(lines))]] if words else whole)
        elif now.phase != "region":
            super()._look(words)
        elif words:
            cell = places[self._number(words[0], len(places))].cell
            self._print(wording.survey_lines(self.game, cell))
        else:
            self._print(wording.survey_lines(self.game, now.you.cell))
            print(wording.beside_line(self.game, now))
            self._go([])

    def _talk(self, words: list[str]) -> None:
        now = self.game.outlook()
        cells = sorted(
            (foe.cell for foe in now.foes), key=lambda c: now.chart.grid.distance(now.you.cell, c)
        )
        ways = choices.approaches(self.game, now, cells[0] if cells else NOWHERE)
        if not words:
            self._numbers_mean = "talk"
            self._print(wording.choice_lines(ways, "talk", in_full=True))
        elif (way := ways[self._number(words[0], len(ways))]).barred:
            raise IllegalCommand(f"{way.barred}.")
        else:
            self._play(way.command)

    def _consult(self, words: list[str]) -> None:
        meant = oracle.interpret(self.game, self._typed)
        if isinstance(meant, Command):
            self._play(meant)
        else:
            print(meant)

    def _record(self) -> Record:
        return read_record(self.session.path)

    def _quest(self, words: list[str]) -> None:
        now = self.game.outlook()
        self._print(sheets.quest_lines(now, _quest(now), in_words=True))


def _quest(now: Outlook) -> Quest:
    assert isinstance(now.stakes, Quest)
    return now.stakes
