"""What the lab's panes say."""

import re
from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from engine.entries.encounters import SIDE_NAMES, Team
from engine.generate.creatures import creature_of
from engine.generate.threat import threat_of
from engine.hexes.grid import Cell
from engine.play.view import Dossier
from engine.simulate.chances import Chance
from engine.simulate.statistics import Tally, Toll
from game.colours import BRASS, FADED, FOE, FRIEND, GOAL, GOOD, PAPER, WARNING
from game.handouts.terrain_notes import notes
from game.lab.cast import cast_of, counted
from game.lab.charts import gauge, margin, percent
from game.lab.reasons import reasons
from game.lab.report import about_band, band_text, difficulty, likely_bands, why_harder
from game.tui.pane import ESSENTIAL, Block, clickable, cut
from game.tui.panels import flow, wrapped
from game.wording import capital, number_of
from game.workbench.bench import Bench
from game.workbench.layout import Layout, Piece
from game.workbench.picture import badge
from game.workbench.summaries import chances_of, numbers_of

Lines = list[tuple[int, Text]]
SIDE_COLOURS = FRIEND, FOE

_CHANCES = (("Win", GOOD), ("Any drop", WARNING), ("Any die", FOE))
_MOST_LISTED = 12


def odds(bench: Bench, fights: int, width: int) -> Block:
    draft, tally = bench.draft, bench.draft.tally
    if draft.fault:
        why = [(ESSENTIAL, line) for line in wrapped(draft.fault, width, WARNING)]
        return Block("It cannot be fought", why)
    if not tally:
        lines = [Text("Fighting…", FADED), *(Text(f"{name:<11}–", FADED) for name, _ in _CHANCES)]
    else:
        earlier = bench.before.tally if bench.before else None
        olds = chances_of(earlier).values() if earlier else (None,) * len(_CHANCES)
        rows = zip(_CHANCES, chances_of(tally).values(), olds, strict=True)
        lines = [_verdict(tally, fights, width)]
        lines += [_chance(*look, chance, old, width) for look, chance, old in rows]
    return Block("Odds", [(ESSENTIAL, line) for line in lines], "report")


def _verdict(tally: Tally, fights: int, width: int) -> Text:
    band, (easiest, hardest) = band_text(tally), likely_bands(tally)
    band.plain = band.plain.upper() + "?" * (easiest != hardest)
    band.append(" by deaths" * bool(why_harder(tally)), f"not bold {FADED}")
    count = number_of(tally.fights, "fight") + "…" * (tally.fights < fights)
    return _apart(band, Text(count, FADED), width)


def _chance(name: str, colour: str, chance: Chance, old: Chance | None, width: int) -> Text:
    rate = (f"{percent(chance.rate):>4}", "bold"), (f" {margin(chance):<4}", FADED)
    left = Text.assemble((f"{name:<9}", PAPER), *rate)
    return Text.assemble(left, gauge(chance, width - 22, colour), _shift(chance, old))


def _shift(chance: Chance, old: Chance | None) -> Text:
    """In points. What luck alone might explain shows no arrow."""
    if not old:
        return Text()
    if not chance.differs_from(old):
        return Text("   ≈", FADED)
    points = round(100 * (chance.rate - old.rate))
    return Text(f"{'▲' if chance.rate > old.rate else '▼'}{abs(points)}".rjust(4), f"bold {BRASS}")


def roster(bench: Bench, side: int, cursor: Cell, width: int) -> Block:
    """The party's risks, or each troop of foes' share of their damage."""
    layout, tally, team = bench.layout, bench.draft.tally, bench.encounter.sides[side]
    tolls = dict(zip(layout.pieces, tally.tolls, strict=True)) if tally else {}
    members = layout.of_side(side)
    dealt = sum(tolls[piece.cell].dealt for piece in members) if tally else 0
    threat = Text(f"threat {threat_of(bench.library, team.troops):.1f}", FADED)
    lines = [(2, _apart(threat, Text("damage" if side else "drops dies", FADED), width))]
    troops = [list(group) for _, group in groupby(members, lambda piece: piece.line)]
    for number, pieces in enumerate(troops[:_MOST_LISTED]):
        figures, is_pointed = Text(), any(piece.cell == cursor for piece in pieces)
        if tally:
            toll = sum((tolls[piece.cell] for piece in pieces), Toll())
            figures = _figures(side, toll, len(pieces) * tally.fights, dealt, width)
        line = _apart(_label(pieces[0], is_pointed), figures, width)
        rank = 1 if is_pointed or number < 4 - 2 * side else 3 + number // 4
        lines.append((rank, clickable(line, f"point:{pieces[0].cell}")))
    if unlisted := sum(map(len, troops[_MOST_LISTED:])):
        lines.append((6, Text(f"and {unlisted} more", FADED)))
    lines += [(2, line) for line in wrapped(_orders(team), width, WARNING)]
    title = capital(team.name or SIDE_NAMES[side])
    return Block(f"{title} · {len(members)}", lines, "sides")


def _figures(side: int, toll: Toll, outings: int, all_dealt: int, width: int) -> Text:
    share = Chance(toll.dealt, all_dealt).rate if side else toll.dropped / outings
    shares = [share] if side else [share, toll.dead / outings]
    chart = Text(f" {'━' * round(6 * share):<6}" * (width > 30), SIDE_COLOURS[side])
    return Text.assemble(chart, *(f"{percent(one):>5}" for one in shares))


def _label(piece: Piece, is_pointed: bool) -> Text:
    return Text.assemble(
        (piece.mark + badge(piece.troop), f"bold {SIDE_COLOURS[piece.side]}"),
        ("▸" if is_pointed else " ", BRASS),
        (counted(piece.name, piece.troop.count), f"bold {PAPER}" if is_pointed else PAPER),
    )


def _orders(team: Team) -> str:
    """Whatever is not as usual."""
    orders = (
        "careless" * (team.tactics == "charge"),
        "surprised" * team.surprised,
        "" if team.courage is None else f"morale {team.courage:g}",
        {"leader": "after the leader", "survive": f"must last {team.rounds}"}.get(team.aim, ""),
    )
    return ", ".join(filter(None, orders))


def creature(layout: Layout, piece: Piece, dossier: Dossier, width: int) -> Block:
    entry, troop = creature_of(layout.library, piece.troop), piece.troop
    facts = [capital(entry.role), entry.temperament, *["leader"] * troop.leader]
    facts += [f"comes after round {troop.arrives}"] * bool(troop.arrives)
    facts += ["edited"] * troop.is_adjusted
    lines: Lines = [
        (1, line) for line in wrapped(", ".join(facts), width, SIDE_COLOURS[piece.side])
    ]
    numbers = flow([Text(number, PAPER) for number in numbers_of(dossier)], width)
    lines += [(2 + index, line) for index, line in enumerate(numbers)]
    if dossier.traits:
        traits = ", ".join(name for name, _ in dossier.traits)
        lines += [(4, line) for line in wrapped(traits, width, WARNING)]
    lines += [(9, line) for line in wrapped(entry.text, width)]
    return Block(capital(piece.name), lines, "edit")


def terrain(layout: Layout, cell: Cell, width: int) -> Block:
    kinds = [(kind, PAPER) for kind in reversed(layout.field.stack(cell))]
    title = capital(kinds[0][0].name)
    if secret := layout.field.map.hidden.get(cell):
        kinds.insert(0, (layout.library.terrain[secret], GOAL))
    lines: Lines = []
    for kind, colour in kinds:
        words = notes(layout.library, kind) or "Open going." * (len(kinds) == 1)
        name = f"{capital(kind.name)}{' (hidden)' * (colour == GOAL)}. " * (len(kinds) > 1)
        for line in wrapped(name + words, width, colour if colour == GOAL else FADED):
            lines.append((1 + len(lines), line))
    return Block(title, lines, "sheet")


def why(bench: Bench, fights: int, width: int, rows: int) -> Block:
    """As many whole sentences as there is room for."""
    lines: Lines = [(ESSENTIAL, line) for line in _news(bench, fights)]
    if tally := bench.draft.tally:
        found = reasons(tally, cast_of(bench.library, [bench.encounter], tally))
        said = (sentence for reason in found for sentence in re.split(r"(?<=\.) (?=The )", reason))
        kept = ""
        for sentence in (about_band(tally), *said, f"It lasts {tally.mean_rounds:.1f} rounds."):
            longer = f"{kept} {sentence}".lstrip()
            if len(lines) + len(wrapped(longer, width)) <= rows:
                kept = longer
        lines += [(1, line) for line in wrapped(kept, width, PAPER)]
    return Block("Why", lines, "report")


def _news(bench: Bench, fights: int) -> Iterator[Text]:
    if not bench.news:
        return
    now, then = bench.draft.tally, bench.before.tally if bench.before else None
    line = Text(bench.news, BRASS)
    if now and then:
        pairs = zip(chances_of(now).items(), chances_of(then).values(), strict=True)
        moved = [(name, old, new) for (name, new), old in pairs if new.differs_from(old)]
        for name, old, new in moved[:1]:
            line.append(f": {name.lower()} {percent(old.rate)} → {percent(new.rate)}")
        if moved and difficulty(then) != difficulty(now):
            line.append(f", {difficulty(then)} → {difficulty(now)}")
        if not moved:
            line.append(": no clear change" + " yet" * (min(now.fights, then.fights) < fights))
    yield Text.assemble(line, (".", BRASS))


def _apart(left: Text, right: Text, width: int) -> Text:
    return Text.assemble(cut(left, width - right.cell_len), right)
