"""Who fought, named and grouped as a report speaks of them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.entries.encounters import Encounter, Team, Troop
from engine.entries.library import Library
from engine.generate.creatures import creature_of, is_hero
from engine.simulate.chances import Chance
from engine.simulate.statistics import Tally, Toll
from game.wording import listed, plural, with_article

MOST_NAMED = 12


class Group(NamedTuple):
    name: str
    size: int
    toll: Toll
    fights: int

    @property
    def label(self) -> str:
        return counted(self.name, self.size)

    def each(self, times: int) -> Chance:
        """The chance for any one of them."""
        return Chance(times, self.size * self.fights)


class Cast(NamedTuple):
    friends: list[Group]
    """One by one, unless they are many."""
    foes: list[Group]


def cast_of(library: Library, encounters: Sequence[Encounter], tally: Tally) -> Cast:
    """The tally is that of the whole series."""

    def grouped(troops: Sequence[Troop], tolls: Sequence[Toll]) -> list[Group]:
        names = [troop_name(library, troop) for troop in troops for _ in range(troop.count)]
        sums: dict[str, Toll] = {}
        for name, toll in zip(names, tolls, strict=True):
            sums[name] = sums.get(name, Toll()) + toll
        return [Group(name, names.count(name), toll, tally.fights) for name, toll in sums.items()]

    ours, theirs = tally.tolls[: tally.friends], tally.tolls[tally.friends :]
    if tally.friends <= MOST_NAMED:
        pairs = zip(tally.roster, ours, strict=False)
        friends = [Group(one.name, 1, toll, tally.fights) for one, toll in pairs]
    else:
        friends = grouped(encounters[0].sides[0].troops, ours)
    return Cast(friends, grouped([t for one in encounters for t in one.sides[1].troops], theirs))


def troop_name(library: Library, troop: Troop) -> str:
    if troop.name:
        return troop.name
    templates = [library.traits[one].name.lower() for one in troop.templates]
    return " ".join([*templates, creature_of(library, troop).name])


def counted(name: str, count: int) -> str:
    if count == 1:
        return name
    return f"{count} {plural(name)}" if name[-1:].isalpha() else f"{count} × {name}"


def side_name(
    library: Library, encounter: Encounter, side: int, cases: Sequence[Encounter] = ()
) -> str:
    """A number that differs among the `cases` of a sweep is given as its range."""
    team = encounter.sides[side]
    counts = [_counts(library, one.sides[side]) for one in cases or [encounter]]
    proper = {troop_name(library, t) for t in team.troops if t.name or is_hero(library, t)}
    names = []
    for name in _counts(library, team):
        least, most = min(one[name] for one in counts), max(one[name] for one in counts)
        if least < most:
            names.append(f"{least} to {counted(name, most)}" if most > 1 else f"0 or 1 {name}")
        elif most:
            names.append(counted(name, most) if most > 1 or name in proper else with_article(name))
    return team.name or listed(names)


def _counts(library: Library, team: Team) -> Counter[str]:
    counts: Counter[str] = Counter()
    for troop in team.troops:
        counts[troop_name(library, troop)] += troop.count
    return counts
