"""What plain mode says of choices, places and people."""

from engine.hexes.grid import DIRECTIONS, Cell
from engine.play.game import Game
from engine.play.view import Destination, Dilemma, Figure, Outlook, Quest
from engine.world.commands import Command
from game import sheets
from game.choices import SERVICES, Choice
from game.wording import capital

_MOST_THINGS = 12


def choice_lines(listed: list[Choice], verb: str = "", *, in_full: bool = False) -> list[str]:
    lines = []
    for number, one in enumerate(listed, 1):
        terms = (one.price, f"barred: {one.barred}") if one.barred else (one.odds, one.cost)
        facts = "; ".join(filter(None, terms))
        line = f"{verb} {number}: {one.name}".lstrip() + f" ({facts})" * bool(facts)
        lines.append(line + f". {one.about}" * bool(in_full and one.about and not one.barred))
    return lines


def dilemma_lines(dilemma: Dilemma) -> list[str]:
    gauges = ". ".join(map(sheets.gauge_words, dilemma.gauges))
    return [f"[{dilemma.title}]", *dilemma.text.split("\n\n"), *[f"{gauges}."] * bool(gauges)]


def destination_lines(quest: Quest) -> list[str]:
    def line(number: int, place: Destination) -> str:
        way = f"{place.time} {place.bearing}".strip()
        about = place.about + "." * (place.kind == "town" and bool(place.about))
        spare = f"leaving {place.spare}" if place.spare else "too late"
        return f"go {number}: {place.name} ({way}, {spare}). {about}".rstrip()

    lines = [line(number, place) for number, place in enumerate(quest.destinations, 1)]
    lines.insert(len(quest.leads), f"Settlements. {SERVICES}")
    return lines


def road_line(now: Outlook, quest: Quest) -> str:
    clock = sheets.gauge_words(quest.clock)
    return f"[{now.area}] Day {quest.day}, {quest.weather[0].lower()}. {clock}. {quest.purse}"


def survey_lines(game: Game, cell: Cell) -> list[str]:
    return [f"{capital(name)}. {text}".strip() for name, text in game.survey(cell)]


def beside_line(game: Game, now: Outlook) -> str:
    beside = (
        f"{way} {notes[0][0]}"
        for way, cell in zip(DIRECTIONS, now.chart.grid.neighbours(now.you.cell), strict=True)
        if (notes := game.survey(cell))
    )
    return f"Beside you: {', '.join(beside)}."


def notable_cells(now: Outlook) -> list[Cell]:
    """The nearest of those in view that hold something to use, take or avoid."""
    chart = now.chart
    notable = [
        cell
        for cell in chart.beneath
        if (kind := chart.kinds[chart.remembered[cell]])
        and (kind.use or kind.is_exit or kind.on_end or cell in chart.loot)
    ]
    notable.sort(key=lambda cell: (chart.grid.distance(now.you.cell, cell), cell))
    return notable[:_MOST_THINGS]


def glance_at(game: Game, now: Outlook, thing: Figure | Cell) -> str:
    if not isinstance(thing, Figure):
        return game.survey(thing)[0][0].capitalize()
    intent = sheets.intent_of(thing)
    attack = game.attack_on(thing.cell) if thing in now.foes else None
    facts = [intent[:1].lower() + intent[1:], *thing.conditions]
    facts += [sheets.chances(game.forecast(attack))] if attack else []
    return f"{sheets.title_of(thing)} ({', '.join(filter(None, facts))})"


def figure_lines(game: Game, figure: Figure) -> list[str]:
    dossier = game.dossier(figure.who.id)
    lines = [f"{sheets.title_of(figure)}. {dossier.text}"]
    lines += map(str, sheets.mind_lines(figure, dossier))
    for track in dossier.sheet.tracks:
        lines.append(f"{track.name}: {track.marked} of {sum(track.groups)} marked. {track.state}")
    lines += [f"{name}: {text}" for name, text in dossier.traits]
    for heading, stats in dossier.sections:
        lines.append(f"{heading}: " + "; ".join(f"{s.name} {s.value or s.why}" for s in stats))
    return lines


def inventory_lines(game: Game, now: Outlook) -> list[str]:
    lines = []
    for held in game.dossier(now.you.who.id).gear:
        facts = ", ".join(filter(None, (held.state, held.numbers)))
        lines.append(f"{held.name} ×{held.number}" + (f": {facts}" if facts else ""))
    return [*lines, now.stakes.purse] if isinstance(now.stakes, Quest) else lines


def offer_lines(game: Game, *, barred_too: bool) -> list[str]:
    lines = []
    for number, offer in enumerate(game.offers(), 1):
        targets = [] if offer.barred else game.targets(offer.key)
        odds = game.forecast(Command(offer.key, targets[0])) if targets else None
        barred = offer.barred or ("" if targets else "No target")
        facts = ", ".join(filter(None, (offer.cost, sheets.chances(odds), barred)))
        if barred_too or not barred:
            lines.append(f"do {number}: {offer.name}" + (f" ({facts})" if facts else ""))
    return lines
