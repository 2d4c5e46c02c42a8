"""Looking after people and gear: first aid, reloading, drawing and dressing."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.aid import Aid, best_kit
from engine.rules.conditions import cure
from engine.rules.display import Forecast
from engine.rules.xaos import kit
from engine.rules.xaos.build import Fighter, XaosStage, build_of, level_of
from engine.rules.xaos.checks import Trial, skill_modifiers
from engine.rules.xaos.entries import Armour, Supply, Weapon
from engine.rules.xaos.sheet import BODY, MIND, PRIDE, Sheet
from engine.rules.xaos.wounds import heal, is_blacked_out, worst_track

STAUNCH = 2
GRIEVOUS = 3


class FirstAid(Aid[Sheet]):
    """Treats the most urgent thing: shock, then bleeding, then the worst wound."""

    key, name, is_personal = "first-aid", "First aid", True
    about = "Stabilise, stop bleeding, or heal a box for each level of success. A kit helps."

    def knack(self, stage: XaosStage, actor: Fighter) -> Hashable:
        return stage.footing_on(actor), actor.sheet.wounds[MIND], actor.sheet.wounds[PRIDE]

    def futility(self, stage: XaosStage, patient: Fighter) -> str:
        if patient.sheet.dies_at is not None or "bleeding" in patient.conditions:
            return ""
        if not patient.sheet.wounds[BODY] and not patient.sheet.wounds[MIND]:
            return "Not wounded"
        return "" if _treatable(stage, patient) else "First aid can do no more"

    def forecast(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Forecast:
        return self._trial(stage, actor, self.patient(stage, actor, cell))[0].forecast()

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        patient = self.patient(stage, actor, cell)
        need = (1 - stage.rules.vigour(patient)) ** 2 / 2
        if patient.status == "down":
            need = 1.5 if patient.sheet.dies_at is not None else 0.8
        elif "bleeding" in patient.conditions:
            need += 0.4
        return need * self.forecast(stage, actor, cell).chance

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        patient = self.patient(stage, actor, cell)
        trial, supply = self._trial(stage, actor, patient)
        if supply:
            stage.give(actor, supply.id, -1)
        verdict = await trial.roll(stage, actor)
        dying = patient.sheet.dies_at is not None
        track = worst_track(stage, patient, _treatable(stage, patient))
        deed = "stabilise $target" if dying else "treat $target"
        stage.say_attempt(actor, deed, verdict, patient)
        if dying:
            patient.sheet.dies_at = None if verdict.success else patient.sheet.dies_at
        elif "bleeding" in patient.conditions:
            if verdict.success:
                cure(stage, patient, "bleeding")
        else:
            patient.sheet.treated[track] += 1
            if verdict.success:
                heal(stage, patient, verdict.degree, track)

    def _trial(
        self, stage: XaosStage, actor: Fighter, patient: Fighter
    ) -> tuple[Trial, Supply | None]:
        track, grievous = worst_track(stage, patient, _treatable(stage, patient)), False
        if patient.sheet.dies_at is not None:
            difficulty = patient.sheet.overflow[BODY]
        elif "bleeding" in patient.conditions:
            difficulty = STAUNCH
        else:
            boxes = build_of(stage, patient).boxes[track]
            difficulty = level_of(patient.sheet.wounds[track], boxes)
            grievous = difficulty == GRIEVOUS
        kits = stage.library.carried(actor.gear, Supply)
        supply = best_kit(one for one in kits if one.treats_grievous or not grievous)
        modifiers = skill_modifiers(stage, actor, "first-aid", "intellect")
        if supply:
            modifiers += ((supply.name.capitalize(), supply.first_aid),)
        return Trial("First aid", modifiers, difficulty), supply


def _treatable(stage: XaosStage, patient: Fighter) -> list[int]:
    """Each track allows so many rolls until it is clear. Rousing the senseless has no limit."""
    sheet, stats = patient.sheet, build_of(stage, patient).attributes
    if is_blacked_out(stage, patient):
        return [MIND]
    limits = (BODY, stats.fortitude), (MIND, stats.willpower)
    return [t for t, limit in limits if sheet.wounds[t] and sheet.treated[t] < max(1, limit)]


class Reload(Action[Sheet]):
    purpose, is_personal = "reload", True
    about = "Fill it up. An empty gun is also reloaded when you fire it."

    def __init__(self, weapon: Weapon) -> None:
        self.weapon = weapon
        self.use_gear("Reload", weapon)

    def cost(self, stage: XaosStage, actor: Fighter) -> str:
        return "Free"

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        if kit.loaded(actor, self.weapon) == self.weapon.clip:
            return "Fully loaded"
        if not kit.spare_rounds(actor, self.weapon):
            return "Out of ammunition"
        return stage.rules.lacks(actor, "free")

    def tempts(self, stage: XaosStage, actor: Fighter) -> bool:
        """In a fight, a gun is reloaded as it is fired."""
        return False

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        return 0.01

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        kit.reload(stage, actor, self.weapon)


class Draw(Action[Sheet]):
    purpose, effort, is_personal = "equip", "free", True
    about = "Take it in hand. Only a weapon in hand can parry."

    def __init__(self, weapon: Weapon) -> None:
        self.use_gear("Draw", weapon)

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        if actor.sheet.in_hand == self.item:
            return "Already in hand"
        return stage.profiles[actor.id].flags.get("disarmed", "")

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        actor.sheet.in_hand = self.item
        stage.say(actor, f"draw the {stage.library.gear[self.item].name}")


class Wear(Action[Sheet]):
    purpose, is_personal = "equip", True

    def __init__(self, armour: Armour) -> None:
        self.armour, self.about = armour, armour.text
        self.use_gear("Put on", armour, key="wear")

    def hindrance(self, stage: XaosStage, actor: Fighter) -> str:
        if self.item in (actor.sheet.armour, actor.sheet.shield):
            return "Already worn"
        return "Not in a fight" if stage.scene.fight else ""

    def worth(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        slot = actor.sheet.shield if self.armour.weight == "shield" else actor.sheet.armour
        gain = self._rating(stage, actor, self.armour)
        return 0.01 * (gain - self._rating(stage, actor, kit.worn(stage, actor, slot)))

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        put_on(actor.sheet, self.armour)
        stage.refresh(actor)
        stage.say(actor, f"put on the {self.armour.name}")

    def _rating(self, stage: XaosStage, actor: Fighter, armour: Armour | None) -> int:
        if not armour:
            return 0
        weak = kit.lacking(armour.strength, build_of(stage, actor).attributes.strength)
        return armour.defence + armour.bullet_resistance - 2 * weak


def put_on(sheet: Sheet, armour: Armour) -> None:
    if armour.weight == "shield":
        sheet.shield = armour.id
    else:
        sheet.armour = armour.id
