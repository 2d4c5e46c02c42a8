"""What a rule system says of life outside a fight: travel, talk, and playing in character."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from engine.effects.terms import Check
from engine.entries.people import Approach
from engine.rules.display import Forecast, Track
from engine.rules.stage import Stage
from engine.rules.system import Verdict
from engine.world.actors import Actor
from engine.world.events import Modifiers, Roll

ATTITUDES = "Hostile", "Unfriendly", "Neutral", "Friendly", "Helpful"
"""From -2 to 2."""
RESISTED_BY: dict[Approach, Check] = {"sway": "nerve", "bluff": "notice", "menace": "nerve"}


class Impression(NamedTuple):
    attitude: int = 0
    rolls: tuple[Roll, ...] = ()


class Argument(NamedTuple):
    """One exchange of a talk."""

    approach: Approach
    edge: Modifiers = ()
    """From the circumstances."""
    leverage: Modifiers = ()
    """From a bribe, a want or a secret."""


class Customs[S](ABC):
    """Where a book has no rules for talk, it is an opposed check of the book's own skills."""

    resisted_by: ClassVar[Mapping[Approach, Check]] = RESISTED_BY

    @abstractmethod
    def miles_a_day(self, stage: Stage[S], actor: Actor[S]) -> float:
        """On foot, over open country. It is more than 0."""

    @abstractmethod
    def inspire(self, stage: Stage[S], actor: Actor[S]) -> str:
        """Pays for a choice made in character, and says what: '1 Destiny'. Empty if nothing."""

    def first_impression(self, stage: Stage[S], speaker: Actor[S]) -> Impression:
        return Impression()

    def argument_odds(
        self, stage: Stage[S], speaker: Actor[S], listener: Actor[S], argument: Argument
    ) -> Forecast:
        approach, edge, leverage = argument
        against = listener, self.resisted_by[approach]
        return stage.rules.check_odds(stage, speaker, approach, against, edge + leverage)

    async def argue(
        self, stage: Stage[S], speaker: Actor[S], listener: Actor[S], argument: Argument
    ) -> Verdict:
        approach, edge, leverage = argument
        against = listener, self.resisted_by[approach]
        return await stage.rules.check(stage, speaker, approach, against, edge + leverage)

    async def smart(
        self, stage: Stage[S], speaker: Actor[S], listener: Actor[S], verdict: Verdict
    ) -> None:
        """What an exchange does to its loser, once it has been told."""
        return

    def composure(self, stage: Stage[S], actor: Actor[S]) -> Track | None:
        """The track that talk wears down, if there is one. With it full, one can say no more."""
        return None
