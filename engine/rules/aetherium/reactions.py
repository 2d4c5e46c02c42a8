"""What a bear can do about a blow: Rapid Dodge, Brace, Distraction and Soak Pain."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from engine.hexes.grid import Cell
from engine.rules.aetherium import budget
from engine.rules.aetherium.entries import Ability
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import Catalogue, build_of, catalogue, score
from engine.rules.circumstances import can_defend, can_react
from engine.rules.conditions import cure
from engine.world.commands import Prompt


class Guard(Struct, gc=False):
    """A reaction that would add to the victim's AR, and who would make it."""

    entry: Ability
    by: Bear
    bonus: int


class Defences(Struct, frozen=True, gc=False):
    """What stands ready against one blow."""

    can_dodge: bool = False
    brace: int = 0
    distraction: int = 0
    soak: int = 0
    """The most damage that Soak Pain could remove."""


_DEFENCELESS = Defences()


def defences(stage: Ruin, attacker: Bear, victim: Bear, origin: Cell) -> Defences:
    known, distraction = catalogue(stage.library), 0
    for guard in _distractions(stage, known, attacker, victim):
        distraction += guard.bonus
    answers, dodge, brace, soak = known.builds[victim.kind].answers, False, 0, 0
    if not answers or not can_react(stage, victim):
        return Defences(distraction=distraction) if distraction else _DEFENCELESS
    for entry in answers:
        if not budget.can_pay(victim, entry):
            continue
        if entry.id == "soak-pain":
            soak = victim.sheet.arcana
        elif entry.id == "brace":
            brace = can_defend(stage, victim) and score(stage, victim, "STR")
        elif can_defend(stage, victim) and not stage.has(victim, "no-dodge"):
            dodge = stage.sees(victim, origin)
    return Defences(dodge, brace, distraction, soak)


def ready(stage: Ruin, actor: Bear, name: str) -> Ability | None:
    """A reaction, if the actor knows it and could make it now."""
    entry = build_of(stage, actor).knows.get(name)
    return entry if entry and budget.can_pay(actor, entry) and can_react(stage, actor) else None


async def offer(
    stage: Ruin, actor: Bear, entry: Ability, why: Callable[[], str], *, wise: bool = True
) -> bool:
    """Asks whether to make a reaction, and pays for it if so."""
    price = budget.ability_price(actor, entry)
    if stage.is_played(actor):
        options = f"{entry.name} ({price})", f"Save the {price.currency}"
        wise = not await stage.ask(actor, Prompt(entry.id, why(), options, default=int(not wise)))
    if wise:
        budget.spend(actor, price)
    return wise


def _distractions(stage: Ruin, known: Catalogue, attacker: Bear, victim: Bear) -> list[Guard]:
    zone = stage.roster.zones[victim.side] & stage.field.lie.spot(victim.cell).beside
    friends = stage.within(zone) if zone and victim.side != attacker.side else ()
    return [
        Guard(entry, friend, score(stage, friend, "SKL"))
        for friend in friends
        if friend.kind in known.distractors and (entry := ready(stage, friend, "distraction"))
    ]


async def raise_guards(
    stage: Ruin, attacker: Bear, victim: Bear, brace: int, spare: int, *, single: bool
) -> list[tuple[str, int]]:
    """Against a hit with successes to `spare`, reactions are made only while they can turn it."""
    known, raised = catalogue(stage.library), []
    offered = [Guard(known.builds[victim.kind].knows["brace"], victim, brace)] if brace else []
    offered += _distractions(stage, known, attacker, victim) if single else ()
    for index, guard in enumerate(offered):
        if not 0 <= spare < sum(one.bonus for one in offered[index:]):
            break
        why = "The attack will hit, unless AR rises by {}. Add {}?".format
        if await offer(stage, guard.by, guard.entry, partial(why, spare + 1, guard.bonus)):
            spare -= guard.bonus
            raised.append((guard.entry.name, guard.bonus))
            if guard.by is victim:
                stage.say(victim, "brace")
                cure(stage, victim, "bolstered", quietly=True)
            else:
                stage.say(guard.by, "distract $target", attacker)
    return raised


async def soak(stage: Ruin, victim: Bear, most: int, points: int, damage: int) -> int:
    """`points` is the default, of the `most` that could be soaked."""
    if stage.is_played(victim):
        options = "Take it all", *(f"Soak {n} ({n} AP)" for n in range(1, most + 1))
        question = f"You are about to take {damage} damage, with {victim.sheet.life} LP left."
        points = await stage.ask(victim, Prompt("soak-pain", question, options, points))
    victim.sheet.arcana -= points
    return points
