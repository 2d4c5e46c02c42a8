"""Attacks as actions. One may be several shots: a volley, or with synchronous drones."""

from typing import NamedTuple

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
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.injury import Shot
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet
from engine.rules.strikes import Prospect, Spread, Strike, result_of
from engine.world.events import Roll


class Part(NamedTuple):
    """One weapon's share in an attack."""

    bearer: Mech
    weapon: Weapon
    shot: Shot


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

    def gain(self, stage: MechStage, actor: Mech, target: Mech, origin: Cell) -> float:
        gain = super().gain(stage, actor, target, origin)
        drain = sum(weapon.drain for weapon in self.weapons if weapon.pack)
        price = power.POWER_WORTH * (self._draw + drain / power.CHARGES_A_POINT)
        return max(gain - price, gain / 2) if gain > 0 else gain

    def prospect(
        self, stage: MechStage, actor: Mech, victim: Mech, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        shots = tuple(part.shot for part in self._parts(stage, actor, victim, origin, aimed_at))
        return injury.prospect(shots, wounds.health_of(stage, victim))

    def terms(self, stage: MechStage, actor: Mech, target: Mech, origin: Cell) -> tuple[Term, ...]:
        first, *others = self._parts(stage, actor, target, origin, target.cell)
        shot = first.shot
        return (
            shot.attack.term,
            to_reach(shot.against, shot.target),
            shot.damage.term,
            to_reach("Toughness", shot.toughness),
            *(part.shot.attack._replace(name=f"+ {part.weapon.name}").term for part in others),
        )

    async def deliver(self, stage: MechStage, actor: Mech, target: Mech) -> None:
        """All is planned before anything is rolled, for it all happens at once."""
        origin, cell = actor.cell, target.cell
        victims = self.victims(stage, actor, target, origin)
        plans = [self._parts(stage, actor, victim, origin, cell) for victim in victims]
        for part in plans[0]:
            power.expend(stage, part.bearer, part.weapon)
        shared = None
        if self.weapon.is_area:
            shared = await checks.attempt(stage, actor, plans[0][0].shot.attack)
        for victim, parts in zip(victims, plans, strict=True):
            if victim is target or (shared and successes(shared.result)):
                await self._land(stage, actor, victim, parts, shared, is_target=victim is target)
        await self.resound(
            stage, origin, cell, blast=4 if shared and successes(shared.result) else 0
        )

    async def _land(
        self,
        stage: MechStage,
        actor: Mech,
        victim: Mech,
        parts: list[Part],
        shared: Thrown | None,
        *,
        is_target: bool,
    ) -> None:
        hits: list[tuple[Part, int, knockback.Knock]] = []
        for part in parts:
            if victim.status != "up":
                break
            shot = part.shot
            thrown = shared or await checks.attempt(stage, actor, shot.attack, shot.target)
            raises = successes(thrown.result, shot.target) - 1
            rolls = thrown.roll, Roll(shot.against, "", (), shot.target)
            result = result_of(hit=raises >= 0, fumble=thrown.result == CRITICAL_FAILURE)
            Attack(part.weapon).announce(
                stage, part.bearer, victim, rolls, result, is_target=is_target
            )
            if raises >= 0:
                knock = knockback.Knock()
                if part.weapon.is_melee:
                    knock = await knockback.choose(stage, actor, shot, raises)
                damage = shot.damage_with(raises - knock.raises)
                note = "a raise; " * (raises > knock.raises)
                harm = await wounds.take_damage(
                    stage, victim, damage, shot.toughness, note=note, by=actor
                )
                hits.append((part, harm, knock))
        for part, harm, knock in hits:
            await Attack(part.weapon).follow_through(stage, part.bearer, victim, harm)
            await knockback.suffer(stage, victim, part.bearer.cell, knock)

    def _parts(
        self, stage: MechStage, actor: Mech, victim: Mech, origin: Cell, at: Cell
    ) -> list[Part]:
        """There is one wild die, which goes with the first."""
        used = [(actor, weapon, origin) for weapon in self.weapons]
        for drone in () if self.weapon.is_area else links.in_step(stage, actor):
            hexes = stage.grid.distance(drone.cell, at)
            used += [
                (drone, weapon, drone.cell)
                for weapon in body.weapons(stage, drone)
                if hexes <= weapon.reach and not weapon.is_area and stage.sees(drone, at)
                if not power.unusable(stage, drone, weapon)
            ][:1]
        penalty = aiming.multi_attack(len(used), body.chassis(stage, actor).multi_nodal)
        parts: list[Part] = []
        for bearer, weapon, cell in used:
            shot = aiming.plan(stage, actor, bearer, weapon, victim, cell, at)
            if used[1:]:
                attack = shot.attack.plus((f"{len(used)} attacks", penalty))
                shot = shot._replace(attack=attack._replace(wild=attack.wild and not parts))
            parts.append(Part(bearer, weapon, shot))
        return parts

    @property
    def _draw(self) -> int:
        return sum(weapon.draw for weapon in self.weapons)


def attacks_of(stage: MechStage, actor: Mech) -> list[Attack]:
    found = [Attack(weapon) for weapon in body.arsenal(stage, actor)]
    guns = [w for w in body.weapons(stage, actor) if w.skill == "shooting" and not w.is_area]
    if guns[1:] and body.chassis(stage, actor).multi_nodal:
        found.append(Attack(*guns))
    return found
