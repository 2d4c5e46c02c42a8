"""`oracle`."""

from typing import Annotated

import typer

from engine.errors import BrasshexError
from engine.rules.registry import DEFAULT_SYSTEM, system_named
from game.cli.output import AsJson, System, print_json
lazy from content.store import load_library
lazy from engine.dice.seeds import read_seed
lazy from engine.dice.stream import Dice
lazy from engine.director import oracle as sibyl
lazy from game.setup import new_seed

_ODDS_HELP = (
    "almost-impossible, very-unlikely, unlikely, even, likely, very-likely or almost-certain."
)

app = typer.Typer()


@app.command()
def oracle(
    question: Annotated[list[str] | None, typer.Argument(help="A yes/no question.")] = None,
    odds: Annotated[str, typer.Option(help=_ODDS_HELP)] = "even",
    inspire: Annotated[bool, typer.Option("--inspire", help="Draw words to think with.")] = False,
    seed: Annotated[str | None, typer.Option(help="A number or words.")] = None,
    system: System = DEFAULT_SYSTEM,
    as_json: AsJson = False,
) -> None:
    """Answer a yes/no question, or draw inspiration."""
    asked, step = sibyl.cleaned(" ".join(question or ())), sibyl.step_named(odds)
    if not asked and not inspire:
        raise BrasshexError('Ask a question, such as "Is the door locked?", or give --inspire.')
    seed = new_seed() if seed is None else read_seed(seed)
    library, dice = load_library(system_named(system)), Dice(seed, "oracle", sibyl.gist(asked))
    found: dict[str, object] = {"seed": seed}
    lines = []
    if asked:
        thrown, stated = sibyl.throw(dice, step), sibyl.ODDS[step]
        text = sibyl.worded(library, dice, thrown)
        twist = sibyl.draw(library, dice, "twist") if thrown.has_twist else None
        found |= {"question": asked, "odds": stated.name, "chance": stated.chance, "text": text}
        found |= {"answer": "yes" if thrown.is_yes else "no", "shade": thrown.shade or None}
        found["twist"] = twist
        lines += [f"{asked} ({stated})", text, *[f"A twist: {twist}"] * thrown.has_twist]
    if inspire:
        drawn = sibyl.inspire(library, dice)
        found |= drawn._asdict()
        lines.append(f"You draw {drawn}")
    if as_json:
        print_json(found)
    else:
        print(*lines, sep="\n")
