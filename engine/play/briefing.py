"""The sheets of an encounter's creatures, unhurt and away from its scene."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.entries.encounters import OPEN_FIELD, Encounter, Ground, Team, Troop
from engine.entries.library import Library
from engine.play.observation import dossier
from engine.play.view import Dossier
from engine.rules.registry import with_rules
from engine.rules.system import Rules
from engine.simulate.adjustments import adjusted
from engine.simulate.muster import muster


def dossiers_of(library: Library, system: str, troops: Sequence[Troop]) -> list[Dossier]:
    """One for each troop. Scene templates are left out, so that nobody counts them twice."""
    parade = _parade(library, system, troops)

    def look[S](rules: Rules[S]) -> list[Dossier]:
        stage = muster(rules, parade)
        return [dossier(stage, actor) for actor in stage.world.actors[: len(troops)]]

    return with_rules(system, adjusted(library, parade), look)


def numbers_of(library: Library, system: str, item: str) -> str:
    """A piece of gear's, in the hands of nobody special."""
    parade = _parade(library, system, [Troop(creature=library.setting.bystander)])

    def look[S](rules: Rules[S]) -> str:
        stage = muster(rules, parade)
        stage.give(holder := stage.world.actors[0], item)
        return rules.describe_gear(holder, item).why

    return with_rules(system, library, look)


def _parade(library: Library, system: str, troops: Sequence[Troop]) -> Encounter:
    samples = Team(troops=tuple(replace(one, count=1, at=(), arrives=0) for one in troops))
    onlooker = Team(troops=(Troop(creature=library.setting.bystander),))
    return Encounter(system=system, sides=(samples, onlooker), map=Ground(kind=OPEN_FIELD))
