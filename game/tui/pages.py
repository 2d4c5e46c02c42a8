"""The pages that can be opened at any time: a close look, the quest, help and the summary."""

from collections.abc import Sequence

from rich.text import Text

from engine.hexes.grid import Cell
from engine.play.game import Game
from engine.play.view import Contest, Outlook
from game import sheets, summary
from game.colours import BRASS, FADED, WARNING
from game.replay.reel import Reel
from game.tui.dialogs import Dialog
from game.tui.keys import STEPS, commands_for, shown
from game.tui.pane import heading
from game.wording import capital

_LEGEND = (
    ("@", "you"), ("A", "a friend"), ("t", "a foe"), ("t?", "unaware"), ("&", "a chief"),
    ("%", "fallen"), ("!", "loot"), ("?", "the objective, in violet"),
)  # fmt: skip
_FIGHT_LEGEND = (
    ("@", "whom you are playing"), ("A", "the first side"), ("t", "the second side"),
    ("t*", "acted last"), ("%", "fallen"),
)  # fmt: skip


def sheet(game: Game, now: Outlook, actor: int) -> Dialog:
    figure = next(one for one in (now.you, *now.others) if one.who.id == actor)
    dossier = game.dossier(actor)
    mind = sheets.mind_lines(figure, dossier)
    lines = [*mind, *[Text()] * bool(mind), *sheets.dossier_lines(dossier)]
    return Dialog(sheets.title_of(figure), lines, broad=True)


def details(game: Game, now: Outlook, cell: Cell) -> Dialog:
    if not now.is_outside and (figure := now.figure_at(cell)):
        return sheet(game, now, figure.who.id)
    notes = game.survey(cell) or [("unexplored", "You have not seen this place.")]
    return Dialog(capital(notes[0][0]), [Text(f"{capital(name)}. {text}") for name, text in notes])


def situation(game: Game, now: Outlook) -> Dialog:
    templates = [Text.assemble((f"{name}: ", WARNING), text) for name, text in now.templates]
    if isinstance(now.stakes, Contest):
        sides = [line for side in now.stakes.sides for line in (*sheets.lineup_lines(side), Text())]
        origin = Text(f"{now.site} of seed {game.options.seed}", FADED)
        return Dialog(now.title, [*sides, *templates, origin])
    title = f"{now.title} · Seed {game.options.seed}, {game.options.mode} mode"
    return Dialog(title, sheets.quest_lines(now, now.stakes), broad=True)


def help_page(game: Game) -> Dialog:
    def keys(names: Sequence[str]) -> str:
        return " ".join(map(shown, names))

    lines = [
        heading("Moving"),
        Text("Walk into a foe to attack, and into a door or chest to open it."),
    ]
    for first, second in zip(STEPS[::2], STEPS[1::2], strict=True):
        cells = (
            (f"{keys(k.keys):<12}", BRASS) if n else f"{k.name:<12}"
            for k in (first, second)
            for n in (0, 1)
        )
        lines.append(Text.assemble(*cells))
    lines += [Text(), heading("Keys")]
    for key in commands_for(game.options):
        lines.append(Text.assemble((f"{keys(key.keys):<12}", BRASS), key.about or key.name))
    lines += [Text(), heading("Mouse")]
    lines.append(
        Text(
            "Hover to see the path and its cost; × marks hexes under fire. Click to travel, attack "
            "or use. Right-click to look. The wheel zooms. Panes and the key bar can be clicked."
        )
    )
    if game.options.encounter:
        lines.append(Text("Right-click a creature to move, wound, heal or remove it."))
    chart = (now := game.outlook()).chart
    seen = filter(None, (chart.kinds[index] for index in sorted(set(chart.remembered))))
    people = _FIGHT_LEGEND if game.options.encounter else _LEGEND
    signs = (
        *people[: 1 if now.is_outside else None],
        *((kind.glyph, kind.name) for kind in seen if kind.glyph not in "· "),
    )
    legend = (Text.assemble((glyph, BRASS), f" {what}") for glyph, what in signs)
    lines += [Text(), heading("The map"), Text("   ").join(legend)]
    lines += [Text(), heading(game.manual.title), Text("\n\n".join(game.manual.primer))]
    return Dialog("Help (↑ ↓ to scroll)", lines)


def summary_page(reel: Reel) -> Dialog:
    """A scenario's opens at the figures, with the story above them."""
    if reel.is_fight:
        return Dialog("Summary", summary.whole(reel))
    return Dialog("Summary (↑ for the story)", summary.whole(reel), at_end=True)
