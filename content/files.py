"""Reading and writing the files that a user names."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from engine.errors import BrasshexError

MOST_BYTES = 20_000_000


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Starts the message of whatever goes wrong inside with a file, or a place in one."""
    try:
        yield
    except BrasshexError as error:
        raise BrasshexError(f"{place}: {error}") from error
    except OSError as error:
        raise BrasshexError(f"{place}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise BrasshexError(f"A file may hold at most {MOST_BYTES // 1_000_000} MB.")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BrasshexError("This is not UTF-8 text. Save it again as UTF-8.") from error


def parse_toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BrasshexError(f"This is not valid TOML: {error}.") from error
    except RecursionError as error:
        raise BrasshexError("Its lists or tables are nested too deeply.") from error


def write_text(path: Path, text: str, *, replace: bool = False) -> None:
    with writing(path, replace=replace) as file:
        file.write(text)


@contextmanager
def writing(path: Path, *, replace: bool = False) -> Iterator[TextIO]:
    """The file is either as it was or whole. Without `replace`, its name must be free."""
    with blaming(path):
        if not replace and os.path.lexists(path):
            raise BrasshexError("That name is taken.")
        target = path.resolve()
        if not target.parent.is_dir():
            raise BrasshexError("There is no such folder.")
        if target.exists() and not target.is_file():
            raise BrasshexError("That is not a file.")
        draft = target.with_name(f".{os.getpid()}.brasshex-draft")
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
