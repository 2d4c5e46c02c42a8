"""What has been worked out from the rules, kept so that it need not be worked out again.

A key must hold all that its value depends on, or a fight would depend on those that came before
it. The tests fight with a memory that checks this.
"""

from typing import Protocol

MOST_KEPT = 30_000
_INTERNED_WEIGHT = 5
"""Stances and repertoires are larger than sums."""


class _Table(Protocol):
    def clear(self) -> None: ...


class _Shelf:
    def __init__(self) -> None:
        self.tables: list[_Table] = []
        self.load = 0

    def put[K, V](self, table: dict[K, V], key: K, value: V, weight: int) -> V:
        self.load += weight
        if not table:
            self.tables.append(table)
        table[key] = value
        return value

    def empty(self) -> None:
        for table in self.tables:
            table.clear()
        self.tables, self.load = [], 0


class Memory:
    """Tables are plain dicts, read directly and written through here, and emptied when too full."""

    def __init__(self) -> None:
        self._sums, self._identities = _Shelf(), _Shelf()

    def keep[K, V](self, table: dict[K, V], key: K, value: V) -> V:
        if self._sums.load > MOST_KEPT:
            self._sums.empty()
        return self._sums.put(table, key, value, 1)

    def intern[K, V](self, table: dict[K, V], key: K, value: V) -> V:
        """Keeps something whose identity will be a part of other keys."""
        if self._identities.load > MOST_KEPT:
            self._sums.empty()
            self._identities.empty()
        return self._identities.put(table, key, value, _INTERNED_WEIGHT)
