"""Which rule systems there are. Each is a folder here, loaded only when it is played."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from typing import Protocol, runtime_checkable

from engine.entries.base import Entry
from engine.entries.library import SHARED_KINDS, Library
from engine.errors import UnknownName
from engine.rules.system import Rules

SYSTEMS: Mapping[str, tuple[str, str]] = {
    "xaos": ("Mechanika", "Gaslit empires and old horrors. Opposed Fudge dice, and Destiny."),
    "uber": ("Über RPG", "Guild cities and airships. Pools of d6, no hit points, and Hero points."),
    "aetherium": ("Ancient Aetherium", "Stitched bears in the ruins. Exploding d6s, and Arcana."),
    "mechanoids": ("Mechanoids", "Living machines on Luna. Acing dice, cards, bennies and drones."),
}
"""Each system's folder, with its game's title and a line to choose it by."""
DEFAULT_SYSTEM = "xaos"


class NeedsRules[T](Protocol):
    """Work that can be done with any system's rules, whatever the type of its sheets."""

    def __call__[S](self, rules: Rules[S], /) -> T: ...


@runtime_checkable
class _AnyPlug(Protocol):
    kinds: Mapping[str, type[Entry]]

    def run[T](self, library: Library, work: NeedsRules[T]) -> T: ...


class Plug[S]:
    """Hides the type of a system's sheets. Each `system.py` ends with `PLUG = Plug(ItsRules)`."""

    def __init__(self, rules: type[Rules[S]]) -> None:
        self.kinds = rules.kinds
        self._rules: Callable[[Library], Rules[S]] = lru_cache(maxsize=3)(rules)
        """One for each library, so that what it has worked out is kept."""

    def run[T](self, library: Library, work: NeedsRules[T]) -> T:
        return work(self._rules(library))


def system_named(name: str) -> str:
    if name.lower() not in SYSTEMS:
        raise UnknownName("rule system", name, SYSTEMS)
    return name.lower()


def kinds_of(system: str) -> Mapping[str, type[Entry]]:
    return {**SHARED_KINDS, **_plug(system).kinds}


def with_rules[T](system: str, library: Library, work: NeedsRules[T]) -> T:
    return _plug(system).run(library, work)


def _plug(system: str) -> _AnyPlug:
    plug = import_module(f"{__package__}.{system_named(system)}.system").PLUG
    assert isinstance(plug, _AnyPlug)
    return plug
