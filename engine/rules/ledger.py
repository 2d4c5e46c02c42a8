"""Running totals of a fight, for statistics. They are no part of the state."""

from collections import defaultdict

from engine.hexes.grid import Cell
from engine.world.actors import Actor


class Ledger:
    """Harm is counted in each system's `harm_unit`, by actor id."""

    __slots__ = ("_blamed", "attacks", "dealt", "falls", "hits", "taken")

    def __init__(self) -> None:
        self.attacks = self.hits = 0
        self.dealt: dict[int, int] = defaultdict(int)
        self.taken: dict[int, int] = defaultdict(int)
        self.falls: dict[int, Cell] = {}
        """Where each actor first dropped."""
        self._blamed: tuple[int, str] | None = None

    def blame[S](self, actor: Actor[S] | None) -> None:
        """Whatever harm now comes to the other side is this actor's doing."""
        self._blamed = (actor.id, actor.side) if actor else None

    def harm[S](self, victim: Actor[S], amount: int) -> None:
        self.taken[victim.id] += amount
        if self._blamed and self._blamed[1] != victim.side:
            self.dealt[self._blamed[0]] += amount
