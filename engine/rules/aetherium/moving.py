"""The Move action, which a step buys when it needs one, and the Lockdown that it provokes."""

from engine.rules.aetherium import budget, kit, reactions
from engine.rules.aetherium.feats import Chance, chances
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.stage import called

_ATTACK_FORGONE = 0.3
_GROUND_GIVEN = 0.12
"""What it costs a fighter to back off, and pay to close again."""


def hexes_left(actor: Bear) -> int:
    """The rest of the Move in hand; or with none, what another would buy."""
    turn = actor.sheet.turn
    if turn.hexes:
        return turn.hexes
    is_barred = turn.one_move_only and "move" in turn.repeats
    return 0 if is_barred or budget.shortfall(actor, budget.move_price(actor)) else turn.pace


def stride(actor: Bear, cost: int) -> None:
    turn = actor.sheet.turn
    if not turn.hexes and hexes_left(actor):
        budget.spend(actor, budget.move_price(actor))
        turn.hexes, turn.locked_by = turn.pace, []
    turn.hexes = max(0, turn.hexes - cost)


async def provoke(stage: Ruin, actor: Bear) -> None:
    """Each foe with Lockdown gets one chance in each Move action, before a step in its reach."""
    for foe, chance in _lockdowns(stage, actor):
        actor.sheet.turn.locked_by.append(foe.id)
        why = f"Strike {called(actor)}, who is about to move?"
        if actor.status == "up" and await reactions.offer(stage, foe, "lockdown", why):
            stage.say(foe, "lock $target down", actor)
            await chance.attack.deliver(stage, foe, actor)


def risk(stage: Ruin, actor: Bear) -> float:
    """The Lockdowns, the Stamina, and the attack that there would be none left for."""
    lost = 0.0
    for _, chance in _lockdowns(stage, actor):
        lost += chance.value(stage)
    is_out_of_blows = budget.shortfall(actor, budget.quote(actor, "attack"))
    if is_out_of_blows and kit.weapons_of(stage, actor)[0].is_melee:
        lost += _GROUND_GIVEN
    if not actor.sheet.turn.hexes:
        price, attack = budget.move_price(actor), budget.quote(actor, "attack")
        lost += budget.regret(stage, actor, price)
        if attack.points <= actor.sheet.stamina < attack.points + price.points:
            lost += _ATTACK_FORGONE
    return lost


def _lockdowns(stage: Ruin, actor: Bear) -> list[tuple[Bear, Chance]]:
    turn, found = actor.sheet.turn, []
    for foe in stage.foes_of(actor):
        if foe.id not in turn.locked_by and reactions.is_ready(stage, foe, "lockdown"):
            blows = [
                one
                for one in chances(stage, foe)
                if one.target is actor and one.attack.melee
                if not kit.must_equip(foe, one.attack.weapon)
            ]
            if blows:
                found.append((foe, max(blows, key=lambda one: one.value(stage))))
    return found
