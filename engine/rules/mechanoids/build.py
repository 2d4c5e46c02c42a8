"""What follows from a chassis alone, and the sums that are kept for each kind of mech."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.entries.library import shaped
from engine.rules.mechanoids.acing import Trait
from engine.rules.mechanoids.entries import Chassis, Locomotion, Weapon
from engine.rules.mechanoids.injury import Health, Plan
from engine.rules.mechanoids.sheet import Sheet
from engine.rules.profile import Profile
from engine.rules.system import Rules


class Gait(NamedTuple):
    pace: int
    run: int
    """The sides of its running die."""
    stability: int


GAITS: dict[Locomotion, Gait] = {
    "biped": Gait(6, 6, 0),
    "triped": Gait(6, 4, 0),
    "quadruped": Gait(6, 8, 1),
    "multiped": Gait(6, 6, 1),
    "tracked": Gait(4, 6, 1),
    "half-tracked": Gait(5, 8, 1),
    "2-wheeled": Gait(10, 10, -1),
    "4-wheeled": Gait(8, 10, 0),
    "6-wheeled": Gait(8, 10, 1),
    "8-wheeled": Gait(6, 8, 2),
    "12-wheeled": Gait(6, 6, 2),
}


class Arsenal(Struct, frozen=True):
    """All that a mech can attack with, whether or not it is ready."""

    weapons: tuple[Weapon, ...]
    guns: tuple[Weapon, ...]
    """Those with a power pack."""
    reach: int
    """The longest, leaving out what is thrown."""
    melee_reach: int
    """0 if it has nothing to fight with."""
    dearest: int
    """The most Power that using its weapons or drones could cost at once."""


class Build:
    def __init__(self, frame: Chassis) -> None:
        self.frame, self.gait = frame, GAITS[frame.locomotion]
        self.is_thirsty = frame.is_thirsty
        self.arsenals: dict[Profile, Arsenal] = {}
        self.traits: dict[Hashable, Trait] = {}
        self.healths: dict[Hashable, Health] = {}
        self.plans: dict[Hashable, Plan] = {}
        self.paces: dict[Hashable, int] = {}


@lru_cache(maxsize=512)
def build_of(rules: Rules[Sheet], kind: str) -> Build:
    return Build(shaped(rules.library.creatures[kind], Chassis))
