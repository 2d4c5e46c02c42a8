"""What is said of an encounter that was made to order, in words and as plain data."""

from engine.entries.encounters import Encounter, Troop
from engine.entries.library import Library
from engine.generate.compositions import Wish
from engine.generate.creatures import creature_of
from engine.generate.threat import threat_of
from engine.simulate.difficulty import Band
from engine.simulate.fitting import Fitting
from game.lab import figures
from game.lab.cast import counted, side_name, troop_name
from game.lab.charts import percent, span
from game.lab.pages import circumstances
from game.wording import listed, with_article


def summary(library: Library, fitting: Fitting) -> list[str]:
    encounter, band, check = fitting.encounter, fitting.band, fitting.check
    if band.holds(check.wins.rate, check.deaths.rate):
        verdict = band.name
    else:
        verdict = f"{'at the edge of' if fitting.is_met else 'not'} {band.name}"
    return [
        f"{encounter.name} ({verdict})",
        f"{side_name(library, encounter, 0)} against {_foes(library, encounter)}.",
        " · ".join([encounter.system, *circumstances(library, encounter)]),
        f"In {check.fights:,} fights the party won {percent(check.wins.rate)}"
        f" ({span(check.wins)}), someone dropped in {percent(check.drops.rate)}"
        f" and someone died in {percent(check.deaths.rate)}.",
    ]


def refusal(fitting: Fitting, wish: Wish) -> str:
    """Why the nearest will not do, and what to change."""
    band, wins, deaths = fitting.band, fitting.check.wins.rate, fitting.check.deaths.rate
    foes = "--pool" if wish.pool else "--theme"
    if wins > band.most_wins:
        fault = f"is too easy, at {percent(wins)}"
        advice = f"stronger foes in {foes}, another --shape, or a smaller --party"
    elif wins < band.least_wins:
        fault = f"is too hard, at {percent(wins)}"
        advice = f"weaker foes in {foes}, another --shape, or a larger --party"
    else:
        fault = f"kills a hero in {percent(deaths)}"
        mercy = "hit less hard" if fitting.encounter.quarter else "take prisoners"
        advice = f"foes in {foes} who {mercy}, or another --difficulty"
    return (
        f"No {band.name} encounter was found in {fitting.fights:,} fights. The party should win"
        f" {terms(band)}, and the nearest {fault}. Try {advice};"
        " or else another --seed, or more --effort."
    )


def as_data(library: Library, fitting: Fitting, wish: Wish) -> figures.Figures:
    encounter = fitting.encounter
    sides = [
        {
            "name": side_name(library, encounter, side),
            "size": team.size,
            "threat": round(threat_of(library, team.troops), 2),
            "courage": team.courage,
            "surprised": team.surprised,
            "aim": team.aim,
            "rounds": team.rounds,
            "troops": [_troop_data(library, troop) for troop in team.troops],
        }
        for side, team in enumerate(encounter.sides)
    ]
    return {
        "name": encounter.name,
        "system": encounter.system,
        "seed": encounter.seed,
        "asked": fitting.band.name,
        "met": fitting.is_met,
        "shape": wish.shape.id,
        "map": encounter.map.kind,
        "templates": encounter.templates,
        "distance": encounter.distance,
        "quarter": encounter.quarter,
        "sides": sides,
        **figures.summary(fitting.check),
        "search_fights": fitting.fights - fitting.check.fights,
    }


def terms(band: Band) -> str:
    wins = f"{band.least_wins:.0%} to {band.most_wins:.0%}"
    deaths = f" with a death in under {band.deaths_under:.0%}" if band.deaths_under < 1 else ""
    return wins + deaths


def _foes(library: Library, encounter: Encounter) -> str:
    team, waves = encounter.sides[1], dict[int, list[str]]()
    for troop in team.troops:
        waves.setdefault(troop.arrives, []).append(_troop_words(library, troop))
    words = "; then ".join(
        listed(names) + f" after round {arrives}" * bool(arrives)
        for arrives, names in waves.items()
    )
    ways = [f"win by holding out for {team.rounds} rounds"] * (team.aim == "survive")
    if team.courage is not None:
        ways.append("never run" if team.courage == 1 else "are quick to run")
    return f"{words}. The foes {listed(ways)}" if ways else words


def _troop_words(library: Library, troop: Troop) -> str:
    kind = troop_name(library, Troop(creature=troop.creature, templates=troop.templates))
    if troop.name:
        return f"{troop.name} ({kind})"
    return counted(kind, troop.count) if troop.count > 1 else with_article(kind)


def _troop_data(library: Library, troop: Troop) -> figures.Figures:
    return {
        "creature": troop.creature,
        "name": troop_name(library, troop),
        "count": troop.count,
        "role": creature_of(library, troop).role,
        "leader": troop.leader,
        "arrives": troop.arrives,
        "templates": troop.templates,
    }
