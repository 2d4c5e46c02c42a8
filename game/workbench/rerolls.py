"""A new encounter, and new parts for an old one. Each reroll keeps all the rest."""

from math import log

from msgspec.structs import replace

from content.encounters import checked
from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.entries.library import Library
from engine.generate.battlefields import drawn, lay_out, pinned
from engine.generate.compositions import Wish, compose
from engine.generate.creatures import is_hero
from engine.generate.grounds import kind_of_ground
from engine.generate.parties import default_party
from engine.generate.threat import threat_of
from engine.simulate.difficulty import band_named
from engine.simulate.fitting import threat_for
from engine.simulate.variations import unplaced
from game.workbench import troops
from game.workbench.layout import Layout, Piece

_USUAL = band_named("medium")
_PEERS = 6
"""One creature gives way to one of so many that are nearest to it in threat."""


def fresh_encounter(library: Library, system: str, seed: str) -> Encounter:
    """It has no name, which would soon be untrue of it."""
    sides = Team(troops=default_party(library)), Team(troops=())
    setting = Encounter(system=system, seed=seed, sides=sides)
    composed = compose(library, setting, threat_for(library, setting, _USUAL, Wish()), Wish())
    return checked(library, replace(composed, name=""))


def new_map(layout: Layout, seed: str, *, same_kind: bool) -> Encounter:
    library, encounter = layout.library, replace(unplaced(layout.encounter), seed=seed)
    kind = kind_of_ground(library, layout.encounter)
    if not same_kind or kind not in library.sites:
        kind = Dice(seed, "site").choice([site for site in library.sites if site != kind])
    return replace(encounter, map=Ground(kind=kind, light=encounter.map.light))


def new_foes(layout: Layout, seed: str, theme: str = "") -> Encounter:
    """As great a threat as the old, or with none a fitting one."""
    library, encounter, wish = layout.library, layout.encounter, Wish(seed=seed, theme=theme)
    threat = threat_of(library, encounter.sides[1].troops)
    threat = threat or threat_for(library, encounter, _USUAL, wish)
    return troops.restaffed(layout, 1, compose(library, encounter, threat, wish).sides[1].troops)


def new_creature(layout: Layout, seed: str, piece: Piece) -> Encounter:
    """A hero gives way to a hero. The newcomer has the same place and part in the fight."""
    library, old = layout.library, piece.troop
    threat = max(threat_of(library, [troops.pattern_of(old)]), 0.1)
    taken = {one.troop.creature for one in layout.pieces.values() if is_hero(library, one.troop)}
    kind = "hero" if is_hero(library, old) else "creature"
    others = [one for one in library.of(Creature, kind).values() if one.id != old.creature]
    others = [one for one in others if one.id not in taken] or others
    others.sort(key=lambda one: abs(log(max(one.threat, 0.1) / threat)))
    chosen = Dice(seed, "creature").choice(others[:_PEERS])
    return troops.altered(
        layout, piece, Troop(creature=chosen.id, arrives=old.arrives, leader=old.leader)
    )


def new_places(layout: Layout, seed: str) -> Encounter:
    """The seed that draws them up must not touch the map, so it is used on a drawing of it."""
    elsewhere = replace(unplaced(drawn(layout.library, layout.encounter)), seed=seed)
    return pinned(layout.encounter, lay_out(layout.library, elsewhere))


def new_templates(layout: Layout, seed: str) -> list[str]:
    """One or two that suit the site, and that it has not got."""
    library, dice = layout.library, Dice(seed, "templates")
    site = library.sites.get(kind_of_ground(library, layout.encounter))
    suitable = site.templates if site else tuple(library.templates)
    names = dice.shuffled([name for name in suitable if name not in layout.encounter.templates])
    by_group = {library.templates[name].group or name: name for name in names}
    return list(by_group.values())[: dice.between(1, 2)]
