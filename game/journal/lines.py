"""The journal as lines for a terminal. Each paragraph is one line, for its reader to wrap."""

from rich.text import Text

from game.colours import BRASS, FADED, FRIEND, GOAL, PAPER
from game.journal import appendices
from game.journal.record import Record
from game.journal.story import chapters_of
from game.journal.voice import printable

_LOOKS = {
    "prose": ("", PAPER),
    "speech": ("", BRASS),
    "note": ("│ Note: ", FRIEND),
    "oracle": ("│ Oracle: ", GOAL),
}


def story(record: Record) -> list[Text]:
    lines = [_heading(record.known.title), Text(appendices.byline(record), FADED)]
    for chapter in chapters_of(record):
        if chapter.title:
            lines += (
                Text(),
                _heading(chapter.title).append(f" · {chapter.days}", f"not bold {FADED}"),
            )
        for block in chapter.blocks:
            label, colour = _LOOKS[block.kind]
            lines += Text(), Text(label + block.text, colour)
    return lines


def threads(record: Record) -> list[Text]:
    lines: list[Text] = []
    for heading, items in appendices.threads(record.known).items():
        lines += Text(), _heading(heading)
        for name, text, is_open in items:
            mark, colour = ("○", PAPER) if is_open else ("●", FADED)
            lines.append(Text.assemble((f"{mark} {name} ", f"bold {colour}"), (text, colour)))
    return [*lines[1:], Text(), Text("○ open  ● closed", FADED)]


def people(record: Record) -> list[Text]:
    lines: list[Text] = []
    for name, text, is_free in appendices.people(record.known):
        lines += Text(), Text.assemble(_heading(name), (f" {text}", PAPER if is_free else FADED))
    return lines[1:]


def whole(record: Record) -> list[Text]:
    """For plain mode."""
    return [*story(record), Text(), *threads(record), Text(), _heading("People"), *people(record)]


def _heading(words: str) -> Text:
    return Text.assemble((printable(words), f"bold {BRASS}"))
