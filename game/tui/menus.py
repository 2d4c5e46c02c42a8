"""The menus of a game: actions, the inventory, the palette and the game's own."""

from rich.text import Text

from engine.hexes.grid import Cell
from engine.play.game import Game
from engine.play.view import Holding, Offer, Outlook, Quest
from engine.rules.action import Purpose
from engine.world.commands import Command, Prompt
from game import sheets
from game.colours import BRASS, FADED, GOOD, PAPER
from game.settings import Settings
from game.tui import gm
from game.tui.dialogs import Dialog, Row
from game.tui.keys import BY_INTENT, commands_for, key_for
from game.wording import capital

_GROUPS: dict[str, tuple[Purpose, ...]] = {
    "Talk or trick": ("approach",),
    "Attack": ("attack", "manoeuvre"),
    "Prepare": ("escape", "prepare", "reload", "hasten"),
    "Aid": ("aid",),
    "Around you": ("handle", "story"),
    "Party": ("order",),
}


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


def action_menu(game: Game, now: Outlook, target: Cell) -> Dialog:
    offers = game.offers()
    rows: list[Row] = []
    barred: list[Row] = []
    for name, purposes in _GROUPS.items():
        made = [offer_row(game, offer, target) for offer in offers if offer.purpose in purposes]
        usable = [row for can, row in made if can]
        title = "Sides" if name == "Party" and game.options.encounter else name
        rows += [Row(None, title), *usable] if usable else []
        barred += [row for can, row in made if not can]
    attacks = (f"do:{offer.key}" for offer in offers if offer.purpose == "attack")
    usable_keys = [row.key for row in rows]
    chosen = next(filter(usable_keys.__contains__, attacks), None) if target >= 0 else "do:wait"
    if now.phase == "region":
        chosen, go = "go", Text.assemble((f"{key_for('go')} ", BRASS), "Go to a lead or settlement")
        rows[:0] = [Row(None, "Travel"), Row("go", go)]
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
    title = f"Inventory · {now.stakes.purse}" if isinstance(now.stakes, Quest) else "Inventory"
    return Dialog(title, [] if rows else [Text("You carry nothing.")], rows, broad=True)


def item_menu(game: Game, held: Holding, target: Cell) -> Dialog:
    made = [offer_row(game, offer, target) for offer in game.offers() if offer.item == held.item]
    rows = [row for _, row in sorted(made, key=lambda pair: not pair[0])]
    return Dialog(capital(held.name), [Text(held.text)], rows, broad=True)


def game_menu(game: Game, settings: Settings, chosen: str | None, *, real_dice: bool) -> Dialog:
    rows = [Row("back", "Back to the game"), Row("help", "Help"), Row("palette", "All commands")]
    way_out = "Leave the fight" if game.options.encounter else "Leave to the title screen"
    rows += [Row("title", way_out), Row("quit", "Quit"), *undo_rows(game)]
    rows.append(Row("real-dice", f"{'■' if real_dice else '□'} Type the faces of real dice"))
    if game.options.encounter:
        rows += [Row(None, "The GM's hand"), *gm.hand_rows()]
    rows.append(Row(None, "Ask me before"))
    for kind, about in game.manual.prompts.items():
        rows.append(Row(f"ask:{kind}", f"{'■' if kind in settings.ask else '□'} {about}"))
    return Dialog("Every turn is saved", rows=rows, chosen=chosen)


def undo_rows(game: Game) -> list[Row]:
    return [] if game.options.ironman else [Row("undo", "Undo the last command")]


def question(prompt: Prompt) -> Dialog:
    rows = [Row(str(index), option) for index, option in enumerate(prompt.options)]
    title = f"Choose for {prompt.whose}" if prompt.whose else "Choose"
    return Dialog(title, [Text(prompt.question)], rows, chosen=str(prompt.default))
