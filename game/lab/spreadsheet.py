"""Writes a CSV file a row at a time. It takes its name only at the end, and only if it has rows."""

import csv
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import BrasshexError
from game.lab.figures import Row

WriteRows = Callable[[Iterable[Row]], None]


@contextmanager
def spreadsheet(path: Path, *, overwrite: bool = False) -> Iterator[WriteRows]:
    draft = path.parent / f".{path.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():
            raise BrasshexError(f"{path}: This is not a file. Give a name such as fights.csv.")
        if path.exists() and not overwrite:
            raise BrasshexError(f"{path}: This exists already. Choose another, or add --force.")
        file = draft.open("x", encoding="utf-8", errors="replace", newline="")
        try:
            with file:
                writer = csv.writer(file)
                yield lambda rows: writer.writerows(map(_inert, row) for row in rows)
            if draft.stat().st_size:
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BrasshexError(f"{path}: This cannot be written: {error.strerror}.") from None


def _inert(cell: str | float) -> str | float:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
