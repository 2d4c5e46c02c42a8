"""One attack on one victim, in numbers alone. The odds and the roll both come from its plan."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.rules.circumstances import named, total
from engine.rules.strikes import Prospect
from engine.rules.uber import chart
from engine.world.events import Modifiers

DICE_PER_PROTECTION = 2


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


class Blow(NamedTuple):
    """All but the dice that the attacker brings, and before the victim has declared anything."""

    situation: int
    protection: int
    piercing: bool
    is_futile: bool
    """The victim is immune."""
    body: chart.Body
    defences: Defences

    def size(self, dice: int, defence: Defence) -> int:
        """The pool that is rolled."""
        stopped = self.protection + total(_stops(self.protection, self.piercing, defence))
        return 0 if self.is_futile else max(0, dice + self.situation - stopped)

    def parts(self, dice: Modifiers, protection: Modifiers, defence: Defence) -> Modifiers:
        """The same pool with its reasons, given those for the dice and the Protection."""
        if self.is_futile:
            return (("Immune", 0),)
        stops = protection + _stops(self.protection, self.piercing, defence)
        return dice + tuple((name, -amount) for name, amount in stops)


@lru_cache(maxsize=2048)
def _stops(protection: int, piercing: bool, defence: Defence) -> Modifiers:
    """What is added to the Protection, and what is taken from it."""
    more = named(("Dodge", defence.dodge // DICE_PER_PROTECTION), ("Parry", defence.parry))
    return more + named(("Armour piercing", -piercing * ((protection + total(more) + 1) // 2)))


class Plan(Struct, frozen=True, eq=False, gc=False):
    """A blow with the attacker's dice, against the defence that the victim would choose unasked."""

    blow: Blow
    dice: int
    defence: Defence
    size: int
    odds: Prospect


@lru_cache(maxsize=20_000)
def plan_of(blow: Blow, dice: int) -> Plan:
    """That defence is the one that saves most, for what it takes from the next attack."""
    standing, raises, spare, die_worth = blow.defences
    best, size = standing, blow.size(dice, standing)
    odds, forced = chart.prospect(size, blow.body), 0.0
    for defence in raises:
        added = defence.dice - standing.dice
        if added <= spare and die_worth * added < odds.worth + forced:
            fewer = blow.size(dice, defence)
            better = chart.prospect(fewer, blow.body)
            if better.worth + die_worth * added < odds.worth + forced:
                best, size, odds, forced = defence, fewer, better, die_worth * added
    # Dice that the victim is made to spend on defence are a gain too.
    return Plan(blow, dice, best, size, Prospect(odds.hit, odds.drop, odds.share + forced))
