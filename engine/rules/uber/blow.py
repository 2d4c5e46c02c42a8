"""One attack on one victim, in numbers alone. The odds and the roll both come from its plan."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.rules.appraisal import FRIENDLY_FIRE
from engine.rules.circumstances import named, total
from engine.rules.strikes import Prospect
from engine.rules.uber import chart
from engine.rules.uber.pool import Pool, chance_of_botch
from engine.world.events import Modifiers

DICE_PER_PROTECTION = 2
_STRAY_SHOT = 0.3
"""About what share of a friend's strength a Botched shot into a melee takes."""


class Defence(NamedTuple):
    dodge: int = 0
    parry: int = 0

    @property
    def dice(self) -> int:
        return self.dodge + self.parry


class Defences(NamedTuple):
    """What a victim can do about a blow."""

    standing: Defence = Defence()
    """What it has declared already, and counts against this attack."""
    raises: tuple[Defence, ...] = ()
    spare: int = 0
    """The dice that it is willing to add, unasked."""
    die_worth: float = 0.0


class Target(Struct, frozen=True, eq=False, gc=False):
    """A victim as one kind of attack finds it. Those alike share one, which is a quick key."""

    body: chart.Body
    defences: Defences
    is_immune: bool


target_of = lru_cache(maxsize=4096)(Target)


class Blow(NamedTuple):
    """What the circumstances make of an attack, before the victim has declared anything."""

    modifier: int
    protection: int
    piercing: bool
    may_stray: bool
    """A friend is in the way."""


class Plan:
    """Its `size` and `odds` are against the defence that the victim would choose unasked.

    That is the one that saves most, for what it takes from the next attack.
    """

    __slots__ = ("_dice", "_piercing", "_protection", "defence", "odds", "size", "target")

    def __init__(
        self, dice: int, protection: int, piercing: bool, may_stray: bool, target: Target
    ) -> None:
        self._dice, self._protection, self._piercing = dice, protection, piercing
        standing, raises, spare, die_worth = target.defences
        self.target, self.defence = target, standing
        self.size = self.against(standing)
        odds, forced = chart.prospect(self.size, target.body), 0.0
        for defence in raises:
            added, least = defence.dice - standing.dice, odds.worth + forced
            if added <= spare and die_worth * added < least:
                size = self.against(defence)
                better = chart.prospect(size, target.body)
                if better.worth + die_worth * added < least:
                    self.defence, self.size, odds, forced = defence, size, better, die_worth * added
        # Dice that the victim is made to spend on defence are a gain too.
        risk = FRIENDLY_FIRE * _STRAY_SHOT * chance_of_botch(self.size) if may_stray else 0.0
        self.odds = Prospect(odds.hit, odds.drop, odds.share + forced - risk)

    def against(self, defence: Defence) -> int:
        """The dice that are rolled."""
        stopped = self._protection + total(_stops(self._protection, self._piercing, defence))
        return 0 if self.target.is_immune else max(0, self._dice - stopped)

    def pool(self, dice: Modifiers, protection: Modifiers, defence: Defence) -> Pool:
        """The same dice with their reasons, given those for the attack and the Protection."""
        stops = protection + _stops(total(protection), self._piercing, defence)
        parts = dice + tuple((name, -amount) for name, amount in stops)
        return Pool("Attack", (("Immune", 0),) if self.target.is_immune else parts)


plan_of = lru_cache(maxsize=5000)(Plan)


@lru_cache(maxsize=2048)
def _stops(protection: int, piercing: bool, defence: Defence) -> Modifiers:
    """What is added to the Protection, and what is taken from it."""
    more = named(("Dodge", defence.dodge // DICE_PER_PROTECTION), ("Parry", defence.parry))
    return more + named(("Armour piercing", -piercing * ((protection + total(more) + 1) // 2)))
