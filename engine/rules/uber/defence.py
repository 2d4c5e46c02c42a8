"""Dodge and Parry. They are declared before the roll, and paid for out of the next attack."""

from functools import cache
from typing import NamedTuple

from engine.rules.circumstances import can_defend, named, total
from engine.rules.uber import chart
from engine.rules.uber.build import mighty_dice, strongest
from engine.rules.uber.checks import hindrances, skill_dice
from engine.rules.uber.entries import Option
from engine.rules.uber.pool import Pool, dice_text
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.commands import Prompt
from engine.world.events import Modifiers

DICE_PER_PROTECTION = 2
_DIE_WORTH = {"party": 0.04, "foes": 0.09}
"""What minds think a die of their next attack is worth. Heroes care more for their skins."""


class Defence(NamedTuple):
    dodge: int = 0
    parry: int = 0

    @property
    def dice(self) -> int:
        return self.dodge + self.parry


class Blow(NamedTuple):
    """One attack on one victim, before the victim has declared anything."""

    dice: Modifiers
    protection: Modifiers
    piercing: bool
    body: chart.Body
    standing: Defence
    """What the victim has declared already, and counts against this attack."""
    choices: tuple[Defence, ...]
    """What it could raise that to."""
    spare: int
    """The dice that it is willing to add, unasked."""
    die_worth: float

    def pool(self, defence: Defence) -> Pool:
        stops = self.protection + named(
            ("Dodge", defence.dodge // DICE_PER_PROTECTION), ("Parry", defence.parry)
        )
        pierced = named(("Armour piercing", self.piercing * ((total(stops) + 1) // 2)))
        return Pool("Attack", (*self.dice, *((name, -n) for name, n in stops), *pierced))


@cache
def sensible(blow: Blow) -> Defence:
    """The defence that saves most, for what it takes from the next attack."""

    def loss(defence: Defence) -> float:
        odds = chart.prospect(blow.pool(defence).size, blow.body)
        return odds.worth + blow.die_worth * defence.dice

    willing = [one for one in blow.choices if one.dice - blow.standing.dice <= blow.spare]
    return min([blow.standing, *willing], key=loss)


def dodge_pool(stage: UberStage, actor: Fighter) -> int:
    """The dice that it can put into a Dodge, which come in pairs."""
    flags = stage.profile(actor).flags
    dice = skill_dice(stage, actor, "dodge")[1] + total(hindrances(stage, actor, "dodge"))
    dice -= DICE_PER_PROTECTION * ("one-action-less" in flags)
    return 0 if "no-dodge" in flags else max(0, dice - dice % DICE_PER_PROTECTION)


def defences(
    stage: UberStage, victim: Fighter, option: Option
) -> tuple[Defence, tuple[Defence, ...], int]:
    """A blow's `standing`, `choices` and `spare`. Minds keep half their attack, to end fights."""
    if option.effect == "mental" or not can_defend(stage, victim):
        return Defence(), (), 0
    guard, library = victim.sheet.guard, stage.library
    overlay = stage.field.overlay(victim.cell)
    can_parry = not option.range and not option.cone and not (overlay and overlay.opaque)
    now = Defence(0 if stage.has(victim, "no-dodge") else guard.dodge, guard.parry * can_parry)
    attack = mighty_dice(library, victim)
    dodges = range(now.dodge + DICE_PER_PROTECTION, dodge_pool(stage, victim) + 1, 2)
    choices = [now._replace(dodge=dice) for dice in dodges]
    if can_parry:
        most = min(attack, strongest(library, victim, melee=True)) - guard.owed
        choices += [now._replace(parry=now.parry + more) for more in range(1, most + 1)]
    spare = attack // 2 - guard.owed if attack else dodge_pool(stage, victim)
    return now, tuple(choices), spare


def die_worth(victim: Fighter) -> float:
    return _DIE_WORTH[victim.side]


async def declare(stage: UberStage, victim: Fighter, blow: Blow, option: Option) -> Defence:
    if not blow.choices:
        return await _dodge_while_stunned(stage, victim, blow, option)
    choices = blow.standing, *blow.choices
    labels = tuple(_label(blow, choice) for choice in choices)
    question = "An attack is coming. Each die that you defend with comes off your next attack."
    prompt = Prompt("defence", question, labels, choices.index(sensible(blow)))
    choice, guard = choices[await stage.ask(victim, prompt)], victim.sheet.guard
    guard.owed += choice.dice - blow.standing.dice
    if choice.dodge > blow.standing.dodge:
        guard.dodge = choice.dodge
        stage.say(victim, f"put {dice_text(choice.dodge)} into a Dodge")
    elif choice.parry > blow.standing.parry:
        guard.parry = choice.parry
        stage.say(victim, f"put {dice_text(choice.parry)} into a Parry")
    return choice


async def _dodge_while_stunned(
    stage: UberStage, victim: Fighter, blow: Blow, option: Option
) -> Defence:
    """A Hero point buys a whole Dodge. It usually does more after the roll, so minds wait."""
    sheet = victim.sheet
    if not (sheet.bout.stun and sheet.hero_points) or option.effect == "mental":
        return blow.standing
    dodge = Defence(dodge_pool(stage, victim))
    options = _label(blow, blow.standing), f"Hero point: {blow.pool(dodge).size}d6 to face"
    prompt = Prompt("stunned-dodge", "You are Stunned, and an attack is coming.", options)
    if not dodge.dodge or not await stage.ask(victim, prompt):
        return blow.standing
    sheet.hero_points -= 1
    stage.say(victim, "spend a Hero point to Dodge while Stunned")
    return dodge


def _label(blow: Blow, choice: Defence) -> str:
    name = "Stand fast"
    if choice != blow.standing:
        parries = choice.parry > blow.standing.parry
        name = f"Parry {choice.parry}" if parries else f"Dodge {choice.dodge}"
    return f"{name}: {blow.pool(choice).size}d6 to face"
