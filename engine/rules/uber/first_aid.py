"""First Aid stops a wound from getting worse, and brings the senseless round."""

from engine.dice.odds import mean
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.display import Forecast
from engine.rules.uber import pool, wounds
from engine.rules.uber.chart import DAZED, KILLED, WOUNDED
from engine.rules.uber.checks import Trial, skill_pool
from engine.rules.uber.entries import Supply
from engine.rules.uber.sheet import Fighter, Sheet, UberStage

MINOR, BASIC, STRONG = 2, 3, 4


class FirstAid(Action[Sheet]):
    key, name, purpose, aim, effort = "first-aid", "First Aid", "aid", "friend", "action"
    about = "Bring a friend round, or stop a wound from worsening. A Botch deepens the wound."

    def refuses(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> str:
        reason = super().refuses(stage, actor, cell, origin)
        return reason or ("" if _case(stage, actor, cell) else "First Aid can do nothing there")

    def forecast(self, stage: UberStage, actor: Fighter, cell: Cell) -> Forecast:
        case = _case(stage, actor, cell)
        return _trial(stage, actor, case[1]).forecast() if case else Forecast()

    def worth(self, stage: UberStage, actor: Fighter, cell: Cell, origin: Cell) -> float:
        case = _case(stage, actor, cell)
        if not case:
            return 0.0
        patient, trial = case[0], _trial(stage, actor, case[1])
        chance = trial.forecast().chances[0][1]
        if patient.status == "down":
            return 1.2 * chance
        botch = 0.0 if trial.is_automatic else mean(pool.odds(trial.dice.size), lambda t: t.botch)
        return 0.45 * chance - 0.3 * botch

    async def perform(self, stage: UberStage, actor: Fighter, cell: Cell) -> None:
        case = _case(stage, actor, cell)
        assert case
        patient, trial = case[0], _trial(stage, actor, case[1])
        if kit := _kit(stage, actor):
            stage.give(actor, kit.id, -1)
        verdict, botch = await trial.roll(stage, actor)
        rousing = _can_be_roused(patient)
        deed = "bring $target round" if rousing else "stabilise $target"
        says = deed if verdict.success else f"fail to {deed}"
        stage.say(actor, says, patient, verdict.rolls, verdict.success)
        if verdict.success and rousing:
            wounds.rouse(stage, patient)
        elif verdict.success:
            patient.sheet.treated = True
        elif botch and patient.status == "up":
            wounds.worsen(stage, patient)


def _can_be_roused(patient: Fighter) -> bool:
    return bool(patient.sheet.senseless) and patient.sheet.wound < KILLED


def _case(stage: UberStage, actor: Fighter, cell: Cell) -> tuple[Fighter, int] | None:
    """The patient in a cell, and the successes needed."""
    patient = stage.friend_at(actor, cell)
    if patient and _can_be_roused(patient):
        return patient, MINOR if patient.sheet.senseless == DAZED else BASIC
    if patient and wounds.is_worsening(stage, patient):
        return patient, BASIC if patient.sheet.wound == WOUNDED else STRONG
    return None


def _kit(stage: UberStage, actor: Fighter) -> Supply | None:
    kits = [one for one in stage.library.carried(actor.gear, Supply) if one.first_aid]
    return max(kits, key=lambda one: one.first_aid, default=None)


def _trial(stage: UberStage, actor: Fighter, needs: int) -> Trial:
    kit = _kit(stage, actor)
    dice = skill_pool(stage, actor, "first-aid", ("Kit", kit.first_aid if kit else 0))
    return Trial(dice, needs, unhurried=not stage.scene.fight)
