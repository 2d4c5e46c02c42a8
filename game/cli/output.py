"""What the commands share: options, and the printing of JSON."""

from typing import Annotated

import msgspec
import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
System = Annotated[str, typer.Option(help="The rule system.")]


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value)).decode())
