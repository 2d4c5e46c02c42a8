"""Blows against objects. A rule system says how hard each of its attacks hits one."""

from abc import abstractmethod
from collections.abc import Sequence

from engine.dice.odds import Odds, mean
from engine.effects.payloads import Burst
from engine.hexes.grid import Cell
from engine.hexes.zones import cells_in
from engine.rules.action import Action
from engine.rules.alarm import EARSHOT, make_noise
from engine.rules.appraisal import appraise
from engine.rules.display import Forecast, Term
from engine.rules.outcomes import burst_cells, damage_feature, toughness
from engine.rules.stage import Stage
from engine.rules.stance import plain_strikes
from engine.rules.strikes import Strike
from engine.world.actors import Actor
from engine.world.events import Roll
from engine.world.roster import OTHER

_WORTH_A_SHOT = 0.25


class Demolish[S](Action[S]):
    """Terrain counts hardness and structure in steps of about one pistol shot to three."""

    key, name, purpose, aim, effort = "break", "Break something", "handle", "hex", "action"
    about = "Smash or shoot a door, a crate, a keg or a machine. It is noisy."
    reach = 12

    @abstractmethod
    def plan(
        self, stage: Stage[S], actor: Actor[S], strike: Strike[S], hardness: int
    ) -> tuple[Term, Odds[int]]:
        """The roll, and the odds of each amount of structure that it takes."""

    @abstractmethod
    def roll(
        self, stage: Stage[S], actor: Actor[S], strike: Strike[S], hardness: int
    ) -> tuple[Roll, int]:
        """Uses the weapon, and gives the roll and the structure that it takes."""

    def candidates(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        """What is beside the actor, and what does something when broken. Any can be aimed at."""
        near = stage.grid.disc(actor.cell, self.reach)
        cells = [cell for cell in near if toughness(stage, cell)[1] and stage.sees(actor, cell)]
        return [cell for cell in cells if cell in near[:7] or _is_worth_breaking(stage, cell)]

    def tempts(self, stage: Stage[S], actor: Actor[S]) -> bool:
        return any(not strike.melee for strike in plain_strikes(stage, actor))

    def leads(self, stage: Stage[S], actor: Actor[S]) -> list[Cell]:
        """Kegs and boilers that a foe is standing by, and no friend is."""
        lie, zones = stage.field.lie, stage.roster.zones
        if kegs := lie.volatile & stage.grid.grow(zones[OTHER[actor.side]]):
            kegs &= lie.view(actor.cell, False) & ~stage.grid.grow(zones[actor.side])
        return cells_in(kegs) if kegs else []

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        feature = stage.field.feature(cell)
        gain = appraise(stage, actor, feature.on_end, cell, None) if feature else 0.0
        return gain * self.forecast(stage, actor, cell).chance if gain > _WORTH_A_SHOT else 0.0

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        if not toughness(stage, cell)[1]:
            return "Nothing to break there"
        return "" if self._tools(stage, actor, cell) else "Too far"

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        hardness, structure = toughness(stage, cell)
        term, odds = self.plan(stage, actor, self._best(stage, actor, cell), hardness)
        chance = mean(odds, lambda damage: damage >= structure)
        return Forecast((("Breaks", chance),), (term,), tuple(_blast(stage, cell)))

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        strike, feature = self._best(stage, actor, cell), stage.field.feature(cell)
        assert feature
        roll, damage = self.roll(stage, actor, strike, toughness(stage, cell)[0])
        stage.say(actor, f"{strike.arms.verb} the {feature.name}", None, (roll,))
        make_noise(stage, cell, EARSHOT)
        await damage_feature(stage, cell, damage)

    def _tools(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Sequence[Strike[S]]:
        distance = stage.grid.distance(actor.cell, cell)
        return [strike for strike in plain_strikes(stage, actor) if strike.reach >= distance]

    def _best(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Strike[S]:
        hardness = toughness(stage, cell)[0]
        return max(
            self._tools(stage, actor, cell),
            key=lambda strike: mean(self.plan(stage, actor, strike, hardness)[1], float),
        )


def _is_worth_breaking[S](stage: Stage[S], cell: Cell) -> bool:
    feature = stage.field.feature(cell)
    return feature is not None and bool(feature.on_end or feature.light or feature.use)


def _blast[S](stage: Stage[S], cell: Cell) -> list[Cell]:
    feature = stage.field.feature(cell)
    bursts = [effect for effect in feature.on_end if isinstance(effect, Burst)] if feature else []
    return burst_cells(stage, cell, bursts[0].radius) if bursts else []
