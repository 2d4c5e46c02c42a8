"""What the commands share: options, and the printing of JSON."""

from typing import Annotated

import msgspec
import typer

from engine.errors import BrasshexError

MOST_JOBS, MOST_EFFORT = 256, 100

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
System = Annotated[str, typer.Option(help="The rule system.")]
Jobs = Annotated[int | None, typer.Option("-j", "--jobs", help="By default, every core.")]
Effort = Annotated[int, typer.Option(help="So many times as many fights, for a surer answer.")]


def check_ranges(*options: tuple[str, float | None, int, int]) -> None:
    """Takes each option's name, its value if it has one, and the least and most that it may be."""
    for option, value, least, most in options:
        if value is not None and not least <= value <= most:
            raise BrasshexError(f"{option} goes from {least} to {most:,}.")


def check_work(effort: int, jobs: int | None) -> None:
    check_ranges(("--effort", effort, 1, MOST_EFFORT), ("--jobs", jobs, 1, MOST_JOBS))


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())
