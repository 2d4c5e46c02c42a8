"""Who is standing where. Everything that moves or fells an actor goes through it."""

from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.zones import Zone
from engine.world.actors import Actor, Side, Status

OTHER: dict[Side, Side] = {"party": "foes", "foes": "party"}


class Roster[S]:
    """Its lists are replaced and never changed, so it is safe to fell someone while reading one."""

    def __init__(self, actors: list[Actor[S]]) -> None:
        self._actors = actors
        self.call()

    def call(self) -> None:
        """Starts again from the actors themselves."""
        self.by_id = {actor.id: actor for actor in self._actors}
        self.standing = [actor for actor in self._actors if actor.status == "up"]
        self.fallen = [actor for actor in self._actors if actor.status == "down"]
        self.sides: dict[Side, list[Actor[S]]] = {"party": [], "foes": []}
        self.zones: dict[Side, Zone] = {"party": 0, "foes": 0}
        self.at: dict[Cell, Actor[S]] = {}
        for actor in self.standing:
            self.sides[actor.side].append(actor)
            if actor.cell != NOWHERE:
                self.at.setdefault(actor.cell, actor)
                self.zones[actor.side] |= 1 << actor.cell

    @property
    def is_crowded(self) -> bool:
        """Someone is passing through a friend's hex, or has yet to be put on the map."""
        return len(self.at) < len(self.standing)

    def place(self, actor: Actor[S], cell: Cell) -> None:
        start, actor.cell, at = actor.cell, cell, self.at
        if start == cell or actor.status != "up":
            return
        if cell in at or cell == NOWHERE or len(at) < len(self.standing):
            self.call()
        else:
            at[cell] = at.pop(start)
            self.zones[actor.side] ^= 1 << start | 1 << cell

    def set_status(self, actor: Actor[S], status: Status) -> None:
        was, actor.status = actor.status, status
        if status == "up" or was != "up" or self.is_crowded:
            self.call()
        else:
            if status == "down":
                self.fallen = [one for one in self._actors if one.status == "down"]
            self.standing = [one for one in self.standing if one is not actor]
            self.sides[actor.side] = [one for one in self.sides[actor.side] if one is not actor]
            self.zones[actor.side] ^= 1 << actor.cell
            del self.at[actor.cell]
