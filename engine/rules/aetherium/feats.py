"""What all activated abilities share: a price, and ways for minds to weigh a preparation."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.action import Action, Purpose
from engine.rules.aetherium import budget
from engine.rules.aetherium.attacks import Attack
from engine.rules.aetherium.blow import Blow
from engine.rules.aetherium.budget import Price
from engine.rules.aetherium.entries import Ability
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.stance import plain_strikes


class Feat(Action[Sheet]):
    purpose: Purpose = "prepare"
    needs_fight = True
    gives = ""
    """A condition that it puts on its user, and which does not stack."""

    def __init__(self, entry: Ability) -> None:
        self.entry, self.key, self.name, self.about = entry, entry.id, entry.name, entry.text

    def price(self, stage: Ruin, actor: Bear) -> Price:
        return budget.ability_price(stage, actor, self.entry.id)

    def cost(self, stage: Ruin, actor: Bear) -> str:
        return str(self.price(stage, actor))

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        if self.gives in actor.conditions:
            return f"Already {stage.library.conditions[self.gives].name}"
        return budget.shortfall(actor, self.price(stage, actor))

    def pay_up(self, stage: Ruin, actor: Bear) -> None:
        budget.spend(actor, self.price(stage, actor))

    def net(self, stage: Ruin, actor: Bear, gain: float) -> float:
        return gain - budget.regret(stage, actor, self.price(stage, actor))

    def first(self, stage: Ruin, actor: Bear, gain: float) -> float:
        """The worth of what must come before an attack: if it pays at all, more than any attack."""
        net = self.net(stage, actor, gain)
        if net <= 0:
            return 0.0
        attacks = (
            one.attack.worth(stage, actor, one.target.cell, actor.cell)
            for one in chances(stage, actor)
        )
        return net + max(0.0, max(attacks, default=0.0))

    def follow_ups(self, stage: Ruin, actor: Bear, origin: Cell | None = None) -> list["Chance"]:
        """The attacks that could still be paid for after this."""
        price = self.price(stage, actor)
        return [
            one
            for one in chances(stage, actor, origin)
            if (then := one.attack.price(stage, actor)).points
            + price.points * (then.currency == price.currency)
            <= budget.left(actor, then.currency)
        ]


class Chance(NamedTuple):
    attack: Attack
    target: Bear
    blow: Blow

    def value(self, stage: Ruin, *, dmg: int = 0, rating: int = 0, dice: int = 0) -> float:
        odds = self.blow.shifted(dmg=dmg, rating=rating, dice=dice).prospect(stage, self.target)
        return odds.worth


def chances(stage: Ruin, actor: Bear, origin: Cell | None = None) -> Iterator[Chance]:
    """Each plain attack on each foe in reach and in the fight, whatever the budget."""
    origin = actor.cell if origin is None else origin
    foes = [foe for foe in stage.foes_in_sight(actor) if foe.mind.alert]
    for attack in plain_strikes(stage, actor) if foes else ():
        for foe in foes:
            if isinstance(attack, Attack) and stage.grid.distance(origin, foe.cell) <= attack.reach:
                yield Chance(attack, foe, attack.plan(stage, actor, foe, origin))


def best(
    stage: Ruin, among: list[Chance], *, dmg: int = 0, rating: int = 0, dice: int = 0
) -> float:
    return max((one.value(stage, dmg=dmg, rating=rating, dice=dice) for one in among), default=0.0)


def edge(
    stage: Ruin, among: list[Chance], *, dmg: int = 0, rating: int = 0, dice: int = 0
) -> float:
    """How much better the best of some attacks would be for a change."""
    return best(stage, among, dmg=dmg, rating=rating, dice=dice) - best(stage, among)


def chances_on(stage: Ruin, attackers: list[Bear], target: Bear) -> list[Chance]:
    return [one for bear in attackers for one in chances(stage, bear) if one.target is target]
