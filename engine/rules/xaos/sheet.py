"""What changes about a Xaos character in play."""

from msgspec import field

from engine.world.actors import NOBODY, State

BODY, MIND, PRIDE = range(3)
TRACK_NAMES = ("Body", "Stress", "Ego")
LEVELS = ("", "Bruised", "Hurt", "Grievous")


class Budget(State, kw_only=True):
    """What is left of a turn. Defensive and held actions last until the next one."""

    combat: int = 0
    defence: int = 0
    free: int = 0
    move: int = 0
    pace: int = 0
    """Hexes in a whole Movement Action."""
    moved: bool = False
    sprinted: bool = False
    disengaged: bool = False
    provoked: list[int] = []
    """Who has had a free attack on it."""
    aim: int = 0
    second_strike: str = ""
    """A fast weapon whose second attack is already paid for."""
    held: int = 0
    sighting: int = NOBODY
    parries: int = 0
    blocks: int = 0


class Wear(State, kw_only=True):
    """How much work the armours have done in this round."""

    absorbed: int = 0
    hits: int = 0
    mental_hits: int = 0


class Sheet(State, kw_only=True):
    wounds: list[int] = field(default_factory=lambda: [0, 0, 0])
    overflow: list[int] = field(default_factory=lambda: [0, 0, 0])
    """Damage past the last box of each track."""
    treated: list[int] = field(default_factory=lambda: [0, 0, 0])
    """First Aid rolls made on each track since it was last clear."""
    drubbing: int = 0
    """Non-lethal damage taken while Disoriented."""
    fleeting: int = 0
    """Damage from a blackout blow, which goes on waking."""
    dies_at: int | None = None
    wakes_at: int | None = None
    """Both count in rounds."""
    destiny: int = 0
    experience: int = 0
    in_hand: str = ""
    armour: str = ""
    shield: str = ""
    fired: dict[str, int] = {}
    jammed: dict[str, int] = {}
    """The round in which each jammed gun is clear."""
    initiative: int | None = None
    surprised: bool = False
    budget: Budget = field(default_factory=Budget)
    wear: Wear = field(default_factory=Wear)
