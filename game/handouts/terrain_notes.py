"""What a kind of terrain does, in words for the table."""

from engine.entries.library import Library
from engine.entries.places import Terrain
from game.handouts.effect_words import check_words, payload_words, sentences
from game.wording import hexes


def gist(kind: Terrain) -> str:
    """The one thing that a key should say."""
    gists = (
        (kind.is_exit, "exit" * ("out" not in kind.name.split())),
        (kind.drop, f"{kind.drop} ft drop"),
        (kind.is_hazard, "hazard"),
        (kind.on_end, "bursts when broken"),
        (kind.opaque, "blocks sight" * (kind.layer != "ground")),
        (kind.cover, "solid cover" if kind.cover > 1 else "half cover"),
        (kind.conceals, "conceals"),
        (kind.cost > 1, f"costs {kind.cost}"),
        (kind.light, "light"),
    )
    return next((words for holds, words in gists if holds), "")


def notes(library: Library, kind: Terrain) -> str:
    """Everything, in sentences. Plain floor has none."""
    use, on_end = kind.use, payload_words(library, kind.on_end)
    facts = (
        (not kind.cost, "impassable"),
        (kind.cost > 1, f"costs {kind.cost} to enter"),
        (kind.drop, f"a drop of {kind.drop} feet"),
        (kind.opaque, "blocks sight"),
        (kind.cover and not kind.opaque, "solid cover" if kind.cover > 1 else "half cover"),
        (kind.conceals and not kind.opaque, "conceals"),
        (kind.light and not kind.is_exit, f"lights {hexes(kind.light)}"),
        (kind.flammable and kind.layer != "ground", "burns"),
        (kind.structure, f"structure {kind.structure}, hardness {kind.hardness}"),
    )
    phrases = [
        ", ".join(fact for holds, fact in facts if holds),
        kind.text,
        f"on entering: {payload_words(library, kind.on_enter)}" * bool(kind.on_enter),
        f"when it {'breaks' if kind.structure else 'ends'}: {on_end}" * bool(on_end),
        f"{use.name}: {check_words(use.check, use.difficulty)}" if use and use.check else "",
    ]
    return sentences(phrases)
