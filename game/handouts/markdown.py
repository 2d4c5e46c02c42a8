"""A handout that a game master can run an encounter from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.entries.encounters import Encounter, Team, Troop
from engine.entries.library import Library
from engine.generate.creatures import creature_of
from engine.generate.drawings import spaced
from engine.generate.marks import key_of
from engine.hexes.grid import Cell
from engine.play.briefing import dossiers_of
from game.handouts.spread import Spread, Unit
from game.handouts.stat_blocks import escaped, stat_block
from game.handouts.terrain_notes import notes
from game.lab.cast import troop_name
from game.wording import capital

MOST_PLACES_LISTED = 12
_NERVES = ((1, "never runs"), (0.7, "steady"), (0.4, "may break"), (0, "runs early"))


def handout(
    library: Library, encounter: Encounter, *, secrets: bool = True, odds: Sequence[str] = ()
) -> str:
    """`odds` is lines of plain text. Without `secrets`, it is fit for the players."""
    spread = Spread(library, encounter, secrets=secrets)
    parts = [f"# {escaped(spread.title)}", escaped(" · ".join(spread.circumstances))]
    parts += _scene(spread)
    if odds and secrets:
        parts += "## Odds", "\n".join(f"- {escaped(line)}" for line in odds)
    for side in range(1 + secrets):
        parts += _side(spread, side)
    parts += _map(spread)
    parts.append("## Stat blocks")
    parts.append("These numbers leave out the scene's effects." * bool(encounter.templates))
    foes_first = sorted(spread.units, key=lambda unit: -unit.side)
    parts.append(stat_blocks(library, encounter.system, [unit.troop for unit in foes_first]))
    parts += conditions(library, " ".join(parts))
    return "\n\n".join(filter(None, parts)) + "\n"


def stat_blocks(library: Library, system: str, troops: Sequence[Troop]) -> str:
    """A section for each different creature. Those that differ only in name share one."""
    alike = (replace(troop, count=1, at=(), arrives=0, leader=False) for troop in troops)
    kinds = list({repr(troop): troop for troop in alike}.values())
    names: dict[str, list[str]] = defaultdict(list)
    for troop, dossier in zip(kinds, dossiers_of(library, system, kinds), strict=True):
        creature = creature_of(library, troop)
        what = f"*{escaped(capital(creature.calling or creature.role))}.* {escaped(dossier.text)}"
        block = "\n\n".join((what.strip(), *stat_block(library, creature, dossier)))
        names[block].append(escaped(capital(troop_name(library, troop))))
    return "\n\n".join(f"### {' · '.join(who)}\n\n{block}" for block, who in names.items())


def conditions(library: Library, text: str) -> list[str]:
    """Those that the text mentions, other than as an immunity."""
    text = re.sub(r"Immune to [^.]*", "", text)
    lines = [
        f"- **{escaped(one.name)}:** {escaped(one.text)}"
        for one in library.conditions.values()
        if re.search(rf"\b{re.escape(one.name)}\b", text)
    ]
    return ["## Conditions", "\n".join(lines)] if lines else []


def _scene(spread: Spread) -> Iterator[str]:
    templates = [spread.library.templates[name] for name in spread.encounter.templates]
    if templates:
        yield "> " + escaped(" ".join(template.mood for template in templates))
        yield "\n".join(f"- **{escaped(one.name)}:** {escaped(one.text)}" for one in templates)


def _side(spread: Spread, side: int) -> Iterator[str]:
    team = spread.encounter.sides[side]
    yield f"## {escaped(capital(spread.side_name(side)))}"
    yield " ".join(_orders(spread, side, team))
    rows = [["Mark", "Who", "Role", "Morale", "Where (column, row)"], ["---"] * 5]
    for unit in (unit for unit in spread.units if unit.side == side):
        role = unit.creature.role + ", in command" * unit.troop.leader
        when = f"Arrives as round {unit.troop.arrives} ends: " * bool(unit.troop.arrives)
        where = when + _places(spread, unit.cells)
        rows.append([_code(unit.mark), escaped(unit.label), role, _nerve(team, unit), where])
    has_morale = side or team.courage is not None
    yield "\n".join(f"| {' | '.join(row if has_morale else row[:3] + row[4:])} |" for row in rows)


def _orders(spread: Spread, side: int, team: Team) -> Iterator[str]:
    aims = {
        "leader": ", or fell the other side's leader",
        "survive": f", or last until round {team.rounds} ends",
    }
    yield f"**To win:** hold the field{aims.get(team.aim, '')}."
    if team.surprised and spread.secrets:
        yield "They are caught by surprise."
    if team.tactics == "charge":
        yield "They simply go for the nearest enemy."
    if side and spread.encounter.quarter:
        yield "If they win, they tend the dying."


def _nerve(team: Team, unit: Unit) -> str:
    courage = unit.creature.courage if team.courage is None else team.courage
    return next(f"{words} ({courage:g})" for least, words in _NERVES if courage >= least)


def _map(spread: Spread) -> Iterator[str]:
    library, grid = spread.library, spread.grid
    rows = [list(row) for row in spread.drawing.rows]
    for unit in spread.units:
        for column, row in map(grid.position, unit.cells):
            rows[row][column] = unit.mark
    ruler = "".join(f"{column:<10}" for column in range(0, grid.columns, 5)).rstrip()
    lines = (f"{number:>3}  {line}" for number, line in enumerate(spaced(rows)))
    yield "## Map"
    yield "\n".join(("```text", f"     {ruler}", *lines, "```"))

    key, used = key_of(library, spread.drawing), set("".join(spread.drawing.rows))
    marks: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for mark, (stack, hidden) in key.items():
        if mark in used:
            marks[bool(hidden), hidden or stack[-1]].append(_code(mark))
    floors, entries = [], []
    for (is_hidden, name), signs in sorted(marks.items()):
        kind = library.terrain[name]
        title = escaped(f"{kind.name} (hidden)" if is_hidden else kind.name)
        if note := notes(library, kind):
            entries.append(f"- {' '.join(signs)} **{capital(title)}.** {escaped(note)}")
        else:
            floors.append(f"{' '.join(signs)} {title}")
    yield "\n".join([f"- Open going: {', '.join(floors)}."] * bool(floors) + entries)
    if exits := spread.unmarked_exits:
        many = len(exits) > MOST_PLACES_LISTED
        yield f"Ways out: {'any open hex at the edge' if many else _places(spread, exits)}."


def _places(spread: Spread, cells: list[Cell]) -> str:
    if len(cells) > MOST_PLACES_LISTED:
        return "see the map"
    return " ".join("({}, {})".format(*spread.grid.position(cell)) for cell in cells)


def _code(mark: str) -> str:
    return "`` ` ``" if mark == "`" else f"`{mark}`"
