"""What effects do, in words that suit every rule system."""

from collections.abc import Iterable

from engine.effects.passives import Flag, Immunity, Modifier, Passive, Power, Sensitivity, Trigger
from engine.effects.payloads import (
    Afflict,
    Burst,
    Cure,
    Harm,
    Heal,
    Noise,
    Paint,
    Payload,
    Push,
    Save,
    Summon,
)
from engine.entries.library import Library
from engine.rules.display import counted
from game.wording import capital, hexes, listed, signed

_DIFFICULTIES = ("easy", "fair", "hard", "very hard")
_SEVERITIES = ("slight", "light", "solid", "heavy", "severe", "deadly")
_MOMENTS = {
    "turn": "as its turn starts",
    "aura": "to a foe who starts a turn within {reach}",
    "first-sight": "once, to each foe who sees it within {reach}",
    "wound": "when it wounds in melee",
    "second-wound": "on its second melee wound in a turn",
    "struck": "to whoever hits it in melee",
}
_IMMUNITIES = {"critical": "critical hits", "mind": "attacks on the mind"}
_EFFORTS = {"free": "free", "move": "its movement", "action": "an action"}


def sentences(phrases: Iterable[str]) -> str:
    return " ".join(f"{capital(phrase.removesuffix('.'))}." for phrase in phrases if phrase)


def check_words(check: str, difficulty: int) -> str:
    return f"{check} check ({_graded(_DIFFICULTIES, difficulty)})"


def payload_words(library: Library, effects: Iterable[Payload]) -> str:
    return " and ".join(_payload(library, effect) for effect in effects)


def passive_words(library: Library, effect: Passive) -> str:
    match effect:
        case Modifier():
            when = f" ({effect.when})" * (effect.when != "always")
            return f"{effect.stat} {signed(effect.amount)}{when}".replace("-", " ")
        case Flag():
            return effect.flag.replace("-", " ")
        case Immunity():
            harms = [_IMMUNITIES.get(harm, harm) for harm in effect.to]
            conditions = [library.conditions[name].name for name in effect.conditions]
            groups = (listed(names) for names in (harms, conditions) if names)
            return f"immune to {', and to '.join(groups)}"
        case Sensitivity():
            return f"{'double' if effect.double else 'extra'} {effect.to} damage"
        case Trigger():
            moment = _MOMENTS[effect.on].format(reach=hexes(effect.reach))
            return f"{moment}: {payload_words(library, effect.effects)}"
        case Power():
            return f"{effect.name} ({_terms(effect)}): {payload_words(library, effect.effects)}"


def words_under(library: Library, heading: str, effect: Passive) -> str:
    """Without saying again a name that heads it."""
    if isinstance(effect, Power) and effect.name.casefold() == heading.casefold():
        return f"{payload_words(library, effect.effects)} ({_terms(effect)})"
    words = passive_words(library, effect)
    return "" if words == heading.lower() else words


def _terms(power: Power) -> str:
    terms = [_EFFORTS[power.effort], *[f"range {power.reach}"] * (power.aim != "self")]
    return ", ".join(terms + [f"{counted(power.uses, 'use')} a fight"] * bool(power.uses))


def _payload(library: Library, effect: Payload) -> str:
    match effect:
        case Harm():
            kind = effect.element if effect.track == "body" else effect.track
            size = effect.severity if effect.exact else _graded(_SEVERITIES, effect.severity)
            return f"{size} {kind} harm" + " past armour" * effect.ignores_armour
        case Heal():
            return f"heals {effect.amount}"
        case Afflict():
            lasting = f" for {counted(effect.rounds, 'round')}" + " a degree" * effect.per_degree
            return library.conditions[effect.condition].name + lasting * bool(effect.rounds)
        case Cure():
            return f"ends {', '.join(library.conditions[one].name for one in effect.conditions)}"
        case Save():
            check = check_words(effect.check, effect.difficulty)
            return f"{check}, or {payload_words(library, effect.failure)}"
        case Burst():
            return f"{payload_words(library, effect.effects)} within {hexes(effect.radius)}"
        case Paint():
            around = f" for {hexes(effect.radius)} around" * bool(effect.radius)
            return library.terrain[effect.terrain].name + around
        case Push():
            return f"a push of {hexes(effect.hexes)}"
        case Summon():
            return f"brings {library.creatures[effect.creature].name} ×{effect.count}"
        case Noise():
            return f"a noise that carries {hexes(effect.reach)}"


def _graded(words: tuple[str, ...], grade: int) -> str:
    return words[max(0, min(grade, len(words) - 1))]
