"""What changes about a bear in play."""

from msgspec import field

from engine.rules.stage import Stage
from engine.world.actors import Actor, State


class Turn(State, kw_only=True):
    """It lasts until its owner's next turn starts, so reactions count their repeats here too."""

    repeats: dict[str, int] = {}
    """What each named action now costs on top of its price."""
    pace: int = 0
    """Hexes that a Move action buys."""
    move_cost: int = 1
    one_move_only: bool = False
    hexes: int = 0
    """What is left of the Move action in hand."""
    doubled: int = 0
    """Actions that Double Take still covers."""
    dodged: bool = False
    locked_by: list[int] = []
    """Who has had the chance of a Lockdown during this Move action."""


class Sheet(State, kw_only=True):
    life: int = 0
    wounds: int = 0
    strain: int = 0
    stamina: int = 0
    """A Void Shock can leave it 1 in debt."""
    arcana: int = 0
    held: str = ""
    broken: list[str] = []
    """This and `held` are a part of the profile, so a change needs a `stage.refresh`."""
    is_leaking: bool = False
    """It has fallen in a fight to the death, and nobody has yet come for it."""
    initiative: int | None = None
    lot: float = 0.0
    """Drawn with the initiative, to settle ties."""
    milestones: int = 0
    heart: int = 0
    """Earned by playing in character. Each check spends one, for a die more."""
    turn: Turn = field(default_factory=Turn)


Ruin = Stage[Sheet]
Bear = Actor[Sheet]
"""Anyone on the map, bear or not."""
