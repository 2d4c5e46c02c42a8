"""What all attacks share: whom they catch, what they are worth, and what follows a hit.

A rule system supplies the odds, the dice and the price.
"""

from abc import abstractmethod
from collections.abc import Hashable
from functools import cache, cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.entries.beings import Arms
from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.zones import Zone, cells_in
from engine.rules.action import Action, Purpose
from engine.rules.alarm import EARSHOT, alert, make_din
from engine.rules.appraisal import loss, signed
from engine.rules.conditions import cure
from engine.rules.display import Forecast, Term
from engine.rules.movement import affordable, can_walk, route, walk
from engine.rules.outcomes import (
    Cause,
    apply,
    burst,
    damage_feature,
    toughness,
    trigger,
    unleash,
)
from engine.rules.stage import Stage
from engine.world.actors import Actor
from engine.world.events import Attacked, Result, Roll

SCUFFLE = 4
"""How far the sound of a blade or a bow carries."""
_DROP_WORTH = 0.5
_KEPT_FOR_LATER = 0.45
"""What the party's minds think a grenade or its like is worth, unused."""


class Spread(NamedTuple):
    """A burst has a radius round the target, and a cone a length. A sweep is all foes beside."""

    shape: Literal["single", "burst", "cone", "sweep"] = "single"
    size: int = 0


class Prospect(NamedTuple):
    hit: float
    drop: float
    share: float
    """How much of the victim's whole strength it takes, on average."""

    @property
    def worth(self) -> float:
        """To a mind, which also values finishing a foe."""
        return self.share + _DROP_WORTH * self.drop


def result_of(hit: bool, critical: bool = False, fumble: bool = False) -> Result:
    if hit:
        return "critical" if critical else "hit"
    return "fumble" if fumble else "miss"


@cache
def bands_of(edges: tuple[int, ...]) -> bytes:
    """For each distance, how many edges it is beyond. Being beside someone is always a band."""
    return bytes(sum(distance > edge for edge in (1, *edges)) for distance in range(256))


class Strike[S](Action[S]):
    """An attack with one weapon."""

    purpose: Purpose = "attack"
    aim = "foe"
    arms: Arms
    melee: bool
    loud: bool = False
    spread = Spread()

    @abstractmethod
    def prospect(
        self, stage: Stage[S], actor: Actor[S], victim: Actor[S], origin: Cell, aimed_at: Cell
    ) -> Prospect:
        """Exact odds against the default defence, from the plan that `deliver` rolls."""

    @abstractmethod
    def terms(
        self, stage: Stage[S], actor: Actor[S], target: Actor[S], origin: Cell
    ) -> tuple[Term, ...]: ...

    @abstractmethod
    def pay(self, stage: Stage[S], actor: Actor[S]) -> None:
        """Takes its price from the turn's budget."""

    @abstractmethod
    async def deliver(self, stage: Stage[S], actor: Actor[S], target: Actor[S]) -> None:
        """Rolls it, in turn or out of turn. It uses ammunition, but none of the budget."""

    def unready(self, stage: Stage[S], actor: Actor[S]) -> str:
        """Why the weapon cannot be used, whatever the budget; empty if it can."""
        return ""

    @cached_property
    def _bands(self) -> bytes:
        return bands_of(self.edges)

    @cached_property
    def _losses(self) -> dict[Hashable, float]:
        return {}

    def cover(self, spread: Spread) -> None:
        """Makes it catch more than its target."""
        self.spread, self.radius = spread, spread.size * (spread.shape == "burst")

    def matchup(
        self, stage: Stage[S], actor: Actor[S], victim: Actor[S], origin: Cell, aimed_at: Cell
    ) -> Hashable:
        """A key for all that decides the odds against one victim."""
        lie, rules = stage.field.lie, stage.rules
        spot = lie.spot(victim.cell)
        return (
            stage.footing_on(actor),
            rules.poise(stage, actor),
            self._bands[spot.distances[origin]],
            spot.cover[origin],
            spot.nature,
            stage.profiles[victim.id],
            rules.aspect(stage, actor, victim, origin),
            aimed_at != victim.cell
            and (self._bands[lie.spot(aimed_at).distances[origin]], spot.cover[aimed_at]),
        )

    def launched_from(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> Cell:
        """A charge strikes from the end of its run."""
        return origin

    def gain(self, stage: Stage[S], actor: Actor[S], target: Actor[S], origin: Cell) -> float:
        """What one delivery is likely to gain, counting harm to friends against it."""
        if self.spread.shape == "single":
            gain = self._loss(stage, actor, target, origin, target.cell)
            return gain - _KEPT_FOR_LATER if self.is_scarce and actor.is_member else gain
        gain = 0.0
        for victim in self.victims(stage, actor, target, origin):
            if victim is target or victim.mind.spotted or victim.mind.alert:
                key = self.matchup(stage, actor, victim, origin, target.cell)
                if (lost := self._losses.get(key)) is None:
                    lost = self._loss(stage, actor, victim, origin, target.cell)
                    stage.rules.memory.keep(self._losses, key, lost)
                gain += signed(actor, victim, lost)
        return gain - _KEPT_FOR_LATER * (self.is_scarce and actor.is_member)

    def _loss(
        self, stage: Stage[S], actor: Actor[S], victim: Actor[S], origin: Cell, aimed_at: Cell
    ) -> float:
        odds, effects = self.prospect(stage, actor, victim, origin, aimed_at), self.arms.on_wound
        return odds.worth + odds.hit * loss(stage, effects, victim) if effects else odds.worth

    def net(self, stage: Stage[S], actor: Actor[S], gain: float) -> float:
        """What a gain is worth once the strike is paid for. It may depend only on the poise."""
        return gain

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        origin = self.launched_from(stage, actor, cell, origin)
        return self.net(stage, actor, self.gain(stage, actor, stage.occupant(cell), origin))

    def forecast(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> Forecast:
        target, origin = stage.at(cell), self.launched_from(stage, actor, cell, actor.cell)
        assert target
        odds = self.prospect(stage, actor, target, origin, cell)
        chances = ("Hit", odds.hit), ("Drop", odds.drop)
        area = tuple(cells_in(self.area(stage, cell, origin)))
        return Forecast(chances, self.terms(stage, actor, target, origin), area)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        target = stage.occupant(cell)
        self.pay(stage, actor)
        await self.deliver(stage, actor, target)

    def area(self, stage: Stage[S], cell: Cell, origin: Cell) -> Zone:
        """The cells that it covers; empty when it picks its victims out."""
        shape, size = self.spread
        if shape == "cone":
            return stage.grid.cone(origin, cell, size) & stage.field.lie.optics.sight(origin)
        return burst(stage, cell, size) if shape == "burst" else 0

    def victims(
        self, stage: Stage[S], actor: Actor[S], target: Actor[S], origin: Cell
    ) -> list[Actor[S]]:
        """Everyone whom it may hit, the target first."""
        if self.spread.shape == "single":
            return [target]
        if self.spread.shape == "sweep":
            beside = stage.within(stage.field.lie.spot(origin).beside)
            return [target, *(a for a in beside if a.side != actor.side and a is not target)]
        area = self.area(stage, target.cell, origin)
        found = [a for a in stage.within(area) if a is not target and a is not actor]
        return [target, *found, actor] if area >> origin & 1 else [target, *found]

    # The steps of `deliver` that are alike everywhere

    def announce(
        self,
        stage: Stage[S],
        actor: Actor[S],
        victim: Actor[S],
        rolls: tuple[Roll, ...],
        result: Result,
        *,
        is_target: bool = True,
    ) -> None:
        """Reports the roll, before any harm. The victim now knows, and is no longer open."""
        ledger = stage.ledger
        ledger.attacks += 1
        ledger.hits += result in ("hit", "critical")
        ledger.blame(actor)
        if not victim.mind.alert and victim.side != actor.side:
            alert(stage, victim, actor.cell)
        if stage.watched:
            verb = "catch" if result in ("hit", "critical") else "miss"
            verb = self.arms.verb if is_target or self.melee else verb
            word = stage.rules.results.get(result, "")
            stage.report(Attacked(stage.who(actor), verb, stage.who(victim), rolls, result, word))
        for name in list(victim.conditions) if victim.conditions else ():
            if stage.library.conditions[name].ends_when_attacked:
                cure(stage, victim, name, quietly=True)

    async def follow_through(
        self, stage: Stage[S], actor: Actor[S], victim: Actor[S], wounds: int
    ) -> None:
        """After a hit and its harm: the weapon's effects, and both creatures' traits."""
        if wounds and self.arms.on_wound:
            cause = Cause(self.arms.name, actor, degree=wounds)
            await apply(stage, self.arms.on_wound, cause, victim.cell, victim)
        if self.arms.element != "impact" and not self.spread.size:
            await unleash(stage, self.arms.element, [victim.cell], actor)
        if not self.melee:
            return
        if wounds and stage.profiles[actor.id].triggers:
            await trigger(stage, actor, "wound", victim)
            if actor.wounded_last == (stage.round, victim.id, 1):
                await trigger(stage, actor, "second-wound", victim)
            again = actor.wounded_last[:2] == (stage.round, victim.id)
            actor.wounded_last = stage.round, victim.id, actor.wounded_last[2] + 1 if again else 1
        if stage.profiles[victim.id].triggers and stage.grid.distance(actor.cell, victim.cell) == 1:
            await trigger(stage, victim, "struck", actor)

    async def resound(self, stage: Stage[S], origin: Cell, cell: Cell, blast: int = 0) -> None:
        """The noise; and from a burst, `blast` damage to the things in it."""
        if self.radius and blast:
            cells = cells_in(self.area(stage, cell, origin))
            for spot in cells:
                if stage.scene.map.features[spot]:
                    await damage_feature(stage, spot, blast - toughness(stage, spot)[0])
            await unleash(stage, self.arms.element, cells, stage.at(origin))
        elif self.spread.shape == "cone" and self.arms.element != "impact":
            cells = cells_in(self.area(stage, cell, origin))
            await unleash(stage, self.arms.element, cells, stage.at(origin))
        make_din(stage, cell if self.radius else origin, EARSHOT if self.loud else SCUFFLE)


class Opening[S](Struct, gc=False):
    """A plain attack that could be made from where an actor stands."""

    worth: float
    strike: Strike[S]
    target: Actor[S]


class Preparation[S](Action[S]):
    """Something whose worth lies in the attack that it improves, buys or waits for."""

    purpose: Purpose = "prepare"
    needs_fight = True

    @abstractmethod
    def gain(self, stage: Stage[S], actor: Actor[S], opening: Opening[S] | None) -> float:
        """Its worth, given the best plain attack as things stand. It stands in for `worth`."""

    def aimed_at(self, stage: Stage[S], actor: Actor[S], opening: Opening[S] | None) -> Cell:
        """Where it would make that gain, if it has to be aimed."""
        return NOWHERE


class Charging[S](Strike[S]):
    """Makes a melee attack begin with a run. List it before the attack among a class's bases."""

    purpose = "manoeuvre"

    @abstractmethod
    def run(self, stage: Stage[S], actor: Actor[S]) -> int:
        """How many hexes the run may cover. After `pay`, the actor must have that movement."""

    def is_hopeless(self, stage: Stage[S], cell: Cell, origin: Cell) -> bool:
        return stage.grid.distances(cell)[origin] <= self.reach

    def refuses(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> str:
        reason = super().refuses(stage, actor, cell, origin)
        if reason != "Too far":
            return reason or "Too close for a run-up"
        return "" if self._run_up(stage, actor, cell) else "Too far, or the way is blocked"

    def launched_from(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> Cell:
        return self._run_up(stage, actor, cell)[-1]

    def worth(self, stage: Stage[S], actor: Actor[S], cell: Cell, origin: Cell) -> float:
        return super().worth(stage, actor, cell, origin) - stage.rules.risk_of_moving(stage, actor)

    async def perform(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> None:
        path, target = self._run_up(stage, actor, cell), stage.at(cell)
        assert target
        self.pay(stage, actor)
        stage.say(actor, "charge $target", target)
        await walk(stage, actor, path)
        if can_walk(stage, actor) and not super().refuses(stage, actor, cell, actor.cell):
            await self.deliver(stage, actor, target)

    def _run_up(self, stage: Stage[S], actor: Actor[S], cell: Cell) -> list[Cell]:
        hexes = self.run(stage, actor)
        if stage.grid.distance(actor.cell, cell) > hexes + self.reach:
            return []
        path = route(stage, actor, cell)[: -self.reach]
        clear = path and not any(stage.field.is_hazard(step) for step in path)
        clear = clear and stage.sees(actor, cell, path[-1])
        return path if clear and affordable(stage, actor, path, hexes) == path else []
