"""Keeps the typical, best and worst fights as run files."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.simulate.series import Series
from engine.simulate.statistics import Example, Tally
from saves.fights import keep_fight
from saves.shelf import SUFFIX


class Keepsake(NamedTuple):
    title: str
    example: Example
    files: list[Path]
    """One for each stage that was reached."""


def keep_examples(series: Series, tally: Tally, folder: Path) -> Iterator[Keepsake]:
    for title, example in tally.examples().items():
        files = []
        for stage, bout in enumerate(series.fight(example.number), 1):
            path = _unused(folder, f"{title}-stage-{stage}" if series.encounters[1:] else title)
            files.append(keep_fight(bout.encounter, bout.number, path, bout.veterans))
        yield Keepsake(title, example, files)


def _unused(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{copy}' * (copy > 1)}{SUFFIX}" for copy in count(1))
    return next(path for path in paths if not path.exists())
