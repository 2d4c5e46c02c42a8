"""The legal actions: one list for the player's menu, the minds and the record."""

from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.alarm import alert
from engine.rules.deeds import Handle, Search, ShakeOff, Shove, UsePower
from engine.rules.fight import EndTurn
from engine.rules.movement import Move
from engine.rules.stage import Stage
from engine.world.actors import Actor


def repertoire[S](stage: Stage[S], actor: Actor[S]) -> dict[str, Action[S]]:
    """Everything that an actor knows how to do, barred or not, by key."""
    rules, profile = stage.rules, stage.profiles[actor.id]
    known = rules.repertoires.get(profile)
    if known is None:
        library = stage.library
        actions: list[Action[S]] = [*rules.actions(stage, actor), Shove()]
        actions += [UsePower(library, power) for power in profile.powers]
        for item in actor.gear:
            if power := library.gear[item].power:
                actions.append(UsePower(library, power, item))
        for name in actor.conditions:
            if escape := library.conditions[name].escape:
                actions.append(ShakeOff(library.conditions[name], escape))
        actions += [Move(), Handle(), Search(), EndTurn()]
        known = {action.key: action for action in actions}
        rules.memory.intern(rules.repertoires, profile, known)
    return known


def objection[S](stage: Stage[S], actor: Actor[S], action: Action[S], cell: Cell) -> str:
    return action.barred(stage, actor) or action.refuses(stage, actor, cell, actor.cell)


async def perform[S](stage: Stage[S], actor: Actor[S], action: Action[S], cell: Cell) -> None:
    """Carries out a legal action. Being attacked is one way to learn of the party."""
    if action.aim == "foe" and action.is_hostile and (target := stage.roster.at.get(cell)):
        if not target.mind.alert:
            alert(stage, target, actor.cell, surprised=True)
        actor.mind.spotted, actor.mind.waited = True, 0
    action.pay_up(stage, actor)
    await action.perform(stage, actor, cell)
