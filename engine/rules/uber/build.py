"""What follows from a stat block and what its owner carries."""

from functools import lru_cache

from engine.entries.library import Library, shaped
from engine.rules.circumstances import pace
from engine.rules.uber.entries import Armour, Attribute, Option, Protection, StatBlock
from engine.rules.uber.sheet import Fighter, UberStage

WALK = 5
"""Hexes in an ordinary move. Anyone who goes further is running."""


class Build:
    """Worked out once for each kind of creature, with each set of gear."""

    def __init__(self, library: Library, kind: str, *gear: str) -> None:
        self.block = block = shaped(library.creatures[kind], StatBlock)
        self.options = (*block.attacks, *library.carried(gear, Option))
        lasting = [option for option in self.options if "one-shot" not in option.properties]
        self.mighty = max(map(self.dice, lasting), default=0)
        """The dice of its best option, which is the size of its Mighty Dice Pool."""
        self.best_melee = max((self.dice(one) for one in lasting if not one.range), default=0)
        self.longest_range = max((option.range for option in lasting), default=0)
        self.suit = _worn(block, library.carried(gear, Armour))
        self.armour = self.suit.protection if self.suit else block.armour
        self.bulk = (self.suit or block).bulk
        burdened = max(1, block.attributes.strength + 3 - self.bulk)
        self.move = min(block.move, burdened) if self.bulk else block.move
        self.is_automaton = "automaton" in block.feats
        powers = (library.gear[item].power for item in gear)
        self.has_tonic = any(power and power.aim == "self" for power in powers)
        """It carries something to use on itself."""

    def attribute(self, name: Attribute) -> int:
        rating: int = getattr(self.block.attributes, name)
        return rating

    def dice(self, option: Option) -> int:
        return option.dice + (self.attribute(option.plus) if option.plus else 0)


_built = lru_cache(maxsize=512)(Build)


def build_of(library: Library, actor: Fighter) -> Build:
    return _built(library, actor.kind, *actor.gear)


def block_of(library: Library, actor: Fighter) -> StatBlock:
    return _built(library, actor.kind).block


def mighty_dice(library: Library, actor: Fighter) -> int:
    return max(0, build_of(library, actor).mighty - actor.sheet.bout.drained)


def speed_of(stage: UberStage, actor: Fighter) -> int:
    return pace(stage, actor, build_of(stage.library, actor).move)


def _rating(protection: Protection) -> int:
    return protection.kinetic + protection.energy + protection.mental


def _worn(block: StatBlock, suits: list[Armour]) -> Armour | None:
    """The best armour that it carries, if that beats its own. Armour does not stack."""
    best = max(suits, key=lambda suit: (_rating(suit.protection), -suit.bulk), default=None)
    return best if best and _rating(best.protection) > _rating(block.armour) else None
