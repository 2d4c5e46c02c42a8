"""Travel, talk, and playing in character."""

from engine.rules.customs import Customs
from engine.rules.xaos.build import Fighter, XaosStage
from engine.rules.xaos.sheet import Sheet


class XaosCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: XaosStage, actor: Fighter) -> float:
        return 12

    def inspire(self, stage: XaosStage, actor: Fighter) -> str:
        actor.sheet.destiny += 1
        return "1 Destiny"
