"""What the rules keep between fights must never change a fight."""

import pytest

from engine.dice.stream import Dice
from engine.entries.encounters import Encounter, Team, Troop
from engine.entries.library import Library
from engine.rules.memory import Memory
from engine.rules.registry import SYSTEMS, with_rules
from engine.simulate.trials import prepare
from tests.arena import shipped


class Auditor(Memory):
    """Keeps nothing for the rules, so all is worked out afresh, and compared with the last time."""

    def __init__(self):
        super().__init__()
        self.seen, self.repeats = {}, 0

    def keep(self, table, key, value):
        if (id(table), key) not in self.seen:
            self.seen[id(table), key] = table, value
            return value
        _, before = self.seen[id(table), key]
        self.repeats += 1
        assert contents(before) == contents(value), key
        return value


def contents(value):
    names = getattr(value, "__slots__", None) or getattr(value, "__dict__", None)
    return {name: getattr(value, name) for name in names if name[0] != "_"} if names else value


def free_for_all(system, library, seed):
    """The seeds take every creature in turn, with a hero on each side and any scene template."""
    dice = Dice(str(seed))
    creatures = [name for name in library.creatures if name not in library.heroes]
    cast = [creatures[(6 * seed + n) % len(creatures)] for n in range(6)]
    heroes = dice.shuffled(list(library.heroes))
    sides = tuple(
        Team(troops=tuple(Troop(creature=name) for name in names))
        for names in ([*heroes[:2], *cast[:2]], [heroes[2], *cast[2:]])
    )
    templates = (dice.choice(list(library.templates)),)
    return Encounter(system=system, seed=str(seed), sides=sides, templates=templates, distance=6)


def audit(system, seeds, fights):
    library, auditor = Library(shipped(system)), Auditor()
    with_rules(system, library, lambda rules: setattr(rules, "memory", auditor))
    for seed in seeds:
        trials = prepare(library, free_for_all(system, library, seed))
        for number in range(fights):
            trials.fight(number)
    return auditor


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_key_holds_all_that_its_value_depends_on(system):
    assert audit(system, range(8), 3).repeats > 500


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_goes_the_same_whatever_was_fought_before(system, monkeypatch):
    def fought(numbers):
        library = Library(shipped(system))
        trials = prepare(library, free_for_all(system, library, 1))
        return {number: trials.fight(number) for number in numbers}

    forwards = fought(range(8))
    monkeypatch.setattr("engine.rules.memory.MOST_KEPT", 50)
    assert fought(reversed(range(8))) == forwards
