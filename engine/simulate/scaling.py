"""Brings a game master's own foes to a difficulty: first by head count, and then by rank.

Those with a name or a command are never copied or dropped, and all keep their places and stats.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.entries.encounters import Encounter, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.battlefields import lay_out
from engine.generate.plans import MOST_FOES
from engine.simulate.difficulty import Band
from engine.simulate.fitting import Fighter
from engine.simulate.statistics import Tally
from engine.simulate.variations import resized, with_troops

PROBE = 240
"""The most fights by which one version is judged."""
_BATCHES = 6
_FIRST_PROBE = 1_000_000
"""The odds that are shown afterwards come from other fights, numbered from 1."""


class Scaled(NamedTuple):
    encounter: Encounter
    tally: Tally


def scale(
    library: Library, encounter: Encounter, band: Band, fighter: Fighter, probe: int = PROBE
) -> Scaled:
    """The nearest that was found, which may miss the band. The encounter must be fit to fight."""
    troops, middle = encounter.sides[1].troops, (band.least_wins + band.most_wins) / 2
    ranks = [rank.id for rank in library.ranks]
    notables = [troop for troop in troops if troop.name or troop.leader]
    extras = _merged([_ranked(troop, ranks) for troop in troops if troop not in notables])
    notables = notables if extras else [_ranked(troop, ranks) for troop in notables]
    tried: list[Scaled] = []

    def is_too_hard(foes: Sequence[Troop]) -> bool:
        version = with_troops(encounter, 1, foes)
        try:
            lay_out(library, version)
        except BrasshexError:
            return True
        tally = _judge(version, band, fighter, probe)
        tried.append(Scaled(version, tally))
        return tally.wins.rate < middle or tally.deaths.rate >= band.deaths_under

    def miss(found: Scaled) -> tuple[bool, float]:
        wins, deaths = found.tally.wins.rate, found.tally.deaths.rate
        return not band.holds(wins, deaths), abs(wins - middle) + max(0, deaths - band.deaths_under)

    most = max(MOST_FOES, encounter.sides[1].size) if extras else 0
    sizes = ([*notables, *resized(extras, total)] for total in range(most + 1))
    counts = [foes for foes in sizes if any(one.count and not one.arrives for one in foes)]
    sizes_below = sum(sum(one.count for one in foes) < encounter.sides[1].size for foes in counts)
    easy = _last_before(counts, is_too_hard, start=sizes_below)
    is_good = tried and min(map(miss, tried)) <= (False, (middle - band.least_wins) / 2)
    if easy and not is_good:
        _last_before(list(_promotions(easy, ranks)), is_too_hard)
    return min(tried, key=miss)


def _judge(encounter: Encounter, band: Band, fighter: Fighter, fights: int) -> Tally:
    """It stops as soon as the band is plainly missed."""
    size = max(1, fights // _BATCHES)
    tally = fighter(encounter, range(_FIRST_PROBE, _FIRST_PROBE + size))
    while tally.fights < fights:
        least, most = tally.wins.interval
        if most < band.least_wins or least > band.most_wins:
            break
        first = _FIRST_PROBE + tally.fights
        tally += fighter(encounter, range(first, first + size))
    return tally


def _last_before(
    rungs: list[list[Troop]], is_too_hard: Callable[[list[Troop]], bool], start: int = 0
) -> list[Troop] | None:
    """Large fights are slow, so it climbs from the start in growing strides before it halves."""
    low, high = 0, start
    while high < len(rungs) and not is_too_hard(rungs[high]):
        low, high = high + 1, 2 * high + 2 - start
    first = bisect_left(rungs, True, low, min(high, len(rungs)), key=is_too_hard)
    return rungs[first - 1] if first else None


def _promotions(troops: Sequence[Troop], ranks: Sequence[str]) -> Iterator[list[Troop]]:
    """One creature at a time goes up a rank, the lowest first."""
    heads = [
        replace(troop, count=1, at=troop.at[number : number + 1])
        for troop in troops
        for number in range(troop.count)
    ]
    for step, rank in enumerate(ranks):
        for line, head in enumerate(heads):
            if not set(head.templates) & set(ranks[step:]):
                heads[line] = _ranked(head, ranks, rank)
                yield _merged(heads)


def _ranked(troop: Troop, ranks: Sequence[str], *rank: str) -> Troop:
    """With that rank, or none, in place of any other."""
    others = tuple(name for name in troop.templates if name not in ranks)
    return replace(troop, templates=others + rank)


def _merged(troops: Sequence[Troop]) -> list[Troop]:
    alike: dict[str, Troop] = {}
    for troop in troops:
        key = repr(replace(troop, count=1, at=()))
        old = alike.get(key)
        alike[key] = (
            replace(old, count=old.count + troop.count, at=old.at + troop.at) if old else troop
        )
    return list(alike.values())
