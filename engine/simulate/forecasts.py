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
from engine.simulate.deadlines import Lengths
from engine.simulate.statistics import Tally

SURPRISE = 2.0
"""What being surprised takes from the log of the odds."""
_SHOOTERS = ("shooter", "caster")
_FATAL_LOSSES = {True: Chance(1, 2), False: Chance(3, 4)}
"""A first guess at how many lost fights bring a death: with quarter and without."""
_USUAL_PRICE, _PRICE_SLOPE = -1.3, 0.5
"""The log of the odds that an even fight's win costs a life, and how that falls as a win nears."""


class Forecaster:
    def __init__(self, composer: Composer) -> None:
        self._composer, self._victories, self._prices = composer, Belief(), Belief()
        library, party = composer.library, composer.setting.sides[0].troops
        self._threat = threat_of(library, party)
        shooters = [one for one in party if creature_of(library, one).role in _SHOOTERS]
        self._shooting = threat_of(library, shooters) / self._threat
        self._doubt = 2.2 if any(troop.is_adjusted for troop in party) else 0.9
        """The ratings do not know a game master's own characters."""
        self._first_threat = composer.company.threat(composer.first_plan)
        self._descriptions: dict[Plan, Description] = {}
        self._untimed: dict[Plan, Estimate] = {}
        self._fatal_losses = dict(_FATAL_LOSSES)
        self._lengths: defaultdict[Plan, Lengths] = defaultdict(Lengths)
        self.worst_toll = 0.0
        """The greatest share of a batch of fights that brought a death."""

    def wins(self, plan: Plan) -> Estimate:
        cast = plan.untimed
        if cast not in self._untimed:
            self._untimed[cast] = self._victories.estimate(self._victory(cast))
        untimed = self._untimed[cast]
        if not plan.deadline:
            return untimed
        prompt = self._lengths[cast].within(plan.deadline)
        chance, in_time = chance_of(untimed.mean), chance_of(prompt.mean)
        doubt = untimed.variance * (1 - chance) ** 2 + prompt.variance * (1 - in_time) ** 2
        return Estimate(log_odds(chance * in_time), doubt / (1 - chance * in_time) ** 2)

    def deaths(self, plan: Plan) -> Estimate:
        """That anyone dies, in a fight that is lost or in one that is won."""
        cast = plan.untimed
        victory, price = self.wins(cast), self._prices.estimate(self._price(cast))
        fatal = self._fatal_losses[self._composer.gives_quarter(plan)].rate
        losing = chance_of(-victory.mean) * fatal
        winning = chance_of(victory.mean) * chance_of(price.mean)
        doubt = victory.variance * losing**2 + price.variance * winning**2
        return Estimate(log_odds(losing + winning), doubt / (losing + winning) ** 2)

    def deadlines(self, cast: Plan) -> range:
        return self._lengths[cast].deadlines if cast in self._lengths else range(0)

    def learn(self, plan: Plan, batch: Tally) -> None:
        """A fight that ran out of time counts as one that would have been won later."""
        cast, won, fatal_wins = plan.untimed, 0, 0
        for ending, times in batch.endings.items():
            is_late = ending.verdict != "win" and 0 < plan.deadline <= ending.rounds
            if ending.verdict == "win" or is_late:
                won, fatal_wins = won + times, fatal_wins + times * (ending.dead > 0)
                self._lengths[cast].add(ending.rounds, times, is_cut_short=is_late)
        self._victories.learn(self._victory(cast), Chance(won, batch.fights))
        self._untimed.clear()
        self.worst_toll = max(self.worst_toll, batch.deaths.rate)
        if won:
            self._prices.learn(self._price(cast), Chance(fatal_wins, won))
        quarter = self._composer.gives_quarter(plan)
        fatal, lost = self._fatal_losses[quarter]
        fatal, lost = fatal + batch.deaths.times - fatal_wins, lost + batch.fights - won
        self._fatal_losses[quarter] = Chance(fatal, lost)

    def _victory(self, cast: Plan) -> Description:
        """That the party wins, given the time."""
        if cast not in self._descriptions:
            self._descriptions[cast] = self._describe(cast)
        return self._descriptions[cast]

    def _price(self, cast: Plan) -> Description:
        """That a win costs a life. It is likelier in a close fight, by how much is to be learnt."""
        guess, features = self._victory(cast)
        own: dict[Hashable, float] = {"the rules": 1.2, "the slope": 0.2 * (guess - 2), cast: 0.3}
        kinds = {name: features[name] / 2 for name in self._composer.company.threats(cast)}
        return Description(_USUAL_PRICE - _PRICE_SLOPE * guess, own | kinds)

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
            "the party and the map": self._doubt,
            "the steepness": 1.2 * log(self._first_threat / threat),
            "the rank": 0.5 * (plan.leader_rank * led + plan.rank * (1 - led)),
            ("leader's rank", plan.leader_rank): 0.8 * led,
            "a wave": 2.0 * len(plan.late) / plan.size,
            "their courage": 0.5 * bolder,
            ("distance", plan.distance): 0.4,
            plan: 0.25,
            **{name: 1.2 * part for name, part in shares.items()},
        }
        sized = {name: size for name, size in features.items() if size}
        return Description(guess - SURPRISE * composer.shape.surprises, sized)
