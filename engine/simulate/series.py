"""Encounters fought in a row, with the first side's wounds and supplies carried over.

A single encounter is a series of one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.hexes.grid import NOWHERE
from engine.simulate.statistics import Tally
from engine.simulate.trials import Fate, Result, Trials, prepare

MOST_FIGHTS = 100_000_000
MOST_STAGES = 20

_ABSENT = Fate("due", 0.0, NOWHERE, 0, 0, {})


class Bout(NamedTuple):
    """One fight of a series, with all that it takes to fight it again."""

    encounter: Encounter
    number: int
    veterans: bytes
    result: Result


class Findings(NamedTuple):
    whole: Tally
    """Each series as one long fight. Its roster has the foes of every stage."""
    stages: tuple[Tally, ...]
    """Each encounter, among the series that reached it. Empty when there is only one."""
    harm_unit: str

    def merged(self, other: Findings) -> Findings:
        stages = tuple(a + b for a, b in zip(self.stages, other.stages, strict=True))
        return Findings(self.whole + other.whole, stages, self.harm_unit)


class Series:
    """Keep one for as long as its encounters are fought: it grows faster as its caches fill."""

    def __init__(self, library: Library, encounters: Sequence[Encounter]) -> None:
        self.encounters = tuple(encounters)
        self._trials: list[Trials] = []
        for stage, encounter in enumerate(encounters):
            first = encounters.index(encounter)
            self._trials.append(
                self._trials[first] if first < stage else prepare(library, encounter)
            )
        self._friends = encounters[0].sides[0].size
        foes = tuple(one for trials in self._trials for one in trials.roster[self._friends :])
        self.roster = self._trials[0].roster[: self._friends] + foes

    def fight(self, number: int) -> list[Bout]:
        """Only a win leads on to the next encounter."""
        bouts: list[Bout] = []
        veterans = b""
        for encounter, trials in zip(self.encounters, self._trials, strict=True):
            # An encounter that is fought twice must not throw the same dice twice.
            own_number = number + len(bouts) * MOST_FIGHTS
            result = trials.fight(own_number, veterans)
            bouts.append(Bout(encounter, own_number, veterans, result))
            if result.verdict != "win" or len(bouts) == len(self.encounters):
                break
            veterans = trials.veterans()
        return bouts

    def results(self, number: int) -> list[Result]:
        return [bout.result for bout in self.fight(number)]

    def tally(self, fought: Iterable[tuple[int, Sequence[Result]]]) -> Findings:
        """Takes each series' number and results."""
        whole = Tally.of(self.roster)
        stages = tuple(Tally.of(trials.roster) for trials in self._trials if self._trials[1:])
        for number, results in fought:
            whole.add(number, self._joined(results) if stages else results[0])
            for stage, tally in enumerate(stages[: len(results)]):
                tally.add(number, self._news(results[stage], results[:stage]))
        return Findings(whole, stages, self._trials[0].harm_unit)

    def _news(self, result: Result, earlier: Sequence[Result]) -> Result:
        """Those who died in an earlier fight do not die again in this one."""
        fates = list(result.fates)
        for place, before in enumerate(earlier[-1].fates[: self._friends] if earlier else ()):
            if before.status == "dead":
                fates[place] = _ABSENT
        return result._replace(fates=tuple(fates))

    def _joined(self, results: Sequence[Result]) -> Result:
        careers = zip(*(result.fates[: self._friends] for result in results), strict=True)
        fates = [_career(fates) for fates in careers]
        fates += [fate for result in results for fate in result.fates[self._friends :]]
        fates += [_ABSENT] * (len(self.roster) - len(fates))
        return results[-1]._replace(
            rounds=sum(result.rounds for result in results),
            actor_turns=sum(result.actor_turns for result in results),
            attacks=sum(result.attacks for result in results),
            hits=sum(result.hits for result in results),
            fates=tuple(fates),
        )


def _career(fates: Sequence[Fate]) -> Fate:
    spent: Counter[str] = Counter()
    for fate in fates:
        spent.update(fate.spent)
    return fates[-1]._replace(
        fell_at=next((fate.fell_at for fate in fates if fate.fell_at != NOWHERE), NOWHERE),
        dealt=sum(fate.dealt for fate in fates),
        taken=sum(fate.taken for fate in fates),
        spent=spent,
    )
