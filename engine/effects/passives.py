"""Effects that last as long as a creature or a scene has the trait that carries them."""

from typing import Literal

from engine.effects.payloads import Effect, Payload
from engine.effects.terms import (
    Aim,
    Circumstance,
    ConditionId,
    Count,
    Effort,
    Element,
    FlagName,
    Stat,
)


class Modifier(Effect, frozen=True, kw_only=True):
    """Adds `amount` for each level of its trait. One step is small and two are large."""

    stat: Stat
    amount: int
    when: Circumstance = "always"


class Flag(Effect, frozen=True, kw_only=True):
    flag: FlagName


class Immunity(Effect, frozen=True, kw_only=True):
    to: tuple[Element | Literal["critical", "mind"], ...] = ()
    conditions: tuple[ConditionId, ...] = ()


class Sensitivity(Effect, frozen=True, kw_only=True):
    """Extra damage from an element or from area attacks: a fixed step, or double."""

    to: Element | Literal["area"]
    double: bool = False


Moment = Literal[
    "turn",  # the bearer's turn starts: applies to the bearer
    "aura",  # a foe starts its turn within `reach`, in sight: applies to that foe
    "first-sight",  # as aura, but once a scene for each foe, however many bearers there are
    "wound",  # the bearer's melee attack wounds: applies to the target
    "second-wound",  # the same, the second time in one turn
    "struck",  # a melee attack hits the bearer: applies to the attacker
]


class Trigger(Effect, frozen=True, kw_only=True):
    on: Moment
    effects: tuple[Payload, ...]
    reach: Count = 0


class Power(Effect, frozen=True, kw_only=True):
    """Something that its holder can choose to do."""

    name: str
    says: str
    """For the log: a verb in its plain form, then the rest. 'spit a web at $target'."""
    effects: tuple[Payload, ...]
    aim: Aim = "self"
    reach: Count = 1
    effort: Effort = "action"
    uses: Count = 0
    """In each scene; 0 is no limit. An item's power uses up one of the item instead."""


Passive = Modifier | Flag | Immunity | Sensitivity | Trigger | Power
