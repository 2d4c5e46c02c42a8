"""Which creatures belong in one encounter: a faction, those that a word describes, or a pool."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.entries.stories import Faction
from engine.errors import UnknownName


class Theme(NamedTuple):
    name: str
    """It reads in mid-sentence. A pool has none."""
    members: tuple[Creature, ...]
    chiefs: tuple[Creature, ...] = ()
    """Those who only ever lead."""
    sites: tuple[str, ...] = ()
    titles: tuple[tuple[str, str], ...] = ()
    """Proper names, each with the creature that bears it."""


def themes_for(library: Library, words: str = "") -> list[Theme]:
    """Every faction; or those that the words name; or else the creatures that they describe."""
    wanted = _stems(words)
    factions = [one for one in library.factions.values() if wanted <= _stems(one.id, one.name)]
    if factions:
        return [_of_faction(library, faction) for faction in factions]
    foes = library.of(Creature, "creature").values()
    if described := [one for one in foes if wanted <= _stems(*_descriptions(library, one))]:
        fighters = [one for one in described if one.id != library.setting.bystander] or described
        return [_gathered(library, fighters)]
    known = {word for one in foes for word in (one.id, *one.traits)}
    raise UnknownName("theme", words[:80], {*library.factions, *known})


def pool_of(library: Library, creatures: Iterable[str]) -> Theme:
    return _gathered(library, [library.creatures[name] for name in sorted(set(creatures))])


def _of_faction(library: Library, faction: Faction) -> Theme:
    listed = dict.fromkeys(faction.members + faction.lieutenants)
    members = tuple(library.creatures[name] for name in listed)
    chiefs = tuple(library.creatures[name] for name in sorted(set(faction.villains.values())))
    return Theme(faction.name, members, chiefs, faction.sites, tuple(faction.villains.items()))


def _gathered(library: Library, creatures: Sequence[Creature]) -> Theme:
    """They are met wherever their factions are."""
    names = {creature.id for creature in creatures}
    homes = [one for one in library.factions.values() if names.intersection(one.members)]
    return Theme("", tuple(creatures), sites=tuple(site for one in homes for site in one.sites))


def _descriptions(library: Library, creature: Creature) -> list[str]:
    traits = [library.traits[name] for name in creature.traits]
    return [creature.role, *(name for one in (creature, *traits) for name in (one.id, one.name))]


def _stems(*phrases: str) -> set[str]:
    """Words in a form that is the same for one and for many: rat, rats; wolf, wolves."""
    words = re.findall(r"\w+", " ".join(phrases).casefold())
    singular = (re.sub("men$", "man", re.sub("ves$", "f", word)) for word in words)
    return {re.sub("(?<=..)(ies|ie|y|es|e|s)$", "", word) for word in singular}
