"""What all activated abilities share: a price, and how minds weigh one against an attack."""

from abc import abstractmethod

from engine.hexes.grid import NOWHERE, Cell
from engine.rules.action import Action, Purpose
from engine.rules.aetherium import budget
from engine.rules.aetherium.attacks import Attack
from engine.rules.aetherium.budget import Price
from engine.rules.aetherium.chance import Chance
from engine.rules.aetherium.entries import Ability
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.strikes import Opening, Preparation
from engine.world.roster import OTHER


class Feat(Action[Sheet]):
    purpose: Purpose = "prepare"
    needs_fight = True
    gives = ""
    """A condition that it puts on its user, and which does not stack."""

    def __init__(self, entry: Ability) -> None:
        self.entry, self.key, self.name, self.about = entry, entry.id, entry.name, entry.text

    def price(self, actor: Bear) -> Price:
        return budget.ability_price(actor, self.entry)

    def cost(self, stage: Ruin, actor: Bear) -> str:
        return str(self.price(actor))

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        if self.gives in actor.conditions:
            return f"Already {stage.library.conditions[self.gives].name}"
        return budget.shortfall(actor, self.price(actor))

    def pay_up(self, stage: Ruin, actor: Bear) -> None:
        budget.spend(actor, self.price(actor))

    def net(self, stage: Ruin, actor: Bear, gain: float) -> float:
        return gain - budget.regret(stage, actor, self.price(actor))


class Ploy(Feat, Preparation[Sheet]):
    """A feat that is weighed with the best attack in mind, and made before it."""

    stands_alone = True
    """It may do some good with no attack to follow."""

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        attack = budget.quote(actor, "attack")
        return self.stands_alone or budget.affords(actor, self.price(actor), attack)

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        """Whom a mind would use it on."""
        return actor

    @abstractmethod
    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        """What it would add. `then` is the attack to follow, if there is one to be paid for."""

    def aimed_at(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Cell:
        subject = self.aim != "self" and self.subject(stage, actor, opening)
        return subject.cell if subject else NOWHERE

    def gain(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> float:
        """If it pays at all, more than the attack that it comes before."""
        subject = self.subject(stage, actor, opening)
        if not subject:
            return 0.0
        price, then, waiting = self.price(actor), None, 0.0
        if opening:
            attack = opening.strike
            assert isinstance(attack, Attack)
            if budget.affords(actor, price, attack.price(actor)):
                then = attack.chance(stage, actor, opening.target, actor.cell)
                waiting = opening.worth
        benefit = self.benefit(stage, actor, subject, then)
        net = benefit > 0 and benefit - budget.regret(stage, actor, price)
        return net + waiting if net > 0 else 0.0

    def foe_for(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        """The foe that it means to attack, or with none in reach any other that it may aim at."""
        here = actor.cell
        zone = stage.grid.around(here, self.reach) & stage.roster.zones[OTHER[actor.side]]
        if not zone:
            return None
        is_at_hand = opening and zone >> opening.target.cell & 1
        for foe in [opening.target] if opening and is_at_hand else stage.within(zone):
            if foe.mind.alert and not self.refuses(stage, actor, foe.cell, here):
                return foe
        return None

    def friend_for(self, stage: Ruin, actor: Bear) -> Bear | None:
        """Itself if it may, or else a neighbour."""
        here = actor.cell
        if not self.refuses(stage, actor, here, here):
            return actor
        for friend in stage.within(
            stage.field.lie.spot(here).beside & stage.roster.zones[actor.side]
        ):
            if not self.refuses(stage, actor, friend.cell, here):
                return friend
        return None
