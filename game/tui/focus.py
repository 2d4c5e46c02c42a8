"""What the player's attention is on: the target, a cursor, or the aim of an action."""

from functools import cache
from itertools import chain

from rich.text import Text

from engine.hexes.grid import NOWHERE, Cell, Grid
from engine.play.game import Game
from engine.play.view import Destination, Figure, Offer, Outlook, Quest
from engine.world.commands import Command
from game.colours import BRASS, FADED, FOE, PAPER
from game.journeys import can_hit
from game.tui.keys import key_for
from game.tui.tiles import Highlights


def cells_toward(grid: Grid, start: Cell, way: str) -> list[Cell]:
    """Where a step key leads. Up and down have two candidates, the straighter first."""
    if way.isdigit():
        return [start + grid.steps[int(way)]]
    return list(grid.straight(start, upward=way == "up"))


class Focus:
    def __init__(self, game: Game, now: Outlook) -> None:
        self._game, self._now = game, now
        self._attack_on = cache(game.attack_on)
        self._target: int | None = None
        self.cursor = NOWHERE
        """Moved by keys, while looking or aiming."""
        self.hover = NOWHERE
        self.aiming: Offer | None = None
        self.carried: Figure | None = None
        """Whom the game master has picked up, to put down at the cursor."""
        self.bound_for = NOWHERE
        """Where the party last set out for in the region, until it has been there."""

    def update(self, now: Outlook) -> None:
        """After a turn. The target stays, unless it cannot be attacked and another foe can."""
        self._now = now
        self._attack_on = cache(self._game.attack_on)
        self.release()
        if now.phase == "region" and not self._destination():
            self.bound_for = NOWHERE
        foes = now.foes if now.is_played else []
        foes = sorted(foes, key=lambda foe: (foe.who.id != self._target, self._urgency(foe)))
        preferred = chain(filter(self._is_open, foes), filter(self._is_in_reach, foes), foes)
        chosen = next(preferred, None)
        self._target = chosen.who.id if chosen else None

    def release(self) -> None:
        self.cursor, self.hover, self.aiming, self.carried = NOWHERE, NOWHERE, None, None

    @property
    def target(self) -> Cell:
        foe = self._foe()
        return foe.cell if foe else NOWHERE

    @property
    def pointed(self) -> Cell:
        return self.cursor if self.cursor != NOWHERE else self.hover

    @property
    def subject(self) -> Cell:
        return self.pointed if self.pointed != NOWHERE else self.target

    def foe_at(self, cell: Cell) -> Figure | None:
        return next((foe for foe in self._now.foes if foe.cell == cell), None)

    def choose(self, cell: Cell) -> None:
        if self._now.is_played and (foe := self.foe_at(cell)):
            self._target = foe.who.id

    def pick(self, cell: Cell) -> None:
        """From a list of names: a foe is made the target, and anyone else is looked at."""
        self.choose(cell)
        self.cursor = cell if cell != self.target or self.cursor != NOWHERE else NOWHERE

    def look(self) -> None:
        """Puts out the cursor, if it is not out already."""
        if self.cursor == NOWHERE:
            self.cursor = self._now.you.cell if self.target == NOWHERE else self.target

    def cycle(self, by: int) -> None:
        if not self._now.is_played:
            self.look()
        cells = self._game.targets(self.aiming.key) if self.aiming else []
        if not cells and self._now.is_fight and self.cursor != NOWHERE:
            cells = list(dict.fromkeys(figure.cell for figure in self._now.everyone))
        if self._now.phase == "region" and isinstance(self._now.stakes, Quest):
            self.look()
            cells = [place.cell for place in self._now.stakes.destinations]
        cells = cells or [foe.cell for foe in self._now.foes]
        if cells:
            here = self.cursor if self.cursor != NOWHERE else self.target
            cell = cells[(cells.index(here) + by) % len(cells)] if here in cells else cells[0]
            self.choose(cell)
            self.cursor, self.hover = cell if self.cursor != NOWHERE else NOWHERE, NOWHERE

    def command(self) -> Command | None:
        """What acting on the subject would do, if that has odds to show."""
        cell = self.subject
        if self.aiming:
            return Command(self.aiming.key, cell)
        if self.carried:
            return None
        if self.foe_at(cell):
            return self._attack_on(cell)
        use = Command("use", cell)
        return use if cell != NOWHERE and self._game.forecast(use) else None

    def highlights(self, command: Command | None) -> Highlights:
        pointed = self.pointed
        forecast = self._game.forecast(command) if command else None
        walking = not self.aiming and pointed != NOWHERE and not (forecast and self.foe_at(pointed))
        if self.carried or not self._now.is_played:
            return Highlights(cursor=pointed)
        if pointed == NOWHERE and self._destination():
            return Highlights(route=self._game.route(self.bound_for))
        return Highlights(
            self.subject if self.foe_at(self.subject) else self.target,
            pointed,
            self._game.route(pointed) if walking else None,
            forecast.area if forecast else (),
            self._line_of_fire() if forecast else (),
        )

    def status(self, marks: Highlights) -> Text:
        if self.aiming:
            what = "where" if self.aiming.aim == "hex" else "whom"
            return Text.assemble((self.aiming.name, f"bold {BRASS}"), (f": choose {what}", PAPER))
        if self.carried:
            name = self.carried.who.name
            return Text.assemble((f"Move {name}", f"bold {BRASS}"), (": choose where", PAPER))
        route = marks.route
        if not route:
            return Text()
        if not route.cells:
            return Text("No way there" * (marks.cursor != self._now.you.cell), FADED)
        if marks.cursor == NOWHERE and (place := self._destination()):
            name = place.name.replace("The ", "the ", 1)
            keys = (f"{key_for('go')}, Enter", f"bold {BRASS}")
            return Text.assemble(keys, (f": on to {name}, {route.time}", PAPER))
        if route.time and isinstance(self._now.stakes, Quest):
            is_late = route.cost >= self._now.stakes.hours_left
            return Text.assemble(
                (f"{route.time} away", PAPER), (" · the clock would run out" * is_late, FOE)
            )
        line = Text(f"Costs {route.cost} movement", PAPER)
        if route.affordable < len(route.cells):
            line.append(", more than you have", FADED)
        dangers = list(route.dangers.values())
        line.append(f" · {dangers.count('fire')} under fire" * ("fire" in dangers), FOE)
        return line.append(" · through a hazard" * ("hazard" in dangers), FOE)

    def wanted_in_view(self) -> list[Cell]:
        """For the camera, the most important last."""
        foes = sorted(self._now.foes, key=self._urgency, reverse=True)
        foes = foes if self._now.is_played else self._now.everyone
        leads = self._now.chart.goals if self._now.phase == "region" else ()
        cells = [*leads, *(foe.cell for foe in foes), self.target, self._now.you.cell, self.cursor]
        return [cell for cell in cells if cell != NOWHERE]

    def _line_of_fire(self) -> tuple[Cell, ...]:
        """Of the two lines that graze a corner, the one that is not blocked."""
        chart, here = self._now.chart, self._now.you.cell
        lines = [chart.grid.line(here, self.subject, nudge)[:-1] for nudge in (1e-6, -1e-6)]

        def obstacles(line: list[Cell]) -> int:
            kinds = (chart.kinds[chart.remembered[cell]] for cell in line)
            return sum(kind is None or kind.opaque for kind in kinds)

        return tuple(min(lines, key=obstacles))

    def _destination(self) -> Destination | None:
        now = self._now
        if now.phase != "region" or not isinstance(now.stakes, Quest):
            return None
        ahead = (place for place in now.stakes.destinations if place.cell != now.you.cell)
        return next((place for place in ahead if place.cell == self.bound_for), None)

    def _foe(self) -> Figure | None:
        return next((foe for foe in self._now.foes if foe.who.id == self._target), None)

    def _is_open(self, foe: Figure) -> bool:
        attack = self._attack_on(foe.cell)
        return attack is not None and can_hit(self._game, attack)

    def _is_in_reach(self, foe: Figure) -> bool:
        attack = self._attack_on(foe.cell)
        return attack is not None and self._game.forecast(attack) is not None

    def _urgency(self, foe: Figure) -> tuple[bool, int]:
        return not foe.aware, self._now.chart.grid.distance(self._now.you.cell, foe.cell)
