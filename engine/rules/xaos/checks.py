"""Modified rolls: against a difficulty, or opposed."""

from functools import cache
from typing import NamedTuple

from engine.dice.odds import combine, mean
from engine.effects.terms import Check, Stat
from engine.rules.circumstances import is_creeping, total
from engine.rules.display import Forecast, Term, works
from engine.rules.system import Verdict
from engine.rules.xaos import fudge
from engine.rules.xaos.build import TRACK_OF, Attribute, Fighter, XaosStage, build_of, level_of
from engine.rules.xaos.destiny import challenge
from engine.rules.xaos.entries import Skill
from engine.rules.xaos.fudge import Faces, Throw
from engine.rules.xaos.sheet import LEVELS, PRIDE
from engine.world.events import Modifiers, Roll

# A check takes the better of a skill and an attribute. Where it calls for the skill's finesse,
# the bare attribute is at −1.
CHECKS: dict[Check, tuple[Skill, Attribute, bool]] = {
    "force": ("brawl", "strength", False),
    "endure": ("survival", "fortitude", False),
    "agility": ("athletics", "agility", False),
    "notice": ("deduction", "perception", False),
    "search": ("search", "perception", False),
    "nerve": ("discipline", "willpower", False),
    "lore": ("occult", "intellect", True),
    "tinker": ("mechanics", "intellect", True),
    "sway": ("persuasion", "presence", True),
    "bluff": ("subterfuge", "presence", True),
    "menace": ("intimidate", "presence", True),
    "sneak": ("stealth", "agility", True),
}


def hindrances(
    stage: XaosStage, actor: Fighter, attribute: Attribute, *stats: Stat
) -> list[tuple[str, int]]:
    """Wounds on the attribute's track, and whatever else bears on such rolls."""
    found = stage.modifiers(actor, "every-roll", *stats)
    track = TRACK_OF[attribute]
    if wounds := actor.sheet.wounds[track]:
        level = level_of(wounds, build_of(stage, actor).boxes[track])
        if level > 1 and not stage.has(actor, "painless"):
            found.append((LEVELS[level], 1 - level))
    if (shame := actor.sheet.wounds[PRIDE]) and shame >= build_of(stage, actor).capacity[PRIDE]:
        found.append(("Withdrawn", -1))
    return found


def skill_modifiers(
    stage: XaosStage, actor: Fighter, skill: Skill, attribute: Attribute
) -> Modifiers:
    return build_of(stage, actor).best_of(skill, attribute), *hindrances(stage, actor, attribute)


def check_modifiers(
    stage: XaosStage, actor: Fighter, check: Check, rival: Fighter | None = None
) -> Modifiers:
    build = build_of(stage, actor)
    skill, attribute, needs_finesse = CHECKS[check]
    base = build.best_of(skill, attribute)
    if not needs_finesse and build.attribute(attribute) >= base[1]:
        base = attribute.capitalize(), build.attribute(attribute)
    found = [base, *hindrances(stage, actor, attribute, check)]
    if attribute == "perception":
        obscured = -sum(min(amount, 0) for _, amount in stage.modifiers(actor, check))
        if keen := min(obscured, max(0, build.attributes.perception // 2)):
            found.append(("Keen senses", keen))
    if check == "sneak" and is_creeping(stage, actor):
        found.append(("Sneaking", 1))
    if check == "force" and rival and (bigger := build.size - build_of(stage, rival).size) > 0:
        found.append(("Size", bigger))
    return tuple(found)


class Trial(NamedTuple):
    """A roll that has yet to be made. With no rival, it must reach the difficulty."""

    name: str
    modifiers: Modifiers
    difficulty: int = 0
    rival: Modifiers | None = None
    opponent: Fighter | None = None

    def forecast(self) -> Forecast:
        chance = _chance(total(self.modifiers), self._opposition(), self.rival is not None)
        terms = [Term(f"{self.name} v {self.difficulty:+}", fudge.NOTATION, self.modifiers)]
        if self.rival is not None:
            terms = [
                Term(self.name, fudge.NOTATION, self.modifiers),
                Term("Against", fudge.NOTATION, self.rival),
            ]
        return works(chance, *terms)

    async def roll(self, stage: XaosStage, actor: Fighter) -> Verdict:
        bonus, opposition = total(self.modifiers), self._opposition()
        mine = fudge.roll(stage.dice_of(actor, self.name))
        resisting = stage.dice_of(self.opponent, f"Resist {self.name}")
        theirs = fudge.roll(resisting) if self.rival is not None else None
        rival_throw = theirs.throw if theirs else None
        if _margin(mine.throw, bonus, rival_throw, opposition) < 0:
            mine = await challenge(stage, actor, mine, "and fail")
        margin = _margin(mine.throw, bonus, rival_throw, opposition)
        rolls = [shown(self.name, mine, self.modifiers)]
        if theirs and self.rival is not None:
            rolls.append(shown("against", theirs, self.rival))
        else:
            rolls.append(Roll("difficulty", "", (), self.difficulty))
        lead = margin + 1 if theirs else margin
        return Verdict(margin >= 0, max(1, abs(lead)), tuple(rolls))

    def _opposition(self) -> int:
        return self.difficulty if self.rival is None else total(self.rival)


def trial(
    stage: XaosStage,
    actor: Fighter,
    check: Check,
    against: int | tuple[Fighter, Check],
    edge: Modifiers = (),
) -> Trial:
    name = check.capitalize()
    if isinstance(against, int):
        return Trial(name, check_modifiers(stage, actor, check) + edge, against)
    rival, theirs = against
    mine = check_modifiers(stage, actor, check, rival) + edge
    return Trial(name, mine, rival=check_modifiers(stage, rival, theirs, actor), opponent=rival)


def shown(name: str, faces: Faces, modifiers: Modifiers) -> Roll:
    return Roll(name, str(faces), modifiers, faces.throw.total + total(modifiers))


def _margin(mine: Throw, bonus: int, theirs: Throw | None, opposition: int) -> int:
    """Levels to spare; below 0 fails. A tie goes to the rival."""
    if theirs is not None:
        return fudge.margin(mine, bonus, theirs, opposition) - 1
    spare = mine.total + bonus - opposition
    return min(spare, -1) if mine.fumble else spare


@cache
def _chance(bonus: int, opposition: int, opposed: bool) -> float:
    if not opposed:
        return mean(fudge.odds(), lambda mine: _margin(mine, bonus, None, opposition) >= 0)
    wins = combine(fudge.odds(), fudge.odds(), lambda a, b: _margin(a, bonus, b, opposition) >= 0)
    return wins.get(True, 0.0)
