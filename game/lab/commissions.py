"""From what a game master typed to the encounter that is wanted."""

from typing import NamedTuple

from msgspec.structs import replace

from content.encounters import checked
from content.encounters.spelling import spelt
from content.files import blaming
from content.store import load_library
from engine.entries.encounters import Encounter, Team, Troop
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.compositions import Wish
from engine.generate.shapes import SHAPES
from engine.simulate.difficulty import Band, band_named
from game.lab.lineup import read_side, system_of
from game.lab.requests import Overrides, overridden, system_and_seed
from game.setup import new_seed

_SHAPE_NAMES = {name: name for name in SHAPES} | {"minions": "boss-and-minions"}


class Commission(NamedTuple):
    library: Library
    setting: Encounter
    band: Band
    wish: Wish


def read_commission(
    difficulty: str, party: str, theme: str | None, pool: str | None, shape: str, typed: Overrides
) -> Commission:
    band, (system, seed) = band_named(difficulty), system_and_seed(typed)
    system = system or system_of(party)
    library = load_library(system)
    if theme is not None and pool is not None:
        raise BrasshexError("Choose --theme or --pool, not both.")
    with blaming("--party"):
        ours = read_side(library, system, party)
    wish = Wish(
        theme=theme or "",
        pool=() if pool is None else _pool(library, system, pool),
        shape=SHAPES[spelt(shape, "shape", _SHAPE_NAMES)],
        distance=typed.distance,
    )
    stand_in = Team(troops=(Troop(creature=library.setting.bystander),))
    setting = Encounter(system=system, seed=seed or new_seed(), sides=(ours, stand_in))
    # The foes' own map and distance are yet to be chosen, and are checked when they are.
    setting = replace(overridden(library, setting, typed), distance=1)
    return Commission(library, checked(library, setting), band, wish)


def _pool(library: Library, system: str, text: str) -> tuple[str, ...]:
    with blaming("--pool"):
        troops = read_side(library, system, text).troops
        if any(troop != Troop(creature=troop.creature) or troop.is_adjusted for troop in troops):
            raise BrasshexError("Give only the names of creatures, with no numbers or changes.")
    return tuple(troop.creature for troop in troops)
