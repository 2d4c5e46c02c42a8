"""Findings as plain data, for JSON and for spreadsheets."""

from collections.abc import Sequence

from engine.hexes.grid import NOWHERE
from engine.simulate.chances import Chance
from engine.simulate.statistics import Tally
from engine.simulate.trials import Combatant, Result
from engine.world.actors import SIDES
from game.lab.report import difficulty
from game.lab.studies import Study, SweepStudy
from game.lab.workers import Fought

Figures = dict[str, object]
Row = list[str | int | float]

_CHANCES = ("win", "drop", "death")
_TOTALS = ("verdict", "rounds", "actor_turns", "attacks", "hits", "dropped", "dead")
_OF_EACH = ("status", "dealt", "taken", "spent")


def of_study(study: Study | SweepStudy) -> Figures:
    first = study.encounters[0]
    return (_of_sweep(study) if isinstance(study, SweepStudy) else _of_fights(study)) | {
        "seconds": round(study.seconds, 6),
        "system": first.system,
        "seed": first.seed,
        "interrupted": study.was_interrupted,
    }


def _of_sweep(study: SweepStudy) -> Figures:
    tallies = study.tallies
    return {
        "sweep": study.swept,
        "values": [{"value": value} | summary(tally) for value, tally in tallies.items()],
        "fights": study.fights,
        "actor_turns": sum(tally.actor_turns for tally in tallies.values()),
        "attacks": sum(tally.attacks for tally in tallies.values()),
    }


def _of_fights(study: Study) -> Figures:
    whole, stages, harm_unit = study.findings
    extras = {
        "stages": [details(tally) for tally in stages],
        "comparison": [{"tactics": pair} | summary(one) for pair, one in study.styles.items()],
        "kept": {one.title: [str(file) for file in one.files] for one in study.kept},
    }
    given = {key: extra for key, extra in extras.items() if extra}
    return {**details(whole), "harm_unit": harm_unit, **given}


def summary(tally: Tally) -> Figures:
    return {
        "fights": tally.fights,
        "wins": tally.wins.times,
        "losses": tally.losses.times,
        "draws": tally.draws.times,
        "win_rate": tally.wins.rate,
        "interval": tally.wins.interval,
        "drop_rate": tally.drops.rate,
        "drop_interval": tally.drops.interval,
        "death_rate": tally.deaths.rate,
        "death_interval": tally.deaths.interval,
        "difficulty": difficulty(tally) if tally.fights else None,
        "mean_rounds": tally.mean_rounds,
        "actor_turns": tally.actor_turns,
        "attacks": tally.attacks,
        "hits": tally.hits,
    }


def details(tally: Tally) -> Figures:
    combatants = [
        {
            "name": one.name,
            "side": SIDES.index(one.side) + 1,
            "drop_rate": tally.mean(toll.dropped),
            "death_rate": tally.mean(toll.dead),
            "flight_rate": tally.mean(toll.fled),
            "dealt": tally.mean(toll.dealt),
            "taken": tally.mean(toll.taken),
            "spent": {name: tally.mean(amount) for name, amount in sorted(toll.spent.items())},
        }
        for one, toll in zip(tally.roster, tally.tolls, strict=True)
    ]
    return summary(tally) | {"rounds": tally.rounds, "combatants": combatants}


def fight_titles(friends: Sequence[Combatant]) -> Row:
    each = [f"{one.name} {title}" for one in friends for title in _OF_EACH]
    return ["fight", "stage", *_TOTALS, "dealt", "taken", *each]


def fight_rows(fought: Fought, friends: int) -> list[Row]:
    """A row for each stage that was reached."""
    number, results = fought
    return [[number, stage, *_fight_row(one, friends)] for stage, one in enumerate(results, 1)]


def _fight_row(result: Result, friends: int) -> Row:
    fates = result.fates[:friends]
    row: Row = [result.verdict, result.rounds, result.actor_turns, result.attacks, result.hits]
    row += [sum(f.fell_at != NOWHERE for f in fates), sum(f.status == "dead" for f in fates)]
    row += [sum(f.dealt for f in fates), sum(f.taken for f in fates)]
    for fate in fates:
        spent = "; ".join(f"{name} {amount}" for name, amount in sorted(fate.spent.items()))
        row += [fate.status, fate.dealt, fate.taken, spent]
    return row


def sweep_titles(swept: str) -> Row:
    chances = [f"{name}_{part}" for name in _CHANCES for part in ("rate", "low", "high")]
    return [swept, "fights", "wins", "losses", "draws", *chances, "mean_rounds", "difficulty"]


def sweep_row(value: str | float, tally: Tally) -> Row:
    counts = [tally.fights, tally.wins.times, tally.losses.times, tally.draws.times]
    chances = [n for one in (tally.wins, tally.drops, tally.deaths) for n in _rounded(one)]
    return [value, *counts, *chances, round(tally.mean_rounds, 3), difficulty(tally)]


def _rounded(chance: Chance) -> list[float]:
    return [round(share, 5) for share in (chance.rate, *chance.interval)]
