"""Why a fight is as deadly as it is, in a few sentences."""

from engine.simulate.chances import Chance
from engine.simulate.statistics import Tally
from game.lab.cast import Cast, Group
from game.lab.charts import percent

_FEWEST_TO_JUDGE = 10
_NOTABLE = 0.1


def reasons(tally: Tally, cast: Cast) -> list[str]:
    found = (_stalemate(tally), _threat(tally, cast), _weak_point(tally, cast), _nerve(cast))
    return [sentence for sentence in found if sentence]


def _stalemate(tally: Tally) -> str:
    if tally.draws.rate < _NOTABLE:
        return ""
    if not tally.attacks:
        cause = ": nobody ever attacks"
    else:
        cause = "" if any(toll.taken for toll in tally.tolls) else ": no attack does any harm"
    share = percent(tally.draws.rate)
    return f"{share} of fights are draws{cause}."


def _threat(tally: Tally, cast: Cast) -> str:
    dealt = sum(group.toll.dealt for group in cast.foes)
    taken = sum(group.toll.taken for group in cast.friends)
    if not taken:
        return "The first side is never hurt." if tally.wins.times and not tally.drops.times else ""
    if 2 * dealt < taken:
        return "The first side is hurt more by hazards and its own attacks than by its foes."
    returned = sum(group.toll.dealt for group in cast.friends)
    ratio = returned / taken
    share = f"{ratio:.{ratio < 10:d}f} times" if ratio > 1 else percent(ratio) + " of"
    trade = f"The first side deals {share} the damage that it takes."
    if len(cast.foes) == 1:
        return trade
    worst = max(cast.foes, key=lambda group: group.toll.dealt)
    return f"{percent(worst.toll.dealt / dealt)} of the foes' damage is from {_the(worst)}. {trade}"


def _weak_point(tally: Tally, cast: Cast) -> str:
    weakest = max(cast.friends, key=lambda group: group.each(group.toll.dropped).rate)
    toll = weakest.toll
    if not toll.dropped or tally.friends == 1:
        return ""
    who = f"one of {_the(weakest)}" if weakest.size > 1 else weakest.name
    said = f"Likeliest to drop is {who} ({percent(weakest.each(toll.dropped).rate)})"
    then = Chance(toll.won_though_dropped, toll.dropped)
    if toll.dropped < _FEWEST_TO_JUDGE or then.interval[1] >= tally.wins.rate:
        return f"{said}."
    return f"{said}, and then the chance of a win is {percent(then.rate)}."


def _nerve(cast: Cast) -> str:
    fled = sum(group.toll.fled for group in cast.foes)
    beaten = fled + sum(group.toll.dropped for group in cast.foes)
    if not fled or fled / beaten < 2 * _NOTABLE:
        return ""
    return f"Of the foes who are beaten, {percent(fled / beaten)} run or give up."


def _the(group: Group) -> str:
    return group.name if group.size == 1 and group.name[:1].isupper() else f"the {group.label}"
