"""The palette: brass on soot."""

from functools import lru_cache

SOOT = "#12110e"
PAPER = "#d9d2c0"
FADED = "#8a8372"
FRAME = "#5a4d2e"
BRASS = "#d4a545"
FRIEND = "#6fd3ea"
FOE = "#ff6b5b"
GOOD = "#8fca7a"
WARNING = "#ffa64d"
GOAL = "#d9a6ff"


@lru_cache(maxsize=8192)
def mix(first: str, second: str, share: float) -> str:
    """The colour that is `share` of the way from the first to the second, or beyond."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes([max(0, min(255, round(a + (b - a) * share))) for a, b in pairs]).hex()
