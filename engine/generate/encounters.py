"""Casts a fight by role and theme, within a budget of threat."""

from collections.abc import Sequence

from engine.dice.stream import Dice
from engine.effects.terms import Role
from engine.entries.beings import Creature
from engine.world.state import Difficulty, Mode

SHARES: dict[Difficulty, float] = {"easy": 0.5, "medium": 0.7, "hard": 0.95}
"""The foes' threat, as a share of the starting party's."""
MODE_SHARES: dict[Mode, float] = {"story": 0.75, "standard": 1.0, "gritty": 1.0}
RESERVE_SHARE = 0.3
MOST_FOES = 6
_SLACK = 0.25


def budget(strength: float, difficulty: Difficulty, mode: Mode) -> float:
    return strength * SHARES[difficulty] * MODE_SHARES[mode]


def cast(
    pool: Sequence[Creature],
    roles: Sequence[Role],
    threat: float,
    dice: Dice,
    most: int = MOST_FOES,
) -> list[Creature]:
    """Fills the roles in turn. A role that nobody affordable plays goes to anyone who is."""
    chosen: list[Creature] = []
    while len(chosen) < most:
        # The first foe leaves room for a second, and the last spends what is left.
        limit = threat * 0.7 if not chosen and threat >= 2 else threat + _SLACK
        affordable = [creature for creature in pool if creature.threat <= limit]
        if not affordable:
            break
        role = roles[len(chosen) % len(roles)]
        suited = [creature for creature in affordable if creature.role == role] or affordable
        fair_share = threat / (most - len(chosen))
        weights = [1.0 if creature.threat >= fair_share else 0.2 for creature in suited]
        chosen.append(dice.weighted(suited, weights))
        threat -= chosen[-1].threat
    return chosen


def weakest(pool: Sequence[Creature]) -> Creature:
    return min(pool, key=lambda creature: creature.threat)
