"""Seeds as people type them."""

import unicodedata

from engine.errors import BrasshexError

MOST_SEED_LETTERS = 200


def read_seed(typed: str) -> str:
    """Case, spacing and the way that accents were typed make no difference."""
    seed = " ".join(unicodedata.normalize("NFC", typed).casefold().split())
    if not seed:
        raise BrasshexError("The seed is empty. Give a number or some words.")
    if len(seed) > MOST_SEED_LETTERS:
        raise BrasshexError(f"A seed may be at most {MOST_SEED_LETTERS} characters long.")
    if not seed.isprintable():
        raise BrasshexError("The seed has characters that cannot be printed.")
    return seed
