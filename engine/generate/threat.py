"""What creatures' threat ratings add up to, and what that says about who wins."""

from collections.abc import Iterable
from math import fsum

from engine.entries.encounters import Troop
from engine.entries.library import Library
from engine.generate.creatures import creature_of

STEEPNESS = 6.0
"""The log of the odds of a win is this many times the log of the ratio of the sides' threat."""
RANKS = {
    "seasoned": 1.25,
    "veteran": 1.55,
    "elite": 1.9,
    "champion": 2.3,
    "mighty": 3.3,
    "legendary": 4.6,
}
"""The creature templates that make any creature stronger, and about how many times stronger."""


def threat_of(library: Library, troops: Iterable[Troop]) -> float:
    return fsum(troop.count * _threat_of_one(library, troop) for troop in troops)


def _threat_of_one(library: Library, troop: Troop) -> float:
    rank = max((RANKS.get(template, 1.0) for template in troop.templates), default=1.0)
    return creature_of(library, troop).threat * rank
