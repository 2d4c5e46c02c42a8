"""One way to settle the matter in hand."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from engine.effects.terms import Check, Motive
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.display import Forecast
from engine.rules.stage import Stage
from engine.story import company
from engine.world.actors import Actor
from engine.world.events import Modifiers

IN_CHARACTER = 0.05
"""What the automatic player thinks a choice that fits the hero is worth."""


class Answer[S](Action[S]):
    """It is made afresh for each decision, so unlike other actions it may hold the state."""

    purpose = "decide"
    price = risk = why_not = ""
    motives: Sequence[Motive] = ()
    odds = Forecast()
    appeal = 0.0
    """How good it looks to the automatic player."""

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return "; ".join(filter(None, (self.price, self.risk and f"risks {self.risk}")))

    def barred(self, stage: Stage[S], actor: Actor[S]) -> str:
        return self.why_not

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        return self.odds

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        return self.appeal + IN_CHARACTER * bool(company.facet_for(stage, self.motives))

    def describe(self, stage: Stage[S], *sentences: str) -> None:
        facet = company.facet_for(stage, self.motives)
        self.about = " ".join(filter(None, (*sentences, facet and f"It fits your {facet}.")))

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        await self.carry_out(stage)

    @abstractmethod
    async def carry_out(self, stage: Stage[S]) -> None: ...


class Plain[S](Answer[S]):
    """One that needs no roll."""

    def __init__(
        self,
        key: str,
        name: str,
        about: str,
        deed: Callable[[], object],
        *,
        price: str = "",
        why_not: str = "",
        appeal: float = 0.0,
    ) -> None:
        self.key, self.name, self.about, self._deed = key, name, about, deed
        self.price, self.why_not, self.appeal = price, why_not, appeal

    async def carry_out(self, stage: Stage[S]) -> None:
        self._deed()


def settle[S](stage: Stage[S], matter: object) -> None:
    story = stage.world.story
    story.matters = [other for other in story.matters if other is not matter]


def best_at[S](stage: Stage[S], odds: Callable[[Actor[S]], Forecast]) -> tuple[Actor[S], Forecast]:
    """Whoever in the party has the best chance; the player's own actor, if it is a tie."""
    able = [one for one in stage.members() if one.status == "up"] or [stage.leader]
    tried = [(one, odds(one)) for one in sorted(able, key=lambda one: one is not stage.leader)]
    return max(tried, key=lambda pair: round(pair[1].chance, 6))


def best_for[S](
    stage: Stage[S], check: Check, against: int | tuple[Actor[S], Check], edge: Modifiers = ()
) -> tuple[Actor[S], Forecast]:
    return best_at(stage, lambda one: stage.rules.check_odds(stage, one, check, against, edge))


def who_rolls[S](stage: Stage[S], actor: Actor[S], odds: Forecast) -> str:
    """Such as 'Ada Quill rolls Sneak (Stealth +1, In shadow +1).'"""
    term = odds.terms[0]
    parts = ", ".join(f"{name} {amount:+}".replace(" -", " −") for name, amount in term.modifiers)
    who = "You roll" if actor is stage.leader else f"{actor.name} rolls"
    return f"{who} {term.name.split(' v ')[0]}{f' ({parts})' * bool(parts)}."
