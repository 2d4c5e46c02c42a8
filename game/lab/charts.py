"""Charts made of text. Colour adds to them, but they can be read without it."""

from collections.abc import Mapping

from rich.text import Text

from engine.simulate.chances import Chance
from game.colours import BRASS, FADED, FRAME, SOOT, mix

_WIDTHS = " ▏▎▍▌▋▊▉█"
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_TRACK = "·"

IN_ASCII = str.maketrans("▏▎▍▌▋▊▉█▁▂▃▄▅▆▇─·×±…", "|||#####___####-.x~.")
"""For a terminal or pipe that has no block characters."""


def percent(share: float, places: int = 0) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    step = 10.0**-places
    if 0 < 100 * share < step:
        return f"<{step:.{places}f}%"
    if 100 - step < 100 * share < 100:
        return f">{100 - step:.{places}f}%"
    return f"{share:.{places}%}"


def span(chance: Chance, places: int = 0) -> str:
    low, high = chance.interval
    return f"{100 * low:.{places}f} to {high:.{places}%}"


def margin(chance: Chance) -> str:
    """The longer arm of the interval, in points."""
    low, high = chance.interval
    return f"±{max(1, round(100 * max(high - chance.rate, chance.rate - low)))}"


def bar(share: float, width: int, colour: str = BRASS) -> Text:
    """Anything above nothing shows."""
    eighths = max(round(8 * width * min(share, 1)), share > 0)
    filled = (_WIDTHS[-1] * (eighths // 8) + _WIDTHS[eighths % 8]).rstrip()
    return Text.assemble((filled, colour), (_TRACK * (width - len(filled)), FRAME))


def gauge(chance: Chance, width: int, colour: str) -> Text:
    """A thin bar, for rows that touch. It is broken over the interval, which is yet in doubt."""
    sure, possible = (round(width * end) for end in chance.interval)
    doubt = ("╍" * (possible - sure), mix(colour, SOOT, 0.35))
    return Text.assemble(("━" * sure, colour), doubt, (_TRACK * (width - possible), FRAME))


def histogram(counts: Mapping[int, int], width: int, height: int = 4) -> list[Text]:
    """A column for each number from the least to the greatest, or for each few if they are many."""
    least, spread = min(counts), max(counts) - min(counts) + 1
    step = -(-spread // width)
    columns = [0] * -(-spread // step)
    for number, times in counts.items():
        columns[(number - least) // step] += times
    thickness = min(4, width // len(columns))
    gap = " " * (thickness > 1)
    eighths = [max(round(8 * height * times / max(columns)), times > 0) for times in columns]
    lines = []
    for row in reversed(range(height)):
        marks = (_HEIGHTS[max(0, min(8, tall - 8 * row))] for tall in eighths)
        drawn = "".join(mark * (thickness - len(gap)) + gap for mark in marks)
        lines.append(Text(drawn.rstrip(), BRASS))
    axis = ""
    for column in range(len(columns)):
        label = f"{least + column * step:^{thickness - len(gap)}}"
        if not axis or len(axis) < column * thickness <= width - len(label):
            axis = axis.ljust(column * thickness) + label
    return [*lines, Text(axis.rstrip(), FADED)]
