"""What creatures' threat ratings add up to, and what that says about who wins."""

from collections.abc import Iterable
from math import fsum, prod

from engine.entries.encounters import Troop
from engine.entries.library import Library
from engine.generate.creatures import creature_of, templates_of

STEEPNESS = 6.0
"""The log of the odds of a win is this many times the log of the ratio of the sides' threat."""
LEAST_THREAT = 0.1


def threat_of(library: Library, troops: Iterable[Troop]) -> float:
    """A plain sum, because an allowance for numbers predicts hardly any better."""
    return fsum(
        troop.count
        * max(creature_of(library, troop).threat, LEAST_THREAT)
        * prod(template.might for template in templates_of(library, troop))
        for troop in troops
    )
