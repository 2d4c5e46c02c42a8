"""A creature's numbers, and an encounter's odds, in a few words."""

from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.play.view import Dossier
from engine.simulate.chances import Chance
from engine.simulate.statistics import Tally
from game.lab.cast import cast_of
from game.lab.charts import percent, span
from game.lab.reasons import reasons
from game.lab.report import difficulty, why_harder
from game.wording import capital, number_of


def numbers_of(dossier: Dossier) -> list[str]:
    """How much it can take, how far it goes, and what it fights with."""
    sheet, track = dossier.sheet, dossier.sheet.tracks[0]
    pools = (f"{pool.name} {pool.size}" for pool in sheet.pools if pool.size)
    kit = (f"{capital(stat.name)} {stat.value}".strip() for stat in sheet.kit)
    return [f"{track.name} {sum(track.groups)}", *kit, *pools]


def chances_of(tally: Tally) -> dict[str, Chance]:
    return {"Win": tally.wins, "Anyone drops": tally.drops, "Anyone dies": tally.deaths}


def odds_lines(library: Library, encounter: Encounter, tally: Tally) -> list[str]:
    """For a handout."""
    cast, fights = cast_of(library, [encounter], tally), number_of(tally.fights, "simulated fight")
    lines = [
        f"{capital(difficulty(tally))}, by {fights}. They last {tally.mean_rounds:.1f} rounds."
    ]
    lines += filter(None, [why_harder(tally)])
    for name, chance in chances_of(tally).items():
        lines.append(f"{name}: {percent(chance.rate)} (95% interval {span(chance)})")
    for one in cast.friends:
        drops, dies = (percent(one.each(n).rate) for n in (one.toll.dropped, one.toll.dead))
        lines.append(f"{capital(one.label)}: drops {drops}, dies {dies}")
    return lines + reasons(tally, cast)
