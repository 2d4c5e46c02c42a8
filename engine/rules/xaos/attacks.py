"""Attacks as actions: plain, power, called and charging."""

from engine.hexes.grid import Cell
from engine.rules.action import Action, Purpose
from engine.rules.display import Forecast, Term
from engine.rules.movement import affordable, route, walk
from engine.rules.xaos import budget, fudge, kit
from engine.rules.xaos.blow import Style, area_of
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.destiny import CALLED_SHOT, short_of
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.sheet import Sheet
from engine.rules.xaos.strike import attack_worth, default_plan, strike
from engine.world.events import Modifiers

_GRENADE_KEPT = 0.45
"""What a mind thinks a grenade is worth unthrown."""


class Attack(Action[Sheet]):
    purpose: Purpose = "attack"
    aim = "foe"
    style = Style()
    label = "Attack"
    explains = "An opposed roll. Damage is your lead plus the weapon's, less armour."

    def __init__(self, stage: XaosStage, actor: Fighter, weapon: Weapon) -> None:
        self.weapon, self.item, self.about = weapon, weapon.id, self.explains
        self.key = f"{self.label.lower().replace(' ', '-')}:{weapon.id}"
        self.name = f"{self.label}: {weapon.name}"
        self.reach = kit.reach_of(stage, actor, weapon)
        self.is_scarce = "grenade" in weapon.properties and weapon.id in actor.gear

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
        return kit.unusable(stage, actor, self.weapon)

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        gain = attack_worth(stage, actor, self.weapon, self.style, cell, origin)
        if self.is_scarce:
            gain -= _GRENADE_KEPT * actor.is_member
        if "fast" in self.weapon.properties:
            gain *= 2
        optional = self._extra(actor) - ("slow" in self.weapon.properties)
        return gain - optional * budget.defence_worth(stage, actor) / 2 if optional else gain

    def forecast(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Forecast:
        target, origin = stage.at(cell), self._origin(stage, actor, cell)
        assert target
        plan = default_plan(stage, actor, target, self.weapon, self.style, origin, cell)
        odds = plan.odds(stage, target, self.weapon)
        armour: Modifiers = (("Armour", -plan.blow.armour),) if plan.blow.armour else ()
        terms = (
            Term("Attack", fudge.NOTATION, plan.attack),
            Term(plan.defence.name.capitalize(), fudge.NOTATION, plan.defence.modifiers),
            Term("Damage", "lead" if plan.blow.times else "none", plan.damage + armour),
        )
        area = tuple(area_of(stage, actor, self.weapon, cell, origin))
        return Forecast((("Hit", odds.hit), ("Drop", odds.drop)), terms, area)

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        target = stage.at(cell)
        assert target
        self._pay(actor)
        await strike(stage, actor, self.weapon, target, self.style)

    def _origin(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Cell:
        return actor.cell

    def _extra(self, actor: Fighter) -> int:
        """Defensive Actions that it costs as well, for which Combat Actions can be traded."""
        sprints = self.style.charge and not actor.sheet.budget.sprinted
        return ("slow" in self.weapon.properties) + self.style.power + sprints

    def _is_paid(self, actor: Fighter) -> bool:
        is_owed = actor.sheet.budget.second_strike == self.weapon.id
        return is_owed and not self.style.charge and not self._extra(actor)

    def _pay(self, actor: Fighter) -> None:
        turn = actor.sheet.budget
        if self._is_paid(actor):
            turn.second_strike = ""
            return
        turn.combat -= 1
        turn.second_strike = self.weapon.id if "fast" in self.weapon.properties else ""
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

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        """Minds keep their Destiny for staying alive."""
        return 0.0

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.destiny -= CALLED_SHOT
        stage.say(actor, f"spend {CALLED_SHOT} Destiny on a called shot")
        await super().perform(stage, actor, cell)


class Charge(Attack):
    purpose = "manoeuvre"
    style, label = Style(charge=True), "Charge"
    explains = "Sprint in and strike at −1, adding your Strength or Agility to the damage."

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        reason = _cannot_run(stage, actor) or ("" if _run_left(actor) else "No movement left")
        return reason or super().hindrance(stage, actor)

    def refuses(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> str:
        reason = super().refuses(stage, actor, cell, origin)
        if reason != "Too far":
            return reason or "Too close for a run-up"
        return "" if self._run_up(stage, actor, cell) else "Too far, or the way is blocked"

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        gain = super().worth(stage, actor, cell, self._origin(stage, actor, cell))
        return gain - stage.rules.risk_of_moving(stage, actor)

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        path, target = self._run_up(stage, actor, cell), stage.at(cell)
        assert target
        self._pay(actor)
        if not actor.sheet.budget.sprinted:
            sprint(actor)
        stage.say(actor, "charge $target", target)
        await walk(stage, actor, path)
        arrived = actor.status == "up" and not stage.has(actor, "helpless")
        if arrived and not super().refuses(stage, actor, cell, actor.cell):
            await strike(stage, actor, self.weapon, target, self.style)

    def _origin(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Cell:
        return self._run_up(stage, actor, cell)[-1]

    def _run_up(self, stage: XaosStage, actor: Fighter, cell: Cell) -> list[Cell]:
        hexes = _run_left(actor)
        if stage.grid.distance(actor.cell, cell) > hexes + self.reach:
            return []
        path = route(stage, actor, cell)[: -self.reach]
        clear = path and not any(stage.field.is_hazard(step) for step in path)
        clear = clear and stage.sees(actor, cell, path[-1])
        return path if clear and affordable(stage, actor, path, hexes) == path else []


def _run_left(actor: Fighter) -> int:
    """The hexes that it can still cover at a sprint."""
    turn = actor.sheet.budget
    return turn.move if turn.sprinted else turn.move + turn.pace


def _cannot_run(stage: XaosStage, actor: Fighter) -> str:
    flags = stage.profile(actor).flags
    return flags.get("no-sprint") or flags.get("grounded") or flags.get("half-actions", "")


def cannot_sprint(stage: XaosStage, actor: Fighter) -> str:
    turn = actor.sheet.budget
    if reason := _cannot_run(stage, actor):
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
