"""Casts a fight by role and theme, within a budget of threat."""

from collections.abc import Sequence

from engine.dice.stream import Dice
from engine.effects.terms import Role
from engine.entries.beings import Creature
from engine.entries.stories import Difficulty
from engine.world.state import Mode, Options

SHARES: dict[Difficulty, float] = {"easy": 0.7, "medium": 1.0, "hard": 1.5}
"""The foes' threat, as a share of the starting party's."""
MODE_SHARES: dict[Mode, float] = {"story": 0.75, "standard": 1.0, "gritty": 1.0}
PARTY_SHARES = (0.72, 1.0, 1.15, 1.4)
"""By the number of companions. Friends draw blows and raise the fallen, so a party is worth more
than the sum of its members."""
RESERVE_SHARE = 0.3
MOST_FOES = 6
_SLACK = 0.25
_FAIR_SHARE = 0.6


def budget(strength: float, difficulty: Difficulty, options: Options) -> float:
    share = SHARES[difficulty] * MODE_SHARES[options.mode] * PARTY_SHARES[options.companions]
    return strength * share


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
        # With few places left, the weak would leave the budget unspent.
        fair_share = _FAIR_SHARE * threat / (most - len(chosen))
        strongest = max(creature.threat for creature in affordable)
        worthy = [one for one in affordable if one.threat >= min(fair_share, strongest)]
        role = roles[len(chosen) % len(roles)]
        chosen.append(dice.choice([one for one in worthy if one.role == role] or worthy))
        threat -= chosen[-1].threat
    return chosen


def weakest(pool: Sequence[Creature]) -> Creature:
    return min(pool, key=lambda creature: creature.threat)
