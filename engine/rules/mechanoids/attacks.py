"""Attacks as actions. One may be several shots: a volley, or with synchronous drones."""

from msgspec.structs import replace

from engine.hexes.grid import Cell
from engine.rules.display import Term, to_reach
from engine.rules.mechanoids import (
    body,
    budget,
    checks,
    injury,
    knockback,
    power,
    wounds,
)
from engine.rules.mechanoids.acing import CRITICAL_FAILURE, Thrown, successes
from engine.rules.mechanoids.aiming import Part, drone_parts, plan_of
from engine.rules.mechanoids.entries import CHARGES_A_POINT, Weapon
from engine.rules.mechanoids.injury import Plan
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet
from engine.rules.strikes import Prospect, Spread, Strike, result_of
from engine.world.events import Roll

_BLAST = 4


class Attack(Strike[Sheet]):
    def __init__(self, *weapons: Weapon) -> None:
        self.weapons = weapons
        self.weapon = self.arms = weapon = weapons[0]
        self.use_gear("Attack", weapon)
        self.about = "A raise adds d6 damage. Reaching Toughness Shakes, and each 4 more wounds."
        if weapons[1:]:
            self.key, self.name, self.item = "volley", "Volley", ""
            self.about = "Fire every gun on your hard points at one foe, at −2 for each extra."
        self.reach, self.melee = min(one.reach for one in weapons), weapon.is_melee
        self.is_scarce, self.loud = weapon.is_thrown, weapon.burst > 0
        if weapon.is_area:
            self.cover(Spread("cone" if weapon.cone else "burst", weapon.burst or weapon.range))
        self._singly = [Attack(one) for one in weapons] if weapons[1:] else [self]
        self._draw = sum(one.draw for one in weapons)
        drain = sum(one.drain for one in weapons if one.pack)
        self._price = power.POWER_WORTH * (self._draw + drain / CHARGES_A_POINT)

    @property
    def edges(self) -> tuple[int, ...]:
        bands = (one.range * times for one in self.weapons for times in (1, 2))
        return (*(edge for edge in bands if edge < self.reach), self.reach)

    def cost(self, stage: MechStage, actor: Mech) -> str:
        return "Action" + f" + {self._draw} Power" * bool(self._draw)

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        again = "One attack a turn" if "attack" in actor.sheet.turn.done else ""
        return budget.lacks(actor, "action") or again or self.unready(stage, actor)

    def unready(self, stage: MechStage, actor: Mech) -> str:
        reasons = (power.unusable(stage, actor, weapon) for weapon in self.weapons)
        return next(filter(None, reasons), "") or budget.short_of_power(actor, self._draw)

    def pay(self, stage: MechStage, actor: Mech) -> None:
        budget.pay(actor, "action", "attack")

    def net(self, stage: MechStage, actor: Mech, gain: float) -> float:
        return max(gain - self._price, gain / 2) if gain > 0 else gain

    def prospect(
        self, stage: MechStage, actor: Mech, victim: Mech, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        plan = plan_of(stage, actor, self._parts(stage, actor, origin, aimed_at), victim, aimed_at)
        return injury.prospect(plan, wounds.health_of(stage, victim))

    def terms(self, stage: MechStage, actor: Mech, target: Mech, origin: Cell) -> tuple[Term, ...]:
        parts = self._parts(stage, actor, origin, target.cell)
        shot, *others = plan_of(stage, actor, parts, target, target.cell)
        names = [f"+ {part.weapon.name}" for part in parts[1:]]
        return (
            shot.attack.term,
            to_reach(shot.against, shot.target),
            shot.damage.term,
            to_reach("Toughness", shot.toughness),
            *(replace(one.attack, name=name).term for one, name in zip(others, names, strict=True)),
        )

    async def deliver(self, stage: MechStage, actor: Mech, target: Mech) -> None:
        """All is planned before anything is rolled, for it all happens at once."""
        origin, cell = actor.cell, target.cell
        parts = self._parts(stage, actor, origin, cell)
        plan = plan_of(stage, actor, parts, target, cell)
        if self.weapon.is_area:
            await self._blast(stage, actor, target, parts, plan)
            return
        for part in parts:
            power.expend(stage, part.bearer, part.weapon)
        await _land(stage, actor, target, parts, plan, None, is_target=True)
        await self.resound(stage, origin, cell)

    async def _blast(
        self, stage: MechStage, actor: Mech, target: Mech, parts: list[Part], plan: Plan
    ) -> None:
        """One roll hits everyone or nobody."""
        origin, cell = actor.cell, target.cell
        others = self.victims(stage, actor, target, origin)[1:]
        caught = [(other, plan_of(stage, actor, parts, other, cell)) for other in others]
        power.expend(stage, actor, self.weapon)
        thrown = await checks.attempt(stage, actor, plan[0].attack)
        await _land(stage, actor, target, parts, plan, thrown, is_target=True)
        goes_off = successes(thrown.result) > 0
        for victim, shots in caught if goes_off else ():
            await _land(stage, actor, victim, parts, shots, thrown, is_target=False)
        await self.resound(stage, origin, cell, _BLAST * goes_off)

    def _parts(self, stage: MechStage, actor: Mech, origin: Cell, at: Cell) -> list[Part]:
        parts = [Part(actor, origin, single, single.weapon) for single in self._singly]
        if actor.sheet.detached and not self.weapon.is_area:
            parts += drone_parts(stage, actor, at)
        return parts


async def _land(
    stage: MechStage,
    actor: Mech,
    victim: Mech,
    parts: list[Part],
    plan: Plan,
    shared: Thrown | None,
    *,
    is_target: bool,
) -> None:
    hits = []
    for part, shot in zip(parts, plan, strict=True):
        if victim.status != "up":
            break
        bearer, strike = part.bearer, part.strike
        thrown = shared or await checks.attempt(stage, actor, shot.attack, shot.target)
        raises = successes(thrown.result, shot.target) - 1
        rolls = (thrown.roll, Roll(shot.against, "", (), shot.target)) if stage.watched else ()
        result = result_of(hit=raises >= 0, fumble=thrown.result == CRITICAL_FAILURE)
        strike.announce(stage, bearer, victim, rolls, result, is_target=is_target)
        if raises < 0:
            continue
        if bearer.sheet.link:
            stage.ledger.blame(stage.actor(bearer.sheet.link.master))
        knock = knockback.NO_KNOCK
        if raises and strike.melee:
            knock = await knockback.choose(stage, actor, shot, raises)
        damage, note = (
            shot.damage_with(raises - knock.raises),
            "a raise; " * (raises > knock.raises),
        )
        harm = await wounds.take_damage(stage, victim, damage, shot.toughness, note=note, by=actor)
        hits.append((bearer, strike, harm, knock))
    for bearer, strike, harm, knock in hits:
        await strike.follow_through(stage, bearer, victim, harm)
        if knock.raises:
            await knockback.suffer(stage, victim, bearer.cell, knock)


def attacks_of(stage: MechStage, actor: Mech) -> list[Attack]:
    found = [Attack(weapon) for weapon in body.arsenal(stage, actor).weapons]
    guns = [w for w in body.weapons(stage, actor) if w.skill == "shooting" and not w.is_area]
    if guns[1:] and body.chassis(stage, actor).multi_nodal:
        found.append(Attack(*guns))
    return found
