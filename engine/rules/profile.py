"""The passive effects on one actor, gathered from its traits, its conditions and the scene."""

from collections.abc import Iterable

from engine.effects.passives import (
    Flag,
    Immunity,
    Modifier,
    Moment,
    Power,
    Sensitivity,
    Trigger,
)
from engine.effects.payloads import Effect
from engine.effects.terms import Circumstance, FlagName, Stat
from engine.world.lie import Gait


class Profile:
    """Actors who are alike in all of that and in their gear share one, so it serves as a key."""

    __slots__ = (
        "flags", "gait", "has_aura", "has_night_vision", "immune", "is_fickle", "modifiers",
        "powers", "sensitive", "triggers",
    )  # fmt: skip

    def __init__(self, sources: Iterable[tuple[str, int, Iterable[Effect]]]) -> None:
        """Each source is a name, a level and some effects."""
        self.flags: dict[FlagName, str] = {}
        """Each flag, and the name of what gave it."""
        self.modifiers: dict[Stat, list[tuple[str, int, Circumstance]]] = {}
        self.immune: set[str] = set()
        self.sensitive: dict[str, Sensitivity] = {}
        self.triggers: dict[Moment, list[tuple[str, Trigger]]] = {}
        self.powers: list[Power] = []
        for name, level, effects in sources:
            for effect in effects:
                match effect:
                    case Modifier(stat=stat, amount=amount, when=when):
                        self.modifiers.setdefault(stat, []).append((name, amount * level, when))
                    case Flag(flag=flag):
                        self.flags[flag] = name
                    case Immunity(to=harms, conditions=conditions):
                        self.immune.update(harms, conditions)
                    case Sensitivity(to=harm):
                        self.sensitive[harm] = effect
                    case Trigger(on=moment):
                        self.triggers.setdefault(moment, []).append((name, effect))
                    case Power():
                        self.powers.append(effect)
        self.has_night_vision = "night-vision" in self.flags
        flies = "flying" in self.flags
        self.gait = Gait(flies or "sure-footed" in self.flags, flies or "swims" in self.flags)
        self.has_aura = "aura" in self.triggers or "first-sight" in self.triggers
        whens = {when for found in self.modifiers.values() for *_, when in found}
        self.is_fickle = "in-light" in whens or "in-water" in whens
        """Its modifiers depend on the hex that it is in."""
