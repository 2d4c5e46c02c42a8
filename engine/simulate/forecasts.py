"""What is expected of each plan for an encounter, from threat ratings and the fights so far."""

from collections.abc import Hashable
from math import fsum, log

from engine.generate.compositions import Composer
from engine.generate.creatures import creature_of
from engine.generate.plans import Plan
from engine.generate.threat import STEEPNESS, threat_of
from engine.simulate.beliefs import Belief, Description, Estimate
from engine.simulate.statistics import Tally

SURPRISE = 2.0
"""What being surprised takes from the log of the odds."""
_SHOOTERS = ("shooter", "caster")
_LETHALITY = {True: 0.4, False: 1.1}
"""Fights with a death, for each one that is lost: with quarter and without."""
_LOSSES_TO_LEARN = 5


class Forecaster:
    def __init__(self, composer: Composer) -> None:
        self._composer, self._belief = composer, Belief()
        library, party = composer.library, composer.setting.sides[0].troops
        self._threat = threat_of(library, party)
        shooters = [one for one in party if creature_of(library, one).role in _SHOOTERS]
        self._shooting = threat_of(library, shooters) / self._threat
        self._doubt = 3.0 if any(troop.is_adjusted for troop in party) else 1.5
        """The ratings do not know a game master's own characters."""
        self._first_threat = composer.company.threat(composer.first_plan)
        self._descriptions: dict[Plan, Description] = {}
        self._losses, self._deaths = dict.fromkeys(_LETHALITY, 0), dict.fromkeys(_LETHALITY, 0)

    def odds(self, plan: Plan) -> Estimate:
        return self._belief.estimate(self._described(plan))

    def lethality(self, quarter: bool) -> float:
        deaths = self._deaths[quarter] + _LOSSES_TO_LEARN * _LETHALITY[quarter]
        return deaths / (self._losses[quarter] + _LOSSES_TO_LEARN)

    def learn(self, plan: Plan, batch: Tally) -> None:
        self._belief.learn(self._described(plan), batch.wins)
        quarter = self._composer.gives_quarter(plan)
        self._losses[quarter] += batch.fights - batch.wins.times
        self._deaths[quarter] += batch.deaths.times

    def _described(self, plan: Plan) -> Description:
        if plan not in self._descriptions:
            self._descriptions[plan] = self._describe(plan)
        return self._descriptions[plan]

    def _describe(self, plan: Plan) -> Description:
        composer, creatures = self._composer, self._composer.library.creatures
        threats = composer.company.threats(plan)
        threat = fsum(threats.values())
        shares = {name: part / threat for name, part in threats.items()}
        edge = log(self._threat / threat)
        shooting = fsum(part for name, part in shares.items() if creatures[name].role in _SHOOTERS)
        farther = log(plan.distance / composer.first_plan.distance)
        courage = fsum(part * creatures[name].courage for name, part in shares.items())
        bolder = 0.0 if plan.courage is None else plan.courage - courage
        led = composer.company.leader_threat(plan) / threat
        guess = STEEPNESS * edge + farther * (self._shooting - shooting) - 0.6 * bolder
        features: dict[Hashable, float] = {
            "party and map": self._doubt,
            "steepness": 1.5 * log(self._first_threat / threat),
            "rank": 0.5 * (plan.leader_rank * led + plan.rank * (1 - led)),
            ("leader's rank", plan.leader_rank): 0.8 * led,
            "wave": 2.0 * len(plan.late) / plan.size,
            "courage": 0.5 * bolder,
            ("distance", plan.distance): 0.4,
            plan: 0.25,
            **{("kind", name): 1.5 * part for name, part in shares.items()},
        }
        sized = {name: size for name, size in features.items() if size}
        return Description(guess - SURPRISE * composer.shape.surprises, sized)
