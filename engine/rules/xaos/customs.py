"""Social combat, overland movement, and Destiny for playing in character."""

from engine.rules.circumstances import named, total
from engine.rules.customs import RESISTED_BY, Argument, Customs
from engine.rules.display import Forecast, Track
from engine.rules.system import Verdict
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import CHECKS, Trial, check_modifiers, hindrances
from engine.rules.xaos.describe import track_of
from engine.rules.xaos.sheet import PRIDE, Sheet
from engine.rules.xaos.wounds import Wound, inflict
from engine.world.events import Modifiers

MILES_FOR_TEN_FEET = 4


class XaosCustoms(Customs[Sheet]):
    def miles_a_day(self, stage: XaosStage, actor: Fighter) -> float:
        return max(1, MILES_FOR_TEN_FEET * build_of(stage, actor).block.speed / 10)

    def inspire(self, stage: XaosStage, actor: Fighter) -> str:
        actor.sheet.destiny += 1
        return "1 Destiny"

    def argument_odds(
        self, stage: XaosStage, speaker: Fighter, listener: Fighter, argument: Argument
    ) -> Forecast:
        return _attack(stage, speaker, listener, argument).forecast()

    async def argue(
        self, stage: XaosStage, speaker: Fighter, listener: Fighter, argument: Argument
    ) -> Verdict:
        return await _attack(stage, speaker, listener, argument).roll(stage, speaker)

    async def smart(
        self, stage: XaosStage, speaker: Fighter, listener: Fighter, verdict: Verdict
    ) -> None:
        """A verdict's degree is at least 1, so only the rolls can tell a tie from a near miss."""
        attack, defence = verdict.rolls
        loser = listener if verdict.success else speaker
        margin = verdict.degree if verdict.success else defence.total - attack.total
        if margin > 0 and (ego := self.composure(stage, loser)):
            # A house rule: no one word undoes someone who was whole.
            most = margin if ego.marked else max(1, sum(ego.groups) - 1)
            inflict(stage, loser, Wound(min(margin, most), track=PRIDE))

    def composure(self, stage: XaosStage, actor: Fighter) -> Track | None:
        has_ego = build_of(stage, actor).capacity[PRIDE]
        return track_of(stage, actor, PRIDE) if has_ego else None


def _attack(stage: XaosStage, speaker: Fighter, listener: Fighter, argument: Argument) -> Trial:
    """The approach's skill, or raw Presence against Presence if that has the better odds."""
    approach, name = argument.approach, argument.approach.capitalize()
    more = argument.edge + _capped(stage, speaker, argument.leverage)
    resistance = RESISTED_BY[approach]
    skill, attribute, _ = CHECKS[resistance]
    defence = (
        build_of(stage, listener).best_of(skill, attribute),
        *hindrances(stage, listener, attribute, resistance),
    )
    skilled = check_modifiers(stage, speaker, approach), defence
    raw = (
        (_presence(stage, speaker), *hindrances(stage, speaker, "presence", approach)),
        (_presence(stage, listener), *hindrances(stage, listener, "presence", resistance)),
    )
    mine, theirs = max(skilled, raw, key=lambda sides: total(sides[0]) - total(sides[1]))
    return Trial(name, mine + more, rival=theirs, opponent=listener)


def _presence(stage: XaosStage, actor: Fighter) -> tuple[str, int]:
    return "Presence", build_of(stage, actor).attributes.presence


def _capped(stage: XaosStage, speaker: Fighter, leverage: Modifiers) -> Modifiers:
    """The cap is at least 1, or most people could make no use of a secret at all."""
    most = max(1, build_of(stage, speaker).attributes.presence)
    return leverage + named(("Capped by Presence", min(0, most - total(leverage))))
