"""What follows from a stat block and what its owner carries."""

from engine.entries.library import Library, shaped
from engine.rules.circumstances import pace
from engine.rules.uber.entries import Armour, Attribute, Effect, Option, Protection, StatBlock
from engine.rules.uber.sheet import Fighter, UberStage

WALK = 5
"""Hexes in an ordinary move. Anyone who goes further is running."""


def block_of(library: Library, actor: Fighter) -> StatBlock:
    return shaped(library.creatures[actor.kind], StatBlock)


def attribute_of(library: Library, actor: Fighter, name: Attribute) -> int:
    rating: int = getattr(block_of(library, actor).attributes, name)
    return rating


def options_of(library: Library, actor: Fighter) -> list[Option]:
    return [*block_of(library, actor).attacks, *library.carried(actor.gear, Option)]


def dice_of(library: Library, actor: Fighter, option: Option) -> int:
    return option.dice + (attribute_of(library, actor, option.plus) if option.plus else 0)


def strongest(library: Library, actor: Fighter, *, melee: bool = False) -> int:
    """The dice of its best option, which is also the size of its Mighty Dice Pool."""
    options = (o for o in options_of(library, actor) if "one-shot" not in o.properties)
    return max((dice_of(library, actor, o) for o in options if not (melee and o.range)), default=0)


def mighty_dice(library: Library, actor: Fighter) -> int:
    return max(0, strongest(library, actor) - actor.sheet.bout.drained)


def _rating(protection: Protection) -> int:
    return protection.kinetic + protection.energy + protection.mental


def worn(library: Library, actor: Fighter) -> Armour | None:
    """The best armour that it carries, if that beats its own. Armour does not stack."""
    suits = library.carried(actor.gear, Armour)
    best = max(suits, key=lambda suit: (_rating(suit.protection), -suit.bulk), default=None)
    own = block_of(library, actor).armour
    return best if best and _rating(best.protection) > _rating(own) else None


def armour_of(library: Library, actor: Fighter, effect: Effect) -> int:
    suit = worn(library, actor)
    return (suit.protection if suit else block_of(library, actor).armour).against(effect)


def bulk_of(library: Library, actor: Fighter) -> int:
    return (worn(library, actor) or block_of(library, actor)).bulk


def speed_of(stage: UberStage, actor: Fighter) -> int:
    block, bulk = block_of(stage.library, actor), bulk_of(stage.library, actor)
    hexes = min(block.move, max(1, block.attributes.strength + 3 - bulk)) if bulk else block.move
    return pace(stage, actor, hexes)
