"""What a step, a click or a chosen action comes to."""

from engine.errors import IllegalCommand
from engine.hexes.grid import NOWHERE, Cell
from engine.world.commands import Command
from game import journeys
from game.tui import gm
from game.tui.focus import cells_toward
from game.tui.turns import Turns


class Deeds(Turns):
    async def _step(self, way: str) -> None:
        attention, grid = self.attention, self.now.chart.grid
        if not self.now.is_played:
            attention.look()
        start = self.now.you.cell if attention.cursor == NOWHERE else attention.cursor
        cells = cells_toward(grid, start, way)
        if attention.cursor != NOWHERE:
            attention.cursor = next((cell for cell in cells if cell in grid.inside), start)
            self.repaint()
            return
        commands = [self.game.bump(cell) for cell in cells]
        ways = [c for c in commands if attention.foe_at(c.cell) or not self.game.objection(c)]
        if attention.foe_at((ways or commands)[0].cell):
            await self._attack((ways or commands)[0].cell)
        else:
            await self._play((ways or commands)[0])

    async def _act_on(self, cell: Cell) -> str | None:
        """A click, or Enter on the cursor. It may give way to another intent."""
        attention = self.attention
        attack = self.game.attack_on(cell) if attention.foe_at(cell) else None
        if attention.aiming:
            await self._play(Command(attention.aiming.key, cell))
        elif attention.carried:
            await self._play(Command("put", cell, attention.carried.who.id))
        elif not self.now.is_played:
            return f"inspect:{cell}"
        elif cell == self.now.you.cell:
            attention.release()
            return "actions" if self.game.objection(Command("enter")) else "do:enter"
        elif attack and self.game.forecast(attack):
            await self._attack(cell)
        else:
            await self._travel_to(cell)
        return None

    async def _attack(self, cell: Cell) -> None:
        """With every attack spent, attacking again ends the turn, as it would in a roguelike."""
        journeys.require_control(self.now)
        cell = cell if self.attention.foe_at(cell) else self.attention.target
        command = self.game.attack_on(cell) if cell != NOWHERE else None
        if not command:
            raise IllegalCommand("There is no foe in view.")
        self.attention.choose(cell)
        journeys.require_a_chance(self.game, command)
        spent = all(offer.barred for offer in self.game.offers() if offer.purpose == "attack")
        await self._play(Command("wait") if spent else command)

    async def _do(self, key: str) -> None:
        if key == "use" and self.now.phase == "region":
            key = "enter"
            if self.game.objection(Command(key)):
                raise IllegalCommand("There is nowhere to go into here.")
        offer = next((offer for offer in self.game.offers() if offer.key == key), None)
        if not offer or offer.barred or offer.aim == "self":
            await self._play(Command(key))
            return
        targets, target = self.game.targets(key), self.attention.target
        command = Command(key, target if target in targets or not targets else targets[0])
        if not targets and offer.aim != "foe":
            raise IllegalCommand("There is nothing here for that.")
        forecast = self.game.forecast(command)
        is_plain = len(targets) == 1 or (command.cell == target and offer.aim != "hex")
        if not forecast or (
            is_plain and not forecast.area and (offer.aim != "hex" or key == "use")
        ):
            await self._play(command)
        else:
            self.attention.aiming, self.attention.cursor = offer, command.cell
            self.repaint()

    async def _first(self, purpose: str) -> None:
        offers = [offer for offer in self.game.offers() if offer.purpose == purpose]
        if not offers:
            raise IllegalCommand("There is no need.")
        await self._play(Command(min(offers, key=lambda offer: bool(offer.barred)).key))

    async def _take_side(self, action: str) -> None:
        """Choosing what is so already does nothing."""
        if not self.game.objection(Command(action)):
            await self._play(Command(action))

    async def _edit(self, edit: str, number: str = "") -> None:
        """The cursor stays where it was, so that one edit can follow another."""
        attention, cursor = self.attention, self.attention.cursor
        figure = await gm.choose_figure(self.now, edit, number, attention.pointed, self._open)
        if figure and edit == "put":
            attention.aiming, attention.carried, attention.cursor = None, figure, figure.cell
        elif figure and (command := await gm.edit_of(self.game, edit, figure, self._open)):
            await self._play(command)
            attention.cursor = cursor
        self.repaint()
