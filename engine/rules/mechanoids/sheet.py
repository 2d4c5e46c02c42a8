"""What changes about a mechanoid in play."""

from msgspec import field

from engine.rules.stage import Stage
from engine.world.actors import NOBODY, Actor, State

SHAKEN, PRONE, SURPRISED = "shaken", "prone", "surprised"
NO_CARD = -1


class Turn(State, kw_only=True):
    actions: int = 0
    """How many are left."""
    extra: int = 0
    """How many were declared beyond the first. Each is −2 to all of them."""
    move: int = 0
    pace: int = 0
    acted: bool = False
    done: tuple[str, ...] = ()
    """The things that cannot be repeated in a turn."""
    denied: str = ""
    """Why it has no actions at all."""
    holding: bool = False
    provoked: tuple[int, ...] = ()
    """Who has had a free attack on it."""
    outpaced: tuple[int, ...] = ()
    """The holders who failed to interrupt it."""


class Link(State, kw_only=True):
    """A detached drone's tie to its Master."""

    master: int = NOBODY
    synchronous: bool = False
    rounds: int = 0
    """What is left of those that its start-up paid for."""


class Sheet(State, kw_only=True):
    wounds: int = 0
    bennies: int = 0
    power: int = 0
    charged_at: int | None = None
    """The round from which the next point of Power is counted."""
    crippled: bool = False
    """It is shut down, and too broken to restart itself."""
    patched: bool = False
    """Repair has been tried since its last wound."""
    struggles: int = 0
    """Turns spent failing to get up."""
    mounted: list[str] = []
    drained: dict[str, int] = {}
    """The charges gone from each power pack."""
    detached: dict[str, int] = {}
    """Each drone that is off its hard point, running or wrecked, and which actor it is."""
    link: Link | None = None
    card: int = NO_CARD
    discards: list[int] = []
    """The cards that it has had since the last shuffle. The deck is whatever nobody has had."""
    experience: int = 0
    turn: Turn = field(default_factory=Turn)


Mech = Actor[Sheet]
MechStage = Stage[Sheet]
