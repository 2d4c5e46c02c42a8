"""The foes of an encounter that is being composed, and the small changes that can be made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

MOST_FOES = 40
TIMID, FEARLESS = 0.1, 1.0


class Plan(NamedTuple):
    leader: str
    """A creature's id, or empty."""
    followers: tuple[str, ...]
    """Sorted, with an id for each head."""
    distance: int
    leader_rank: int = 0
    """0 is none, and 1 the lowest."""
    rank: int = 0
    """That of all the followers."""
    late: tuple[str, ...] = ()
    """More followers, who come as a second wave."""
    courage: float | None = None
    deadline: int = 0
    """The foes win by lasting this many rounds; 0 is no limit."""

    @property
    def untimed(self) -> Plan:
        return self._replace(deadline=0) if self.deadline else self

    @property
    def size(self) -> int:
        return bool(self.leader) + len(self.followers) + len(self.late)


def improved(
    plan: Plan, changes: Callable[[Plan], Iterable[Plan]], cost: Callable[[Plan], float]
) -> Plan:
    """Makes the best change, again and again, until none helps."""
    costs: dict[Plan, float] = {}

    def cost_of(plan: Plan) -> float:
        if plan not in costs:
            # Rounding keeps the last bit of a logarithm, which varies by machine, from choosing.
            costs[plan] = round(cost(plan), 6)
        return costs[plan]

    while (best := min([plan, *changes(plan)], key=cost_of)) != plan:
        plan = best
    return plan


def recastings(
    plan: Plan, members: Sequence[str], leaders: Sequence[str], top_rank: int
) -> Iterator[Plan]:
    """One more, one fewer, one or all of a kind exchanged, or a step in rank."""
    followers = plan.followers
    if plan.size < MOST_FOES:
        yield from (plan._replace(followers=_with(followers, new)) for new in members)
    for old in dict.fromkeys(followers):
        rest, others = _without(followers, old), tuple(one for one in followers if one != old)
        if rest or plan.leader:
            yield plan._replace(followers=rest, rank=plan.rank if rest else 0)
        for new in members:
            for kept in dict.fromkeys((rest, others)):
                yield plan._replace(followers=_with(kept, *[new] * (len(followers) - len(kept))))
    for step in (-1, 0, 1):
        theirs, leaders_own = plan.rank + step, plan.leader_rank + step
        if followers and 0 <= theirs <= (plan.leader_rank if plan.leader else top_rank):
            yield plan._replace(rank=theirs)
        if plan.leader and 0 <= leaders_own <= top_rank:
            ranked = plan._replace(leader_rank=leaders_own, rank=min(plan.rank, leaders_own))
            for new in leaders:
                yield ranked._replace(leader=new)
                yield ranked._replace(leader=new, followers=(), late=(), rank=0)
            yield ranked._replace(followers=followers[1:], rank=0)
            if followers and theirs >= 0:
                yield ranked._replace(rank=theirs)


def restagings(plan: Plan, distances: Sequence[int]) -> Iterator[Plan]:
    """The same creatures, at another distance, in other waves or in another mood."""
    yield from (plan._replace(distance=distance) for distance in distances)
    yield from (plan._replace(courage=courage) for courage in (None, TIMID, FEARLESS))
    for one in dict.fromkeys(plan.followers):
        if 2 * len(plan.late) + 1 < plan.size < MOST_FOES:
            yield plan._replace(late=_with(plan.late, one))
            rest = _without(plan.followers, one)
            yield plan._replace(followers=rest, late=_with(plan.late, one))
    for one in dict.fromkeys(plan.late):
        rest = _without(plan.late, one)
        yield plan._replace(late=rest)
        yield plan._replace(followers=_with(plan.followers, one), late=rest)


def _with(heads: tuple[str, ...], *more: str) -> tuple[str, ...]:
    return tuple(sorted(heads + more))


def _without(heads: tuple[str, ...], one: str) -> tuple[str, ...]:
    place = heads.index(one)
    return heads[:place] + heads[place + 1 :]
