"""Makes sure that an encounter can be fought, and gives every name in it as an id."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from content.encounters.spelling import Table, fields_of, given_fields, names_of, spelt, tidy_table
from content.encounters.troops import troop_from, troop_tables
from content.files import blaming
from engine.dice.seeds import read_seed
from engine.entries.encounters import OPEN_FIELD, SIDE_NAMES, Encounter, Ground, Team, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.battlefields import check_size, lay_out
from engine.generate.drawings import check_shape, stacked
from engine.rules.registry import system_named


def checked(library: Library, encounter: Encounter) -> Encounter:
    """Raises a `BrasshexError` that names the side, troop and field. Places come back sorted."""
    check_size(encounter)
    system, teams = system_named(encounter.system), []
    for side, team in enumerate(encounter.sides):
        troops = []
        for label, table in troop_tables(msgspec.to_builtins(team.troops), side):
            with blaming(label):
                troops.append(_troop(library, system, table))
        teams.append(team_from(library, side, given_fields(team, "troops"), troops))
    ground = ground_from(library, given_fields(encounter.map, "rows"), encounter.map.rows)
    return encounter_from(library, system, given_fields(encounter, "sides", "map"), teams, ground)


def checked_troop(library: Library, system: str, troop: Troop) -> Troop:
    """Raises a `BrasshexError` that names the field."""
    [(_, table)] = troop_tables(msgspec.to_builtins(troop), 0)
    return _troop(library, system, table)


def _troop(library: Library, system: str, table: Table) -> Troop:
    return troop_from(library, system, table | {"count": table.get("count", 1)})


def team_from(library: Library, side: int, table: object, troops: Sequence[Troop]) -> Team:
    if all(troop.arrives for troop in troops):
        raise BrasshexError(f"{SIDE_NAMES[side]}: A side needs someone who is there at the start.")
    with blaming(f"sides.{SIDE_NAMES[side]}"):
        fields = {key: info for key, info in fields_of(Team).items() if key != "troops"}
        team = msgspec.convert(tidy_table(library, table, fields) | {"troops": ()}, Team)
        if team.aim == "survive" and not team.rounds:
            raise BrasshexError("rounds: Say how many rounds it must survive.")
    return replace(team, troops=tuple(troops))


def ground_from(library: Library, table: Table, rows: tuple[str, ...]) -> Ground:
    if rows:
        check_shape(rows)
    with blaming("map"):
        ground = msgspec.convert(tidy_table(library, table, fields_of(Ground)), Ground)
        kinds = {OPEN_FIELD: OPEN_FIELD} | names_of(library, "site")
        kind = spelt(ground.kind, "kind of map", kinds) if ground.kind else ""
        if not rows and (ground.legend or ground.hidden or ground.shows):
            raise BrasshexError("Only a drawing can have `legend`, `hidden` or `shows`.")
        for mark in (*ground.legend, *ground.hidden):
            if len(mark) != 1:
                raise BrasshexError(f"A mark must be one character, and not a space: '{mark}'.")
        for mark, stack in ground.legend.items():
            if len(stacked(library, stack)) < len(stack):
                raise BrasshexError(
                    f"legend: {mark}: A hex holds at most one ground, one feature and one overlay."
                )
    legend = {mark: stacked(library, stack) for mark, stack in ground.legend.items()}
    return replace(ground, kind=kind, rows=rows, legend=legend)


def encounter_from(
    library: Library, system: str, table: Table, teams: Sequence[Team], ground: Ground
) -> Encounter:
    if type(seed := table.get("seed")) is int:
        table = table | {"seed": str(seed)}
    fields = tidy_table(library, table, fields_of(Encounter))
    encounter = msgspec.convert(fields | {"system": system, "sides": teams}, Encounter)
    templates = tuple(dict.fromkeys(encounter.templates))
    encounter = replace(encounter, seed=read_seed(encounter.seed), templates=templates, map=ground)
    for side, team in enumerate(teams):
        if team.aim == "leader" and not any(troop.leader for troop in teams[1 - side].troops):
            raise BrasshexError(
                f"sides.{SIDE_NAMES[side]}: aim: The other side has no troop with leader = true."
            )
    lay_out(library, encounter)
    return encounter
