"""Skill rolls: for a number of successes, or for more than a rival's."""

from functools import cache
from typing import NamedTuple

from engine.dice.odds import combine, mean
from engine.effects.terms import Check, Stat
from engine.rules.circumstances import named, total
from engine.rules.display import Forecast, noun_for, to_reach, works
from engine.rules.system import Verdict
from engine.rules.uber import pool
from engine.rules.uber.build import block_of, build_of
from engine.rules.uber.chart import INCAPACITATED, LETHAL, WOUNDED
from engine.rules.uber.entries import Attribute, Skill
from engine.rules.uber.hero_points import buy_success
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.events import Modifiers, Roll

ATTRIBUTE_OF: dict[Skill, Attribute] = {
    "run": "strength",
    "dodge": "dexterity",
    "stealth": "dexterity",
    "breakfall": "dexterity",
    "survival": "constitution",
    "perception": "intelligence",
    "search": "intelligence",
    "knowledge": "intelligence",
    "mechanics": "intelligence",
    "first-aid": "intelligence",
    "persuasion": "charisma",
    "fast-talk": "charisma",
    "intimidation": "charisma",
    "interrogation": "charisma",
}
_KNOWN_TO_ALL = ("run", "dodge", "perception")
"""Everyone has these at level 1."""

_SKILLED: dict[Check, tuple[Skill, ...]] = {
    "agility": ("dodge",),
    "notice": ("perception",),
    "search": ("search", "perception"),
    "lore": ("knowledge",),
    "tinker": ("mechanics",),
    "sway": ("persuasion",),
    "bluff": ("fast-talk",),
    "menace": ("intimidation", "interrogation"),
    "sneak": ("stealth",),
    "endure": ("survival",),
}
_RAW: dict[Check, Attribute] = {"force": "strength", "endure": "constitution", "nerve": "wisdom"}
_PENALTIES = {WOUNDED: (-2, 0), INCAPACITATED: (-3, -2)}
"""Dice lost to a wound, without Pain Resistance and with it."""


def hindrances(stage: UberStage, actor: Fighter, *stats: Stat) -> Modifiers:
    """Wounds, surprise, and whatever else bears on such rolls."""
    sheet, flags = actor.sheet, stage.profile(actor).flags
    if not (sheet.wound or sheet.bout.surprise or stage.profiles[actor.id].modifiers):
        return ()
    return named(
        (LETHAL[sheet.wound], _PENALTIES.get(sheet.wound, (0, 0))["painless" in flags]),
        ("Surprised", -sheet.bout.surprise),
        *stage.modifiers(actor, "every-roll", *stats),
    )


def skill_dice(stage: UberStage, actor: Fighter, skill: Skill) -> tuple[str, int]:
    """The unskilled roll a die less than their attribute."""
    name, printed = skill.replace("-", " ").title(), block_of(stage.library, actor).skills
    if skill in printed:
        return name, printed[skill]
    attribute = build_of(stage.library, actor).attribute(ATTRIBUTE_OF[skill])
    return (name, attribute + 1) if skill in _KNOWN_TO_ALL else ("Unskilled", attribute - 1)


def skill_pool(stage: UberStage, actor: Fighter, skill: Skill, *more: tuple[str, int]) -> Pool:
    parts = skill_dice(stage, actor, skill), *hindrances(stage, actor), *named(*more)
    return Pool(skill.replace("-", " ").title(), parts)


def check_pool(stage: UberStage, actor: Fighter, check: Check, edge: Modifiers = ()) -> Pool:
    bases = [skill_dice(stage, actor, skill) for skill in _SKILLED.get(check, ())]
    if check in _RAW:
        bases.append((_RAW[check].title(), build_of(stage.library, actor).attribute(_RAW[check])))
    base = max(bases, key=lambda one: one[1])
    parts = base, *hindrances(stage, actor, check), *edge
    if check == "sneak":
        parts += named(("Armour", -build_of(stage.library, actor).bulk))
    elif check in ("notice", "search"):
        block = block_of(stage.library, actor)
        parts += named(("Helmet", -block.bulk * block.helmet))
    name = check.title() if base[0] == "Unskilled" else base[0]
    return Pool(name, parts + named(("Last die", max(0, 1 - total(parts)))))


class Trial(NamedTuple):
    """A roll that has yet to be made, for `needs` successes more than the rival's, if any."""

    dice: Pool
    needs: int
    rival: Pool | None = None
    unhurried: bool = False
    opponent: Fighter | None = None
    """Whose pool the rival's is. A Hero point of theirs can take a success away."""

    @property
    def is_automatic(self) -> bool:
        """With time to spare and nobody opposing, half the pool can be taken as successes."""
        return self.unhurried and not self.rival and self.dice.size // 2 >= self.needs

    def forecast(self) -> Forecast:
        chance = _chance(self.dice.size, self.needs, self.rival.size if self.rival else 0)
        bar = self.rival.term() if self.rival else to_reach("Needs", self.needs)
        return works(1.0 if self.is_automatic else chance, self.dice.term(), bar)

    async def roll(self, stage: UberStage, actor: Fighter) -> tuple[Verdict, bool]:
        """The verdict, and whether it was a Botch."""
        if self.is_automatic:
            half = self.dice.size // 2
            unit = noun_for(half, "success", "successes")
            taken = Roll(self.dice.name, f"half of {self.dice.size}d6", (), half, unit)
            return Verdict(True, half - self.needs + 1, (taken,)), False
        (throw, rolls), needs = self.dice.roll(stage, actor), self.needs
        if self.rival:
            rival, theirs = self.rival.roll(stage, self.opponent)
            needs, rolls = needs + rival.score, rolls + theirs
        elif stage.watched:
            rolls += (Roll("target", "", (), needs),)
        spare = throw.score - needs
        if spare == -1 and not throw.botch:
            spare += await buy_success(stage, actor, "succeed")
        if spare == 0 and self.opponent:
            spare -= await buy_success(stage, self.opponent, "foil your rival")
        return Verdict.by_margin(spare, rolls), throw.botch


def trial(
    stage: UberStage,
    actor: Fighter,
    check: Check,
    against: int | tuple[Fighter, Check],
    edge: Modifiers = (),
) -> Trial:
    """An easy task needs a Trivial success, a fair one Minor, a hard one Basic, and so on."""
    dice = check_pool(stage, actor, check, edge)
    if isinstance(against, int):
        is_pressed = stage.scene.fight or stage.world.story.matters
        return Trial(dice, max(1, against + 1), unhurried=not is_pressed)
    return Trial(dice, 1, check_pool(stage, *against), opponent=against[0])


@cache
def _chance(dice: int, needs: int, rival: int) -> float:
    leads = combine(pool.scores(dice), pool.scores(rival), int.__sub__)
    return mean(leads, lambda lead: lead >= needs)
