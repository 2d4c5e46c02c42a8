"""The commands of plain mode that a scenario and a single fight share."""

from collections.abc import Callable

from engine.errors import IllegalCommand, suggestion
from engine.hexes.grid import NOWHERE, Cell
from engine.play.view import Figure, Offer, Outlook
from engine.world.commands import Command
from game import journeys, sheets
from game.journeys import require_control
from game.narration import narrate
from game.plain import wording
from game.plain.console import Console
from saves.session import Session

STEPS = dict(zip(("e", "ne", "nw", "w", "sw", "se"), range(6), strict=True))
SHORT = {
    "g": "go", "f": "attack", "o": "explore", "z": "finish", "x": "look", "i": "inventory",
    "a": "actions", "t": "talk", "q": "quest", "?": "help",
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


class PlainTable(Console):
    own_help = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._things: list[Figure | Cell] = []
        self._status = ""
        game = self.game
        self._verbs: dict[str, Callable[[list[str]], object]] = {
            "help": lambda words: print(self.own_help, HELP, sep="\n"),
            "look": self._look,
            "go": self._go,
            "finish": lambda words: self._travel(journeys.playing_out(game)),
            "attack": self._attack,
            "actions": self._actions,
            "do": self._do,
            "wait": lambda words: self._play(Command("wait")),
            "sheet": lambda words: self._print(wording.figure_lines(game, game.outlook().you)),
            "inventory": lambda _: self._print(wording.inventory_lines(game, game.outlook())),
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

    def _obey(self, words: list[str]) -> None:
        if not words:
            return
        words[0] = SHORT.get(words[0], words[0])
        if words[0] in self._verbs:
            self._verbs[words[0]](words[1:])
        elif words[0] in (*STEPS, "n", "s"):
            self._walk(words[0], self._number(words[1], 99) + 1 if words[1:] else 1)
        elif words[0].isdigit() or any(offer.key == words[0] for offer in self.game.offers()):
            self._do(words)
        else:
            hint = suggestion(words[0], self._verbs)
            raise IllegalCommand(f"'{words[0]}' is not a command.{hint}")

    def _report_changes(self) -> None:
        status = self._status_of(self.game.outlook())
        if status != self._status:
            print(status)
        self._status = status

    def _status_of(self, now: Outlook) -> str:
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
            if way in STEPS:
                cell = here + grid.steps[STEPS[way]]
            else:
                cell = grid.straight(here, upward=way == "n")[0]
            events = self._play(self.game.bump(cell), continuing=step > 0)
            after = self.game.outlook()
            is_told = now.phase == "scene" and narrate(events)
            if is_told or after.phase != now.phase or after.dilemma or after.outcome:
                return
            if after.phase == "region" and journeys.is_interrupted(after, events):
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
        self._play(command)

    def _look(self, words: list[str]) -> None:
        now = self.game.outlook()
        if words:
            self._print(wording.survey_lines(self.game, cell := self._thing(words[0])))
            if figure := now.figure_at(cell):
                self._print(wording.figure_lines(self.game, figure))
            return
        figures = self._figures(now)
        taken = {figure.cell for figure in figures}
        self._things = [*figures, *(c for c in wording.notable_cells(now) if c not in taken)]
        for number, thing in enumerate(self._things, 1):
            where = self._whereabouts(now, thing.cell if isinstance(thing, Figure) else thing)
            print(f"{number}. {wording.glance_at(self.game, now, thing)}, {where}.")
        print(wording.beside_line(self.game, now))

    def _figures(self, now: Outlook) -> list[Figure]:
        return [figure for figure in now.others if figure.status != "dead"]

    def _whereabouts(self, now: Outlook, cell: Cell) -> str:
        return sheets.whereabouts(now, cell)

    def _actions(self, words: list[str]) -> None:
        self._print(wording.offer_lines(self.game, barred_too=bool(words)))

    def _do(self, words: list[str]) -> None:
        offers = self.game.offers()
        if not words:
            raise IllegalCommand("Do what? `actions` lists them.")
        offer: Offer | None = next((one for one in offers if one.key == words[0]), None)
        offer = offer or offers[self._number(words[0], len(offers))]
        targets = [self._thing(words[1])] if words[1:] else self.game.targets(offer.key)
        if not targets and not offer.barred:
            raise IllegalCommand("There is no target for that.")
        self._play(Command(offer.key, targets[0] if targets else NOWHERE))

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
