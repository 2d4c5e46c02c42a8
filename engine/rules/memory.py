"""What has been worked out from the rules, kept so that it need not be worked out again.

A key must hold all that its value depends on, or a fight would depend on those that came before
it. The tests fight with a memory that checks this.
"""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MOST_KEPT = 60_000


class Memory:
    """Tables are plain dicts, written through here. When it is full, all are emptied."""

    def __init__(self) -> None:
        self._forgetters: list[Callable[[], None]] = []
        self._kept = 0

    def keep(self, table: dict[K, V], key: K, value: V) -> V:
        return self.intern(table, key, value)

    def intern(self, table: dict[K, V], key: K, value: V) -> V:
        """Keeps something whose identity will be a part of other keys."""
        self._kept += 1
        if self._kept > MOST_KEPT:
            for forget in self._forgetters:
                forget()
            self._forgetters, self._kept = [], 1
        if not table:
            self._forgetters.append(table.clear)
        table[key] = value
        return value
