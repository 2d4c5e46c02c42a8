"""The lab's lists: terrain, creatures, gear and parties."""

from collections import defaultdict

from rich.text import Text

from content.encounters import party_names
from engine.entries.beings import Creature, Gear
from engine.entries.encounters import Troop
from engine.entries.library import Library
from engine.entries.places import Terrain
from engine.generate.marks import Hex
from engine.generate.parties import DEFAULT_PARTY
from engine.play.briefing import dossiers_of
from game.colours import BRASS, FADED, GOAL, PAPER, SOOT
from game.handouts.terrain_notes import gist, notes
from game.tui.dialogs import Dialog, Listing, Row
from game.tui.pane import cut
from game.wording import capital
from game.workbench.layout import Layout
from game.workbench.summaries import numbers_of

_SEARCH = "Type to search"
_HIDDEN = "hidden:"
_SECRETS = "Traps and secrets"


def palette(layout: Layout) -> Dialog:
    """Its keys are for `paint_of`."""
    shelves: dict[str, list[Row]] = {"On this map": [], _SECRETS: []}
    library = layout.library
    for kind in sorted(library.terrain.values(), key=lambda kind: kind.name):
        family = _family(kind)
        shelf = "On this map" if kind.id in layout.field.map.palette else family
        shelves.setdefault(shelf, []).append(_swatch(library, kind, family))
        if _can_hide(kind):
            shelves[_SECRETS].append(_swatch(library, kind, _SECRETS))
    rows = [row for name, shelf in shelves.items() for row in (Row(None, name), *shelf)]
    return Listing("Terrain", rows=rows, field=_SEARCH)


def paint_of(key: str) -> Hex:
    return Hex((), key.removeprefix(_HIDDEN)) if key.startswith(_HIDDEN) else Hex((key,))


def _can_hide(kind: Terrain) -> bool:
    return bool(kind.on_enter and kind.cost) or (kind.is_door and "secret" in kind.id)


def _family(kind: Terrain) -> str:
    families = (
        (kind.is_door or kind.is_exit, "Doors and exits"),
        (kind.is_hazard or kind.drop or kind.on_end, "Hazards"),
        (kind.layer == "overlay", "Weather and spills"),
        (kind.layer == "feature", "Furniture"),
        (not kind.cost, "Walls"),
        (True, "Floors"),
    )
    return next(name for holds, name in families if holds)


def _swatch(library: Library, kind: Terrain, family: str) -> Row:
    is_secret = family == _SECRETS
    name = capital("hidden " * is_secret + kind.name)
    label = Text.assemble(
        (f" {kind.glyph} ", f"{kind.ink} on {kind.paint or SOOT}"),
        cut(Text(f" {name}", GOAL if is_secret else PAPER), 27),
        (f"{gist(kind):<20}{family.lower()}", FADED),
    )
    about = "Nobody sees it until it is found or set off. " * is_secret + notes(library, kind)
    return Row(_HIDDEN * is_secret + kind.id, label, about or "Open going.")


def bestiary(library: Library, system: str, side: int) -> Dialog:
    """The weakest first. Heroes lead the party's list, and end that of the foes."""
    bands: dict[str, list[str]] = defaultdict(list)
    for faction in library.factions.values():
        for member in {*faction.members, *faction.lieutenants, *faction.villains.values()}:
            bands[member].append(faction.name.removeprefix("the "))

    def order(one: Creature) -> tuple[bool, float]:
        return (one.id in library.heroes) == bool(side), one.threat

    creatures = sorted(library.creatures.values(), key=order)
    dossiers = dossiers_of(library, system, [Troop(creature=one.id) for one in creatures])
    rows = [Row(None, f"{'':<24}{'Role':<11}Threat")]
    for one, dossier in zip(creatures, dossiers, strict=True):
        kin = f"hero, {one.calling}" if one.id in library.heroes else ", ".join(bands[one.id])
        label = Text.assemble(
            cut(Text(capital(one.name), PAPER), 24),
            (f"{one.role:<11}", FADED),
            (f"{one.threat:>6.1f}  ", BRASS),
            (kin, FADED),
        )
        rows.append(Row(one.id, label, f"{' · '.join(numbers_of(dossier))}\n{one.text}"))
    return Listing(
        "Add a foe" if side else "Add to the party", rows=rows, field=_SEARCH, broad=True
    )


def gear_list(library: Library) -> Dialog:
    rows = [
        Row(one.id, Text.assemble(f"{capital(one.name):<30}", (kind, FADED)), one.text)
        for kind in library.kinds
        for one in library.of(Gear, kind).values()
    ]
    return Listing("Add gear", rows=rows, field=_SEARCH)


def party_list(system: str) -> Dialog:
    rows = [Row(name, name) for name in party_names(system)]
    rows.append(Row(DEFAULT_PARTY, "Four ready heroes"))
    advice = Text("To enter your own: brasshex party new, and then brasshex party add.", FADED)
    return Listing("Swap the party for", [advice], rows)
