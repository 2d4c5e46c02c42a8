"""Jumping Bolt: an attack that is paid for in Arcana, and leaps on from its victim."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import islice

from engine.hexes.grid import Cell, Grid
from engine.hexes.zones import Zone, cells_in
from engine.rules.aetherium import budget, kit
from engine.rules.aetherium.attacks import Attack, land
from engine.rules.aetherium.budget import Price
from engine.rules.aetherium.checks import D6, at_least, roll_of, throw
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of
from engine.world.lie import Lie

JUMP = 4
"""How far it can leap to its next victim."""


class JumpingBolt(Attack):
    is_settled = False
    """Its worth depends on the whole chain, so no armoury may keep it."""

    def __init__(self, stage: Ruin, actor: Bear) -> None:
        super().__init__(stage, actor, kit.weapon_named(stage, kit.BOLT))
        build = build_of(stage, actor)
        self._entry = entry = build.knows[kit.BOLT]
        self.key, self.name, self.about, self.item = entry.id, entry.name, entry.text, ""
        self._skill, self._recycles = build.husk.score("SKL"), "recycled-arcana" in build.knows
        self._jumps = [at_least(self._skill, jumps) for jumps in range(1, self._skill + 2)]
        """The chance of each jump that is likely enough to weigh."""
        self._shares: dict[Hashable, float] = {}

    def price(self, actor: Bear) -> Price:
        return budget.ability_price(actor, self._entry)

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        return not self.barred(stage, actor)

    def gain(self, stage: Ruin, actor: Bear, target: Bear, origin: Cell) -> float:
        odds, onward = self.chance(stage, actor, target, origin).prospect(), 0.0
        for reached, victim in zip(self._jumps, _chain(stage, target), strict=False):
            plight = stage.plight(victim)
            if (share := self._shares.get(plight)) is None:
                share = self.chance(stage, actor, victim, origin).share()
                stage.rules.memory.keep(self._shares, plight, share)
            onward += reached * share
        return odds.worth + odds.hit * onward

    async def swing(self, stage: Ruin, actor: Bear, victim: Bear) -> bool:
        hit = await super().swing(stage, actor, victim)
        if hit and any(_chain(stage, victim)):
            faces = throw(stage, actor, "SKL", self._skill)
            jumps = D6.score(faces)
            if stage.watched:
                says = "send the bolt jumping on" if jumps else "fail to make the bolt jump"
                roll = roll_of("SKL", faces, (("SKL", self._skill),))
                stage.say(actor, says, None, (roll,), bool(jumps))
            for other in list(islice(_chain(stage, victim), jumps)):
                await land(stage, self.chance(stage, actor, other, actor.cell), "bolt")
        return hit

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        arcana, hits = actor.sheet.arcana, stage.ledger.hits
        await super().perform(stage, actor, cell)
        if self._recycles and stage.ledger.hits == hits:
            stage.say(actor, f"recycle {arcana - actor.sheet.arcana} AP")
            actor.sheet.arcana = arcana


def _chain(stage: Ruin, first: Bear) -> Iterator[Bear]:
    """Each jump is to the nearest of the victim's side who is in the fight, and in line."""
    lie, last = stage.field.lie, first.cell
    rest = stage.roster.zones[first.side] & ~(1 << last)
    while near := rest & _in_range(lie, last):
        cell = _nearest(stage.grid, last, near)
        rest ^= 1 << cell
        if (victim := stage.roster.at[cell]).mind.alert:
            last = cell
            yield victim


@lru_cache(maxsize=2000)
def _in_range(lie: Lie, cell: Cell) -> Zone:
    return lie.grid.around(cell, JUMP) & lie.optics.sight(cell)


@lru_cache(maxsize=2000)
def _nearest(grid: Grid, cell: Cell, zone: Zone) -> Cell:
    return min(cells_in(zone), key=grid.distances(cell).__getitem__)
