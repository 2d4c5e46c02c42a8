"""The lab's menus and pages: commands, help, the report and the fights to watch."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from engine.play.view import Dossier
from game import sheets
from game.colours import BRASS, FADED, FOE, FRIEND, GOAL
from game.handouts.terrain_notes import notes
from game.lab import pages as sim_pages
from game.lab.report import WIDTH
from game.tui.dialogs import Dialog, Listing, Row
from game.tui.keys import STEPS, Key, shown
from game.tui.pane import heading
from game.wording import capital
from game.workbench.bench import Bench
from game.workbench.keys import BY_INTENT, GROUPS, key_for
from game.workbench.layout import Piece
from game.workbench.tools import Hand

_MOUSE = (
    "Click to point, paint or place. Drag to paint, to move a creature, or with an empty hand to "
    "slide the map; the middle button always slides it. Double-click a creature to edit it, and "
    "right-click for a menu. The wheel zooms. Panes and the key bar can be clicked."
)
_SIGNS = (
    ("A", FRIEND, "the party"), ("t", FOE, "a foe"), ("t*", FOE, "a leader"),
    ("t2", FOE, "comes after round 2"), ("^?", GOAL, "a secret"), ("◂", BRASS, "the cursor"),
)  # fmt: skip
_ODDS = (
    "Each chance is the party's, with the margin of its 95% interval. ▲ and ▼ give the points by "
    "which your last change moved it, and ≈ means that luck alone might explain the difference. "
    "A band with ? may yet turn out to be its neighbour."
)


def _row(key: Key) -> Row:
    label = Text.assemble((f"{key_for(key.intent):<10}", BRASS), f"{key.name:<18}")
    return Row(key.intent, label.append(key.about, FADED))


def main_menu() -> Dialog:
    rows = []
    for name, keys in GROUPS.items():
        rows += [Row(None, name), *(_row(key) for key in keys if key.intent != "menu")]
    return Listing("The lab", rows=rows, field="Type to search", broad=True)


def menu_at(hand: Hand) -> Dialog:
    if piece := hand.piece:
        title, intents = piece.name, ["edit", "lift", "duplicate", "remove", "sample", "sheet"]
    else:
        title = hand.bench.layout.field.stack(hand.cursor)[-1].name
        intents = ["add:1", "add:0", "terrain", "sample", "remove", "sheet"]
    rows = [Row(i, Text.assemble((f"{key_for(i)}  ", BRASS), BY_INTENT[i].name)) for i in intents]
    return Dialog(capital(title), rows=rows)


def help_page() -> Dialog:
    def keys(names: Iterable[str]) -> tuple[str, str]:
        return f"{' '.join(map(shown, names)):<14}", BRASS

    lines = [heading("The cursor")]
    for pair in zip(STEPS[::2], STEPS[1::2], strict=True):
        lines.append(
            Text.assemble(*(part for k in pair for part in (keys(k.keys), f"{k.name:<14}")))
        )
    for name, group in GROUPS.items():
        lines += [Text(), heading(name)]
        for key in group:
            lines.append(Text.assemble(keys(key.keys), f"{key.name:<13} ", (key.about, FADED)))
    signs = (Text.assemble((sign, colour), f" {meaning}") for sign, colour, meaning in _SIGNS)
    lines += [Text(), heading("Mouse"), Text(_MOUSE), Text(), heading("Signs")]
    lines += [Text("   ").join(signs), Text(), heading("The odds"), Text(_ODDS)]
    return Dialog("Help (↑ ↓ to scroll)", lines, broad=True)


def sheet(piece: Piece, dossier: Dossier) -> Dialog:
    return Dialog(capital(piece.name), sheets.dossier_lines(dossier), broad=True)


def survey(hand: Hand) -> Dialog:
    layout, library = hand.bench.layout, hand.bench.library
    kinds = [(kind.name, kind) for kind in reversed(layout.field.stack(hand.cursor))]
    if secret := layout.field.map.hidden.get(hand.cursor):
        kinds.insert(0, (f"{library.terrain[secret].name} (hidden)", library.terrain[secret]))
    lines = [Text.assemble((f"{capital(name)}. ", BRASS), notes(library, k)) for name, k in kinds]
    return Dialog("Hex {}, {}".format(*layout.grid.position(hand.cursor)), lines)


def report(bench: Bench, window: int) -> Dialog:
    findings = bench.draft.require_odds()
    console, lines = Console(width=min(WIDTH, window - 7)), list[Text]()
    for part in sim_pages.of_findings(bench.library, [bench.encounter], findings):
        for segments in console.render_lines(part, pad=False):
            lines.append(Text.assemble(*((text, style or "") for text, style, _ in segments)))
        lines.append(Text())
    return Dialog("The odds (↑ ↓ to scroll)", lines[:-1], broad=True)


def examples(bench: Bench) -> Dialog:
    """Each key is a name and the number of a fight."""
    found = bench.draft.require_odds().whole.examples()
    rows = [
        Row(f"{name}:{number}", Text.assemble(f"The {name:<9}", (sim_pages.told(ending), FADED)))
        for name, (number, ending) in found.items()
    ]
    return Dialog("Watch", rows=rows)


def sides_to_run(bench: Bench) -> Dialog:
    """Its keys are for `side_named`."""
    first, second = bench.draft.require_sound().sides
    rows = [
        Row("1", f"Run {first.name or 'the party'}"),
        Row("2", f"Run {second.name or 'the foes'}"),
    ]
    return Dialog("Fight it", rows=[*rows, Row("none", "Minds run both, and I step through")])
