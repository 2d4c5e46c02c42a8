"""What a bear can do about a blow: Rapid Dodge, Brace, Distraction and Soak Pain."""

from typing import NamedTuple

from engine.hexes.grid import Cell
from engine.rules.aetherium import budget
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import ability, knows, score
from engine.rules.circumstances import can_defend, can_react
from engine.rules.conditions import cure
from engine.world.commands import Prompt


class Guard(NamedTuple):
    """A reaction that would add to the victim's AR, and who would make it."""

    name: str
    by: Bear
    bonus: int


def is_ready(stage: Ruin, actor: Bear, name: str) -> bool:
    if not knows(stage, actor, name) or not can_react(stage, actor):
        return False
    return not budget.shortfall(actor, budget.ability_price(stage, actor, name))


async def offer(stage: Ruin, actor: Bear, name: str, why: str, *, wise: bool = True) -> bool:
    """Asks whether to make a reaction, and pays for it if so."""
    price = budget.ability_price(stage, actor, name)
    options = f"{ability(stage, name).name} ({price})", f"Save the {price.currency}"
    if await stage.ask(actor, Prompt(name, why, options, default=0 if wise else 1)):
        return False
    budget.spend(actor, price)
    return True


def can_dodge(stage: Ruin, victim: Bear, origin: Cell) -> bool:
    if not is_ready(stage, victim, "rapid-dodge") or stage.has(victim, "no-dodge"):
        return False
    return can_defend(stage, victim) and stage.sees(victim, origin)


def guards(stage: Ruin, attacker: Bear, victim: Bear, *, single: bool) -> tuple[Guard, ...]:
    found = []
    if is_ready(stage, victim, "brace") and can_defend(stage, victim):
        found.append(Guard("brace", victim, score(stage, victim, "STR")))
    for friend in stage.standing(victim.side) if single and attacker.side != victim.side else ():
        is_beside = stage.grid.distance(friend.cell, victim.cell) == 1
        if is_beside and is_ready(stage, friend, "distraction"):
            found.append(Guard("distraction", friend, score(stage, friend, "SKL")))
    return tuple(found)


async def raise_guards(
    stage: Ruin, attacker: Bear, offered: tuple[Guard, ...], spare: int
) -> list[tuple[str, int]]:
    """Against a hit with successes to `spare`, reactions are made only while they can turn it."""
    raised = []
    for index, guard in enumerate(offered):
        if not 0 <= spare < sum(one.bonus for one in offered[index:]):
            break
        why = f"The attack will hit, unless AR rises by {spare + 1}. Add {guard.bonus}?"
        if await offer(stage, guard.by, guard.name, why):
            spare -= guard.bonus
            raised.append((ability(stage, guard.name).name, guard.bonus))
            if guard.name == "brace":
                stage.say(guard.by, "brace")
                cure(stage, guard.by, "bolstered", quietly=True)
            else:
                stage.say(guard.by, "distract $target", attacker)
    return raised


def soakable(stage: Ruin, victim: Bear, damage: int) -> tuple[int, int]:
    """The most that Soak Pain could remove, and the default: only what would wound."""
    if not is_ready(stage, victim, "soak-pain"):
        return 0, 0
    most = min(damage, victim.sheet.arcana)
    return most, min(most, max(0, damage - victim.sheet.life))


async def soak(stage: Ruin, victim: Bear, damage: int) -> int:
    most, points = soakable(stage, victim, damage)
    if most:
        options = "Take it all", *(f"Soak {n} ({n} AP)" for n in range(1, most + 1))
        question = f"You are about to take {damage} damage, with {victim.sheet.life} LP left."
        points = await stage.ask(victim, Prompt("soak-pain", question, options, points))
        victim.sheet.arcana -= points
    return points
