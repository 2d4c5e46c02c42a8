"""What is expected of each plan for an encounter, from threat ratings and the fights so far."""

from collections import defaultdict
from collections.abc import Hashable
from math import fsum, log

from engine.generate.compositions import Composer
from engine.generate.creatures import creature_of
from engine.generate.plans import Plan
from engine.generate.threat import STEEPNESS, threat_of
from engine.simulate.beliefs import Belief, Description, Estimate, chance_of, log_odds
from engine.simulate.chances import Chance
from engine.simulate.statistics import Ending, Tally

SURPRISE = 2.0
"""What being surprised takes from the log of the odds."""
_SHOOTERS = ("shooter", "caster")
_FATAL_LOSSES = {True: Chance(2, 4), False: Chance(3, 4)}
"""A first guess at how many lost fights bring a death: with quarter and without."""
_DEADLINE_DOUBT, _MEMORY = 0.2, 0.8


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
        self._fatal_losses = dict(_FATAL_LOSSES)
        self._lengths: defaultdict[int, float] = defaultdict(float)
        """The rounds that wins have taken. Older fights count for less."""

    def wins(self, plan: Plan) -> Estimate:
        untimed = self._belief.estimate(self._victory(plan))
        if not plan.deadline:
            return untimed
        in_time = fsum(n for rounds, n in self._lengths.items() if rounds <= plan.deadline)
        chance = chance_of(untimed.mean)
        timed = chance * (in_time + 0.5) / (fsum(self._lengths.values()) + 1)
        variance = untimed.variance * ((1 - chance) / (1 - timed)) ** 2
        return Estimate(log_odds(timed), variance + _DEADLINE_DOUBT)

    def deaths(self, plan: Plan) -> Estimate:
        """That anyone dies, in a fight that is lost or in one that is won."""
        victory = self._belief.estimate(self._victory(plan))
        price = self._belief.estimate(self._price(plan))
        fatal = self._fatal_losses[self._composer.gives_quarter(plan)].rate
        losing = chance_of(-victory.mean) * fatal
        winning = chance_of(victory.mean) * chance_of(price.mean)
        variance = (victory if losing > winning else price).variance
        return Estimate(log_odds(losing + winning), variance)

    def longest_win(self) -> int:
        return max(self._lengths, default=0)

    def learn(self, plan: Plan, batch: Tally) -> None:
        """A fight that ran out of time counts as one that would have been won a round later."""

        def is_late(ending: Ending) -> bool:
            return ending.verdict != "win" and 0 < plan.deadline <= ending.rounds

        for rounds in self._lengths:
            self._lengths[rounds] *= _MEMORY
        won, fatal_wins = 0, 0
        for ending, times in batch.endings.items():
            if ending.verdict == "win" or is_late(ending):
                won, fatal_wins = won + times, fatal_wins + times * (ending.dead > 0)
                self._lengths[plan.deadline + 1 if is_late(ending) else ending.rounds] += times
        self._belief.learn(self._victory(plan), Chance(won, batch.fights))
        if won:
            self._belief.learn(self._price(plan), Chance(fatal_wins, won))
        quarter = self._composer.gives_quarter(plan)
        fatal, lost = self._fatal_losses[quarter]
        fatal, lost = fatal + batch.deaths.times - fatal_wins, lost + batch.fights - won
        self._fatal_losses[quarter] = Chance(fatal, lost)

    def _victory(self, plan: Plan) -> Description:
        """That the party wins, given the time."""
        plan = plan._replace(deadline=0) if plan.deadline else plan
        if plan not in self._descriptions:
            self._descriptions[plan] = self._describe(plan)
        return self._descriptions[plan]

    def _price(self, plan: Plan) -> Description:
        """That a win costs a life. It is likelier in a close fight, by how much is to be learnt."""
        guess, features = self._victory(plan)
        own: dict[Hashable, float] = {"lethality": 1.5, ("lethality", plan): 0.3}
        return Description(-1.5 - 0.7 * guess, {k: -0.7 * n for k, n in features.items()} | own)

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
