"""Trait rolls against a target number or a rival, and the benny that rolls one again."""

from functools import lru_cache

from msgspec.structs import replace

from engine.dice.odds import beats
from engine.effects.terms import Check
from engine.rules.circumstances import is_creeping
from engine.rules.display import Forecast, works
from engine.rules.mechanoids import body
from engine.rules.mechanoids.acing import RAISE, TARGET, Thrown, Trait, successes
from engine.rules.mechanoids.entries import Attribute, Skill
from engine.rules.mechanoids.sheet import Mech, MechStage
from engine.rules.system import Verdict
from engine.world.commands import Prompt
from engine.world.events import Modifiers, Roll

_TN = Roll("TN", "", (), TARGET)
_SKILLS: dict[Check, Skill] = {
    "notice": "notice",
    "search": "notice",
    "tinker": "repair",
    "sway": "persuasion",
    "bluff": "persuasion",
    "menace": "intimidation",
    "sneak": "stealth",
}
_ATTRIBUTES: dict[Check, Attribute] = {
    "force": "strength",
    "endure": "vigor",
    "agility": "agility",
    "lore": "smarts",
    "nerve": "spirit",
}


async def attempt(stage: MechStage, actor: Mech, trait: Trait, target: int = TARGET) -> Thrown:
    """After a failure, each benny buys another roll, and the best stands."""
    dice = stage.dice_of(actor, trait.name)
    best = trait.roll(dice)
    while best.result < target and actor.sheet.bennies and stage.is_played(actor):
        question = f"{trait.name} {best.roll.total} fails against {target}. Spend a benny?"
        if not await stage.ask(actor, Prompt("reroll", question, ("Let it stand", "Reroll"))):
            break
        actor.sheet.bennies -= 1
        stage.say(actor, "spend a benny on a reroll")
        best = max(best, trait.roll(dice), key=lambda thrown: thrown.result)
    return best


async def make(stage: MechStage, actor: Mech, trait: Trait) -> tuple[int, tuple[Roll, ...]]:
    """The successes of a roll against 4, and its dice for the log."""
    thrown = await attempt(stage, actor, trait)
    return successes(thrown.result), (thrown.roll, _TN) if stage.watched else ()


def chance_of(trait: Trait) -> Forecast:
    return works(trait.chance(), trait.term)


def forecast(trait: Trait, rival: Trait | None) -> Forecast:
    if not rival:
        return chance_of(trait)
    terms = trait.term, replace(rival, name="Against").term
    return works(_beats(trait, rival), *terms)


async def resolve(
    stage: MechStage, actor: Mech, trait: Trait, rival: Trait | None, opponent: Mech | None = None
) -> Verdict:
    """A tie goes to the rival."""
    theirs = rival.roll(stage.dice_of(opponent, rival.name)) if rival else None
    target = theirs.result + 1 if theirs else TARGET
    mine = await attempt(stage, actor, trait, target)
    degree = min(3, 1 + abs(mine.result - target) // RAISE)
    rolls = (mine.roll, theirs.roll if theirs else _TN) if stage.watched else ()
    return Verdict(mine.result >= target, degree, rolls)


def translate(
    stage: MechStage,
    actor: Mech,
    check: Check,
    against: int | tuple[Mech, Check],
    edge: Modifiers = (),
) -> tuple[Trait, Trait | None]:
    """Shared content's checks as traits. Its difficulties run +2, 0, −2 and −4."""
    trait = _trait(stage, actor, check).plus(body.multi_action(actor), *edge)
    if isinstance(against, int):
        return trait.plus(("Easy" if against < 1 else "Difficult", 2 - 2 * against)), None
    return trait, _trait(stage, *against)


def _trait(stage: MechStage, actor: Mech, check: Check) -> Trait:
    if check in _ATTRIBUTES:
        return body.attribute(stage, actor, _ATTRIBUTES[check], check)
    creeping = check == "sneak" and is_creeping(stage, actor)
    skill = _SKILLS[check]
    charisma = body.chassis(stage, actor).charisma if skill == "persuasion" else 0
    trait = body.skill(stage, actor, skill, check)
    return trait.plus(("Creeping", 2 * creeping), ("Charisma", charisma))


@lru_cache(maxsize=2000)
def _beats(trait: Trait, rival: Trait) -> float:
    return beats(trait.results(), rival.results())
