"""Small battles between random creatures, from which their threat can be worked out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from math import fsum
from typing import NamedTuple

from engine.dice.stream import Dice
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.entries.library import Library
from engine.simulate.trials import prepare

FIGHTS = 2
"""For each battle."""
_MOST_HEADS, _MOST_KINDS, _MOST_HEROES = 9, 3, 4
_DISTANCES = (6, 8, 10, 12)
_MAPS_OF_A_SITE = 3
_HERO_SHARE = 0.4
"""Of the battles, those in which the first side are heroes."""
_MATCHES_TRIED = 12
_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Battle(NamedTuple):
    encounter: Encounter
    first_fight: int

    def heads(self, side: int) -> dict[str, int]:
        return {troop.creature: troop.count for troop in self.encounter.sides[side].troops}


class Matchmaker:
    """It draws sides that some ratings expect to be about even, since those tell the most."""

    def __init__(self, library: Library, system: str, subjects: Sequence[str]) -> None:
        """One of the `subjects` is in every battle, each in its turn."""
        self._system, self._subjects, self._heroes = system, subjects, list(library.heroes)
        self._foes = [name for name in library.creatures if name not in library.heroes]
        self._maps = list(product(library.sites, range(_MAPS_OF_A_SITE)))
        self._made = 0

    def battles(self, count: int, threats: Mapping[str, float], spread: float) -> list[Battle]:
        """A side may be up to `spread` times as strong as the other. They come map by map."""
        return [
            self._battle(*self._maps[index * len(self._maps) // count], threats, spread)
            for index in range(count)
        ]

    def _battle(self, site: str, seed: int, threats: Mapping[str, float], spread: float) -> Battle:
        self._made += 1
        dice = Dice("ratings", self._made)
        subject = self._subjects[self._made % len(self._subjects)]
        lean = 1 + (spread - 1) * dice.fraction()
        lean = lean if dice.chance(0.5) else 1 / lean

        def mismatch(sides: tuple[Counter[str], Counter[str]]) -> float:
            ours, theirs = (fsum(threats[name] * n for name, n in one.items()) for one in sides)
            return max(lean * ours / theirs, theirs / ours / lean)

        has_heroes = subject in self._heroes or dice.chance(_HERO_SHARE)
        tried = (self._sides(subject, has_heroes, dice) for _ in range(_MATCHES_TRIED))
        first, second = (
            Team(troops=tuple(Troop(creature=name, count=count) for name, count in side.items()))
            for side in min(tried, key=mismatch)
        )
        encounter = Encounter(
            system=self._system,
            seed=f"ratings {seed}",
            sides=(first, second),
            map=Ground(kind=site),
            distance=dice.choice(_DISTANCES),
        )
        return Battle(encounter, self._made * FIGHTS)

    def _sides(
        self, subject: str, has_heroes: bool, dice: Dice
    ) -> tuple[Counter[str], Counter[str]]:
        is_hero = subject in self._heroes
        theirs = self._band(dice.choice(self._foes) if is_hero else subject, dice)
        if has_heroes:
            heroes = dict.fromkeys([subject] * is_hero + dice.shuffled(self._heroes))
            return Counter(list(heroes)[: dice.between(1, _MOST_HEROES)]), theirs
        ours = self._band(dice.choice(self._foes), dice)
        return (ours, theirs) if dice.chance(0.5) else (theirs, ours)

    def _band(self, first: str, dice: Dice) -> Counter[str]:
        kinds = [first, *(dice.choice(self._foes) for _ in range(dice.below(_MOST_KINDS)))]
        return Counter(kinds[head % len(kinds)] for head in range(dice.between(1, _MOST_HEADS)))


def score(library: Library, battle: Battle) -> float:
    """The share of its fights that the first side wins, with a draw as half."""
    trials = prepare(library, battle.encounter)
    fights = range(battle.first_fight, battle.first_fight + FIGHTS)
    return fsum(_SCORES[trials.fight(number).verdict] for number in fights) / FIGHTS
