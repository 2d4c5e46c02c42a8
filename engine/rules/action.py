"""Something that an actor can do. The player's menu and the minds choose from the same ones."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Literal

from engine.effects.terms import Aim, Effort
from engine.entries.beings import Gear
from engine.hexes.grid import NOWHERE, Cell
from engine.rules.display import OUT_OF_SIGHT, Forecast
from engine.rules.stage import Stage
from engine.world.actors import Actor

Purpose = Literal[
    "attack",  # a plain attack, which minds will move to make
    "manoeuvre",  # any other way of hurting or hindering a foe
    "prepare",
    "reload",
    "hasten",
    "aid",
    "escape",
    "move",
    "handle",
    "equip",
    "order",
    "story",
    "approach",  # a way past the guards that is not a fight
    "decide",  # an answer to the matter in hand
]


class Action[S]:
    """An action belongs to a profile, and holds nothing of any one actor or fight.

    It is no ABC, because that makes `isinstance` slow. mypy finds any method that is missing.
    """

    key: str
    name: str
    about: str = ""
    purpose: Purpose
    aim: Aim = "self"
    effort: Effort | None = None
    """What `perform` is charged before it runs. An action with its own prices leaves this out."""
    reach: int = 1
    item: str = ""
    """The gear that it uses."""
    needs_fight: bool = False
    is_scarce: bool = False
    """It uses something up, so a key that just means 'attack' never picks it."""

    radius: int = 0
    """How far round its target it reaches, if it covers an area."""
    is_settled: bool = True
    """The rule system's `footing` is enough to say whether it is barred."""
    is_personal: bool = False
    """Its worth depends only on its user's footing and its target's plight."""

    @property
    def edges(self) -> tuple[int, ...]:
        """The greatest distance of each band within which its odds stay the same."""
        return (self.reach,)

    @property
    def is_hostile(self) -> bool:
        return self.aim == "foe" and self.purpose in ("attack", "manoeuvre")

    def use_gear(self, label: str, gear: Gear, key: str = "") -> None:
        """Names the action for the gear that it uses: 'Reload: revolver'."""
        self.key = f"{key or label.lower().replace(' ', '-')}:{gear.id}"
        self.name, self.item = f"{label}: {gear.name}", gear.id

    def cost(self, stage: Stage[S], actor: Actor[S]) -> str:
        return stage.rules.price(self.effort) if self.effort else ""

    def barred(self, stage: Stage[S], actor: Actor[S]) -> str:
        """Why it cannot be done now, whatever the target; empty if it can."""
        if self.needs_fight and not stage.scene.fight:
            return "Only in a fight"
        held = stage.profiles[actor.id].flags.get("helpless")
        if held and self.purpose not in ("escape", "order", "story", "decide"):
            return held
        return self.hindrance(stage, actor) or (
            stage.rules.lacks(actor, self.effort) if self.effort else ""
        )

    def hindrance(self, stage: Stage[S], actor: Actor[S]) -> str:
        """This action's own reasons to be barred."""
        return ""

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        """Why it cannot be aimed at a cell from `origin`; empty if it can."""
        if self.aim == "self":
            return ""
        if cell not in stage.grid.inside or not stage.sees(actor, cell, origin):
            return OUT_OF_SIGHT
        if self.aim == "foe":
            target = stage.at(cell)
            if not target or target.side == actor.side or not _is_known(target):
                return "No foe there"
        elif self.aim == "friend" and not stage.friend_at(actor, cell):
            return "No friend there"
        return "Too far" if stage.grid.distance(origin, cell) > self.reach else ""

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        """The cells worth aiming at, in or out of reach."""
        if self.aim == "self":
            return [NOWHERE]
        if self.aim == "friend":
            here = (a for a in stage.world.actors if a.status in ("up", "down"))
            return list(dict.fromkeys(a.cell for a in here if a.side == actor.side))
        return [foe.cell for foe in stage.foes_in_sight(actor)]

    def targets(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        cells = self.candidates(stage, actor)
        return [cell for cell in cells if not self.refuses(stage, actor, cell, actor.cell)]

    def tempts(self, stage: Stage[S], actor: Actor[S]) -> bool:
        """Whether a mind should weigh it at all, going by the actor's footing alone."""
        return self.purpose not in ("move", "handle", "order", "story")

    def knack(self, stage: Stage[S], actor: Actor[S]) -> Hashable:
        """A key for as much of its user's footing as bears on a personal action's worth."""
        return stage.footing_on(actor), stage.rules.footing(stage, actor)

    def is_hopeless(self, stage: Stage[S], cell: Cell, origin: Cell) -> bool:
        """A glance that spares a mind from weighing it against a cell."""
        return False

    def leads(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        """The few `candidates` that a mind weighs, if it is aimed at a hex."""
        return self.candidates(stage, actor)

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        """What it is likely to gain, in shares of a creature's strength. Minds skip a 0."""
        return 0.0

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        return Forecast()

    def pay_up(self, stage: Stage[S], actor: Actor[S]) -> None:
        """Takes its price, before it is performed."""
        if self.effort:
            stage.rules.pay(actor, self.effort)

    @abstractmethod
    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None: ...


def _is_known[S](actor: Actor[S]) -> bool:
    return actor.mind.spotted or actor.mind.alert
