"""The action budget: what a turn starts with, and how actions are paid for."""

from engine.effects.terms import Effort
from engine.rules.circumstances import pace
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.sheet import Budget

FREE_ACTIONS = 2
PRICES: dict[Effort, str] = {"free": "Free", "move": "Move", "action": "Combat"}
EITHER = "Defence or Combat"
NO_COMBAT = "No Combat Action left"


def full_budget(stage: XaosStage, actor: Fighter) -> Budget:
    build, flags = build_of(stage, actor), stage.profiles[actor.id].flags
    combat, defence = build.combat_actions, build.defensive_actions
    move = pace(stage, actor, build.pace)
    if flags:
        if "one-attack-less" in flags:
            combat -= 1
        if "one-action-less" in flags:
            combat, defence = (combat, defence - 1) if defence else (max(1, combat - 1), 0)
        if "half-actions" in flags:
            combat, defence = (combat + 1) // 2, defence // 2
    return Budget(combat=max(0, combat), defence=defence, free=FREE_ACTIONS, move=move, pace=move)


def lacks(actor: Fighter, effort: Effort) -> str:
    budget = actor.sheet.budget
    if effort == "action":
        return "" if budget.combat else NO_COMBAT
    if effort == "move":
        return "The Movement Action is spent" if budget.moved else ""
    return "" if budget.free else "No Free Action left"


def pay(actor: Fighter, effort: Effort) -> None:
    budget = actor.sheet.budget
    if effort == "action":
        budget.combat -= 1
    elif effort == "move":
        budget.move, budget.pace, budget.moved = 0, 0, True
    else:
        budget.free -= 1


def lacks_either(actor: Fighter, beyond: int = 0) -> str:
    """For what a Combat or a Defensive Action can buy, `beyond` Combat Actions already owed."""
    budget = actor.sheet.budget
    enough = budget.combat + budget.defence > beyond
    return "" if enough else "No Combat or Defensive Action left"


def pay_either(actor: Fighter, *, combat_first: bool = False) -> None:
    budget = actor.sheet.budget
    if budget.combat and (combat_first or not budget.defence):
        budget.combat -= 1
    else:
        budget.defence -= 1


def defence_worth(stage: XaosStage, actor: Fighter) -> float:
    """What a mind thinks its last Defensive Action is worth, by how likely it is to be needed."""
    foes, friends = len(stage.foes_of(actor)), len(stage.standing(actor.side))
    needed = min(1.0, foes / friends / max(1, actor.sheet.budget.defence))
    return needed * build_of(stage, actor).spare_defence
