"""Sets of cells as the bits of one integer, so that a whole area is tested in one step."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

Zone = int
"""Bit n stands for cell n. Use `&`, `|` and `~`, and `zone >> cell & 1` for one cell."""
EVERYWHERE: Zone = -1

_CACHE_BYTES = 3_000_000


def zone_of(cells: Iterable[int]) -> Zone:
    zone = 0
    for cell in cells:
        zone |= 1 << cell
    return zone


def zone_where(flags: NDArray[np.bool_]) -> Zone:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def zone_with(layer: bytes, values: range | frozenset[int]) -> Zone:
    """The cells whose byte is one of some values."""
    return zone_where(np.frombuffer(layer.translate(_sieve(values)), dtype=np.bool_))


@cache
def _sieve(values: range | frozenset[int]) -> bytes:
    return bytes(value in values for value in range(256))


def cells_in(zone: Zone) -> list[int]:
    """In rising order."""
    if zone.bit_count() < 12:
        few = []
        while zone:
            few.append((zone & -zone).bit_length() - 1)
            zone &= zone - 1
        return few
    packed = np.frombuffer(zone.to_bytes((zone.bit_length() + 7) // 8, "little"), dtype=np.uint8)
    cells: list[int] = np.unpackbits(packed, bitorder="little").nonzero()[0].tolist()
    return cells


def room_for(size: int) -> int:
    """How many things of so many bytes a cache should keep, whatever the size of the map."""
    return max(32, _CACHE_BYTES // size)
