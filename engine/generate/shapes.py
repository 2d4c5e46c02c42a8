"""The shapes of an encounter, and how far a cast falls short of being a good one of its shape."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import fsum
from typing import NamedTuple

from engine.effects.terms import Role
from engine.entries.beings import Creature


class Shape(NamedTuple):
    id: str
    titles: tuple[str, ...]
    """They may use $foes, $leader and $site."""
    followers: tuple[int, int]
    """The fewest and the most that suit it, besides a leader."""
    kinds: tuple[int, int]
    """The same for kinds of follower. The fewest should all have different roles."""
    leader_share: tuple[float, float] | None = None
    """The least and the most of the side's threat that its leader has; None if it needs none."""
    roles: tuple[Role, ...] = ("brute", "shooter", "skirmisher", "caster", "swarm")
    distances: tuple[int, ...] = (6, 8, 10, 12, 14)
    surprises: bool = False


MIXED = Shape(
    "mixed",
    ("$foes at $site", "Trouble at $site", "The fight for $site", "A reckoning at $site"),
    followers=(3, 7),
    kinds=(3, 4),
)
SHAPES: Mapping[str, Shape] = {
    shape.id: shape
    for shape in (
        MIXED,
        Shape(
            "boss",
            ("$leader at bay", "$leader of $site", "Face to face with $leader"),
            followers=(0, 0),
            kinds=(0, 1),
            leader_share=(0.75, 1.0),
        ),
        Shape(
            "boss-and-minions",
            ("$leader holds $site", "$leader at $site", "An audience with $leader"),
            followers=(3, 7),
            kinds=(1, 2),
            leader_share=(0.35, 0.6),
        ),
        Shape(
            "pack",
            ("The pack at $site", "Hunted through $site", "$foes overrun $site"),
            followers=(4, 10),
            kinds=(1, 1),
            roles=("skirmisher", "swarm", "brute"),
        ),
        Shape(
            "ambush",
            ("Ambush at $site", "Waylaid at $site", "$foes lie in wait"),
            followers=(3, 7),
            kinds=(2, 3),
            roles=("shooter", "skirmisher", "brute"),
            distances=(3, 4, 5, 6, 8),
            surprises=True,
        ),
    )
}


def blemish(shape: Shape, followers: Sequence[Creature], leader_share: float) -> float:
    """0 is a cast with nothing wrong, and 1 has a fault that a game master would notice."""
    counts = Counter(one.id for one in followers)
    roles = {one.role for one in followers}
    officers = sum(one.role == "leader" for one in followers)
    return fsum(
        (
            (0.8 if shape.followers[1] else 1.6) * _outside(len(followers), *shape.followers),
            1.2 * _outside(len(counts), *shape.kinds),
            0.8 * max(0, shape.kinds[0] - len(roles)),
            0.8 * max(0, officers - 1),
            0.6 * (shape.kinds[0] > 1 and max(counts.values(), default=0) > 4),
            10 * _outside(leader_share, *shape.leader_share or (0, 0.45)),
        )
    )


def _outside(value: float, least: float, most: float) -> float:
    return max(0, least - value, value - most)
