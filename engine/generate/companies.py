"""Who may be in an encounter of a theme and a shape, and which of them make a good cast."""

from collections.abc import Iterator
from math import fsum, log
from statistics import fmean

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.generate.encounters import cast, weakest
from engine.generate.plans import Plan, improved, recastings
from engine.generate.shapes import Shape, blemish
from engine.generate.themes import Theme
from engine.generate.threat import LEAST_THREAT

_LATE_WORTH = 0.55
"""A second wave's threat counts for this much."""
_NEAR_ENOUGH = 0.06
"""To miss the budget by this share is as bad as a blemish."""


class Company:
    def __init__(self, library: Library, theme: Theme, shape: Shape, seed: str) -> None:
        self._creatures, self._shape, self._seed = library.creatures, shape, seed
        self._members, self._leaders = theme.members, _fit_to_lead(theme, shape)
        self._ranks = library.ranks
        self._mights = [1.0, *(one.might for one in self._ranks)]
        dice = Dice(seed, "taste")
        self._distaste = {one.id: dice.fraction() for one in theme.members + theme.chiefs}

    def plan(self, threat: float, distance: int) -> Plan:
        """The best cast that has about so much threat."""
        return improved(
            self._draft(threat, distance),
            self.recastings,
            lambda plan: self.blemish(plan) + _miss(self.threat(plan), threat),
        )

    def recastings(self, plan: Plan) -> Iterator[Plan]:
        return recastings(plan, [one.id for one in self._members], self._leaders, len(self._ranks))

    def templates(self, rank: int) -> tuple[str, ...]:
        return (self._ranks[rank - 1].id,) if rank else ()

    def threats(self, plan: Plan) -> dict[str, float]:
        """What each kind of creature brings."""
        threats = {plan.leader: self.leader_threat(plan)} if plan.leader else {}
        for heads, worth in ((plan.followers, 1), (plan.late, _LATE_WORTH)):
            for name in heads:
                threats[name] = threats.get(name, 0.0) + worth * self._threat_of(name, plan.rank)
        return threats

    def threat(self, plan: Plan) -> float:
        return fsum(self.threats(plan).values())

    def leader_threat(self, plan: Plan) -> float:
        return self._threat_of(plan.leader, plan.leader_rank) if plan.leader else 0.0

    def blemish(self, plan: Plan) -> float:
        """Plain encounters are best, and each seed has its own taste in creatures."""
        heads = plan.followers + plan.late
        followers = [self._creatures[name] for name in heads]
        kinds = {*heads, plan.leader} - {""}
        return fsum(
            (
                blemish(self._shape, followers, self.leader_threat(plan) / self.threat(plan)),
                0.8 * plan.rank + (0.1 if self._shape.leader_share else 0.4) * plan.leader_rank,
                0.15 * len(set(plan.late)) + 0.25 * (len(plan.late) == 1),
                0.2 * (plan.courage is not None),
                fsum(self._distaste[name] for name in kinds) / len(kinds),
            )
        )

    def _threat_of(self, name: str, rank: int) -> float:
        return max(self._creatures[name].threat, LEAST_THREAT) * self._mights[rank]

    def _draft(self, threat: float, distance: int) -> Plan:
        shape, members, dice = self._shape, self._members, Dice(self._seed, "draft")
        plan = self._led(Plan("", (), distance), threat, dice)
        left, roles = threat - self.leader_threat(plan), dice.shuffled(shape.roles)
        rankers = [one for one in members if one.role != "leader"] or members
        kinds = {one.id: one for one in cast(rankers, roles, left, dice, shape.followers[1])}
        few = list(kinds.values())[: shape.kinds[1]]
        heads = sorted(one.id for one in cast(few, roles, left, dice, shape.followers[1]))
        return plan._replace(followers=tuple(heads or [weakest(members).id] * (not plan.leader)))

    def _led(self, plan: Plan, threat: float, dice: Dice) -> Plan:
        """A boss has the rank that its share calls for. Another leader comes if there is room."""
        plans = [plan._replace(leader=name) for name in self._leaders]
        if not self._shape.leader_share:
            return dice.choice([p for p in plans if 3 * self.leader_threat(p) <= threat] or [plan])
        wanted = threat * fmean(self._shape.leader_share)
        return min(
            (one._replace(leader_rank=rank) for one in plans for rank in range(len(self._mights))),
            key=lambda one: _miss(self.leader_threat(one), wanted) / 9 + self._distaste[one.leader],
        )


def _fit_to_lead(theme: Theme, shape: Shape) -> list[str]:
    leaders = [*theme.chiefs, *(one for one in theme.members if one.role == "leader")]
    if shape.leader_share:
        leaders += sorted(theme.members, key=lambda one: one.threat)[-2:]
    is_led = shape.leader_share or shape.kinds[1] > 1
    return list(dict.fromkeys(one.id for one in leaders)) if is_led else []


def _miss(threat: float, wanted: float) -> float:
    return round((log(threat / wanted) / _NEAR_ENOUGH) ** 2, 6)
