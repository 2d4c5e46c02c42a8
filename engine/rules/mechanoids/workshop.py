"""Looking after a body: field repairs, and what goes on the hard points."""

from engine.dice.odds import mean
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.aid import Aid
from engine.rules.display import Forecast
from engine.rules.mechanoids import aiming, body, checks, wounds
from engine.rules.mechanoids.acing import Trait
from engine.rules.mechanoids.entries import Weapon
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet


class Repair(Aid[Sheet]):
    key, name = "repair", "Field repair"
    about = "Mend a wound, or two on a raise. There is one try until the next wound."

    def futility(self, stage: MechStage, patient: Mech) -> str:
        if not patient.sheet.wounds:
            return "Not wounded"
        return "Already tried" if patient.sheet.patched else ""

    def forecast(self, stage: MechStage, actor: Mech, cell: Cell) -> Forecast:
        return checks.chance_of(self._trait(stage, actor))

    def worth(self, stage: MechStage, actor: Mech, cell: Cell, origin: Cell) -> float:
        """Out of danger, the one try is left to whoever is best at it."""
        patient, chance = self.patient(stage, actor, cell), self._trait(stage, actor).chance()
        if stage.scene.fight:
            return chance * (0.9 if patient.status == "down" else 0.12 * patient.sheet.wounds)
        near = [a for a in stage.members() if stage.at(a.cell) is a]
        near = [a for a in near if stage.grid.distance(a.cell, cell) <= self.reach]
        return 0.0 if any(self._trait(stage, a).chance() > chance for a in near) else 0.25

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        patient = self.patient(stage, actor, cell)
        patient.sheet.patched = True
        mended, rolls = await checks.make(stage, actor, self._trait(stage, actor))
        says = "weld $target together" if mended else "fail to repair $target"
        stage.say(actor, says, patient, rolls, mended > 0)
        if mended:
            wounds.mend(stage, patient, min(2, mended))

    def _trait(self, stage: MechStage, actor: Mech) -> Trait:
        return body.skill(stage, actor, "repair", "tinker").plus(body.multi_action(actor))


class Mount(Action[Sheet]):
    purpose, is_personal = "equip", True
    about = "Put it on a hard point. With none free, it replaces your weakest of its kind."

    def __init__(self, weapon: Weapon) -> None:
        self.weapon = weapon
        self.use_gear("Mount", weapon)

    def hindrance(self, stage: MechStage, actor: Mech) -> str:
        if self.item in actor.sheet.mounted:
            return "Already mounted"
        if not body.chassis(stage, actor).hard_points:
            return "No hard point for it"
        return "Not in a fight" if stage.scene.fight else ""

    def worth(self, stage: MechStage, actor: Mech, cell: Cell, origin: Cell) -> float:
        old = self._displaced(stage, actor)
        if old and _kind(old) != _kind(self.weapon):
            return 0.0
        return 0.01 * (
            _rating(stage, actor, self.weapon) - (_rating(stage, actor, old) if old else 0)
        )

    async def perform(self, stage: MechStage, actor: Mech, cell: Cell) -> None:
        old = self._displaced(stage, actor)
        actor.sheet.mounted = [*(w.id for w in body.mounted(stage, actor) if w != old), self.item]
        stage.refresh(actor)
        instead = f" in place of the {old.name}" if old else ""
        stage.say(actor, f"mount the {self.weapon.name}{instead}")

    def _displaced(self, stage: MechStage, actor: Mech) -> Weapon | None:
        fitted = body.mounted(stage, actor)
        if len(fitted) < body.chassis(stage, actor).hard_points:
            return None
        return min(fitted, key=lambda w: (_kind(w) != _kind(self.weapon), _rating(stage, actor, w)))


def _kind(weapon: Weapon) -> tuple[bool, bool, bool]:
    return weapon.is_melee, weapon.is_area, weapon.draw > 0


def _rating(stage: MechStage, actor: Mech, weapon: Weapon) -> float:
    return mean(aiming.damage_of(stage, actor, weapon).results(), float) + weapon.piercing / 2
