"""Prints a report, whatever the terminal or pipe can show."""

from collections.abc import Iterable

from rich.console import Console, RenderableType

from game.lab.charts import IN_ASCII
from game.lab.report import WIDTH


def show(parts: Iterable[RenderableType | str]) -> None:
    """A blank line follows each part. A string is left unbroken, so that it can be copied."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDTH)
    with console.capture() as capture:
        for part in parts:
            console.print(part, soft_wrap=isinstance(part, str))
            console.print()
    text = "\n".join(line.rstrip() for line in capture.get().rstrip().splitlines())
    text = text.translate(IN_ASCII) if console.options.ascii_only else text
    print(text.encode(console.encoding, "replace").decode(console.encoding))
