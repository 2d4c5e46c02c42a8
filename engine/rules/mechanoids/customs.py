"""Travel, talk, and playing in character."""

from engine.rules.customs import Customs
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet


class MechanoidsCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: MechStage, actor: Mech) -> float:
        return 12

    def inspire(self, stage: MechStage, actor: Mech) -> str:
        actor.sheet.bennies += 1
        return "a benny"
