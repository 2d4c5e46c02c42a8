"""What makes a creature somebody: a want, a secret, and a way of talking.

Their prose uses $person, and never says he or she.
"""

from typing import Literal

from engine.entries.base import Entry, Lines

Approach = Literal["sway", "bluff", "menace"]


class Want(Entry, frozen=True, kw_only=True):
    """Its `text` reads after '$person wants': 'to see a sister out of the debtors' prison'."""

    offer: str
    """The option that plays on it, in a few words: 'Promise to clear the debt'."""
    grand: bool = False
    """It is for a villain or the head of a faction."""


class Secret(Entry, frozen=True, kw_only=True):
    """Its `text` reads after '$person': 'has been watering the lamp oil'."""

    threat: str
    """The option that plays on it, in a few words: 'Mention the lamp oil'."""
    grand: bool = False


class Manner(Entry, frozen=True, kw_only=True):
    """How someone talks. Its `text` reads after '$person is': 'bored, and paid by the hour'."""

    soft_on: Approach
    proof_against: Approach
    greetings: Lines
    wavers: Lines
    """After losing an exchange."""
    bristles: Lines
    """After winning one."""
    yields: Lines
    refusals: Lines
    """When the talk is over, and the fight begins."""
