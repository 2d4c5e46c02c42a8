"""Social skills, overland hexes, and a Hero point for playing in character."""

from engine.rules.circumstances import named
from engine.rules.customs import Argument, Customs
from engine.rules.display import Forecast
from engine.rules.system import Verdict
from engine.rules.uber.build import block_of
from engine.rules.uber.checks import Trial, check_pool, trial
from engine.rules.uber.hero_points import earn_point
from engine.rules.uber.sheet import Fighter, Sheet, UberStage

HEX_MILES = 5
BASIC_SUCCESS = 3


class UberCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: UberStage, actor: Fighter) -> float:
        block = block_of(stage.library, actor)
        return HEX_MILES * max(1, block.attributes.constitution // (2 if block.short else 1))

    def inspire(self, stage: UberStage, actor: Fighter) -> str:
        return earn_point(actor)

    def argument_odds(
        self, stage: UberStage, speaker: Fighter, listener: Fighter, argument: Argument
    ) -> Forecast:
        return _trial(stage, speaker, listener, argument).forecast()

    async def argue(
        self, stage: UberStage, speaker: Fighter, listener: Fighter, argument: Argument
    ) -> Verdict:
        verdict, _ = await _trial(stage, speaker, listener, argument).roll(stage, speaker)
        return verdict


def _trial(stage: UberStage, speaker: Fighter, listener: Fighter, argument: Argument) -> Trial:
    """A lie must get past Perception. Anything else needs a Basic Success, through Willpower."""
    approach, more = argument.approach, argument.edge + argument.leverage
    if approach == "bluff":
        return trial(stage, speaker, approach, (listener, "notice"), more)
    more += named(("Willpower", -block_of(stage.library, listener).willpower))
    return Trial(check_pool(stage, speaker, approach, more), BASIC_SUCCESS, opponent=listener)
