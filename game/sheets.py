"""Sheets, odds and places as text, for the screen and for plain mode."""

from rich.text import Text

from engine.hexes.grid import Cell
from engine.play.view import Destination, Dossier, Figure, Gauge, Lineup, Outlook, Quest
from engine.rules.display import Forecast, Pool, Term, Track
from game.colours import BRASS, FADED, FOE, GOAL, GOOD, PAPER, WARNING
from game.wording import capital, named, signed


def boxes(track: Track) -> Text:
    line, left = Text(), track.marked
    for group in filter(None, track.groups):
        marked = min(group, left)
        line.append("■" * marked, FOE).append("□" * (group - marked) + " ", PAPER)
        left -= marked
    return line


def track_line(track: Track) -> Text:
    return Text.assemble((f"{track.name:<7}", FADED), boxes(track), (track.state, FOE))


def pool_text(pool: Pool) -> Text:
    line = Text(f"{pool.name} ", FADED)
    if pool.shape == "number":
        return line.append(f"{pool.left}/{pool.size}", PAPER)
    if pool.shape == "gems":
        return line.append("◆" * pool.left or "none", BRASS)
    return line.append("●" * pool.left, GOOD).append("○" * (pool.size - pool.left), FADED)


def pips(gauge: Gauge, colour: str = "") -> Text:
    filled = max(0, min(gauge.size, gauge.filled))
    colour = colour or (GOOD if gauge.is_good else FOE)
    return Text.assemble(("●" * filled + "○" * (gauge.size - filled), colour))


def gauge_text(gauge: Gauge) -> Text:
    return Text.assemble((f"{gauge.name} ", FADED), pips(gauge))


def gauge_words(gauge: Gauge) -> str:
    return f"{gauge.name}: {gauge.filled} of {gauge.size}" + f", {gauge.left} left" * bool(
        gauge.left
    )


def quest_lines(now: Outlook, quest: Quest, *, in_words: bool = False) -> list[Text]:
    """The goal, the scene, every clock and every lead. A screen reader needs them `in_words`."""

    def headed(title: str) -> list[Text]:
        return [Text(), Text(title, f"bold {BRASS}")]

    def clock(gauge: Gauge) -> list[Text]:
        drawn = Text.assemble(f"{gauge.name} ", pips(gauge))
        drawn.append(f"  {gauge.left} left" * bool(gauge.left), WARNING)
        return [Text(gauge_words(gauge)) if in_words else drawn, Text(gauge.about, FADED)]

    lines = [Text(quest.goal)]
    if now.phase == "scene":
        lines += [*headed(now.site), Text(quest.brief)]
        lines.append(Text.assemble(("Now: ", BRASS), now.objective))
        lines += [Text.assemble((f"{name}: ", WARNING), text) for name, text in now.templates]
        lines += clock(quest.alarm) * bool(quest.alarm.filled)
    lines += headed("Clocks")
    lines += [line for gauge in (quest.clock, *quest.schemes) for line in clock(gauge)]
    lines += headed("Leads") * bool(quest.leads)
    for lead in quest.leads:
        way = f"  {lead.time} {lead.bearing}".rstrip()
        lines += [Text.assemble((lead.name, GOAL), way), Text(lead.about, FADED)]
    weather = f"{capital(quest.weather[0])}. {quest.weather[1]}"
    return [*lines, *headed(f"Day {quest.day}"), Text(f"{weather} You have {quest.purse}.")]


def percent(chance: float) -> str:
    """Nothing uncertain is shown as 0% or 100%."""
    whole = round(100 * chance)
    if 1e-9 < chance < 1 - 1e-9:
        return "<1%" if whole == 0 else ">99%" if whole == 100 else f"{whole}%"
    return f"{whole}%"


def chances(forecast: Forecast | None) -> str:
    listed = forecast.chances if forecast else ()
    return ", ".join(f"{name.lower()} {percent(chance)}" for name, chance in listed)


def term_total(term: Term) -> str:
    if term.is_total:
        return term.dice
    return f"{term.dice} {signed(sum(amount for _, amount in term.modifiers))}"


def term_line(term: Term) -> str:
    return f"{term.name} {term_total(term)}" + (
        f" ({named(term.modifiers)})" if term.modifiers else ""
    )


def whereabouts(now: Outlook, cell: Cell) -> str:
    grid = now.chart.grid
    distance = grid.distance(now.you.cell, cell)
    return f"{distance} {grid.bearing(now.you.cell, cell)}" if distance else "here"


def nearest_goal(now: Outlook) -> Cell | None:
    grid = now.chart.grid
    return min(now.chart.goals, key=lambda cell: grid.distance(now.you.cell, cell), default=None)


def brief_name(place: Destination) -> str:
    return capital(place.name.removeprefix("The "))


def title_of(figure: Figure) -> str:
    return capital(figure.who.name)


def intent_of(figure: Figure) -> str:
    """What someone seems to be about."""
    return capital(figure.doing) + ", unaware" * (not figure.aware and figure.status == "up")


def mind_lines(figure: Figure, dossier: Dossier) -> list[Text]:
    """Its apparent intent, and in a single fight its latest choices with their reasons."""
    if figure.who.stance == "you":
        return []
    lines = [Text.assemble(("Now: ", BRASS), (intent_of(figure), PAPER))]
    for choice, why in dossier.choices:
        lines.append(Text.assemble(("Chose: ", BRASS), (choice, PAPER), (f" · {why}", FADED)))
    return lines


def lineup_lines(side: Lineup) -> list[Text]:
    runner = "you" if side.is_played else "minds"
    lines = [
        Text.assemble((capital(side.name), f"bold {BRASS}"), f", run by {runner}. {side.aim}.")
    ]
    return lines + [
        Text.assemble(f"  {title_of(one)}", (f": {intent_of(one)}", FADED)) for one in side.figures
    ]


def dossier_lines(dossier: Dossier) -> list[Text]:
    """The whole sheet, with the reason for each number."""
    sheet = dossier.sheet
    lines = [Text(dossier.text, PAPER), Text(), *map(track_line, sheet.tracks)]
    lines.append(Text("   ").join(map(pool_text, sheet.pools)))
    if dossier.traits:
        lines += [Text(), Text("Traits and conditions", f"bold {BRASS}")]
        lines += [
            Text.assemble((name, PAPER), (f"  {text}", FADED)) for name, text in dossier.traits
        ]
    for heading, stats in dossier.sections:
        lines += [Text(), Text(heading, f"bold {BRASS}")]
        for stat in stats:
            value = f"{stat.name:<18} {stat.value:<3}" if stat.value else stat.name
            lines.append(Text.assemble((value, PAPER), (f"  {stat.why}", FADED)))
    return lines
