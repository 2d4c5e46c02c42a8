"""First Aid stops a wound from getting worse, and brings the senseless round."""

from collections.abc import Hashable

from engine.hexes.grid import Cell
from engine.rules.aid import Aid, Kit, best_kit
from engine.rules.display import Forecast
from engine.rules.uber import pool, wounds
from engine.rules.uber.chart import DAZED, INCAPACITATED, WOUNDED
from engine.rules.uber.checks import Trial, skill_pool
from engine.rules.uber.sheet import Fighter, Sheet, UberStage

MINOR, BASIC, STRONG = 2, 3, 4


class FirstAid(Aid[Sheet]):
    key, name = "first-aid", "First Aid"
    is_personal = True
    about = "Bring a friend round, or stop a wound from worsening. A Botch deepens the wound."

    def knack(self, stage: UberStage, actor: Fighter) -> Hashable:
        return stage.footing_on(actor), actor.sheet.wound, actor.sheet.bout.surprise

    def futility(self, stage: UberStage, patient: Fighter) -> str:
        is_needed = _can_be_roused(stage, patient) or wounds.is_worsening(stage, patient)
        return "" if is_needed else "First Aid can do nothing there"

    def forecast(self, stage: UberStage, actor: Fighter, cell: Cell) -> Forecast:
        return _trial(stage, actor, self.patient(stage, actor, cell)).forecast()

    def worth(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        patient = self.patient(stage, actor, cell)
        trial = _trial(stage, actor, patient)
        chance = trial.forecast().chance
        if _can_be_roused(stage, patient):
            return 1.2 * chance
        if patient.status == "down":
            return (0.3 if patient.is_npc else 0.8) * chance
        botch = 0.0 if trial.is_automatic else pool.chance_of_botch(trial.dice.size)
        return 0.45 * chance - 0.3 * botch

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        patient = self.patient(stage, actor, cell)
        trial = _trial(stage, actor, patient)
        if kit := best_kit(stage.library.carried(actor.gear, Kit)):
            stage.give(actor, kit.id, -1)
        verdict, botch = await trial.roll(stage, actor)
        rousing = _can_be_roused(stage, patient)
        deed = "bring $target round" if rousing else "stabilise $target"
        stage.say_attempt(actor, deed, verdict, patient)
        if verdict.success and rousing:
            wounds.rouse(stage, patient)
        elif verdict.success:
            patient.sheet.treated = True
        elif botch and patient.status == "up":
            wounds.worsen(stage, patient)


def _can_be_roused(stage: UberStage, patient: Fighter) -> bool:
    """It is senseless, and has no wound that would keep it down anyway."""
    bearable = INCAPACITATED if wounds.fights_on(stage, patient) else WOUNDED
    return bool(patient.sheet.senseless) and patient.sheet.wound <= bearable


def _needs(stage: UberStage, patient: Fighter) -> int:
    if _can_be_roused(stage, patient):
        return MINOR if patient.sheet.senseless == DAZED else BASIC
    return BASIC if patient.sheet.wound == WOUNDED else STRONG


def _trial(stage: UberStage, actor: Fighter, patient: Fighter) -> Trial:
    kit = best_kit(stage.library.carried(actor.gear, Kit))
    dice = skill_pool(stage, actor, "first-aid", ("Kit", kit.first_aid if kit else 0))
    return Trial(dice, _needs(stage, patient), unhurried=not stage.scene.fight)
