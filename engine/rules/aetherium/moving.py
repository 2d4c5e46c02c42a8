"""The Move action, which a step buys when it needs one, and the Lockdown that it provokes."""

from functools import partial

from engine.hexes.zones import Zone
from engine.rules.aetherium import budget, kit, reactions
from engine.rules.aetherium.attacks import Attack
from engine.rules.aetherium.chance import Chance
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of, catalogue
from engine.rules.stage import called

LONGEST_REACH = 2
_ATTACK_FORGONE = 0.3
_GROUND_GIVEN = 0.12
"""What it costs a fighter to back off, and pay to close again."""


def hexes_left(actor: Bear) -> int:
    """The rest of the Move in hand; or with none, what another would buy."""
    turn = actor.sheet.turn
    if turn.hexes:
        return turn.hexes
    is_barred = turn.one_move_only and "move" in turn.repeats
    return 0 if is_barred or budget.move_price(actor).points > actor.sheet.stamina else turn.pace


def stride(actor: Bear, cost: int) -> None:
    turn = actor.sheet.turn
    if not turn.hexes and hexes_left(actor):
        budget.spend(actor, budget.move_price(actor))
        turn.hexes, turn.locked_by = turn.pace, []
    turn.hexes = turn.hexes - cost if cost < turn.hexes else 0


def contested(stage: Ruin, actor: Bear) -> Zone:
    wardens, zone = catalogue(stage.library).wardens, 0
    for foe in stage.foes_of(actor):
        if foe.kind in wardens:
            zone |= stage.grid.around(foe.cell, LONGEST_REACH)
    return zone


async def provoke(stage: Ruin, actor: Bear) -> None:
    """Each foe with Lockdown gets one chance in each Move action, before a step in its reach."""
    why = partial("Strike {}, who is about to move?".format, called(actor))
    for foe, chance in _lockdowns(stage, actor):
        actor.sheet.turn.locked_by.append(foe.id)
        entry = build_of(stage, foe).knows["lockdown"]
        if actor.status == "up" and await reactions.offer(stage, foe, entry, why):
            stage.say(foe, "lock $target down", actor)
            await Attack(stage, foe, chance.weapon).deliver(stage, foe, actor)


def risk(stage: Ruin, actor: Bear) -> float:
    """The Lockdowns, the Stamina, and the attack that there would be none left for."""
    lost, stamina = 0.0, actor.sheet.stamina
    for _, chance in _lockdowns(stage, actor):
        lost += chance.worth()
    attack = budget.quote(actor, "attack").points
    if attack > stamina and outfit_of(stage, actor).is_brawler:
        lost += _GROUND_GIVEN
    if not actor.sheet.turn.hexes:
        price = budget.move_price(actor)
        lost += budget.regret(stage, actor, price)
        if attack <= stamina < attack + price.points:
            lost += _ATTACK_FORGONE
    return lost


def _lockdowns(stage: Ruin, actor: Bear) -> list[tuple[Bear, Chance]]:
    wardens, found = catalogue(stage.library).wardens, []
    distances = stage.grid.distances(actor.cell)
    for foe in stage.foes_of(actor):
        if foe.kind not in wardens or (distance := distances[foe.cell]) > LONGEST_REACH:
            continue
        if foe.id in actor.sheet.turn.locked_by or not reactions.ready(stage, foe, "lockdown"):
            continue
        blows = [
            Chance(stage, foe, actor, weapon, foe.cell)
            for weapon in outfit_of(stage, foe).weapons
            if weapon.is_melee and distance <= weapon.range and not kit.must_equip(foe, weapon)
        ]
        if blows and actor.mind.spotted and stage.sees(foe, actor.cell):
            found.append((foe, max(blows, key=Chance.worth)))
    return found
