"""Writes a CSV file a row at a time."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from content.files import writing
from game.lab.figures import Row

WriteRows = Callable[[Iterable[Row]], None]


@contextmanager
def spreadsheet(path: Path, *, replace: bool = False) -> Iterator[WriteRows]:
    with writing(path, replace=replace) as file:
        writer = csv.writer(file)
        yield lambda rows: writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: str | float) -> str | float:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
