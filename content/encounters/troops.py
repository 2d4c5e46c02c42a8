"""One troop, from a table of what was typed."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from content.encounters.spelling import (
    Table,
    fields_of,
    folded,
    list_of,
    names_of,
    spelt,
    table_of,
    tidy_table,
)
from content.files import blaming
from content.store import SHIPPED
from engine.entries.encounters import MOST_COMBATANTS, OWN_HERO, Position, Troop, troop_label
from engine.entries.library import Library
from engine.errors import BrasshexError, suggestion
from engine.generate.creatures import creature_of, shape_of

MARK_KEYS = ("mark", "on")


class Character(msgspec.Struct, forbid_unknown_fields=True):
    """What a system wants of a character that is entered from its numbers."""

    asks: list[str]
    """The numbers that have no safe default, as dotted paths."""
    given: dict[str, object] = {}
    """What is true of every player's character, and of few creatures."""


def troop_tables(value: object, side: int) -> list[tuple[str, Table]]:
    """A side's tables, each with its label for messages, and with a troop's own keys spelt."""
    tables, own = [], {*fields_of(Troop), *MARK_KEYS}
    if len(list_of(value)) > MOST_COMBATANTS:
        raise BrasshexError(f"A fight may have at most {MOST_COMBATANTS} combatants.")
    for line, one in enumerate(list_of(value)):
        with blaming(troop_label(side, line, "")):
            typed = table_of(one)
            table = table_of({key: typed[key] for key in typed if folded(key) in own}, own)
            stats = {key: typed[key] for key in typed if folded(key) not in own}
            table["stats"] = table_of(table.get("stats", {})) | stats
        name = str(table.get("name") or table.get("creature", ""))
        tables.append((troop_label(side, line, "".join(filter(str.isprintable, name[:40]))), table))
    return tables


def troop_from(
    library: Library, system: str, table: Table, marked: tuple[Position, ...] = ()
) -> Troop:
    """`marked` is where its letter is on the map."""
    table = dict(table)
    stats = table_of(table.pop("stats"))
    creature = _creature(library, table.pop("creature", OWN_HERO))
    if isinstance(gear := table.get("gear"), list | str):
        table["gear"] = {str(item): list_of(gear).count(item) for item in list_of(gear)}
    if isinstance(at := table.get("at"), list) and at and not isinstance(at[0], list | tuple):
        table["at"] = [at]
    fields = tidy_table(library, table, fields_of(Troop))
    troop = msgspec.convert(fields | {"creature": creature}, Troop)
    places = sorted((*troop.at, *marked), key=lambda position: position[::-1])
    count = troop.count if "count" in table else max(1, len(places))
    troop = replace(troop, at=tuple(places), count=count, stats=_stats(library, creature, stats))
    if creature == OWN_HERO:
        troop = _whole_character(library, system, troop)
    else:
        _check_attacks(library, troop)
    try:
        creature_of(library, troop)
    except msgspec.ValidationError as error:
        raise BrasshexError(f"{str(error).replace('$.', '')}.") from error
    return troop


def _creature(library: Library, typed: object) -> str:
    names = {OWN_HERO: OWN_HERO} | names_of(library, "hero", "creature")
    for hero in library.heroes:
        names.setdefault(hero.split("-")[0], hero)
    return spelt(typed, "creature", names)


def _stats(library: Library, creature: str, stats: Table) -> Table:
    fields = fields_of(shape_of(library, creature))
    # A slip in one of the troop's own keys lands here, so they are offered too.
    table_of(stats, [*fields, *fields_of(Troop), *MARK_KEYS])
    return tidy_table(library, stats, {key: fields[key] for key in fields if key != "id"})


def _check_attacks(library: Library, troop: Troop) -> None:
    """A misspelt attack would otherwise be added as a new one."""
    changes = troop.stats.get("attacks")
    attacks = msgspec.to_builtins(library.creatures[troop.creature]).get("attacks", ())
    known = {attack[key].casefold() for attack in attacks for key in ("id", "name")}
    for name, change in changes.items() if isinstance(changes, dict) else ():
        if name.casefold() not in known and "verb" not in change:
            raise BrasshexError(
                f"attacks: It has no attack called '{name}'.{suggestion(name, known)}"
                ' To add one, give it a verb, such as verb = "stab".'
            )


def _whole_character(library: Library, system: str, troop: Troop) -> Troop:
    character = _character(SHIPPED / system / "character.toml")
    missing = ["name"] * (not troop.name)
    missing += [path for path in character.asks if not _holds(troop.stats, path)]
    if missing:
        raise BrasshexError(
            f"Name a `creature`, or give a character of your own its {', '.join(missing)}."
        )
    for item, count in troop.gear.items():
        shot = library.gear[item].comes_with
        if count and shot and shot not in troop.gear:
            raise BrasshexError(f"gear: Say how many {shot} go with the {item}, even if it is 0.")
    return replace(troop, stats=character.given | troop.stats)


def _holds(table: object, path: str) -> bool:
    key, _, rest = path.partition(".")
    return isinstance(table, dict) and key in table and (not rest or _holds(table[key], rest))


@cache
def _character(file: Path) -> Character:
    return msgspec.toml.decode(file.read_bytes(), type=Character)
