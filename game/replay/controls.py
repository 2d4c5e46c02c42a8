"""The viewer's keys, and its menus."""

from rich.text import Text

from game.colours import BRASS, FADED
from game.replay.commentary import caption
from game.replay.reel import Reel
from game.replay.timeline import MARKS
from game.tui.dialogs import Dialog, Row
from game.tui.keys import Key, shown
from game.tui.panels import button_row

KEYS = (
    Key("play", ("space",), "Play", "Play or pause"),
    Key("step:-1", ("left", "h"), "Back", "One turn back"),
    Key("step:1", ("right", "l"), "Next", "One turn on"),
    Key("speed:1", ("up", "k"), "Faster"),
    Key("speed:-1", ("down", "j"), "Slower"),
    Key("moment:-1", ("p", "shift+left"), "Previous moment"),
    Key("moment:1", ("n", "shift+right"), "Next moment"),
    Key("scene:-1", ("pageup",), "Previous scene or round"),
    Key("scene:1", ("pagedown",), "Next scene or round"),
    Key("seek:0", ("home",), "The start"),
    Key("end", ("end",), "The end"),
    Key("moments", ("g",), "Go to", "Choose a scene, round or notable moment"),
    Key("turn", ("colon",), "Turn", "Type the number of a turn"),
    Key("view", ("v",), "View", "Show the hero's view or everything; in a fight, the reasons"),
    Key("why", ("w",), "Why", "The latest reasons of the director and the minds, in full"),
    Key("history", ("m",), "Log", "The log up to here, with named modifiers"),
    Key("take-over", ("t",), "Take over", "Play on from this turn, as a new run"),
    Key("export", ("e",), "Export", "Save this moment as an SVG, or the run as an asciicast"),
    Key("summary", ("s",), "Summary", "How it went, with the statistics"),
    Key("look", ("x",), "Look", "Move a cursor with the arrows; Enter gives details"),
    Key("next", ("tab",), "Next foe", "Look at the next foe; in a fight, at anyone"),
    Key("sheet", ("c",), "Sheet"),
    Key("situation", ("q",), "Quest", "The quest, or the two sides"),
    Key("zoom:1", ("plus", "equals_sign"), "Zoom in"),
    Key("zoom:-1", ("minus",), "Zoom out"),
    Key("leave", ("escape",), "Leave"),
    Key("help", ("question_mark", "f1"), "More"),
)
INTENTS = {name: key.intent for key in KEYS for name in key.keys}
_BY_INTENT = {key.intent: key for key in KEYS}
_ON_THE_BAR = (
    "play", "step:-1", "step:1", "moments", "view", "take-over", "export", "summary", "moment:1",
    "leave", "help",
)  # fmt: skip


def key_bar(width: int, *, playing: bool, looking: bool) -> Text:
    if looking:
        return button_row([("Enter", "Details", "inspect"), ("Esc", "Stop looking", "look")], width)
    labels = {"play": "Pause" if playing else "Play "}
    keys = (_BY_INTENT[intent] for intent in _ON_THE_BAR)
    return button_row(
        [(shown(k.keys[0]), labels.get(k.intent, k.name), k.intent) for k in keys], width
    )


def help_menu() -> Dialog:
    """Every command, to read or to choose."""
    legend = (
        Text.assemble((sign, colour), f" {meaning}") for sign, colour, meaning in MARKS.values()
    )
    rows = [
        Row(
            k.intent,
            Text.assemble((f"{' '.join(map(shown, k.keys)):<15}", BRASS), k.about or k.name),
        )
        for k in KEYS
        if k.intent != "help"
    ]
    marks = list(legend)
    text = [Text("  ").join(marks[:5]), Text("  ").join(marks[5:])]
    return Dialog("Click the timeline, or choose", text, rows, broad=True)


def moment_menu(reel: Reel) -> Dialog:
    rows, chosen = [], None
    for index, moment in enumerate(reel.moments):
        sign, colour, _ = MARKS[moment.kind]
        words = (caption(moment), f"bold {BRASS}" if moment.kind in ("scene", "round") else "")
        label = Text.assemble((f"{moment.turn:>5} ", FADED), (f"{sign} ", colour), words)
        rows.append(Row(f"seek:{moment.turn}:{index}", label))
        chosen = rows[-1].key if moment.turn <= reel.turn else chosen
    return Dialog("Go to", rows=rows, chosen=chosen, field="Type to search", broad=True)


def export_menu() -> Dialog:
    rows = [Row(".svg", "This moment, as an SVG"), Row(".cast", "The whole run, as an asciicast")]
    return Dialog("Export", rows=rows)
