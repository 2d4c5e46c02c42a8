"""Attacks as actions: with a weapon, with Crackdown, and with a Jumping Bolt."""

from engine.hexes.grid import Cell
from engine.rules.aetherium import blow, budget, kit, reactions, wounds
from engine.rules.aetherium.blow import Blow
from engine.rules.aetherium.budget import Price
from engine.rules.aetherium.checks import at_least, pool_term, throw
from engine.rules.aetherium.entries import Weapon
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import ability, husk_of, knows, score
from engine.rules.circumstances import named
from engine.rules.conditions import cure
from engine.rules.display import Term, armour_stops
from engine.rules.strikes import Prospect, Spread, Strike, result_of
from engine.world.events import Modifiers, Roll

JUMP = 4
"""How far a Jumping Bolt can leap to its next victim."""
_WEAPON_KEPT = 0.35


class Attack(Strike[Sheet]):
    about = "Roll DMG + SKL + 3 dice. Successes that reach its AR deal your DMG."

    def __init__(self, weapon: Weapon) -> None:
        self.arms = self.weapon = weapon
        self.use_gear("Attack", weapon)
        self.reach, self.melee, self.loud = weapon.range, weapon.is_melee, weapon.loud
        self.cover(Spread("sweep" if weapon.sweeps else "single"))

    def price(self, stage: Ruin, actor: Bear) -> Price:
        extra = kit.is_burden(husk_of(stage, actor), self.weapon)
        return budget.quote(actor, "attack", 1 + extra + kit.must_equip(actor, self.weapon))

    def cost(self, stage: Ruin, actor: Bear) -> str:
        return str(self.price(stage, actor))

    def pay(self, stage: Ruin, actor: Bear) -> None:
        budget.spend(actor, self.price(stage, actor))

    def unready(self, stage: Ruin, actor: Bear) -> str:
        return kit.unusable(stage, actor, self.weapon)

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        return self.unready(stage, actor) or budget.shortfall(actor, self.price(stage, actor))

    def net(self, stage: Ruin, actor: Bear, gain: float) -> float:
        """A poor attack is still better than none, so its price never takes all of its worth."""
        price = self.price(stage, actor)
        net = gain - budget.regret(stage, actor, price)
        return net if price.name in actor.sheet.turn.repeats else max(net, gain / 2)

    def dmg(self, stage: Ruin, actor: Bear, victim: Bear) -> Modifiers:
        return blow.dmg_of(stage, actor, self.weapon, victim)

    def plan(self, stage: Ruin, actor: Bear, victim: Bear, origin: Cell) -> Blow:
        return blow.plan(stage, actor, victim, self.weapon, self.dmg(stage, actor, victim), origin)

    def prospect(
        self, stage: Ruin, actor: Bear, victim: Bear, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        return self.plan(stage, actor, victim, origin).prospect(stage, victim)

    def terms(self, stage: Ruin, actor: Bear, target: Bear, origin: Cell) -> tuple[Term, ...]:
        plan = self.plan(stage, actor, target, origin)
        needed = str(kit.to_hit(plan.rating) + plan.guard)
        rating = plan.rating + named(("Reactions", plan.guard))
        damage = plan.dmg + named(("Reduction", -plan.reduction))
        return (
            pool_term("Attack", plan.pool),
            Term("Against", "Rapid Dodge", (), is_total=True)
            if plan.is_dodged
            else Term("AR", needed, rating, is_total=True),
            Term("Damage", f"{plan.through} {self.weapon.deals}", damage, is_total=True),
        )

    async def deliver(self, stage: Ruin, actor: Bear, target: Bear) -> None:
        cell = target.cell
        for victim in self.victims(stage, actor, target, actor.cell):
            if victim.status == actor.status == "up":
                hit = await self._swing(stage, actor, victim)
                await self.after(stage, actor, victim, hit=hit)
        use_up(stage, actor, self.weapon)
        await self.resound(stage, actor.cell, cell)

    async def after(self, stage: Ruin, actor: Bear, victim: Bear, *, hit: bool) -> None:
        """What an ability adds once the blow has landed or missed."""

    async def _swing(self, stage: Ruin, actor: Bear, victim: Bear) -> bool:
        plan = self.plan(stage, actor, victim, actor.cell)
        why = f"An attack is coming: {plan.chance:.0%} to hit, for {plan.through} damage."
        if plan.can_dodge and await reactions.offer(
            stage, victim, "rapid-dodge", why, wise=plan.is_dodged
        ):
            victim.sheet.turn.dodged = True
            stage.say(victim, "flicker into a Rapid Dodge")
            self.announce(stage, actor, victim, (), "miss")
            return False
        roll, rating = throw(stage, actor, "attack", plan.pool), kit.to_hit(plan.rating)
        guards = reactions.guards(stage, actor, victim, single=not self.weapon.sweeps)
        raised = await reactions.raise_guards(stage, actor, guards, roll.total - rating)
        rating += sum(bonus for _, bonus in raised)
        hit = roll.total >= rating
        rolls = roll, Roll("AR", "", (*plan.rating, *raised), rating)
        self.announce(stage, actor, victim, rolls, result_of(hit=hit))
        if hit:
            damage = await self.land(stage, victim, plan)
            self._break_armour(stage, actor, victim)
            await self.follow_through(stage, actor, victim, damage)
        return hit

    async def land(self, stage: Ruin, victim: Bear, plan: Blow, cause: str = "") -> int:
        soaked = await reactions.soak(stage, victim, plan.through)
        reduced = plan.damage - plan.through
        stopped = [armour_stops(reduced)] * bool(reduced)
        stopped += [f"Soak Pain takes {soaked}"] * bool(soaked)
        damage, kind = plan.through - soaked, self.weapon.deals
        wounds.hurt(
            stage, victim, damage, plan.strain, kind=kind, stopped=", ".join(stopped), cause=cause
        )
        return damage

    def _break_armour(self, stage: Ruin, actor: Bear, victim: Bear) -> None:
        """One piece for each hit, the shield first."""
        breaking = 0 if self.weapon.id in actor.sheet.broken else self.weapon.breaking
        if weak := [one for one in kit.guarding(stage, victim) if one.toughness <= breaking]:
            kit.shatter(stage, victim, weak[-1], f"be left with the {weak[-1].name} in pieces")


def use_up(stage: Ruin, actor: Bear, weapon: Weapon) -> None:
    """Ammunition, and whatever was to last only until the next attack."""
    if blow.wielded_with(stage, actor, weapon) == "STR":
        cure(stage, actor, "bolstered", quietly=True)
    for name in ("honed", "blunted") if weapon.id != kit.BOLT else ():
        cure(stage, actor, name, quietly=True)
    kit.expend(stage, actor, weapon)


class Crackdown(Attack):
    purpose = "manoeuvre"

    def __init__(self, stage: Ruin, weapon: Weapon) -> None:
        super().__init__(weapon)
        self.use_gear("Crackdown", weapon)
        self.about = ability(stage, "crackdown").text

    def unready(self, stage: Ruin, actor: Bear) -> str:
        is_broken = self.weapon.id in actor.sheet.broken
        return "Already broken" if is_broken else super().unready(stage, actor)

    def dmg(self, stage: Ruin, actor: Bear, victim: Bear) -> Modifiers:
        return *super().dmg(stage, actor, victim), ("Crackdown", score(stage, actor, "STR"))

    def net(self, stage: Ruin, actor: Bear, gain: float) -> float:
        """The nearer its own end, the less a mind cares for its weapon."""
        return super().net(stage, actor, gain) - _WEAPON_KEPT * stage.rules.vigour(actor)

    async def after(self, stage: Ruin, actor: Bear, victim: Bear, *, hit: bool) -> None:
        kit.shatter(stage, actor, self.weapon, f"snap the {self.weapon.name} with the Crackdown")


class JumpingBolt(Attack):
    def __init__(self, stage: Ruin) -> None:
        super().__init__(kit.weapon_named(stage, kit.BOLT))
        entry = ability(stage, kit.BOLT)
        self.key, self.name, self.about, self.item = entry.id, entry.name, entry.text, ""

    def price(self, stage: Ruin, actor: Bear) -> Price:
        return budget.ability_price(stage, actor, self.key)

    def gain(self, stage: Ruin, actor: Bear, target: Bear, origin: Cell) -> float:
        gain = super().gain(stage, actor, target, origin)
        hit = self.prospect(stage, actor, target, origin, target.cell).hit
        for jumps, victim in enumerate(self._chain(stage, target), 1):
            damage = self.plan(stage, actor, victim, origin).through
            share = wounds.share(husk_of(stage, victim), victim.sheet, damage, 0)
            gain += hit * at_least(score(stage, actor, "SKL"), jumps) * share
        return gain

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        arcana, hits = actor.sheet.arcana, stage.ledger.hits
        await super().perform(stage, actor, cell)
        if stage.ledger.hits == hits and knows(stage, actor, "recycled-arcana"):
            stage.say(actor, f"recycle {arcana - actor.sheet.arcana} AP")
            actor.sheet.arcana = arcana

    async def after(self, stage: Ruin, actor: Bear, victim: Bear, *, hit: bool) -> None:
        chain = self._chain(stage, victim) if hit else []
        if not chain:
            return
        roll = throw(stage, actor, "SKL", (("SKL", score(stage, actor, "SKL")),))
        says = "send the bolt jumping on" if roll.total else "fail to make the bolt jump"
        stage.say(actor, says, None, (roll,), bool(roll.total))
        for other in chain[: roll.total]:
            await self.land(stage, other, self.plan(stage, actor, other, actor.cell), "bolt")

    def _chain(self, stage: Ruin, first: Bear) -> list[Bear]:
        """Each jump is to the nearest of the victim's side who is in the fight, and in line."""
        rest = [one for one in stage.standing(first.side) if one is not first and one.mind.alert]
        chain, last = [], first.cell
        while near := [
            (distance, index)
            for index, one in enumerate(rest)
            if (distance := stage.grid.distance(last, one.cell)) <= JUMP
            and one.cell in stage.field.sight(last)
        ]:
            chain.append(rest.pop(min(near)[1]))
            last = chain[-1].cell
        return chain


def attacks_of(stage: Ruin, actor: Bear) -> list[Attack]:
    weapons = kit.weapons_of(stage, actor)
    found = [Attack(weapon) for weapon in weapons]
    if knows(stage, actor, "crackdown"):
        found += [Crackdown(stage, one) for one in weapons if one.is_melee and one.id in actor.gear]
    return [*found, JumpingBolt(stage)] if knows(stage, actor, kit.BOLT) else found
