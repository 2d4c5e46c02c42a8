"""Plain mode's reading and printing, and the questions that interrupt a turn."""

import sys
from collections.abc import Iterable

from engine.dice.hand import Call
from engine.errors import IllegalCommand
from engine.world.commands import Command, Prompt, drive
from engine.world.events import Event, Passage
from game import journeys
from game.journeys import Journey
from game.narration import narrate
from game.settings import load_settings
from game.tidings import without_echoes
from saves.session import Session


class Console:
    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.game
        self._asked = load_settings().ask
        self._typed = ""
        """The last line as it was typed, for a verb that takes the player's own words."""

    def _read(self, prompt: str) -> list[str] | None:
        try:
            self._typed = input(prompt if sys.stdin.isatty() else "")
        except EOFError:
            return None
        return self._typed.lower().split()

    def _print(self, lines: Iterable[object]) -> None:
        for line in lines:
            print(str(line).replace("\N{NO-BREAK SPACE}", " "))

    def _play(self, command: Command, *, continuing: bool = False) -> list[Event]:
        """Plays a turn, and tells it."""
        turn = self.session.play(command, self._answer, self._throw, continuing=continuing)
        self._show(events := drive(turn))
        return events

    def _travel(self, journey: Journey) -> None:
        phase = self.game.outlook().phase
        for step in range(journeys.MOST_STEPS):
            command = journey.next_command()
            events = self._play(command, continuing=step > 0)
            now = self.game.outlook()
            if now.phase != phase or journey.is_done(now, command, events):
                return

    def _show(self, events: list[Event]) -> None:
        dilemma = self.game.outlook().dilemma
        events, start = without_echoes(events, dilemma) if dilemma else events, 0
        for index, event in enumerate([*events, None]):
            if event is None or isinstance(event, Passage):
                self._print(narrate(events[start:index]))
                start = index + 1
            if isinstance(event, Passage):
                print(f"\n{event.title}\n\n{event.text}\n")

    def _number(self, word: str, most: int) -> int:
        if word not in map(str, range(1, most + 1)):
            raise IllegalCommand(f"'{word}' is not a number from 1 to {most}.")
        return int(word) - 1

    def _toggle_dice(self, words: list[str]) -> None:
        self.session.real_dice = not self.session.real_dice
        print(f"Real dice are {'on' if self.session.real_dice else 'off'}.")

    async def _throw(self, call: Call) -> list[int]:
        while True:
            words = self._read_answer(f"{call.title}. {call.advice}") or []
            if words == ["quit"]:
                print(f"Saved in {self.session.path}")
                sys.exit(0)
            try:
                return call.read(" ".join(words))
            except IllegalCommand as refusal:
                print(refusal)

    async def _answer(self, prompt: Prompt) -> int:
        if prompt.kind not in self._asked:
            return prompt.default
        whose = f"For {prompt.whose}: " if prompt.whose else ""
        options = "; ".join(f"{n}: {option}" for n, option in enumerate(prompt.options, 1))
        while words := self._read_answer(f"{whose}{prompt.question} {options}"):
            if words[0] in map(str, range(1, len(prompt.options) + 1)):
                return int(words[0]) - 1
        return prompt.default

    def _read_answer(self, question: str) -> list[str] | None:
        print(question)
        return self._read("? ")
