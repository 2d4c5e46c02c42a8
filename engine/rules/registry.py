"""The one place that knows which rule systems there are."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from engine.entries.base import Entry
from engine.entries.library import SHARED_KINDS, Library
from engine.errors import UnknownName
from engine.rules.system import Rules
from engine.rules.xaos.system import Xaos
from engine.world.actors import S

T_co = TypeVar("T_co", covariant=True)

SYSTEMS = {"xaos": Xaos}
DEFAULT_SYSTEM = "xaos"


class NeedsRules(Protocol[T_co]):
    """Work that can be done with any system's rules, whatever the type of its sheets."""

    def __call__(self, rules: Rules[S], /) -> T_co: ...


def system_named(name: str) -> str:
    if name.lower() not in SYSTEMS:
        raise UnknownName("rule system", name, SYSTEMS)
    return name.lower()


def kinds_of(system: str) -> Mapping[str, type[Entry]]:
    return {**SHARED_KINDS, **SYSTEMS[system_named(system)].kinds}


def with_rules(system: str, library: Library, work: NeedsRules[T_co]) -> T_co:
    return work(SYSTEMS[system_named(system)](library))
