"""The timeline: a bar of the whole run, marked with its moments, over a line on where we are."""

from rich.text import Text

from game.colours import BRASS, FADED, FOE, FRAME, GOAL, GOOD, PAPER, WARNING
from game.replay.commentary import caption
from game.replay.reel import Reel
from game.tui.pane import clickable, cut
from saves.chronicle import Kind, Moment

MARKS: dict[Kind, tuple[str, str, str]] = {
    "ending": ("■", GOOD, "the end"),
    "scene": ("┃", PAPER, "a scene"),
    "edit": ("✎", GOAL, "the GM"),
    "fall": ("†", FOE, "someone falls"),
    "director": ("◆", GOAL, "the director"),
    "fight": ("!", WARNING, "a fight"),
    "round": ("│", PAPER, "a round"),
    "critical": ("*", BRASS, "a critical hit"),
    "story": ("¶", GOAL, "the story"),
    "undo": ("«", FADED, "an undo"),
}
"""Each kind's sign, colour and meaning. Where two share a column, the earlier is shown."""


def bar(reel: Reel, width: int) -> Text:
    """A click on a mark goes to its very turn."""
    span, last = max(1, width - 3), max(1, reel.last)
    ranks = list(MARKS)
    marked: dict[int, Moment] = {}
    for moment in sorted(reel.moments, key=lambda one: ranks.index(one.kind)):
        marked.setdefault(round(moment.turn * span / last), moment)
    here, line = round(reel.turn * span / last), Text(" ")
    for column in range(span + 1):
        sign, colour = ("━", BRASS) if column < here else ("─", FRAME)
        turn = round(column * reel.last / span)
        if column in marked:
            (sign, colour, _), turn = MARKS[marked[column].kind], marked[column].turn
        if column == here:
            sign, colour = "●", "bold #ffffff"
        line.append(clickable(Text(sign, colour), f"seek:{turn}"))
    return line


def position(reel: Reel, speed: float, width: int, *, playing: bool) -> Text:
    latest = [moment for moment in reel.moments if moment.turn <= reel.turn][-1:]
    views = ("No reasons", "Reasons") if reel.is_fight else ("Hero's view", "Everything")
    left = Text(" ").join(
        (
            clickable(Text(" ▶" if playing else " ‖", f"bold {BRASS}"), "play"),
            clickable(Text(f"Turn {reel.turn} of {reel.last} "), "turn"),
            clickable(Text("".join(map(caption, latest)), FADED), "moments"),
        )
    )
    right = Text(" ").join(
        (
            clickable(Text("  −", BRASS), "speed:-1"),
            Text(f"{speed:g}×"),
            clickable(Text("+ ", BRASS), "speed:1"),
            clickable(Text(f"{views[reel.sees_all]} ", GOAL), "view"),
        )
    )
    return cut(left, width - right.cell_len).append(right)
