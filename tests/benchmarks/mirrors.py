"""Sharp play against careless play, with the same creatures on both sides.

python -m tests.benchmarks.mirrors [first seed] [teams] [fights] [system ...]
"""

import sys
from collections import Counter

from content.store import load_library
from engine.dice.stream import Dice
from engine.entries.encounters import Encounter, Team, Troop
from engine.rules.registry import SYSTEMS
from engine.simulate.trials import prepare

TEAM_SIZE = 4
LEAST_THREAT = 0.5


def mixed_team(library, seed):
    """Any of the system's creatures and heroes who can fight, each of a different role."""
    team = {}
    for creature in Dice(seed, "team").shuffled(list(library.creatures.values())):
        if creature.threat >= LEAST_THREAT and len(team) < TEAM_SIZE:
            team.setdefault(creature.role, Troop(creature=creature.id))
    return tuple(team.values())


def mirror(system, seed, fights):
    """The verdicts for the side that plays `full`, half of them from each end of the map."""
    library, verdicts = load_library(system), Counter()
    troops = mixed_team(library, seed)
    sharp, careless = Team(troops=troops), Team(troops=troops, tactics="charge")
    for sides, won in (((sharp, careless), "win"), ((careless, sharp), "loss")):
        trials = prepare(library, Encounter(system=system, seed=seed, sides=sides))
        for number in range(fights // 2):
            verdict = trials.fight(number).verdict
            verdicts["draw" if verdict == "draw" else "win" if verdict == won else "loss"] += 1
    return troops, verdicts


def main(first=1, teams=20, fights=200, *systems):
    for system in systems or SYSTEMS:
        every, rates = Counter(), []
        for seed in range(int(first), int(first) + int(teams)):
            verdicts = mirror(system, str(seed), int(fights))[1]
            every += verdicts
            rates.append(verdicts["win"] / verdicts.total())
        print(
            f"{system:<12}`full` wins {every['win'] / every.total():.1%} (target 70%), draws "
            f"{every['draw'] / every.total():.1%}; by team {min(rates):.0%} to {max(rates):.0%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
