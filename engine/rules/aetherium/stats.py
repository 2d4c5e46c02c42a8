"""Attributes, and the summary attributes that follow from them."""

from engine.entries.library import shaped
from engine.rules.aetherium.entries import Ability, Attribute, Husk
from engine.rules.aetherium.sheet import Bear, Ruin

BOLSTER = 2


def husk_of(stage: Ruin, actor: Bear) -> Husk:
    return shaped(stage.creature(actor), Husk)


def ability(stage: Ruin, name: str) -> Ability:
    return shaped(stage.library.kinds["ability"][name], Ability)


def knows(stage: Ruin, actor: Bear, name: str) -> bool:
    return name in husk_of(stage, actor).abilities


def score(stage: Ruin, actor: Bear, attribute: Attribute) -> int:
    bolstered = attribute == "STR" and "bolstered" in actor.conditions
    return husk_of(stage, actor).score(attribute) + BOLSTER * bolstered


def move(husk: Husk) -> int:
    return min(husk.score("SKL"), husk.score("STR")) + 2 * husk.score("DEX")


def footwork(husk: Husk) -> int:
    """The part of AR that is lost by anyone who cannot dodge."""
    return min(husk.score("SKL"), husk.score("DEX"))


def grit(husk: Husk) -> int:
    return max(husk.score("BRV"), husk.score("ABS"))


def full_life(husk: Husk) -> int:
    return max(1, husk.score("BRV") + 2 + husk.bulk)


def full_stamina(husk: Husk) -> int:
    return husk.score("ABS") + 2


def full_arcana(husk: Husk) -> int:
    return husk.score("SAN") + 2


def wound_limit(husk: Husk) -> int:
    """The most Lethal Wounds that it can bear without Cracking."""
    return full_life(husk) if husk.hardy else 0


def strain_limit(husk: Husk) -> int:
    """The most Void Strain that it can bear without going Dormant."""
    return max(full_stamina(husk), full_arcana(husk))


def valley_limit(husk: Husk) -> int:
    return full_stamina(husk) + full_arcana(husk)


def most_stamina(stage: Ruin, actor: Bear) -> int:
    """Anyone who is still awake can manage 1."""
    lost = actor.sheet.strain + stage.has(actor, "one-action-less")
    return max(1, full_stamina(husk_of(stage, actor)) - lost)


def most_arcana(stage: Ruin, actor: Bear) -> int:
    husk = husk_of(stage, actor)
    known = (ability(stage, name) for name in husk.abilities)
    reserved = sum(one.cost for one in known if one.type == "passive")
    return max(0, full_arcana(husk) - actor.sheet.strain - reserved)
