"""What changes about an Über character in play."""

from typing import Literal

from msgspec import field

from engine.rules.stage import Stage
from engine.world.actors import Actor, State

Nerve = Literal["steady", "suppressed", "retreating", "frozen"]


class Turn(State, kw_only=True):
    """A move and then an action. It is kept until the next turn, for others to shoot at."""

    move: int = 0
    action: bool = False
    moved: int = 0
    run: int | None = None
    """The successes of its Run roll."""
    aimed: bool = False
    """It spent the last turn aiming."""
    aiming: bool = False
    held: bool = False
    outpaced_by: list[int] = []
    """Who has beaten its held action to the draw."""
    used_power: bool = False
    push: int = 0
    """Dice declared for the coming attack, to be paid for from the Mighty Dice Pool."""
    sacrifice: int = 0
    """The same, to be paid for in personal damage."""


class Guard(State, kw_only=True):
    """Dice put into defence. They last until the end of the turn whose attack pays for them."""

    dodge: int = 0
    parry: int = 0
    owed: int = 0


class Bout(State, kw_only=True):
    """What is forgotten when the fight is over."""

    drained: int = 0
    """Mighty Dice that have yet to come back."""
    absorbed: int = 0
    """Wounded results that its mass has ignored."""
    stun: Literal["", "due", "served"] = ""
    tiebreak: int | None = None
    startled: bool = False
    """It has a surprise roll to make."""
    surprise: int = 0
    """Dice lost in this round."""
    loses_turn: bool = False
    assailants: list[int] = []
    """Who has attacked it hand to hand in this round."""
    nerve: Nerve = "steady"
    is_pressed: bool = False
    """More than one foe began the round on its feet, to take advantage of a stun."""
    has_startled: bool = False
    """Someone was taken unawares in its turn."""
    trial: int = 0
    """The worst that has happened to it in this round, as morale counts it."""
    weathered: list[str] = []
    """The reasons for a morale roll that count only once, and have."""


class Sheet(State, kw_only=True):
    wound: int = 0
    """A level of the chart: none, Wounded, Incapacitated or Killed."""
    treated: bool = False
    strain: int = 0
    """Rounds fought since the wound was taken, or spent dying."""
    senseless: int = 0
    """The level of the subdual column that has put it down."""
    wakes_at: int = 0
    hero_points: int = 0
    exerted: int = 0
    """All the Mighty Dice that it has spent on attacks."""
    experience: int = 0
    turn: Turn = field(default_factory=Turn)
    guard: Guard = field(default_factory=Guard)
    bout: Bout = field(default_factory=Bout)


Fighter = Actor[Sheet]
UberStage = Stage[Sheet]
