"""The reaction table, miles from Pace, and a benny for playing in character."""

from engine.rules.circumstances import named
from engine.rules.customs import Customs, Impression
from engine.rules.mechanoids import body
from engine.rules.mechanoids.sheet import Mech, MechStage, Sheet
from engine.world.events import Roll

MILES_A_PACE = 2
_D10 = tuple(range(1, 11))
_WORST, _BEST, _BAND = 2, 20, 4


class MechanoidsCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: MechStage, actor: Mech) -> float:
        return MILES_A_PACE * max(
            1, body.gait(stage, actor).pace + body.wound_penalty(stage, actor)
        )

    def inspire(self, stage: MechStage, actor: Mech) -> str:
        actor.sheet.bennies += 1
        return "a benny"

    def first_impression(self, stage: MechStage, speaker: Mech) -> Impression:
        """2d10 and Charisma, in bands of four from Hostile. The dice do not ace."""
        first, second = stage.dice_of(speaker, "Reaction").throw(_D10, 2)
        charisma = body.chassis(stage, speaker).charisma
        result = first + second + charisma
        roll = Roll("Reaction", f"2d10[{first} {second}]", named(("Charisma", charisma)), result)
        band = (min(max(result, _WORST), _BEST) - _WORST) // _BAND
        return Impression(band - 2, (roll,))
