"""Attacks as actions. One may be several shots: a volley, or with synchronous drones."""

from collections.abc import Hashable

from msgspec.structs import replace

from engine.entries.library import shaped
from engine.hexes.grid import Cell
from engine.rules.display import Term, to_reach
from engine.rules.mechanoids import (
    aiming,
    body,
    budget,
    checks,
    injury,
    knockback,
    links,
    power,
    wounds,
)
from engine.rules.mechanoids.acing import CRITICAL_FAILURE, Thrown, successes
from engine.rules.mechanoids.entries import CHARGES_A_POINT, Weapon
from engine.rules.mechanoids.injury import Shot
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet
from engine.rules.strikes import Prospect, Spread, Strike, result_of
from engine.world.events import Roll

Part = tuple[Mech, Strike[Sheet], Weapon]
"""One weapon's share in an attack: who bears it, and its plain attack."""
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
        self._plans: dict[Hashable, tuple[Shot, ...]] = {}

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
        shots = self._plan(stage, actor, victim, origin, aimed_at)
        return injury.prospect(shots, wounds.health_of(stage, victim))

    def terms(self, stage: MechStage, actor: Mech, target: Mech, origin: Cell) -> tuple[Term, ...]:
        shot, *others = self._plan(stage, actor, target, origin, target.cell)
        names = [f"+ {weapon.name}" for *_, weapon in self._parts(stage, actor, target.cell)[1:]]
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
        parts, plan = (
            self._parts(stage, actor, cell),
            self._plan(stage, actor, target, origin, cell),
        )
        caught = [
            (victim, self._plan(stage, actor, victim, origin, cell))
            for victim in self.victims(stage, actor, target, origin)[1:]
        ]
        for bearer, _, weapon in parts:
            power.expend(stage, bearer, weapon)
        shared = await checks.attempt(stage, actor, plan[0].attack) if self.weapon.is_area else None
        await _land(stage, actor, target, parts, plan, shared, is_target=True)
        goes_off = shared is not None and successes(shared.result) > 0
        for victim, shots in caught if goes_off else ():
            await _land(stage, actor, victim, parts, shots, shared, is_target=False)
        await self.resound(stage, origin, cell, _BLAST * goes_off)

    def _parts(self, stage: MechStage, actor: Mech, at: Cell) -> list[Part]:
        parts: list[Part] = [(actor, single, single.weapon) for single in self._singly]
        if actor.sheet.detached and not self.weapon.is_area:
            for drone, strike in links.joining(stage, actor, at):
                parts.append((drone, strike, shaped(strike.arms, Weapon)))
        return parts

    def _plan(
        self, stage: MechStage, actor: Mech, victim: Mech, origin: Cell, at: Cell
    ) -> tuple[Shot, ...]:
        """A shot for each part. There is one wild die, which goes with the first."""
        key = self.matchup(stage, actor, victim, origin, at)
        if plan := self._plans.get(key):
            return plan
        parts, shots = self._parts(stage, actor, at), list[Shot]()
        penalty = aiming.multi_attack(len(parts), body.chassis(stage, actor).multi_nodal)
        for bearer, _, weapon in parts:
            cell = origin if bearer is actor else bearer.cell
            shot = aiming.plan(stage, actor, bearer, weapon, victim, cell, at)
            if parts[1:]:
                attack = shot.attack.plus((f"{len(parts)} attacks", penalty))
                shot = replace(shot, attack=replace(attack, wild=attack.wild and not shots))
            shots.append(shot)
        return stage.rules.memory.keep(self._plans, key, tuple(shots))


async def _land(
    stage: MechStage,
    actor: Mech,
    victim: Mech,
    parts: list[Part],
    plan: tuple[Shot, ...],
    shared: Thrown | None,
    *,
    is_target: bool,
) -> None:
    hits = []
    for (bearer, strike, _), shot in zip(parts, plan, strict=True):
        if victim.status != "up":
            break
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
