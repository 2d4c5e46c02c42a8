"""Attacks as actions: plain, power, called and charging."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.circumstances import cannot_run, named
from engine.rules.display import Term
from engine.rules.strikes import Charging, Prospect, Spread, Strike
from engine.rules.xaos import budget, fudge, kit
from engine.rules.xaos.blow import Plan, Style, plan_blow
from engine.rules.xaos.build import HEX_FEET, Fighter, XaosStage, build_of
from engine.rules.xaos.defence import Defence, defences, guard_of
from engine.rules.xaos.destiny import CALLED_SHOT, short_of
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.sheet import Sheet
from engine.rules.xaos.strike import OpposedStrike


class Attack(OpposedStrike):
    style = Style()
    label = "Attack"
    explains = "An opposed roll. Damage is your lead plus the weapon's, less armour."

    def __init__(self, stage: XaosStage, actor: Fighter, weapon: Weapon) -> None:
        self.weapon, self.about = weapon, self.explains
        self.use_gear(self.label, weapon)
        self.reach = kit.reach_of(stage, actor, weapon)
        self.arms, self.melee = weapon, kit.is_melee(weapon)
        self.loud = not {"bullets", "grenade"}.isdisjoint(weapon.properties)
        if "grenade" in weapon.properties:
            self.cover(Spread("burst", kit.GRENADE_RADIUS))
        elif "scatter" in weapon.properties:
            self.cover(Spread("cone", self.reach))
        elif "sweep" in weapon.properties:
            self.cover(Spread("sweep"))
        self.is_scarce = "grenade" in weapon.properties and weapon.id in actor.gear
        self._strikes = 2 if "fast" in weapon.properties else 1
        self._defences = ("slow" in weapon.properties) + self.style.power
        self._plans: dict[Hashable, Plan] = {}

    @property
    def edges(self) -> tuple[int, ...]:
        return tuple(feet // HEX_FEET for feet in self.weapon.ranges or ()) or (self.reach,)

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        parts = ["Second strike" if self._is_paid(actor) else "Combat"]
        parts += ["Defence"] * self._extra(actor)
        parts += ["Free"] * kit.free_actions_to_ready(actor, self.weapon)
        return " + ".join(parts)

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        if not self._is_paid(actor):
            if not actor.sheet.budget.combat:
                return budget.NO_COMBAT
            if reason := budget.lacks_either(actor, beyond=self._extra(actor)):
                return reason
        return self.unready(stage, actor)

    def unready(self, stage: XaosStage, actor: Fighter) -> str:
        return kit.unusable(stage, actor, self.weapon)

    def net(self, stage: XaosStage, actor: Fighter, gain: float) -> float:
        optional = self._extra(actor) - ("slow" in self.weapon.properties)
        return gain * self._strikes - optional * build_of(stage, actor).spare_defence

    def plan(
        self,
        stage: XaosStage,
        actor: Fighter,
        victim: Fighter,
        origin: Cell,
        aimed_at: Cell,
        defence: Defence | None = None,
    ) -> Plan:
        spot = stage.field.lie.spot(victim.cell)
        key = (
            stage.footing_on(actor),
            stage.rules.poise(stage, actor),
            self._bands[spot.distances[origin]],
            spot.cover[origin],
            spot.nature,
            stage.profiles[victim.id],
            guard_of(stage, actor, victim, origin),
            aimed_at == victim.cell,
            defence,
        )
        plan = self._plans.get(key)
        if plan is None:
            weapon = self.weapon
            defence = defence or defences(stage, actor, victim, weapon, origin)[0]
            plan = plan_blow(stage, actor, victim, weapon, self.style, origin, defence, aimed_at)
            stage.rules.memory.keep(self._plans, key, plan)
        return plan

    def prospect(
        self, stage: XaosStage, actor: Fighter, victim: Fighter, origin: Cell, aimed_at: Cell
    ) -> Prospect:
        return self.plan(stage, actor, victim, origin, aimed_at).odds(stage, victim, self.weapon)

    def terms(
        self, stage: XaosStage, actor: Fighter, target: Fighter, origin: Cell
    ) -> tuple[Term, ...]:
        plan = self.plan(stage, actor, target, origin, target.cell)
        armour = named(("Armour", -plan.blow.armour))
        return (
            Term("Attack", fudge.NOTATION, plan.attack),
            Term(plan.defence.name.capitalize(), fudge.NOTATION, plan.defence.modifiers),
            Term("Damage", "lead" if plan.blow.times else "none", plan.damage + armour),
        )

    def _extra(self, actor: Fighter) -> int:
        """Defensive Actions that it costs as well, for which Combat Actions can be traded."""
        return self._defences + (self.style.charge and not actor.sheet.budget.sprinted)

    def _is_paid(self, actor: Fighter) -> bool:
        is_owed = actor.sheet.budget.second_strike == self.weapon.id
        return is_owed and not self.style.charge and not self._extra(actor)

    def pay(self, stage: XaosStage, actor: Fighter) -> None:
        turn = actor.sheet.budget
        if turn.second_strike and self._is_paid(actor):
            turn.second_strike = ""
            return
        turn.combat -= 1
        turn.second_strike = self.weapon.id if self._strikes > 1 else ""
        for _ in range(self._extra(actor)):
            budget.pay_either(actor)


class PowerAttack(Attack):
    purpose = "manoeuvre"
    style, label = Style(power=True), "Power attack"
    explains = "Add your Strength to the damage, and pierce half as much armour."


class CalledShot(Attack):
    purpose = "manoeuvre"
    style, label = Style(called=True), "Called shot"
    explains = "Any hit has the weapon's critical effect."

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        return f"{super().cost(stage, actor)} + {CALLED_SHOT} Destiny"

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        return short_of(actor, CALLED_SHOT) or super().hindrance(stage, actor)

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        """Minds keep their Destiny for staying alive."""
        return False

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.destiny -= CALLED_SHOT
        stage.say(actor, f"spend {CALLED_SHOT} Destiny on a called shot")
        await super().perform(stage, actor, cell)


class SightedShot(Attack):
    def __init__(self, stage: XaosStage, actor: Fighter, weapon: Weapon, sighters: int) -> None:
        self.style = Style(sighted_by=sighters)
        super().__init__(stage, actor, weapon)


class Charge(Charging[Sheet], Attack):
    style, label = Style(charge=True), "Charge"
    explains = "Sprint in and strike at −1, adding your Strength or Agility to the damage."

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        reason = cannot_run(stage, actor) or ("" if self.run(stage, actor) else "No movement left")
        return reason or super().hindrance(stage, actor)

    def run(self, stage: XaosStage, actor: Fighter) -> int:
        turn = actor.sheet.budget
        return turn.move if turn.sprinted else turn.move + turn.pace

    def pay(self, stage: XaosStage, actor: Fighter) -> None:
        super().pay(stage, actor)
        if not actor.sheet.budget.sprinted:
            sprint(actor)


def weapon_of(action: Strike[Sheet]) -> Weapon:
    assert isinstance(action, Attack)
    return action.weapon


def cannot_sprint(stage: XaosStage, actor: Fighter) -> str:
    turn = actor.sheet.budget
    if reason := cannot_run(stage, actor):
        return reason
    return "Already sprinting" if turn.sprinted else "" if turn.pace else "No movement left"


def sprint(actor: Fighter) -> None:
    turn = actor.sheet.budget
    turn.move += turn.pace
    turn.sprinted = True


def attacks_with(stage: XaosStage, actor: Fighter, weapon: Weapon) -> list[Action[Sheet]]:
    build = build_of(stage, actor)
    kinds: list[type[Attack]] = [Attack]
    if kit.is_melee(weapon) and weapon.id != kit.FISTS:
        kinds.append(Charge)
        if "two-handed" in weapon.properties and build.attributes.strength > 0:
            kinds.append(PowerAttack)
    if build.block.destiny and has_critical(weapon):
        kinds.append(CalledShot)
    return [kind(stage, actor, weapon) for kind in kinds]


def has_critical(weapon: Weapon) -> bool:
    extras = weapon.critical_damage or weapon.critical_piercing or weapon.on_critical
    return bool(extras) or "blackout" in weapon.properties or weapon.element == "sonic"
