"""A study's whole report, part by part."""

import shlex
from collections.abc import Iterator, Sequence

from rich.console import Group as Lines
from rich.console import RenderableType
from rich.text import Text

from engine.entries.encounters import Encounter, Tactics
from engine.entries.library import Library
from engine.generate.grounds import kind_of_ground
from engine.simulate.series import Findings
from engine.simulate.statistics import Ending, Tally
from game.colours import FADED, FOE, FRIEND, WARNING
from game.lab import report
from game.lab.cast import cast_of, side_name
from game.lab.keepsakes import Keepsake
from game.lab.reasons import reasons
from game.lab.studies import Study, SweepStudy
from game.wording import hexes, number_of


def of_study(library: Library, study: Study | SweepStudy) -> Iterator[RenderableType]:
    yield _title(library, study)
    if isinstance(study, SweepStudy):
        rows = [(str(value), tally) for value, tally in study.tallies.items()]
        yield report.comparison(f"Sweep of {study.swept}", "chances for the first side", rows)
        return
    yield from of_findings(library, study.encounters, study.findings, study.styles)
    if study.kept:
        yield "\n".join(line for keepsake in study.kept for line in _to_watch(keepsake))


def of_findings(
    library: Library,
    encounters: Sequence[Encounter],
    findings: Findings,
    styles: dict[tuple[Tactics, Tactics], Tally] | None = None,
) -> Iterator[RenderableType]:
    whole, stages, harm_unit = findings
    cast = cast_of(library, encounters, whole)
    yield report.headline(whole)
    if stages:
        titles = [one.name or side_name(library, one, 1) for one in encounters]
        is_varied = len(set(titles)) > 1
        names = [f"Fight {n}" + f": {title}" * is_varied for n, title in enumerate(titles, 1)]
        note = "among those that reach it"
        yield report.comparison("Each fight", note, list(zip(names, stages, strict=True)))
    if styles:
        first, second = encounters[0].sides
        yield report.play_styles({(first.tactics, second.tactics): whole} | styles)
    if why := reasons(whole, cast):
        yield Lines(report.heading("Why"), Text(" ".join(why)))
    yield report.risks(cast, harm_unit)
    yield report.rounds(whole)
    if spent := report.spending(cast.friends):
        yield spent


def _title(library: Library, study: Study | SweepStudy) -> RenderableType:
    encounters, first = study.encounters, study.encounters[0]
    cases = study.cases if isinstance(study, SweepStudy) else [encounters]
    stages = list(zip(*cases, strict=True))
    ours = side_name(library, first, 0, stages[0])
    met = [
        side_name(library, one, 1, fought) for one, fought in zip(encounters, stages, strict=True)
    ]
    is_repeated = met[1:] and len(set(met)) == 1
    foes = f"{met[0]}, {len(met)} times in a row" if is_repeated else ", then ".join(met)
    lines = [Text(first.name, "bold")] if first.name and not encounters[1:] else []
    lines.append(Text.assemble((ours, FRIEND), " against ", (foes, FOE)))
    count = f"{study.fights:,} series" if encounters[1:] else number_of(study.fights, "fight")
    facts = [
        first.system,
        *_setting(library, [one for case in cases for one in case]),
        f"{count} in {study.seconds:.1f} s",
    ]
    lines.append(Text(" · ".join(facts), FADED))
    if study.was_interrupted:
        early = f"Stopped early: these are the first {study.fights:,} of {study.planned:,} fights."
        short = "Stopped early, while comparing sharp and careless play."
        lines.append(Text(early if study.fights < study.planned else short, f"bold {WARNING}"))
    return Lines(*lines)


def _setting(library: Library, encounters: Sequence[Encounter]) -> list[str]:
    """What holds for every stage, and for every value of a sweep."""
    first, *others = (circumstances(library, one) for one in encounters)
    return [fact for fact in first if all(fact in facts for facts in others)]


def circumstances(library: Library, encounter: Encounter) -> list[str]:
    ground, (ours, theirs) = encounter.map, encounter.sides
    facts = ["drawn map" if ground.rows else f"map {kind_of_ground(library, encounter)}"]
    facts += encounter.templates
    if not any(troop.at for troop in ours.troops + theirs.troops):
        facts.append(f"{hexes(encounter.distance)} apart")
    if (ours.tactics, theirs.tactics) != ("full", "full"):
        facts.append(f"{report.PLAY[ours.tactics]} against {report.PLAY[theirs.tactics]}")
    facts += ["first side surprised"] * ours.surprised + ["foes surprised"] * theirs.surprised
    return [*facts, *["quarter given"] * encounter.quarter, f"seed {encounter.seed}"]


def _to_watch(keepsake: Keepsake) -> Iterator[str]:
    number, ending = keepsake.example
    yield f"The {keepsake.title} is fight {number:,}: {told(ending)}."
    yield from (f"  brasshex replay {shlex.quote(str(file))}" for file in keepsake.files)


def told(ending: Ending) -> str:
    cost = (
        f"{ending.dropped} dropped and {ending.dead} dead" if ending.dropped else "nobody dropped"
    )
    return f"a {ending.verdict} in {number_of(ending.rounds, 'round')}, with {cost}"
