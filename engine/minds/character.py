"""How one kind of creature leans in a fight, and what it makes of other kinds."""

from functools import lru_cache
from math import inf

from engine.minds.reputation import Reputation, size_up
from engine.rules.system import Rules

_LEAST_PRIORITY, _FOR_DANGER = 0.5, 0.55


class Character[S]:
    """Its role gives each leaning, and its temperament scales that."""

    def __init__(self, rules: Rules[S], kind: str) -> None:
        self._rules, self._kind = rules, kind
        creature = rules.library.creatures[kind]
        role = rules.library.roles[creature.role]
        temperament = rules.library.temperaments[creature.temperament]
        self.caution = role.caution * temperament.caution
        self.focus = role.focus * temperament.focus
        self.loyalty = role.loyalty * temperament.loyalty
        self.cunning = role.cunning * temperament.cunning
        self.patience = role.patience * temperament.patience
        self.fears = lru_cache(None)(self._fears)
        self.pace = self.fears(kind).reach.pace
        self.edge_over = lru_cache(None)(self._edge_over)
        self.priority = lru_cache(None)(self._priority)

    def _fears(self, foe: str) -> Reputation:
        return size_up(self._rules, foe, self._kind)

    def _edge_over(self, foe: str) -> float:
        """How many times as much it does beside a kind of foe as it does from afar."""
        own = character_of(self._rules, foe).fears(self._kind)
        return own.close / own.far if own.far else inf

    def _priority(self, foe: str) -> float:
        """How much harm to a kind of foe counts. The dangerous count for more."""
        fears = self.fears(foe)
        danger = _LEAST_PRIORITY + _FOR_DANGER * max(fears.close * 0.85, fears.far)
        return 1 + min(1.0, self.cunning) * (danger - 1)


@lru_cache(maxsize=512)
def character_of[S](rules: Rules[S], kind: str) -> Character[S]:
    return Character(rules, kind)
