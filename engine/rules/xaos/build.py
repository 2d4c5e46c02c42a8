"""What follows from a stat block: wound boxes, actions and bonuses."""

from functools import lru_cache
from typing import Literal, get_args

from engine.entries.library import Library
from engine.rules.stage import Stage
from engine.rules.xaos.entries import Armour, Boxes, Size, Skill, StatBlock, Supply, Weapon
from engine.rules.xaos.sheet import BODY, MIND, PRIDE, Sheet
from engine.world.actors import Actor

XaosStage = Stage[Sheet]
Fighter = Actor[Sheet]

HEX_FEET = 5
UNTRAINED = -1
_SIZES: tuple[Size, ...] = get_args(Size)

Attribute = Literal[
    "strength", "agility", "fortitude", "intellect", "willpower", "perception", "presence"
]
TRACK_OF: dict[Attribute, int] = {
    "strength": BODY,
    "agility": BODY,
    "fortitude": BODY,
    "intellect": MIND,
    "willpower": MIND,
    "perception": MIND,
    "presence": PRIDE,
}


def boxes_for(attribute: int) -> Boxes:
    """Three Bruised, two Hurt and one Grievous; the adjustments add up."""
    bruised = 3 + (attribute >= 4) - (attribute <= -2) - (attribute <= -3)
    return bruised, 2 + (attribute >= 3) - (attribute <= -4), 1 + (attribute >= 1)


def level_of(wounds: int, boxes: Boxes) -> int:
    """0 for unhurt, then 1 for Bruised, 2 for Hurt and 3 for Grievous."""
    return (wounds > 0) + (wounds > boxes[0]) + (wounds > boxes[0] + boxes[1])


def title(name: str) -> str:
    return name.replace("-", " ").capitalize()


class Build:
    """Worked out once for each kind of creature."""

    def __init__(self, block: StatBlock, weapons: dict[str, Weapon]) -> None:
        self.block = block
        self.attributes = stats = block.attributes
        self.boxes = (
            block.constitution or boxes_for(stats.fortitude),
            block.stress or boxes_for(stats.willpower),
            block.ego or boxes_for(stats.presence),
        )
        self.capacity = tuple(sum(boxes) for boxes in self.boxes)
        marks = range(self.capacity[BODY] + 1)
        self.penalties = [max(0, level_of(wounds, self.boxes[BODY]) - 1) for wounds in marks]
        """For each number of wounds to the body."""
        agility = max(stats.agility, 0)
        self.combat_actions = _printed(block.combat_actions, 1 + agility // 2)
        self.defensive_actions = _printed(block.defensive_actions, 1 + (agility + 1) // 2)
        self.dodge = _printed(block.dodge, max(stats.agility, self.skill("athletics")))
        self.spare_defence = 0.1 + 0.06 * max(0, self.dodge)
        """About what a mind thinks a Defensive Action is worth."""
        self.most_parries, self.most_blocks = max(1, stats.agility), max(1, stats.fortitude)
        self.pace = block.speed // HEX_FEET
        self.size = _SIZES.index(block.size)
        self.own_weapons = {weapon.id: weapon for weapon in block.attacks}
        self.arms = weapons | self.own_weapons
        """Every weapon that it could come to use."""

    def attribute(self, name: Attribute) -> int:
        value: int = getattr(self.attributes, name)
        return value

    def skill(self, name: Skill) -> int:
        return self.block.skills.get(name, UNTRAINED)

    def skill_with(self, weapon: Weapon) -> tuple[str, int]:
        if weapon.bonus is not None:
            return title(weapon.name), weapon.bonus
        return title(weapon.skill), self.skill(weapon.skill)

    def best_of(self, skill: Skill, attribute: Attribute) -> tuple[str, int]:
        """A skill; or without its finesse, the attribute at −1."""
        raw = self.attribute(attribute) - 1
        if self.skill(skill) >= raw:
            return title(skill), self.skill(skill)
        return f"{title(attribute)}, untrained", raw


class Catalogue:
    """A library's entries in their Xaos shapes."""

    def __init__(self, library: Library) -> None:
        self.weapons, blocks = library.of(Weapon), library.of(StatBlock)
        self.builds = {name: Build(block, self.weapons) for name, block in blocks.items()}
        self.armours = library.of(Armour)
        self.supplies = library.of(Supply)


@lru_cache(maxsize=8)
def catalogue(library: Library) -> Catalogue:
    return Catalogue(library)


def build_of(stage: XaosStage, actor: Fighter) -> Build:
    return catalogue(stage.library).builds[actor.kind]


def _printed(printed: int | None, derived: int) -> int:
    return derived if printed is None else printed
