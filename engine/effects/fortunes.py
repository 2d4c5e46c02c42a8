"""Effects that fall on the party's story, and not on a hex."""

from typing import Annotated

from msgspec import Meta

from engine.effects.payloads import Effect, Harm, Heal


class Coin(Effect, frozen=True, kw_only=True):
    """Fills the party's purse; a negative amount empties it."""

    amount: Annotated[int, Meta(ge=-99, le=99)]


class Delay(Effect, frozen=True, kw_only=True):
    """Time passes on every clock. Negative hours are a short cut."""

    hours: Annotated[int, Meta(ge=-48, le=96)]


class Alarm(Effect, frozen=True, kw_only=True):
    """Stirs or calms this site's guards; or, outside a site, those of the next."""

    amount: Annotated[int, Meta(ge=-3, le=3)] = 1


class Find(Effect, frozen=True, kw_only=True):
    """The party gains some supplies, or else something that changes its tactics."""

    tactical: bool = False


class Loss(Effect, frozen=True, kw_only=True):
    """The party loses one thing that can be used up."""


class Lead(Effect, frozen=True, kw_only=True):
    """The party learns of a site."""


class Insight(Effect, frozen=True, kw_only=True):
    """The party learns the want or the secret of someone who stands in its way."""


class Survey(Effect, frozen=True, kw_only=True):
    """Lifts the fog from the country round about, or from the site."""


class Regard(Effect, frozen=True, kw_only=True):
    """Changes what the person in question thinks of the party. Friends help in the finale."""

    amount: Annotated[int, Meta(ge=-2, le=2)]


class Waylay(Effect, frozen=True, kw_only=True):
    """On the road, a scene begins at once: against beasts, or else the villain's people."""

    wild: bool = False


Fortune = (
    Harm | Heal | Coin | Delay | Alarm | Find | Loss | Lead | Insight | Survey | Regard | Waylay
)
"""Harm falls on whoever made the attempt, and healing on everyone."""
