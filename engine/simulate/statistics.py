"""What many fights add up to.

A tally holds only whole numbers, and none for a single fight. So its size is bounded, and it comes
out the same however the fights are shared out and in whatever order the shares are merged.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.hexes.grid import NOWHERE, Cell
from engine.simulate.chances import Chance
from engine.simulate.trials import Combatant, Result
from engine.world.state import Verdict

_WORST_FIRST: tuple[Verdict, ...] = "loss", "draw", "win"


@dataclass(slots=True)
class Toll:
    """One combatant's totals, or a group's. The first four count fights."""

    dropped: int = 0
    won_though_dropped: int = 0
    dead: int = 0
    fled: int = 0
    dealt: int = 0
    taken: int = 0
    spent: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: Toll) -> Toll:
        return Toll(
            self.dropped + other.dropped,
            self.won_though_dropped + other.won_though_dropped,
            self.dead + other.dead,
            self.fled + other.fled,
            self.dealt + other.dealt,
            self.taken + other.taken,
            _summed(self.spent, other.spent),
        )


class Ending(NamedTuple):
    """How a fight left the first side, coarsely enough that there are only so many."""

    verdict: Verdict
    dead: int
    dropped: int
    tenths: int
    """Of the side's strength that is left."""
    rounds: int

    @property
    def merit(self) -> tuple[int, int, int, int]:
        return _WORST_FIRST.index(self.verdict), -self.dead, -self.dropped, self.tenths


class Example(NamedTuple):
    number: int
    ending: Ending


@dataclass(slots=True)
class Tally:
    """Chances are the first side's. Start with `Tally.of`."""

    roster: tuple[Combatant, ...]
    friends: int
    """How many of the roster are the first side."""
    tolls: list[Toll]
    fights: int = 0
    actor_turns: int = 0
    attacks: int = 0
    hits: int = 0
    falls: Counter[Cell] = field(default_factory=Counter)
    """Where the first side dropped."""
    endings: Counter[Ending] = field(default_factory=Counter)
    earliest: dict[Ending, int] = field(default_factory=dict)
    """The number of the first fight to end in each way."""

    @staticmethod
    def of(roster: tuple[Combatant, ...]) -> Tally:
        return Tally(roster, sum(one.side == "party" for one in roster), [Toll() for _ in roster])

    def add(self, number: int, result: Result) -> None:
        verdict, rounds, actor_turns, attacks, hits, fates = result
        for toll, fate in zip(self.tolls, fates, strict=True):
            toll.dealt += fate.dealt
            toll.taken += fate.taken
            if fate.fell_at != NOWHERE:
                toll.dropped += 1
                toll.won_though_dropped += verdict == "win"
            if fate.status == "dead":
                toll.dead += 1
            elif fate.status == "gone":
                toll.fled += 1
            if fate.spent:
                for name, amount in fate.spent.items():
                    toll.spent[name] += amount
        dead, dropped, vigour = 0, 0, 0.0
        for fate in fates[: self.friends]:
            dead += fate.status == "dead"
            vigour += fate.vigour
            if fate.fell_at != NOWHERE:
                dropped += 1
                self.falls[fate.fell_at] += 1
        ending = Ending(verdict, dead, dropped, round(10 * vigour / self.friends), rounds)
        self.endings[ending] += 1
        self.earliest[ending] = min(number, self.earliest.get(ending, number))
        self.fights += 1
        self.actor_turns += actor_turns
        self.attacks += attacks
        self.hits += hits

    def __add__(self, other: Tally) -> Tally:
        """Neither changes, so either may be in another thread's hands."""
        earliest = self.earliest.copy()
        for ending, number in other.earliest.items():
            earliest[ending] = min(number, earliest.get(ending, number))
        return Tally(
            self.roster,
            self.friends,
            [mine + theirs for mine, theirs in zip(self.tolls, other.tolls, strict=True)],
            self.fights + other.fights,
            self.actor_turns + other.actor_turns,
            self.attacks + other.attacks,
            self.hits + other.hits,
            _summed(self.falls, other.falls),
            _summed(self.endings, other.endings),
            earliest,
        )

    def chance(self, that: Callable[[Ending], bool]) -> Chance:
        return Chance(sum(n for ending, n in self.endings.items() if that(ending)), self.fights)

    @property
    def wins(self) -> Chance:
        return self.chance(lambda ending: ending.verdict == "win")

    @property
    def losses(self) -> Chance:
        return self.chance(lambda ending: ending.verdict == "loss")

    @property
    def draws(self) -> Chance:
        return self.chance(lambda ending: ending.verdict == "draw")

    @property
    def drops(self) -> Chance:
        """That anyone drops."""
        return self.chance(lambda ending: ending.dropped > 0)

    @property
    def deaths(self) -> Chance:
        """That anyone dies."""
        return self.chance(lambda ending: ending.dead > 0)

    @property
    def rounds(self) -> dict[int, int]:
        """How many fights lasted each number of rounds, the shortest first."""
        lengths: Counter[int] = Counter()
        for ending, times in self.endings.items():
            lengths[ending.rounds] += times
        return dict(sorted(lengths.items()))

    @property
    def mean_rounds(self) -> float:
        return self.mean(sum(rounds * times for rounds, times in self.rounds.items()))

    def mean(self, total: int) -> float:
        return total / self.fights if self.fights else 0.0

    def examples(self) -> dict[str, Example]:
        """The typical, best and worst fights. There must have been one."""
        ranked = sorted(self.endings, key=_rank)
        middling = self._median(ranked).merit
        typical = self._median(ending for ending in ranked if ending.merit == middling)
        chosen = {"typical": typical, "best": ranked[-1], "worst": ranked[0]}
        return {name: Example(self.earliest[ending], ending) for name, ending in chosen.items()}

    def _median(self, ranked: Iterable[Ending]) -> Ending:
        endings = list(ranked)
        left = sum(self.endings[ending] for ending in endings) / 2
        return next(ending for ending in endings if (left := left - self.endings[ending]) <= 0)


def _rank(ending: Ending) -> tuple[int, ...]:
    """A quick win is better than a slow one, and a quick defeat is worse."""
    return *ending.merit, -ending.rounds if ending.verdict == "win" else ending.rounds


def _summed[K](counts: Counter[K], more: Mapping[K, int]) -> Counter[K]:
    """Unlike `+`, it is quick when `more` is small."""
    total = counts.copy()
    total.update(more)
    return total
