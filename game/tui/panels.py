"""What the side of the screen, the banner and the key bar say."""

from functools import lru_cache
from textwrap import wrap

from rich.text import Text

from engine.hexes.grid import NOWHERE, Cell
from engine.play.game import Game
from engine.play.view import Contest, Figure, Lineup, Outlook, Quest
from engine.rules.display import OUT_OF_SIGHT, Forecast
from engine.world.commands import Command
from game import sheets
from game.colours import BRASS, FADED, FOE, FRIEND, GOAL, GOOD, PAPER, WARNING
from game.tui.keys import BY_INTENT, key_for
from game.tui.pane import ESSENTIAL, Block, clickable, cut
from game.wording import capital, hexes, name_of, named

Lines = list[tuple[int, Text]]
_MOST_CHOICES = 2
_BAR_COLOURS = (GOOD, BRASS)


def banner(game: Game, now: Outlook, width: int) -> Text:
    right = _state(game, now)
    templates = Text(" · ".join(name for name, _ in now.templates), FADED)
    if isinstance(now.stakes, Quest):
        place, gist = Text(now.site, f"bold {BRASS}"), _task(now, now.stakes)
    else:
        place = Text.assemble((now.title, f"bold {BRASS}"), (f" · {now.site}", FADED))
        gist = _whose_turn(now, now.stakes)
    least = place if now.is_outside else gist
    for parts in ((place, gist, templates), (gist, templates), (least,)):
        left = Text(" ").append(Text("  ").join(filter(None, parts)))
        if left.cell_len + right.cell_len < width:
            break
    return clickable(cut(left, width - right.cell_len).append(right), "situation")


def _state(game: Game, now: Outlook) -> Text:
    """It is never cut, so the clock is here."""
    parts = []
    if isinstance(now.stakes, Quest):
        parts.append(sheets.pips(now.stakes.clock))
        if now.stakes.alarm.filled:
            parts.append(Text.assemble(("Alarm ", WARNING), sheets.pips(now.stakes.alarm, WARNING)))
    if now.round:
        parts.append(Text(f"Round {now.round}", f"bold {WARNING}"))
    elif now.sneaking:
        odds = sheets.chances(game.forecast(Command("sneak")))
        parts.append(Text(capital(odds) or "Sneaking", f"bold {WARNING}"))
    return Text.assemble(" ", Text("  ").join(parts), " ")


def _whose_turn(now: Outlook, contest: Contest) -> Text:
    if not contest.up_next:
        return Text("The fight is over", GOOD)
    if now.played:
        return Text.assemble(
            (f"Your turn, as {contest.up_next}", PAPER), (f" · {now.objective}", GOAL)
        )
    return Text(f"Next: {contest.up_next}", PAPER)


def _task(now: Outlook, quest: Quest) -> Text:
    if now.is_outside:
        return Text(quest.goal, PAPER)
    goal = sheets.nearest_goal(now)
    task = Text(now.objective, PAPER if now.objective_open else GOOD)
    if goal is not None:
        task.append(f" · {sheets.whereabouts(now, goal)}", GOAL)
    if now.rounds_left is not None:
        task.append(f" · {now.rounds_left} round{'s' * (now.rounds_left != 1)}", WARNING)
    return task


@lru_cache(maxsize=32)
def key_bar(buttons: tuple[str | tuple[str, str], ...], width: int) -> Text:
    """Each button is an intent, perhaps with a label."""
    labelled = [(b, BY_INTENT[b].name) if isinstance(b, str) else b for b in buttons]
    return button_row([(key_for(intent), label, intent) for intent, label in labelled], width)


def button_row(buttons: list[tuple[str, str, str]], width: int) -> Text:
    """Each is a key, a label and an intent. The last two are kept if room is short."""
    made = [
        clickable(Text.assemble(" ", (key, f"bold {BRASS}"), f" {label} "), intent)
        for key, label, intent in buttons
    ]
    while len(made) > 2 and sum(text.cell_len for text in made) > width:
        del made[-3]
    return Text().join(made)


def own_sheet(game: Game, now: Outlook, width: int) -> Block:
    sheet = game.sheet(now.you.who.id)
    lines: Lines = [
        (ESSENTIAL if not index or track.marked else 5, sheets.track_line(track))
        for index, track in enumerate(sheet.tracks)
    ]
    if now.you.conditions:
        lines.append((ESSENTIAL, Text(", ".join(now.you.conditions), WARNING)))
    pools = flow([sheets.pool_text(pool) for pool in sheet.pools], width)
    lines += [(ESSENTIAL if now.round else 3, line) for line in pools]
    for index, stat in enumerate(sheet.kit):
        lines.append(
            (
                6 if index or not now.is_played else 2,
                Text.assemble(stat.name, (f"  {stat.value}", FADED)),
            )
        )
    lines = [(rank, clickable(line, "sheet")) for rank, line in lines]
    for friend in () if now.is_fight else now.others:
        if friend.who.stance == "friend":
            line = Text.assemble((f"{friend.glyph} ", f"bold {FRIEND}"), f"{short_name(friend)} ")
            line.append(sheets.boxes(game.sheet(friend.who.id).tracks[0]))
            trouble = friend.conditions[:1] or ((friend.doing,) if friend.status != "up" else ())
            line.append(trouble[0] if trouble else friend.doing, WARNING if trouble else FADED)
            lines.append((1, clickable(line, "orders")))
    return Block(" · ".join(filter(None, (sheets.title_of(now.you), now.calling))), lines)


def subject(game: Game, now: Outlook, cell: Cell, command: Command | None, width: int) -> Block:
    """Whoever or whatever is in a cell, and the odds of a command aimed there."""
    figure = now.figure_at(cell)
    figure = figure if figure and (figure.status == "up" or now.is_fight) else None
    distance = hexes(now.chart.grid.distance(now.you.cell, cell))
    lines: Lines = []
    if figure and figure is not now.you:
        short = cut(Text(sheets.title_of(figure)), width - 5 - len(distance), pad=False)
        title = f"{short} · {distance}"
        track = game.sheet(figure.who.id).tracks[0]
        lines.append((1, sheets.track_line(track)))
        lines += [(2, line) for line in wrapped(sheets.intent_of(figure), width, PAPER)]
        if figure.conditions:
            lines.append((2, Text(", ".join(figure.conditions), WARNING)))
    else:
        notes = game.survey(cell)
        title = f"{capital(notes[0][0]) if notes else 'Unexplored'} · {distance}"
        for index, (name, text) in enumerate(notes):
            words = f"{capital(name)}. {text}" if index else text
            lines += [(2, line) for line in wrapped(words, width, FADED if index else PAPER)]
    if command:
        lines += _odds(game, now, command, width)
    if figure and now.is_played and (threat := game.threat_from(cell)) and threat.chances:
        chance = sheets.percent(threat.chances[0][1])
        lines.append((3, Text(f"Its best attack on you: {chance}", FADED)))
    if figure and now.is_fight and not command:
        for choice, why in game.dossier(figure.who.id).choices[-_MOST_CHOICES:]:
            lines += [(3, line) for line in wrapped(choice, width, BRASS)]
            lines += [(4, line) for line in wrapped(why, width)]
    return Block(title, lines, f"details:{cell}")


def _odds(game: Game, now: Outlook, command: Command, width: int) -> Lines:
    forecast = game.forecast(command)
    if not forecast:
        why_not = _objection(game, now, command)
        return [(ESSENTIAL, line) for line in wrapped(why_not, width, WARNING)]
    offer = next(offer for offer in game.offers() if offer.key == command.action)
    lines: Lines = [(2, Text(offer.name, BRASS))]
    lines += [(1, line) for line in wrapped(offer.barred, width, WARNING)]
    caught = [f for f in (now.you, *now.others) if f.status == "up" and f.cell in forecast.area]
    if friends := [name_of(figure.who) for figure in caught if figure.who.stance != "foe"]:
        warning = f"Also catches {' and '.join(friends)}!"
        lines += [(ESSENTIAL, line) for line in wrapped(warning, width, f"bold {FOE}")]
    for term in forecast.terms:
        lines.append((3, Text.assemble(f"{term.name:<9} ", (sheets.term_total(term), "bold"))))
        lines += [
            (4, Text("  ").append(line)) for line in wrapped(named(term.modifiers), width - 2)
        ]
    return lines + _bars(forecast, width)


def _objection(game: Game, now: Outlook, command: Command) -> str:
    """A foe who is on the map can still be out of the player's own sight."""
    why_not = game.objection(command)
    if why_not.startswith(OUT_OF_SIGHT) and any(foe.cell == command.cell for foe in now.foes):
        return f"You cannot see it from here{', though a friend can' * (not now.is_fight)}."
    return why_not


def _bars(forecast: Forecast, width: int) -> Lines:
    lines: Lines = []
    for index, (name, chance) in enumerate(forecast.chances):
        length = width - 12
        filled = round(chance * length)
        bar = Text.assemble(
            f"{name:<7}",
            ("█" * filled, _BAR_COLOURS[index % 2]),
            ("░" * (length - filled), "#4a453a"),
            f" {sheets.percent(chance):>4}",
        )
        lines.append((ESSENTIAL, bar))
    return lines


def foe_list(game: Game, now: Outlook, target: Cell, width: int) -> Block:
    lines: Lines = []
    for index, foe in enumerate(now.foes):
        distance = now.chart.grid.distance(now.you.cell, foe.cell)
        name = cut(Text(foe.who.name, "bold" if foe.cell == target else ""), width - 12)
        line = Text.assemble(
            ("▸" if foe.cell == target else " ", BRASS),
            (foe.glyph + (" " if foe.aware else "?"), f"bold {FOE}"),
            " ", name, " ", _health(foe, FOE), (f"{distance:>3}", FADED),
        )  # fmt: skip
        lines.append((1 if index < 3 else 3, clickable(line, f"target:{foe.cell}")))
    order = "in turn order" if now.round else "in view"
    return Block(f"{len(lines)} foe{'s' * (len(lines) > 1)} {order}", lines)


def lineup(now: Outlook, side: Lineup, target: Cell, width: int) -> Block:
    """One side of a single fight. When room is short, the standing are kept."""
    lines: Lines = []
    for one in sorted(side.figures, key=lambda figure: figure.status != "up"):
        colour, is_up = FOE if one.who.stance == "foe" else FRIEND, one.status == "up"
        is_marked = one is now.you or (is_up and one.cell == target)
        name = Text(one.who.name, "bold" if is_marked else "" if is_up else FADED)
        line = Text.assemble(
            ("▸" if is_marked else " ", BRASS),
            (f"{one.glyph} ", f"bold {colour}" if is_up else FADED),
            cut(name, width - 8), " ",
            _health(one, colour) if is_up else (one.status, FADED),
        )  # fmt: skip
        rank = (4 if now.is_played else 1) + (min(len(lines), 3) if is_up else 6)
        is_here = one.status not in ("gone", "due")
        lines.append((rank, clickable(line, f"target:{one.cell}") if is_here else line))
    standing = f" · {sum(one.status == 'up' for one in side.figures)} up"
    yours = " (you)" * side.is_played
    title = cut(Text(capital(side.name)), width - 2 - len(yours + standing), pad=False)
    return Block(f"{title}{yours}{standing}", lines)


def _health(figure: Figure, colour: str) -> Text:
    filled = round(4 * figure.vigour + 0.49)
    return Text.assemble(("━" * filled, colour), ("╌" * (4 - filled), FADED))


def scene_notes(now: Outlook, quest: Quest, width: int) -> Block:
    """With no foe in view, there is room to explain the scene."""
    name, ticks, size, *_ = quest.clock
    lines: Lines = [(2, Text.assemble(f"{name} ", (f"{ticks}/{size}", FOE)))]
    for template, text in now.templates:
        lines += [(7, Text()), (2, Text(template, WARNING))]
        lines += [(4, line) for line in wrapped(text, width)]
    return Block(f"Scene {quest.scene}", lines, "situation")


def side_blocks(
    game: Game, now: Outlook, cell: Cell, command: Command | None, target: Cell, width: int
) -> list[Block]:
    blocks = [own_sheet(game, now, width)]
    if cell != NOWHERE:
        blocks.append(subject(game, now, cell, command, width))
    if isinstance(now.stakes, Contest):
        blocks += [lineup(now, side, target, width) for side in now.stakes.sides]
    elif now.foes:
        blocks.append(foe_list(game, now, target, width))
    elif cell == NOWHERE:
        blocks.append(scene_notes(now, now.stakes, width))
    return blocks


def short_name(figure: Figure) -> str:
    return figure.who.name.split()[0 if figure.who.named else -1]


def flow(pieces: list[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + 2 + piece.cell_len <= width:
            lines[-1].append("  ").append(piece)
        else:
            lines.append(Text.assemble(piece))
    return lines


@lru_cache(maxsize=256)
def wrapped(words: str, width: int, style: str = FADED) -> tuple[Text, ...]:
    return tuple(Text(line, style) for line in wrap(words, max(1, width)))
