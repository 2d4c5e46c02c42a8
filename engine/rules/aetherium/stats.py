"""Attributes, and the summary attributes that follow from them."""

from functools import lru_cache

from engine.entries.library import Library, shaped
from engine.rules.aetherium.entries import Ability, Attribute, Husk
from engine.rules.aetherium.sheet import Bear, Ruin

BOLSTER = 2
_ANSWERS = ("brace", "rapid-dodge", "soak-pain")


class Build:
    """Worked out once for each kind of creature."""

    def __init__(self, library: Library, husk: Husk) -> None:
        self.husk, score = husk, husk.score
        self.knows = {
            name: shaped(library.kinds["ability"][name], Ability) for name in husk.abilities
        }
        self.move = min(score("SKL"), score("STR")) + 2 * score("DEX")
        self.footwork = min(score("SKL"), score("DEX"))
        """The part of AR that is lost by anyone who cannot dodge."""
        self.grit = max(score("BRV"), score("ABS"))
        self.life = max(1, score("BRV") + 2 + husk.bulk)
        self.stamina = score("ABS") + 2
        self.arcana = score("SAN") + 2
        self.wound_limit = self.life if husk.hardy else 0
        """The most Lethal Wounds that it can bear without Cracking."""
        self.strain_limit = max(self.stamina, self.arcana)
        """The most Void Strain that it can bear without going Dormant."""
        self.valley_limit = self.stamina + self.arcana
        self.whole = self.life + self.wound_limit + 1
        """The damage that would Crack it when fresh."""

        known = self.knows.values()
        self.reserved = sum(one.cost for one in known if one.type == "passive")
        """The Arcana that its passives take from its maximum."""
        deeds = [one for one in known if one.type in ("action", "modifier")]
        self.repeatable = ("attack", "move", "deed", *(one.id for one in deeds))
        """All that it can pay for in its own turn."""
        self.casts = any(one.currency == "AP" for one in deeds)
        self.answers = tuple(one for one in known if one.id in _ANSWERS)
        """Its own reactions to a blow."""


class Catalogue:
    def __init__(self, library: Library) -> None:
        self.builds = {name: Build(library, husk) for name, husk in library.of(Husk).items()}
        self.wardens = self._knowing("lockdown")
        self.distractors = self._knowing("distraction")

    def _knowing(self, ability: str) -> frozenset[str]:
        return frozenset(kind for kind, build in self.builds.items() if ability in build.knows)


@lru_cache(maxsize=8)
def catalogue(library: Library) -> Catalogue:
    return Catalogue(library)


def build_of(stage: Ruin, actor: Bear) -> Build:
    return catalogue(stage.library).builds[actor.kind]


def score(stage: Ruin, actor: Bear, attribute: Attribute) -> int:
    bolstered = attribute == "STR" and "bolstered" in actor.conditions
    return build_of(stage, actor).husk.score(attribute) + BOLSTER * bolstered
