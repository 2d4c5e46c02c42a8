"""Small pieces of English: names, verbs that agree, and signed numbers."""

import re
from collections.abc import Sequence

from engine.world.events import Modifiers, Who

_PLURALS = (
    ("(?<!hu)(?<!sha)man", "men"),
    ("(?<=l)f|(?<=thie)f", "ves"),
    ("(?<![aeiou])y", "ies"),
    ("(s|x|z|sh|ch)", r"\1es"),
)
_VOWEL_SOUND = re.compile(
    r"(?!on(e|ce)\b|eu|ewe|uni[cfoqstv]|u[rst][aeiu]|ubi)[aeiou]|hour|honest|hono|heir", re.I
)
"""It is the sound that counts: a one-eyed uniformed guard, an honest unarmed one."""


def name_of(who: Who) -> str:
    if who.stance == "you":
        return "you"
    is_numbered = who.name[-1:].isdigit()
    return who.name if who.named or is_numbered else f"the {who.name}"


def one_of(who: Who) -> str:
    return who.name if who.named else with_article(who.name)


def with_article(name: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(name) else 'a'} {name}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def agree(says: str, who: Who) -> str:
    """Makes the plain verb that starts a phrase agree with its subject."""
    verb = says.split(" ")[0].rstrip(".,:")
    return _conjugate(verb, who.stance == "you") + says[len(verb) :]


def _conjugate(verb: str, second_person: bool) -> str:
    if verb == "be":
        return "are" if second_person else "is"
    if second_person:
        return verb
    if verb == "have":
        return "has"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{verb}es"
    return f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2:-1] not in "aeiou" else f"{verb}s"


def hexes(count: int) -> str:
    return f"{count} hex{'es' * (count != 1)}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def named(modifiers: Modifiers) -> str:
    return ", ".join(f"{name} {signed(amount)}" for name, amount in modifiers)


def listed(things: Sequence[str]) -> str:
    return f"{', '.join(things[:-1])} and {things[-1]}" if things[1:] else "".join(things)


def plural(name: str) -> str:
    """Good for the names of creatures: wolves, marksmen, men-at-arms."""
    if found := re.fullmatch(r"(.+?)([ -](?:at|of|with)[ -].+)", name):
        return plural(found[1]) + found[2]
    for ending, changed in _PLURALS:
        if re.search(f"{ending}$", name):
            return re.sub(f"{ending}$", changed, name)
    return f"{name}s"


def number_of(count: int, thing: str) -> str:
    return f"{count:,} {thing if count == 1 else plural(thing)}"
