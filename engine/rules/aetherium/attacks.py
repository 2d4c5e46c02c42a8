"""Attacks as actions: with a weapon, and with Crackdown."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.aetherium import blow, budget, kit, reactions, wounds
from engine.rules.aetherium.budget import Price
from engine.rules.aetherium.chance import Chance
from engine.rules.aetherium.checks import D6, pool_term, roll_of, throw
from engine.rules.aetherium.entries import Weapon
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import build_of
from engine.rules.circumstances import named, total
from engine.rules.conditions import lift
from engine.rules.display import Term, armour_stops
from engine.rules.strikes import Prospect, Spread, Strike, result_of
from engine.world.events import Roll

_WEAPON_KEPT = 0.35


class Attack(Strike[Sheet]):
    about = "Roll DMG + SKL + 3 dice. Successes that reach its AR deal your DMG."

    def __init__(self, stage: Ruin, actor: Bear, weapon: Weapon) -> None:
        self.arms = self.weapon = weapon
        self.use_gear("Attack", weapon)
        self.reach, self.melee, self.loud = weapon.range, weapon.is_melee, weapon.loud
        self.cover(Spread("sweep" if weapon.sweeps else "single"))
        self._stamina = kit.stamina_for(stage, actor, weapon)
        self._unusable = kit.unusable(stage, actor, weapon)

    @property
    def edges(self) -> tuple[int, ...]:
        return blow.short_range(self.weapon), self.reach

    def price(self, actor: Bear) -> Price:
        return budget.quote(actor, "attack", self._stamina)

    def cost(self, stage: Ruin, actor: Bear) -> str:
        return str(self.price(actor))

    def pay(self, stage: Ruin, actor: Bear) -> None:
        budget.spend(actor, self.price(actor))

    def unready(self, stage: Ruin, actor: Bear) -> str:
        return self._unusable

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        return self._unusable or budget.shortfall(actor, self.price(actor))

    def net(self, stage: Ruin, actor: Bear, gain: float) -> float:
        """A poor attack is still better than none, so its price never takes all of its worth."""
        price = self.price(actor)
        net = gain - budget.regret(stage, actor, price)
        return net if price.name in actor.sheet.turn.repeats else max(net, gain / 2)

    def chance(self, stage: Ruin, actor: Bear, victim: Bear, origin: Cell) -> Chance:
        return Chance(stage, actor, victim, self.weapon, origin)

    def prospect(
        self, stage: Ruin, actor: Bear, victim: Bear, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        return self.chance(stage, actor, victim, origin).prospect()

    def terms(self, stage: Ruin, actor: Bear, target: Bear, origin: Cell) -> tuple[Term, ...]:
        chance = self.chance(stage, actor, target, origin)
        plan, through = chance.blow, chance.through()
        rating = plan.rating + named(("Reactions", chance.guard))
        damage = plan.dmg + named(("Reduction", -plan.reduction))
        return (
            pool_term("Attack", plan.pool),
            Term("Against", "Rapid Dodge", (), is_total=True)
            if chance.is_dodged(chance.to_hit(), through)
            else Term("AR", str(chance.needed() + chance.guard), rating, is_total=True),
            Term("Damage", f"{through} {self.weapon.deals}", damage, is_total=True),
        )

    async def deliver(self, stage: Ruin, actor: Bear, target: Bear) -> None:
        cell = target.cell
        for victim in self.victims(stage, actor, target, actor.cell):
            if victim.status == actor.status == "up":
                await self.swing(stage, actor, victim)
        use_up(stage, actor, self.weapon)
        await self.resound(stage, actor.cell, cell)

    async def swing(self, stage: Ruin, actor: Bear, victim: Bear) -> bool:
        """At one victim. Returns whether it hit."""
        chance = self.chance(stage, actor, victim, actor.cell)
        if chance.defences.can_dodge and await _dodges(stage, chance):
            self.announce(stage, actor, victim, (), "miss")
            return False
        plan, needed = chance.blow, chance.needed()
        faces = throw(stage, actor, "attack", plan.dice)
        successes, raised = D6.score(faces), []
        if 0 <= successes - needed < chance.guard:
            brace, single = chance.defences.brace, not self.weapon.sweeps
            raised = await reactions.raise_guards(
                stage, actor, victim, brace, successes - needed, single=single
            )
            needed += total(raised)
        hit = successes >= needed
        rolls: tuple[Roll, ...] = ()
        if stage.watched:
            rating = Roll("AR", "", (*plan.rating, *raised), needed)
            rolls = roll_of("attack", faces, plan.pool), rating
        self.announce(stage, actor, victim, rolls, result_of(hit))
        if hit:
            damage = await land(stage, chance)
            if self.weapon.breaking and self.weapon.id not in actor.sheet.broken:
                _break_armour(stage, victim, self.weapon.breaking)
            await self.follow_through(stage, actor, victim, damage)
        return hit


async def _dodges(stage: Ruin, chance: Chance) -> bool:
    victim, hit, through = chance.victim, chance.to_hit(), chance.through()
    is_dodged = await reactions.offer(
        stage,
        victim,
        build_of(stage, victim).knows["rapid-dodge"],
        lambda: f"An attack is coming: {hit:.0%} to hit, for {through} damage.",
        wise=chance.is_dodged(hit, through),
    )
    if is_dodged:
        victim.sheet.turn.dodged = True
        stage.say(victim, "flicker into a Rapid Dodge")
    return is_dodged


async def land(stage: Ruin, chance: Chance, cause: str = "") -> int:
    """Returns the damage that the victim takes."""
    victim, plan, through = chance.victim, chance.blow, chance.through()
    most, soaked, stopped = min(through, chance.defences.soak), 0, []
    if most:
        soaked = await reactions.soak(stage, victim, most, chance.soaked(through), through)
    if stage.watched:
        stopped += [armour_stops(plan.damage - through)] * (plan.damage > through)
        stopped += [f"Soak Pain takes {soaked}"] * bool(soaked)
    damage, kind = through - soaked, chance.weapon.deals
    wounds.hurt(
        stage, victim, damage, plan.strain, kind=kind, stopped=", ".join(stopped), cause=cause
    )
    return damage


def _break_armour(stage: Ruin, victim: Bear, breaking: int) -> None:
    """One piece for each hit, the shield first."""
    if weak := [one for one in outfit_of(stage, victim).guarding() if one.toughness <= breaking]:
        kit.shatter(stage, victim, weak[-1], f"be left with the {weak[-1].name} in pieces")


def use_up(stage: Ruin, actor: Bear, weapon: Weapon) -> None:
    """Ammunition, and whatever was to last only until the next attack."""
    if actor.conditions and weapon.id != kit.BOLT:
        if blow.wielded_with(stage, actor, weapon) == "STR":
            lift(stage, actor, "bolstered")
        lift(stage, actor, "honed", "blunted")
    kit.expend(stage, actor, weapon)


class Crackdown(Attack):
    purpose = "manoeuvre"

    def __init__(self, stage: Ruin, actor: Bear, weapon: Weapon) -> None:
        super().__init__(stage, actor, weapon)
        self.use_gear("Crackdown", weapon)
        self.about = build_of(stage, actor).knows["crackdown"].text
        if weapon.id in actor.sheet.broken:
            self._unusable = "Already broken"

    def chance(self, stage: Ruin, actor: Bear, victim: Bear, origin: Cell) -> Chance:
        return Chance(stage, actor, victim, self.weapon, origin, cracks=True)

    def net(self, stage: Ruin, actor: Bear, gain: float) -> float:
        """The nearer its own end, the less a mind cares for its weapon."""
        return super().net(stage, actor, gain) - _WEAPON_KEPT * stage.rules.standing_vigour(actor)

    async def swing(self, stage: Ruin, actor: Bear, victim: Bear) -> bool:
        hit = await super().swing(stage, actor, victim)
        kit.shatter(stage, actor, self.weapon, f"snap the {self.weapon.name} with the Crackdown")
        return hit


def poise(stage: Ruin, actor: Bear) -> Hashable:
    """All that `net` goes by. The odds themselves owe nothing to the attacker's sheet."""
    outfit = outfit_of(stage, actor)
    bases = (kit.stamina_for(stage, actor, weapon) for weapon in outfit.weapons)
    return (
        "attack" in actor.sheet.turn.repeats,
        "crackdown" in outfit.build.knows and stage.rules.standing_vigour(actor),
        *[budget.regret(stage, actor, budget.quote(actor, "attack", base)) for base in bases],
    )


def attacks_of(stage: Ruin, actor: Bear) -> list[Attack]:
    weapons = kit.weapons_of(stage, actor)
    found = [Attack(stage, actor, weapon) for weapon in weapons]
    if "crackdown" in build_of(stage, actor).knows:
        carried = [one for one in weapons if one.is_melee and one.id in actor.gear]
        found += [Crackdown(stage, actor, one) for one in carried]
    return found
