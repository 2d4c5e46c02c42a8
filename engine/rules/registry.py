"""The one place that knows which rule systems there are."""

from collections.abc import Mapping

from engine.entries.base import Entry
from engine.entries.library import SHARED_KINDS
from engine.rules.xaos.entries import KINDS


def kinds_of(system: str) -> Mapping[str, type[Entry]]:
    return {**SHARED_KINDS, **KINDS}
