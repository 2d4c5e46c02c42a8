"""Speechcraft, miles from MOV, and Heart for playing in character."""

from collections.abc import Mapping
from typing import ClassVar

from engine.effects.terms import Check
from engine.entries.people import Approach
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import build_of
from engine.rules.customs import RESISTED_BY, Customs

BASE_MILES = 6
MOST_HEART = 3


class AetheriumCustoms(Customs[Sheet]):
    # Speechcraft both tells a lie and reads one.
    resisted_by: ClassVar[Mapping[Approach, Check]] = RESISTED_BY | {"bluff": "bluff"}

    def miles_a_day(self, stage: Ruin, actor: Bear) -> float:
        return BASE_MILES + build_of(stage, actor).move

    def inspire(self, stage: Ruin, actor: Bear) -> str:
        if actor.sheet.heart >= MOST_HEART:
            return ""
        actor.sheet.heart += 1
        return "1 Heart"
