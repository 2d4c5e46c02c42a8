"""What the dialogs of a game say: actions, inventory, help, the story and the ending."""

from collections.abc import Sequence

from rich.text import Text

from engine.hexes.grid import Cell
from engine.play.game import Game
from engine.play.view import Contest, Holding, Offer, Outlook, Quest
from engine.rules.action import Purpose
from engine.world.commands import Command, Prompt
from engine.world.events import Attacked, Dropped, Event, Harmed, Passage
from game import sheets, summary
from game.colours import BRASS, FADED, FOE, GOOD, PAPER, WARNING
from game.narration import Detail, narrate
from game.replay.reel import Reel
from game.settings import Settings
from game.tui import gm
from game.tui.dialogs import Dialog, Row
from game.tui.keys import BY_INTENT, STEPS, commands_for, key_for, shown
from game.tui.pane import heading
from game.wording import capital

_GROUPS: dict[str, tuple[Purpose, ...]] = {
    "Attack": ("attack", "manoeuvre"),
    "Prepare": ("escape", "prepare", "reload", "hasten"),
    "Aid": ("aid",),
    "Around you": ("handle", "story"),
    "Party": ("order",),
}
_LEGEND = (
    ("@", "you"), ("A", "a friend"), ("t", "a foe"), ("t?", "unaware"), ("&", "a chief"),
    ("%", "fallen"), ("!", "loot"), ("?", "the objective, in violet"),
)  # fmt: skip
_FIGHT_LEGEND = (
    ("@", "whom you are playing"), ("A", "the first side"), ("t", "the second side"),
    ("t*", "acted last"), ("%", "fallen"),
)  # fmt: skip


def offer_row(game: Game, offer: Offer, target: Cell) -> tuple[bool, Row]:
    """Whether an action can be done now, and a row with its cost and odds or the reason why not."""
    targets = [] if offer.barred else game.targets(offer.key)
    why_not = offer.barred
    if not why_not and not targets:
        aimed = offer.aim == "foe" and target >= 0
        why_not = game.objection(Command(offer.key, target)) if aimed else "Nothing to aim it at"
    key = key_for(f"do:{offer.key}") if f"do:{offer.key}" in BY_INTENT else ""
    label = Text.assemble((f"{key[:1] if len(key) == 1 else '':<2}", BRASS))
    label.append(f"{offer.name[:29]:<30}", FADED if why_not else PAPER)
    label.append(f"{offer.cost[:20]:<21}", FADED)
    if why_not:
        label.append(why_not, FADED)
    elif offer.aim != "hex" or len(targets) == 1:
        cell = target if target in targets else targets[0]
        label.append(sheets.chances(game.forecast(Command(offer.key, cell))), GOOD)
    return not why_not, Row(f"do:{offer.key}", label, offer.about)


def action_menu(game: Game, target: Cell) -> Dialog:
    offers = game.offers()
    rows: list[Row] = []
    barred: list[Row] = []
    for name, purposes in _GROUPS.items():
        made = [offer_row(game, offer, target) for offer in offers if offer.purpose in purposes]
        usable = [row for can, row in made if can]
        title = "Sides" if name == "Party" and game.options.encounter else name
        rows += [Row(None, title), *usable] if usable else []
        barred += [row for can, row in made if not can]
    chosen = None if target >= 0 else "do:wait"
    return Dialog(
        "Actions",
        rows=[*rows, *[Row(None, "Not now")] * bool(barred), *barred],
        chosen=chosen,
        broad=True,
    )


def order_menu(game: Game, target: Cell) -> Dialog:
    offers = [offer for offer in game.offers() if offer.purpose == "order"]
    return Dialog("Orders", rows=[offer_row(game, o, target)[1] for o in offers], broad=True)


def palette(game: Game, target: Cell) -> Dialog:
    rows = {
        key.intent: Row(
            key.intent, Text(f"{key.name:<32}").append(key_for(key.intent), BRASS), key.about
        )
        for key in commands_for(game.options)
    }
    for offer in game.offers():
        rows.setdefault(f"do:{offer.key}", offer_row(game, offer, target)[1])
    return Dialog("Commands", rows=list(rows.values()), field="Type to search", broad=True)


def inventory(game: Game, now: Outlook) -> Dialog:
    rows = [
        Row(
            held.item,
            Text.assemble(
                f"{capital(held.name) + f' ×{held.number}' * (held.number > 1):<26}",
                (f"{held.state:<9}", GOOD),
                (held.numbers, FADED),
            ),
            held.text,
        )
        for held in game.dossier(now.you.who.id).gear
    ]
    return Dialog("Inventory", [] if rows else [Text("You carry nothing.")], rows, broad=True)


def item_menu(game: Game, held: Holding, target: Cell) -> Dialog:
    made = [offer_row(game, offer, target) for offer in game.offers() if offer.item == held.item]
    rows = [row for _, row in sorted(made, key=lambda pair: not pair[0])]
    return Dialog(capital(held.name), [Text(held.text)], rows, broad=True)


def details(game: Game, now: Outlook, cell: Cell) -> Dialog:
    if figure := now.figure_at(cell):
        dossier = game.dossier(figure.who.id)
        mind = sheets.mind_lines(figure, dossier)
        lines = [*mind, *[Text()] * bool(mind), *sheets.dossier_lines(dossier)]
        return Dialog(sheets.title_of(figure), lines, broad=True)
    notes = game.survey(cell) or [("unexplored", "You have not seen this place.")]
    return Dialog(capital(notes[0][0]), [Text(f"{capital(name)}. {text}") for name, text in notes])


def situation(game: Game, now: Outlook) -> Dialog:
    templates = [Text.assemble((f"{name}: ", WARNING), text) for name, text in now.templates]
    if isinstance(now.stakes, Contest):
        sides = [line for side in now.stakes.sides for line in (*sheets.lineup_lines(side), Text())]
        origin = Text(f"{now.site} of seed {game.options.seed}", FADED)
        return Dialog(now.title, [*sides, *templates, origin])
    goal, brief, chapter, (name, ticks, size) = now.stakes
    lines = [Text(goal), Text()]
    lines += [heading("Scene {} of {}: ".format(*chapter) + now.site), Text(brief), Text()]
    lines += [Text.assemble(("Now: ", BRASS), now.objective), *templates]
    clock = f"{ticks} of {size}. Breathers and failures add ticks, which swell the villain's guard."
    lines += [Text(), Text.assemble((f"{name}: ", FOE), clock, " When it fills, you have lost.")]
    options = game.options
    lines += [Text(), Text(f"Seed {options.seed}, {options.mode} mode", FADED)]
    return Dialog(now.title, lines)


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
    chart = game.outlook().chart
    seen = filter(None, (chart.kinds[index] for index in sorted(set(chart.remembered))))
    people = _FIGHT_LEGEND if game.options.encounter else _LEGEND
    signs = (*people, *((kind.glyph, kind.name) for kind in seen if kind.glyph not in "· "))
    legend = (Text.assemble((glyph, BRASS), f" {what}") for glyph, what in signs)
    lines += [Text(), heading("The map"), Text("   ").join(legend)]
    lines += [Text(), heading(game.manual.title), Text("\n\n".join(game.manual.primer))]
    return Dialog("Help (↑ ↓ to scroll)", lines)


def game_menu(game: Game, settings: Settings, chosen: str | None, *, real_dice: bool) -> Dialog:
    rows = [Row("back", "Back to the game"), Row("help", "Help"), Row("palette", "All commands")]
    way_out = "Leave the fight" if game.options.encounter else "Leave to the title screen"
    rows += [Row("title", way_out), Row("quit", "Quit"), *_undo_rows(game)]
    rows.append(Row("real-dice", f"{'■' if real_dice else '□'} Type the faces of real dice"))
    if game.options.encounter:
        rows += [Row(None, "The GM's hand"), *gm.hand_rows()]
    rows.append(Row(None, "Ask me before"))
    for kind, about in game.manual.prompts.items():
        rows.append(Row(f"ask:{kind}", f"{'■' if kind in settings.ask else '□'} {about}"))
    return Dialog("Every turn is saved", rows=rows, chosen=chosen)


def _undo_rows(game: Game) -> list[Row]:
    return [] if game.options.ironman else [Row("undo", "Undo the last command")]


def question(prompt: Prompt) -> Dialog:
    rows = [Row(str(index), option) for index, option in enumerate(prompt.options)]
    title = f"Choose for {prompt.whose}" if prompt.whose else "Choose"
    return Dialog(title, [Text(prompt.question)], rows, chosen=str(prompt.default))


def passage(page: Passage) -> Dialog:
    return Dialog(page.title, [Text(page.text)])


def interlude(game: Game, now: Outlook, page: Passage | None, last_turn: list[Event]) -> Dialog:
    lines = [Text(page.text), Text()] if page else []
    if game.scenes()[-1].resolved_by == "defeat" and (blows := _last_blows(last_turn, "words")):
        lines = [*blows, Text(), *lines]
    for figure in (now.you, *now.others):
        if figure.is_member:
            line = Text(f"{figure.who.name:<20}")
            line.append(sheets.track_line(game.sheet(figure.who.id).tracks[0]))
            lines.append(line.append(" " + ", ".join(figure.conditions), WARNING))
    assert isinstance(now.stakes, Quest)
    name, ticks, size = now.stakes.clock
    lines.append(Text.assemble(f"{name:<20}", ("●" * ticks + "○" * (size - ticks), FOE)))
    rows = [
        Row(f"do:{o.key}", Text(o.name, FADED if o.barred else PAPER), o.barred or o.about)
        for o in game.offers()
    ]
    return Dialog(
        page.title if page else "On the road",
        lines,
        [*rows, *_undo_rows(game), Row("menu", "Menu")],
        closable=False,
    )


def ending(
    game: Game, now: Outlook, page: Passage | None, last_turn: list[Event], reel: Reel
) -> Dialog:
    if now.is_fight:
        return _end_of_fight(game, reel)
    lines = [Text(page.text if page else f"This run is over: you {now.outcome}.")]
    if now.outcome == "lost" and (blows := _last_blows(last_turn, "modifiers")):
        lines += [Text(), heading("The rolls that did it"), *blows]
    lines += [Text(), *summary.figures(reel)]
    rows = [Row("again", "Play another"), Row("title", "Title screen"), Row("quit", "Quit")]
    code = summary.code_of(reel.run.header)
    rows[1:1] = [
        Row("summary", f"Summary, and share code {code}" if code else "Summary"),
        Row("watch", "Watch it"),
    ]
    return Dialog(page.title if page else now.title, lines, rows + _undo_rows(game), closable=False)


def _end_of_fight(game: Game, reel: Reel) -> Dialog:
    rows = [Row("title", "Leave the fight"), Row("again", "Fight it again, with new dice")]
    rows += [Row("watch", "Watch it"), *_undo_rows(game), Row("quit", "Quit")]
    return Dialog(reel.chronicle.pages[-1].title, summary.figures(reel), rows, closable=False)


def summary_page(reel: Reel) -> Dialog:
    """A scenario's opens at the figures, with the story above them."""
    if reel.is_fight:
        return Dialog("Summary", summary.whole(reel))
    return Dialog("Summary (↑ for the story)", summary.whole(reel), at_end=True)


def _last_blows(turn: list[Event], detail: Detail) -> list[Text]:
    blows = [index for index, event in enumerate(turn) if _falls_on_party(event)]
    drops = [index for index, event in enumerate(turn) if isinstance(event, Dropped)]
    return narrate(turn[blows[-4:][0] : drops[-1] + 1], detail) if blows and drops else []


def _falls_on_party(event: Event) -> bool:
    if isinstance(event, Attacked):
        return event.target.stance in ("you", "friend") and event.result in ("hit", "critical")
    return isinstance(event, Harmed) and bool(event.cause) and event.who.stance in ("you", "friend")
