"""Travel, talk, and playing in character."""

from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.customs import Customs


class AetheriumCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: Ruin, actor: Bear) -> float:
        return 12

    def inspire(self, stage: Ruin, actor: Bear) -> str:
        return ""
