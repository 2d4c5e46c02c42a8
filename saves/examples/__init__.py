"""A run of each rule system, to watch. `make examples` remakes them."""

from pathlib import Path

from saves.shelf import SUFFIX

FOLDER = Path(__file__).parent


def example_runs() -> dict[str, Path]:
    """By rule system."""
    return {path.stem: path for path in sorted(FOLDER.glob(f"*{SUFFIX}"))}
