"""The user's folder of runs. The title screen reads it, so it imports nothing heavy."""

import json
import time
from pathlib import Path

from content.home import home

SUFFIX = ".brasshex"
_TAIL_BYTES = 1 << 17


def runs_folder() -> Path:
    return home() / "runs"


def fresh_path(seed: str) -> Path:
    """A name that no run has yet. Only the letters and digits of the seed go into it."""
    words = "".join(letter if letter.isalnum() else "-" for letter in seed[:24]).strip("-")
    stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{words}"
    path, copy = runs_folder() / f"{stem}{SUFFIX}", 1
    while path.exists():
        copy += 1
        path = runs_folder() / f"{stem}-{copy}{SUFFIX}"
    return path


def saved_runs() -> list[Path]:
    """The latest first."""
    runs = filter(Path.is_file, runs_folder().glob(f"*{SUFFIX}"))
    return sorted(runs, key=lambda run: run.stat().st_mtime_ns, reverse=True)


def latest_unfinished() -> Path | None:
    return next(filter(_is_unfinished, saved_runs()), None)


def latest_to_follow() -> Path | None:
    """The latest run, if it is a finished scenario."""
    for run in saved_runs()[:1]:
        if "outcome" in _last_turn(run) and _is_scenario(run):
            return run
    return None


def _is_unfinished(run: Path) -> bool:
    last = _last_turn(run)
    return "turn" in last and "outcome" not in last


def _is_scenario(run: Path) -> bool:
    try:
        with run.open("rb") as file:
            return json.loads(file.readline())["options"]["encounter"] is None
    except OSError, ValueError, LookupError, TypeError:
        return False


def _last_turn(run: Path) -> dict[str, object]:
    """Empty if it cannot be read."""
    try:
        with run.open("rb") as file:
            file.seek(max(0, run.stat().st_size - _TAIL_BYTES))
            if (tail := file.read()).count(b"\n") < 2:
                tail = run.read_bytes()  # The opening turn holds the content, and may be long.
            return dict(json.loads(tail.split(b"\n")[-2]))
    except OSError, ValueError, IndexError, TypeError:
        return {}
