"""The parts of a report, to be printed or put on a screen. Names are never read as markup."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Group as Lines
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from engine.entries.encounters import Tactics
from engine.simulate.chances import Chance
from engine.simulate.difficulty import band_of
from engine.simulate.statistics import Tally
from game.colours import BRASS, FADED, FOE, FRIEND, GOOD, WARNING
from game.lab.cast import Cast, Group
from game.lab.charts import bar, histogram, margin, percent, span
from game.wording import number_of

WIDTH = 80
PLAY: Mapping[Tactics, str] = {"full": "sharp", "charge": "careless"}

_BAND_COLOURS = {"easy": GOOD, "medium": BRASS, "hard": WARNING}
_MOST_NAME = 24
_MOST_SUPPLIES = 5


def difficulty(tally: Tally) -> str:
    """Draws say nothing of danger, so a fight that is mostly drawn has no band."""
    if 2 * tally.draws.times > tally.fights:
        return "stalemate"
    return band_of(tally.wins.rate, tally.deaths.rate).name


def why_harder(tally: Tally) -> str:
    """Empty unless deaths have raised its band above that of its wins."""
    name, by_wins = difficulty(tally), band_of(tally.wins.rate, 0).name
    if name in (by_wins, "stalemate"):
        return ""
    deaths = percent(tally.deaths.rate)
    return f"It is {name}, not {by_wins}, as someone dies in {deaths} of fights."


def likely_bands(tally: Tally) -> tuple[str, str]:
    """The easiest and the hardest that the intervals allow."""
    (least, most), (fewest, worst) = tally.wins.interval, tally.deaths.interval
    return band_of(most, fewest).name, band_of(least, worst).name


def heading(words: str, note: str = "") -> Text:
    return Text.assemble((words, f"bold {BRASS}"), (f"  {note}" if note else "", FADED))


def headline(tally: Tally) -> RenderableType:
    table = _table("", ">", "", "", show_header=False)
    for name, chance, colour in (
        ("Win", tally.wins, GOOD),
        ("Anyone drops", tally.drops, WARNING),
        ("Anyone dies", tally.deaths, FOE),
    ):
        rate = Text(percent(chance.rate, 1), "bold")
        table.add_row(name, rate, bar(chance.rate, 36, colour), Text(span(chance, 1), FADED))
    verdicts = (
        number_of(tally.wins.times, "win"),
        number_of(tally.losses.times, "loss"),
        number_of(tally.draws.times, "draw"),
    )
    band = band_text(tally)
    band.plain = band.plain.upper()
    note = Text(f"  {', '.join(verdicts)}; intervals are 95%", FADED)
    about = [Text(words, FADED)] if (words := about_band(tally)) else []
    return Lines(Text.assemble(band, note), table, *about)


def about_band(tally: Tally) -> str:
    """Why it is harder than it looks, or else how far it is in doubt."""
    easiest, hardest = likely_bands(tally)
    is_in_doubt = easiest != hardest and difficulty(tally) != "stalemate"
    doubt = f"It may be anything from {easiest} to {hardest}: more fights would tell."
    return why_harder(tally) or doubt * is_in_doubt


def comparison(title: str, note: str, rows: Sequence[tuple[str, Tally]]) -> RenderableType:
    """A row for each way of fighting it: the values of a sweep, or the stages of a series."""
    table = _table("", ">Win", "", ">95%", ">Drops", ">Dies", ">Rounds", "")
    drawn = []
    for name, tally in rows:
        if not tally.fights:
            table.add_row(Text(name), "", Text("not reached", FADED))
            continue
        table.add_row(
            Text(name),
            Text(percent(tally.wins.rate), "bold"),
            bar(tally.wins.rate, 12, GOOD),
            Text(span(tally.wins).replace(" to ", "-").rstrip("%"), FADED),
            percent(tally.drops.rate),
            percent(tally.deaths.rate),
            f"{tally.mean_rounds:.1f}",
            _starred_band(tally),
        )
        if tally.draws.times:
            drawn.append(f"{percent(tally.draws.rate)} at {name}")
    draws = [Text(f"Draws: {', '.join(drawn)}.", FADED)] if drawn else []
    return Lines(heading(title, note), table, *draws, *_footnote(tally for _, tally in rows))


def play_styles(tallies: Mapping[tuple[Tactics, Tactics], Tally]) -> RenderableType:
    """The first is the one that was asked for."""
    table = _table("First side", "Foes", "Win", "Anyone drops", "Anyone dies", ">Fights", "")
    for (ours, theirs), tally in tallies.items():
        chances = map(_with_margin, (tally.wins, tally.drops, tally.deaths))
        table.add_row(PLAY[ours], PLAY[theirs], *chances, f"{tally.fights:,}", _starred_band(tally))
    is_uneven = len({tally.fights for tally in tallies.values()}) > 1
    note = "all but the first are smaller samples" if is_uneven else ""
    return Lines(heading("Sharp or careless play", note), table, *_footnote(tallies.values()))


def risks(cast: Cast, harm_unit: str) -> RenderableType:
    table = _table("", ">Drops", "", ">Dies", ">Flees", ">Deals", ">Takes")
    for groups, colour in ((cast.friends, FRIEND), (cast.foes, FOE)):
        for group in groups:
            toll, dropped = group.toll, group.each(group.toll.dropped)
            table.add_row(
                Text(group.label, colour),
                percent(dropped.rate),
                bar(dropped.rate, 16, colour),
                percent(group.each(toll.dead).rate),
                percent(group.each(toll.fled).rate),
                f"{group.each(toll.dealt).rate:.1f}",
                f"{group.each(toll.taken).rate:.1f}",
            )
    return Lines(heading("Risk and damage", f"for each one; mean {harm_unit}"), table)


def rounds(tally: Tally, width: int = WIDTH) -> RenderableType:
    lengths = tally.rounds
    note = f"mean {tally.mean_rounds:.1f}, from {min(lengths)} to {max(lengths)}"
    return Lines(heading("Rounds", note), *histogram(lengths, width))


def spending(friends: Sequence[Group]) -> RenderableType | None:
    table = _table("", "", show_header=False)
    table.columns[1].no_wrap = False
    for group in friends:
        if used := _most_used(group):
            table.add_row(Text(group.label, FRIEND), Text(used))
    return Lines(heading("Spent", "mean for each one"), table) if table.rows else None


def _most_used(group: Group) -> str:
    means = Counter({name: group.each(n).rate for name, n in sorted(group.toll.spent.items())})
    most = means.most_common(_MOST_SUPPLIES)
    return ", ".join(f"{name} {mean:.1f}" for name, mean in most if mean >= 0.05)


def band_text(tally: Tally) -> Text:
    name = difficulty(tally)
    return Text(name, f"bold {_BAND_COLOURS.get(name, FOE)}")


def _starred_band(tally: Tally) -> Text:
    return band_text(tally).append("*" * bool(why_harder(tally)))


def _footnote(tallies: Iterable[Tally]) -> list[Text]:
    is_needed = any(why_harder(tally) for tally in tallies if tally.fights)
    return [Text("* Harder than its wins suggest, as someone dies too often.", FADED)] * is_needed


def _with_margin(chance: Chance) -> Text:
    return Text.assemble(f"{percent(chance.rate):>4} ", (margin(chance), FADED))


def _table(*titles: str, show_header: bool = True) -> Table:
    """A title that starts with > is that of a column of figures. Only the first column narrows."""
    columns = [
        Column(Text(title.lstrip(">")), justify="right" if ">" in title else "left", no_wrap=True)
        for title in titles
    ]
    columns[0].max_width, columns[0].no_wrap = _MOST_NAME, False
    return Table(*columns, box=None, pad_edge=False, header_style=FADED, show_header=show_header)
