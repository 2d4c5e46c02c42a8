"""Dodge and Parry. They are declared before the roll, and paid for out of the next attack."""

from functools import lru_cache

from engine.rules.circumstances import can_defend, total
from engine.rules.uber.blow import DICE_PER_PROTECTION, Defence, Defences, Plan
from engine.rules.uber.build import build_of, mighty_dice
from engine.rules.uber.checks import hindrances, skill_dice
from engine.rules.uber.entries import Option
from engine.rules.uber.pool import dice_text
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.commands import Prompt

_DIE_WORTH, _DIE_WORTH_TO_A_HERO = 0.09, 0.04
"""What minds think a die of their next attack is worth. Heroes care more for their skins."""
_DEFENCELESS = Defences()


def dodge_pool(stage: UberStage, actor: Fighter) -> int:
    """The dice that it can put into a Dodge, which come in pairs."""
    flags = stage.profile(actor).flags
    dice = skill_dice(stage, actor, "dodge")[1] + total(hindrances(stage, actor, "dodge"))
    dice -= DICE_PER_PROTECTION * ("one-action-less" in flags)
    return 0 if "no-dodge" in flags else max(0, dice - dice % DICE_PER_PROTECTION)


def defences(stage: UberStage, victim: Fighter, option: Option) -> Defences:
    """Minds keep half their attack, to end fights."""
    if option.effect == "mental" or not can_defend(stage, victim):
        return _DEFENCELESS
    guard, library = victim.sheet.guard, stage.library
    attack, most_dodge = mighty_dice(library, victim), dodge_pool(stage, victim)
    parry = more_parry = 0
    if not option.range and not option.cone:
        overlay = stage.field.overlay(victim.cell)
        if not (overlay and overlay.opaque):
            parry = guard.parry
            more_parry = min(attack, build_of(library, victim).best_melee) - guard.owed
    dodge = 0 if stage.has(victim, "no-dodge") else guard.dodge
    spare = attack // 2 - guard.owed if attack else most_dodge
    die_worth = _DIE_WORTH if victim.is_npc else _DIE_WORTH_TO_A_HERO
    return _listed(dodge, most_dodge, parry, more_parry, max(0, spare), die_worth)


@lru_cache(maxsize=2048)
def _listed(
    dodge: int, most_dodge: int, parry: int, more_parry: int, spare: int, die_worth: float
) -> Defences:
    dodges = range(dodge + DICE_PER_PROTECTION, most_dodge + 1, DICE_PER_PROTECTION)
    raises = [Defence(dice, parry) for dice in dodges]
    raises += [Defence(dodge, parry + more) for more in range(1, more_parry + 1)]
    return Defences(Defence(dodge, parry), tuple(raises), spare, die_worth)


async def choose(stage: UberStage, victim: Fighter, plan: Plan, option: Option) -> Defence:
    """Asks the player for a defence, and declares it."""
    standing, raises, *_ = plan.target.defences
    if not raises:
        return await _dodge_while_stunned(stage, victim, plan, option)
    choices = standing, *raises
    labels = tuple(_label(plan, choice) for choice in choices)
    question = "An attack is coming. Each die that you defend with comes off your next attack."
    prompt = Prompt("defence", question, labels, choices.index(plan.defence))
    choice = choices[await stage.ask(victim, prompt)]
    declare(stage, victim, standing, choice)
    return choice


def declare(stage: UberStage, victim: Fighter, standing: Defence, choice: Defence) -> None:
    guard = victim.sheet.guard
    if choice.dodge > standing.dodge:
        guard.dodge, dice, name = choice.dodge, choice.dodge, "Dodge"
    elif choice.parry > standing.parry:
        guard.parry, dice, name = choice.parry, choice.parry, "Parry"
    else:
        return
    guard.owed += choice.dice - standing.dice
    if stage.watched:
        stage.say(victim, f"put {dice_text(dice)} into a {name}")


async def _dodge_while_stunned(
    stage: UberStage, victim: Fighter, plan: Plan, option: Option
) -> Defence:
    """A Hero point buys a whole Dodge. It usually does more after the roll, so minds wait."""
    sheet = victim.sheet
    if not (sheet.bout.stun and sheet.hero_points) or option.effect == "mental":
        return plan.defence
    dodge = Defence(dodge_pool(stage, victim))
    bought = f"Hero point: {plan.against(dodge)}d6 to face"
    options = _label(plan, plan.defence), bought
    prompt = Prompt("stunned-dodge", "You are Stunned, and an attack is coming.", options)
    if not dodge.dodge or not await stage.ask(victim, prompt):
        return plan.defence
    sheet.hero_points -= 1
    stage.say(victim, "spend a Hero point to Dodge while Stunned")
    return dodge


def _label(plan: Plan, choice: Defence) -> str:
    name, standing = "Stand fast", plan.target.defences.standing
    if choice != standing:
        name = f"Parry {choice.parry}" if choice.parry > standing.parry else f"Dodge {choice.dodge}"
    return f"{name}: {plan.against(choice)}d6 to face"
