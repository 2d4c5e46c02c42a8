"""What `sim` does: it checks the plan, has the fights fought, and prints what they show."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from content.files import blaming
from content.store import load_library
from engine.entries.encounters import Encounter
from engine.errors import BrasshexError
from engine.simulate.series import MOST_FIGHTS, MOST_STAGES
from engine.simulate.variations import with_tactics
from game.cli.output import MOST_JOBS, check_ranges, print_json
from game.cli.printing import show
from game.cli.progress import Watch
from game.lab import figures, pages
from game.lab.keepsakes import keep_examples
from game.lab.report import PLAY
from game.lab.requests import Overrides, read_request
from game.lab.runner import Runner
from game.lab.spreadsheet import WriteRows, spreadsheet
from game.lab.studies import Study, SweepStudy
from game.lab.sweeps import read_sweep
from game.lab.workers import Fought

FIGHTS, FIGHTS_A_VALUE = 1_000, 400
INTERRUPTED = 130


@dataclass(frozen=True, kw_only=True)
class Plan:
    fights: int | None
    jobs: int | None
    repeat: int
    sweeps: Sequence[str]
    compare: bool | None
    csv: Path | None
    force: bool
    keep: Path | None
    as_json: bool


def simulate(what: Sequence[str], overrides: Overrides, plan: Plan) -> int:
    """Gives the exit code."""
    _check(overrides, plan)
    encounters = read_request(what, overrides, plan.repeat)
    try:
        with Runner(plan.jobs) as runner:
            study = (_sweep if plan.sweeps else _study)(runner, encounters, plan)
    except KeyboardInterrupt:
        print("Stopped before any fight had ended.", file=sys.stderr)
        return INTERRUPTED
    if plan.as_json:
        print_json(figures.of_study(study))
    else:
        show(pages.of_study(load_library(encounters[0].system), study))
        if plan.csv:
            print(f"\nSaved {plan.csv}")
    return INTERRUPTED if study.was_interrupted else 0


def _check(overrides: Overrides, plan: Plan) -> None:
    check_ranges(
        ("-n", plan.fights, 1, MOST_FIGHTS),
        ("--jobs", plan.jobs, 1, MOST_JOBS),
        ("--repeat", plan.repeat, 1, MOST_STAGES),
        ("--distance", overrides.distance, 1, 500),
        ("--courage", overrides.courage, 0, 1),
    )
    if plan.sweeps[1:]:
        raise BrasshexError("Sweep one thing at a time.")
    if plan.sweeps and (plan.keep or plan.compare):
        raise BrasshexError(f"Choose --sweep or --{'keep' if plan.keep else 'compare'}, not both.")
    if plan.force and not plan.csv:
        raise BrasshexError("--force needs --csv.")
    if plan.csv and not plan.force:
        with blaming(plan.csv):
            if plan.csv.is_file():
                raise BrasshexError("This exists already. Choose another name, or add --force.")


def _study(runner: Runner, encounters: Sequence[Encounter], plan: Plan) -> Study:
    fights, friends = plan.fights or FIGHTS, encounters[0].sides[0].size
    compare = not plan.as_json if plan.compare is None else plan.compare
    asked = {(one.sides[0].tactics, one.sides[1].tactics) for one in encounters}
    styles = [pair for pair in product(PLAY, PLAY) if compare and {pair} != asked]
    sample = min(fights, max(100, min(fights // 5, 1_000)))
    if plan.keep:
        with blaming(plan.keep):
            plan.keep.mkdir(parents=True, exist_ok=True)
    with Watch(runner, fights + sample * len(styles)) as watch:
        with _rows(plan) as write:

            def record(fought: Fought) -> None:
                if fought[0] == 1:
                    write([figures.fight_titles(runner.series(encounters).roster[:friends])])
                write(figures.fight_rows(fought, friends))

            findings = watch.run(encounters, fights, record if plan.csv else None)
            if not findings:
                raise KeyboardInterrupt
        study = Study(encounters, fights, watch.seconds, findings=findings)
        if plan.keep:
            study.kept += keep_examples(runner.series(encounters), findings.whole, plan.keep)
        for pair in styles:
            if found := watch.run([with_tactics(one, *pair) for one in encounters], sample):
                study.styles[pair] = found.whole
    study.was_interrupted = watch.was_interrupted
    return study


def _sweep(runner: Runner, encounters: Sequence[Encounter], plan: Plan) -> SweepStudy:
    sweep = read_sweep(load_library(encounters[0].system), encounters, plan.sweeps[0])
    fights = plan.fights or FIGHTS_A_VALUE
    study = SweepStudy(encounters, fights * len(sweep.cases), swept=sweep.name)
    with Watch(runner, study.planned) as watch, _rows(plan) as write:
        for value, case in sweep.cases:
            if findings := watch.run(case, fights):
                write([] if study.tallies else [figures.sweep_titles(sweep.name)])
                study.tallies[value] = findings.whole
                study.cases.append(case)
                study.seconds += watch.seconds
                write([figures.sweep_row(value, findings.whole)])
        if not study.tallies:
            raise KeyboardInterrupt
    study.was_interrupted = watch.was_interrupted
    return study


def _rows(plan: Plan) -> AbstractContextManager[WriteRows]:
    return spreadsheet(plan.csv, replace=plan.force) if plan.csv else nullcontext(lambda _: None)
