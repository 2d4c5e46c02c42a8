"""The party that stands in when a game master names none."""

from collections import Counter

from engine.entries.encounters import Troop
from engine.entries.library import Library

DEFAULT_PARTY = "party"
PARTY_SIZE = 4
_MOST_WANTED = ("brute", "shooter", "skirmisher", "caster", "leader", "swarm")


def default_party(library: Library) -> tuple[Troop, ...]:
    """Ready heroes, with no role taken twice while another is unfilled."""
    seen, turns = Counter[str](), {}
    for hero in library.heroes.values():
        turns[hero.id] = seen[hero.role], _MOST_WANTED.index(hero.role)
        seen[hero.role] += 1
    return tuple(Troop(creature=name) for name in sorted(turns, key=turns.__getitem__)[:PARTY_SIZE])
