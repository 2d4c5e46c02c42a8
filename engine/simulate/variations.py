"""An encounter with one thing changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.entries.beings import Arms
from engine.entries.encounters import Encounter, Ground, Tactics, Team, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.creatures import creature_of


def with_troops(encounter: Encounter, side: int, troops: Sequence[Troop]) -> Encounter:
    """Troops of nobody are left out."""
    present = tuple(troop for troop in troops if troop.count)
    return with_team(encounter, side, replace(encounter.sides[side], troops=present))


def with_team(encounter: Encounter, side: int, team: Team) -> Encounter:
    first, second = encounter.sides
    return replace(encounter, sides=(first, team) if side else (team, second))


def with_tactics(encounter: Encounter, ours: Tactics, theirs: Tactics) -> Encounter:
    first, second = encounter.sides
    return replace(encounter, sides=(replace(first, tactics=ours), replace(second, tactics=theirs)))


def moved_to(encounter: Encounter, ground: Ground) -> Encounter:
    """Places on the old map mean nothing on the new."""
    if ground.kind == encounter.map.kind and not encounter.map.rows:
        return encounter
    return replace(unplaced(encounter), map=ground)


def at_distance(encounter: Encounter, hexes: int) -> Encounter:
    troops = [troop for team in encounter.sides for troop in team.troops]
    if all(len(troop.at) >= troop.count for troop in troops):
        raise BrasshexError("Everyone has a place on the map, so a distance would do nothing.")
    return replace(encounter, distance=hexes)


def resized(troops: Sequence[Troop], total: int) -> list[Troop]:
    """So many in all, in the same mix. A greater total never has fewer of any troop."""
    counts = [0] * len(troops)
    for _ in range(total):
        # Adams's method: everyone has one before anyone has two, and a leader stays alone.
        line = min(
            range(len(troops)),
            key=lambda n: (troops[n].leader and counts[n] > 0, counts[n] / troops[n].count),
        )
        counts[line] += 1
    return [
        replace(troop, count=count, at=troop.at[:count])
        for troop, count in zip(troops, counts, strict=True)
    ]


def with_stat(troop: Troop, path: Sequence[str], value: object) -> Troop:
    """None gives the stat back to the creature's own entry. In a list, a key is an index."""
    return replace(troop, stats=_laid_over(troop.stats, path, value))


def carrying(library: Library, troop: Troop, item: str) -> Troop:
    """With one more thing, and ammunition for it."""
    held = creature_of(library, troop).gear
    given = (item, library.gear[item].comes_with)
    extra = {one: max(held.get(one, 0), library.gear[one].bundle) for one in given if one}
    return replace(troop, gear=troop.gear | extra)


def armed_only_with(library: Library, troop: Troop, weapon: str) -> Troop:
    """Left with its other weapons, a mind would simply choose the best."""
    creature = creature_of(library, troop)
    others = library.carried(creature.gear, Arms)
    troop = replace(troop, gear=troop.gear | {one.id: 0 for one in others if one.id != weapon})
    if "attacks" in creature.__struct_fields__:
        troop = with_stat(troop, ["attacks"], [])
    return carrying(library, troop, weapon)


def unplaced(encounter: Encounter) -> Encounter:
    for side, team in enumerate(encounter.sides):
        encounter = with_troops(encounter, side, [replace(troop, at=()) for troop in team.troops])
    return encounter


def _laid_over(table: object, path: Sequence[str], value: object) -> dict[str, object]:
    fields = dict(table) if isinstance(table, dict) else {}
    key, *deeper = path
    inner = fields.get(key)
    if deeper and isinstance(inner, list) and deeper[0].isdecimal():
        index, *rest = deeper
        value = [_laid_over(o, rest, value) if str(n) == index else o for n, o in enumerate(inner)]
    elif deeper:
        value = _laid_over(inner, deeper, value) or None
    return {name: item for name, item in (fields | {key: value}).items() if item is not None}
