"""Travel, talk, and playing in character."""

from engine.rules.customs import Customs
from engine.rules.uber.sheet import Fighter, Sheet, UberStage


class UberCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: UberStage, actor: Fighter) -> float:
        return 12

    def inspire(self, stage: UberStage, actor: Fighter) -> str:
        return ""
