"""Tending a friend. A rule system says who can be helped, what is rolled and what it mends."""

from abc import abstractmethod
from collections.abc import Iterable

from engine.effects.terms import Count
from engine.entries.beings import Gear
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.world.actors import Actor


class Kit(Gear, frozen=True, kw_only=True):
    """A sundry item, in a system where some of them help with first aid."""

    first_aid: Count = 0
    """What it adds to the roll. Each roll takes one use."""


def best_kit[K: Kit](kits: Iterable[K]) -> K | None:
    return max((kit for kit in kits if kit.first_aid), key=lambda kit: kit.first_aid, default=None)


class Aid[S](Action[S]):
    """An action spent on oneself or on a friend in reach, standing or fallen."""

    purpose, aim, effort = "aid", "friend", "action"

    @abstractmethod
    def futility(self, stage: Stage[S], patient: Actor[S]) -> str:
        """Why it can do nothing for someone; empty if it can."""

    def patient(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Actor[S]:
        patient = stage.friend_at(actor, cell)
        assert patient
        return patient

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        reason = super().refuses(stage, actor, cell, origin)
        return reason or self.futility(stage, self.patient(stage, actor, cell))
