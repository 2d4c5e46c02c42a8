"""The round: who goes when, and the start and end of each turn."""

from engine.rules.conditions import afflict, lift
from engine.rules.uber import held, mighty, morale, surprise, wounds
from engine.rules.uber.build import block_of, speed_of
from engine.rules.uber.chart import INCAPACITATED
from engine.rules.uber.defence import dodge_pool
from engine.rules.uber.sheet import Bout, Fighter, Guard, Turn, UberStage
from engine.world.actors import Side
from engine.world.roster import OTHER

_TIEBREAK = 1000


def fresh_turn(stage: UberStage, actor: Fighter) -> Turn:
    crawls = actor.sheet.wound >= INCAPACITATED and stage.scene.fight
    return Turn(
        move=min(1, speed_of(stage, actor)) if crawls else speed_of(stage, actor), action=True
    )


def spend_action(actor: Fighter) -> None:
    """The move comes first, so the action ends the turn."""
    actor.sheet.turn.action, actor.sheet.turn.move = False, 0


def turn_order(stage: UberStage, fighters: list[Fighter]) -> list[Fighter]:
    """By Dexterity, with ties settled once a fight. Quick Draw goes first in the first round."""
    is_first = not (stage.scene.fight and stage.scene.fight.round)
    up: dict[Side, list[Fighter]] = {"party": [], "foes": []}
    for actor in fighters:
        if actor.status == "up":
            up[actor.side].append(actor)
    for actor in fighters:
        bout = actor.sheet.bout
        bout.is_pressed = len(up[OTHER[actor.side]]) > 1
        bout.surprise, bout.loses_turn, bout.assailants = 0, False, []
        if bout.stun == "served":
            wounds.recover_from_stun(stage, actor)
        if bout.tiebreak is None:
            bout.tiebreak = stage.dice.below(_TIEBREAK)
    if not is_first:
        morale.end_round(stage)
    surprise.open_round(stage, up["party"], up["foes"], is_first=is_first)

    def rank(actor: Fighter) -> tuple[bool, int, int]:
        block = block_of(stage.library, actor)
        quick = is_first and "quick-draw" in block.feats
        return quick, block.attributes.dexterity, actor.sheet.bout.tiebreak or 0

    return sorted(fighters, key=rank, reverse=True)


async def begin_turn(stage: UberStage, actor: Fighter) -> None:
    sheet, bout = actor.sheet, actor.sheet.bout
    if stage.scene.fight:
        await held.catch_up(stage)
    if actor.status == "down":
        wounds.lie_there(stage, actor)
    if actor.status != "up":
        return
    if not stage.scene.fight:
        stand_down(stage, actor)
        return
    mighty.recover(actor)
    aimed = sheet.turn.aiming
    if bout.stun:
        bout.stun = "served"
    elif sheet.wound and not bout.loses_turn:
        wounds.fight_on(stage, actor)
    sheet.turn = fresh_turn(stage, actor)
    sheet.turn.aimed = aimed
    if bout.stun or bout.loses_turn or bout.nerve in ("suppressed", "frozen"):
        spend_action(actor)
    elif bout.nerve == "retreating":
        afflict(stage, actor, "retreating", quietly=True)


def end_turn(stage: UberStage, actor: Fighter) -> None:
    """Whoever had the chance to act and kept their head down instead has a whole Dodge free."""
    sheet, bout = actor.sheet, actor.sheet.bout
    ducks = sheet.turn.action or bout.nerve != "steady"
    can_duck = ducks and not bout.stun and actor.status == "up"
    sheet.guard = Guard(dodge=dodge_pool(stage, actor) if can_duck else 0)
    sheet.turn.push = sheet.turn.sacrifice = 0
    if actor.conditions:
        lift(stage, actor, "retreating")
    if bout.nerve != "frozen":
        bout.nerve = "steady"
    surprise.end_turn(stage, actor)


def stand_down(stage: UberStage, actor: Fighter) -> None:
    """A minute's quiet refills any Mighty Dice Pool, so it is full for each fight."""
    sheet = actor.sheet
    if actor.conditions:
        lift(stage, actor, "stunned", "unaware", "retreating")
    sheet.bout, sheet.guard, sheet.turn = Bout(), Guard(), fresh_turn(stage, actor)
    if actor.status == "down" and any(one.status == "up" for one in stage.members()):
        wounds.come_round(stage, actor)
