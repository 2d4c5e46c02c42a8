"""A creature's numbers as Markdown, in its own system's words."""

import re
from collections.abc import Iterable, Iterator

from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.play.view import Dossier, Holding
from engine.rules.display import INNATE, Stat, Track
from game.handouts.effect_words import sentences, words_under
from game.wording import capital

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$&]|^[-+=]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")
_MINUS = re.compile(r"(?<!\w)-(?=\d)")
_NO_REASON = ("", INNATE)


def escaped(text: str) -> str:
    """Text that stays text in Markdown."""
    safe = _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))
    return _LIST_NUMBER.sub(lambda found: f"{found[0]}\\", safe)


def stat_block(library: Library, creature: Creature, dossier: Dossier) -> Iterator[str]:
    """Paragraphs. A sheet's last section is its attributes, whose reasons are the same for all."""
    *sections, (last_heading, attributes) = dossier.sections
    named = [stat.name for _, stats in sections for stat in stats]
    pools = [
        f"**{pool.name}** {pool.size}"
        for pool in dossier.sheet.pools
        if pool.shape != "pips" and pool.name not in named
    ]
    yield " · ".join([*map(_boxes, dossier.sheet.tracks), *pools])
    scores = (_numbers(f"{one.name} {one.value}") for one in attributes if one.value)
    yield f"**{last_heading}:** {', '.join(scores)}"
    yield from (f"**{one.name}:** {_numbers(one.why)}" for one in attributes if not one.value)
    for heading, stats in sections:
        yield from _listed(heading, stats)
    yield from _listed("Special", (_trait(library, name) for name in creature.traits))
    described = {name.casefold() for name in named}
    gear = (
        _holding(library, item)
        for item in dossier.gear
        if item.number > 1 or item.name.casefold() not in described
    )
    yield from _listed("Gear", gear)


def _trait(library: Library, name: str) -> Stat:
    trait = library.traits[name]
    rules = (words_under(library, trait.name, effect) for effect in trait.effects)
    return Stat(trait.name, "", sentences([trait.text, *rules]))


def _holding(library: Library, item: Holding) -> Stat:
    power = library.gear[item.item].power
    use = sentences([words_under(library, item.name, power)]) if power else ""
    return Stat(item.name, f"×{item.number}" * (item.number > 1), use or item.numbers)


def _numbers(text: str) -> str:
    return escaped(_MINUS.sub("−", text))


def _boxes(track: Track) -> str:
    return f"**{track.name}** {' '.join('□' * group for group in track.groups if group)}"


def _listed(heading: str, stats: Iterable[Stat]) -> Iterator[str]:
    lines = [
        f"- **{escaped(capital(stat.name))}**"
        + f" {_MINUS.sub('−', stat.value)}" * bool(stat.value)
        + f": {_numbers(stat.why)}" * (stat.why not in _NO_REASON)
        for stat in stats
    ]
    if lines:
        yield f"*{heading}*"
        yield "\n".join(lines)
