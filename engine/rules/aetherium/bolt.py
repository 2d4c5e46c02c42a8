"""Jumping Bolt: an attack that is paid for in Arcana, and leaps on from its victim."""

from collections.abc import Iterator
from itertools import islice

from engine.hexes.grid import Cell
from engine.hexes.zones import cells_in
from engine.rules.aetherium import blow, budget, kit, wounds
from engine.rules.aetherium.attacks import Attack, land
from engine.rules.aetherium.budget import Price
from engine.rules.aetherium.checks import D6, at_least, roll_of, throw
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of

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

    def price(self, actor: Bear) -> Price:
        return budget.ability_price(actor, self._entry)

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        return not self.barred(stage, actor)

    def gain(self, stage: Ruin, actor: Bear, target: Bear, origin: Cell) -> float:
        odds, onward = self.chance(stage, actor, target, origin).prospect(), 0.0
        for reached, victim in zip(self._jumps, _chain(stage, target), strict=False):
            plan = blow.plan(stage, actor, victim, self.weapon, origin)
            damage = max(0, plan.damage - plan.reduction)
            onward += reached * wounds.share(build_of(stage, victim), victim.sheet, damage, 0)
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
    grid, sight, last = stage.grid, stage.field.lie.optics.sight, first.cell
    rest = stage.roster.zones[first.side] & ~(1 << last)
    while near := rest & grid.around(last, JUMP) & sight(last):
        cell = min(cells_in(near), key=grid.distances(last).__getitem__)
        rest ^= 1 << cell
        if (victim := stage.roster.at[cell]).mind.alert:
            last = cell
            yield victim
