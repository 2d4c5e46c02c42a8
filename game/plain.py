"""Plain mode: lines in and out, for screen readers and pipes. It prints only what is new."""

import sys
from collections.abc import Callable

from engine.dice.hand import Call
from engine.errors import IllegalCommand, suggestion
from engine.hexes.grid import DIRECTIONS, NOWHERE, Cell
from engine.play.view import Figure, Offer, Outlook
from engine.world.commands import Command, Prompt, drive
from engine.world.events import Event, Passage
from game import journeys, sheets
from game.journeys import Journey, require_control
from game.narration import narrate
from game.settings import load_settings
from saves.session import Session

_STEPS = dict(zip(("e", "ne", "nw", "w", "sw", "se"), range(6), strict=True))
_SHORT = {
    "g": "go", "f": "attack", "o": "explore", "z": "finish", "x": "look", "i": "inventory",
    "a": "actions", "?": "help",
}  # fmt: skip
HELP = """\
e ne nw w sw se n s  Step that way; add a number for more steps. A foe or door in the way is met.
go 2                 Travel to thing 2 of the last `look`.
attack, attack 2     Attack the nearest foe, or thing 2 of the last `look`.
actions              List all that you can do, with costs and odds. `actions all` adds the rest.
do 5, do 5 2         Do action 5 of that list, at thing 2 if it needs a target. Its name also works.
wait                 End your turn.
look, look 2         List who and what is in view, or look closely at one.
sheet, inventory     Your numbers, and what you carry.
undo                 Take back your last command.
dice                 Start or stop typing the faces of real dice for your own rolls.
quit                 Every turn is already saved."""
_STORY_HELP = """\
go                   Travel to the objective, or to the exit.
retreat              Go out by the nearest exit, done or not.
explore              Walk to the nearest loot or unseen place.
finish               Play out a fight that is as good as won."""


class PlainGame:
    own_help = _STORY_HELP

    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.game
        self._asked = load_settings().ask
        self._things: list[Figure | Cell] = []
        self._status = ""
        self._verbs: dict[str, Callable[[list[str]], None]] = {
            "help": lambda words: print(self.own_help, HELP, sep="\n"),
            "look": self._look,
            "go": self._go,
            "explore": lambda words: self._travel(journeys.exploring(self.game)),
            "retreat": lambda words: self._travel(journeys.going_out(self.game)),
            "finish": lambda words: self._travel(journeys.playing_out(self.game)),
            "attack": self._attack,
            "actions": self._actions,
            "do": self._do,
            "wait": lambda words: self._show(self._play(Command("wait"))),
            "sheet": lambda words: self._describe(self.game.outlook().you),
            "inventory": self._inventory,
            "undo": lambda words: self._show(self.session.undo()),
            "dice": self._toggle_dice,
        }

    def run(self) -> None:
        self._open()
        while not self.game.outcome:
            self._report_changes()
            words = self._read("> ")
            if words is None or words[:1] == ["quit"]:
                print(f"Saved in {self.session.path}")
                return
            try:
                self._obey(words)
            except IllegalCommand as refusal:
                print(refusal)

    def _open(self) -> None:
        self._show(self.session.backlog[-1])
        print("Type `help` for the commands.")

    def _read(self, prompt: str) -> list[str] | None:
        try:
            return input(prompt if sys.stdin.isatty() else "").lower().split()
        except EOFError:
            return None

    def _obey(self, words: list[str]) -> None:
        if not words:
            return
        words[0] = _SHORT.get(words[0], words[0])
        if words[0] in self._verbs:
            self._verbs[words[0]](words[1:])
        elif words[0] in (*_STEPS, "n", "s"):
            self._walk(words[0], self._number(words[1], 99) + 1 if words[1:] else 1)
        elif words[0].isdigit() or any(offer.key == words[0] for offer in self.game.offers()):
            self._do(words)
        else:
            hint = suggestion(words[0], self._verbs)
            raise IllegalCommand(f"'{words[0]}' is not a command.{hint}")

    def _play(self, command: Command, *, continuing: bool = False) -> list[Event]:
        return drive(self.session.play(command, self._answer, self._throw, continuing=continuing))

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

    def _show(self, events: list[Event]) -> None:
        start = 0
        for index, event in enumerate([*events, None]):
            if event is None or isinstance(event, Passage):
                for line in narrate(events[start:index]):
                    print(line.plain.replace("\N{NO-BREAK SPACE}", " "))
                start = index + 1
            if isinstance(event, Passage):
                print(f"\n{event.title}\n\n{event.text}\n")

    def _report_changes(self) -> None:
        status = self._status_of(self.game.outlook())
        if status != self._status:
            print(status)
        self._status = status

    def _status_of(self, now: Outlook) -> str:
        if now.phase == "between":
            return "\n".join(self._offer_lines())
        goal = sheets.nearest_goal(now)
        parts = [now.objective + (f" ({sheets.whereabouts(now, goal)})" if goal else "")]
        parts += [f"{now.rounds_left} rounds left"] * (now.rounds_left is not None)
        return f"[{now.area}] {'. '.join([*parts, *self._state_of(now)])}."

    def _state_of(self, now: Outlook) -> list[str]:
        sheet = self.game.sheet(now.you.who.id)
        parts = [f"{t.name} {t.marked} of {sum(t.groups)}" for t in sheet.tracks if t.marked]
        if now.round:
            parts += [f"Round {now.round}", *(f"{p.name} {p.left}" for p in sheet.pools)]
        return parts

    def _walk(self, way: str, steps: int) -> None:
        for step in range(steps):
            now = self.game.outlook()
            grid, here = now.chart.grid, now.you.cell
            if way in _STEPS:
                cell = here + grid.steps[_STEPS[way]]
            else:
                cell = grid.straight(here, upward=way == "n")[0]
            events = self._play(self.game.bump(cell), continuing=step > 0)
            self._show(events)
            if narrate(events) or self.game.outlook().phase != "scene":
                return

    def _travel(self, journey: Journey) -> None:
        for step in range(journeys.MOST_STEPS):
            command = journey.next_command()
            events = self._play(command, continuing=step > 0)
            self._show(events)
            if journey.is_done(self.game.outlook(), command, events):
                return

    def _go(self, words: list[str]) -> None:
        if words:
            self._travel(journeys.going_to(self.game, self._thing(words[0])))
        else:
            self._travel(journeys.going_to_objective(self.game))

    def _attack(self, words: list[str]) -> None:
        now = self.game.outlook()
        require_control(now)
        foes = sorted(now.foes, key=lambda foe: now.chart.grid.distance(now.you.cell, foe.cell))
        cells = [self._thing(words[0])] if words else [foe.cell for foe in foes]
        attacks = list(filter(None, map(self.game.attack_on, cells)))
        command = max(attacks, key=lambda attack: journeys.can_hit(self.game, attack), default=None)
        if not command:
            raise IllegalCommand("There is no foe in view.")
        journeys.require_a_chance(self.game, command)
        self._show(self._play(command))

    def _look(self, words: list[str]) -> None:
        now = self.game.outlook()
        figures = self._figures(now)
        if words:
            cell = self._thing(words[0])
            for name, text in self.game.survey(cell):
                print(f"{name.capitalize()}. {text}".strip())
            if figure := now.figure_at(cell):
                self._describe(figure)
            return
        chart = now.chart
        notable = [
            cell
            for cell in chart.beneath
            if (kind := chart.kinds[chart.remembered[cell]])
            and (kind.use or kind.is_exit or kind.on_end or cell in chart.loot)
        ]
        notable.sort(key=lambda cell: (chart.grid.distance(now.you.cell, cell), cell))
        taken = {figure.cell for figure in figures}
        self._things = [*figures, *(cell for cell in notable[:12] if cell not in taken)]
        for number, thing in enumerate(self._things, 1):
            if isinstance(thing, Figure):
                cell, intent = thing.cell, sheets.intent_of(thing)
                attack = self.game.attack_on(cell) if thing in now.foes else None
                facts = [intent[:1].lower() + intent[1:], *thing.conditions]
                facts += [sheets.chances(self.game.forecast(attack))] if attack else []
                what = f"{sheets.title_of(thing)} ({', '.join(filter(None, facts))})"
            else:
                cell, what = thing, self.game.survey(thing)[0][0].capitalize()
            print(f"{number}. {what}, {self._whereabouts(now, cell)}.")
        beside = (
            f"{way} {notes[0][0]}"
            for way, cell in zip(DIRECTIONS, chart.grid.neighbours(now.you.cell), strict=True)
            if (notes := self.game.survey(cell))
        )
        print(f"Beside you: {', '.join(beside)}.")

    def _figures(self, now: Outlook) -> list[Figure]:
        return [figure for figure in now.others if figure.status != "dead"]

    def _whereabouts(self, now: Outlook, cell: Cell) -> str:
        return sheets.whereabouts(now, cell)

    def _describe(self, figure: Figure) -> None:
        dossier = self.game.dossier(figure.who.id)
        print(f"{sheets.title_of(figure)}. {dossier.text}")
        for line in sheets.mind_lines(figure, dossier):
            print(line)
        for track in dossier.sheet.tracks:
            print(f"{track.name}: {track.marked} of {sum(track.groups)} marked. {track.state}")
        for name, text in dossier.traits:
            print(f"{name}: {text}")
        for heading, stats in dossier.sections:
            print(f"{heading}: " + "; ".join(f"{s.name} {s.value or s.why}" for s in stats))

    def _inventory(self, words: list[str]) -> None:
        for held in self.game.dossier(self.game.outlook().you.who.id).gear:
            facts = ", ".join(filter(None, (held.state, held.numbers)))
            print(f"{held.name} ×{held.number}" + (f": {facts}" if facts else ""))

    def _offer_lines(self, *, barred_too: bool = True) -> list[str]:
        lines = []
        for number, offer in enumerate(self.game.offers(), 1):
            targets = [] if offer.barred else self.game.targets(offer.key)
            odds = self.game.forecast(Command(offer.key, targets[0])) if targets else None
            barred = offer.barred or ("" if targets else "No target")
            facts = ", ".join(filter(None, (offer.cost, sheets.chances(odds), barred)))
            if barred_too or not barred:
                lines.append(f"do {number}: {offer.name}" + (f" ({facts})" if facts else ""))
        return lines

    def _actions(self, words: list[str]) -> None:
        print("\n".join(self._offer_lines(barred_too=bool(words))))

    def _do(self, words: list[str]) -> None:
        offers = self.game.offers()
        if not words:
            raise IllegalCommand("Do what? `actions` lists them.")
        offer: Offer | None = next((one for one in offers if one.key == words[0]), None)
        offer = offer or offers[self._number(words[0], len(offers))]
        targets = [self._thing(words[1])] if words[1:] else self.game.targets(offer.key)
        if not targets and not offer.barred:
            raise IllegalCommand("There is no target for that.")
        self._show(self._play(Command(offer.key, targets[0] if targets else NOWHERE)))

    def _thing(self, word: str) -> Cell:
        """Where it is now, if it is someone who has moved since the last `look`."""
        thing = self._thing_numbered(word)
        if not isinstance(thing, Figure):
            return thing
        everyone = self.game.outlook().everyone
        return next((one.cell for one in everyone if one.who.id == thing.who.id), thing.cell)

    def _thing_numbered(self, word: str) -> Figure | Cell:
        if not self._things:
            raise IllegalCommand("`look` first, to number what is in view.")
        return self._things[self._number(word, len(self._things))]

    def _number(self, word: str, most: int) -> int:
        if word not in map(str, range(1, most + 1)):
            raise IllegalCommand(f"'{word}' is not a number from 1 to {most}.")
        return int(word) - 1
