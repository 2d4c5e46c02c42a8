"""The Mighty Dice Pool: what pushing an attack costs, and how the dice come back."""

from engine.rules.uber import chart
from engine.rules.uber.build import mighty_dice
from engine.rules.uber.entries import Option
from engine.rules.uber.hero_points import fate_text
from engine.rules.uber.pool import Throw
from engine.rules.uber.sheet import Fighter, UberStage
from engine.rules.uber.wounds import body_of, suffer

PUSH_COSTS = (0, 1, 2, 4, 8)
"""In Mighty Dice, for each number of dice added."""
SACRIFICES = {2: chart.STUNNED, 4: chart.WOUNDED, 6: chart.INCAPACITATED}
"""The personal damage that pays for so many dice."""
DIE_WORTH, LAST_FOE_DIE_WORTH = 0.12, 0.06
"""What a mind thinks a Mighty Die is worth unspent, with several foes left and with one."""


def pay_for(stage: UberStage, actor: Fighter, option: Option, throw: Throw) -> None:
    """After the roll. A Botch fouls the weapon for a die, and a Critical gives one back."""
    turn, bout = actor.sheet.turn, actor.sheet.bout
    cost = option.burns + PUSH_COSTS[turn.push] + throw.botch - throw.critical
    if cost:
        cost = max(-bout.drained, min(cost, mighty_dice(stage.library, actor)))
        bout.drained += cost
        actor.sheet.exerted += cost
    if turn.sacrifice and actor.status == "up":
        fate = body_of(stage, actor)._replace(mass=0).fate(SACRIFICES[turn.sacrifice])
        if not fate.out:
            stage.say(actor, f"be {fate_text(fate, actor.sheet.wound)} by the effort")
        suffer(stage, actor, fate)
    turn.push, turn.sacrifice, turn.aimed, turn.used_power = 0, 0, False, True


def recover(actor: Fighter) -> None:
    """One die comes back for each round without an attack."""
    if not actor.sheet.turn.used_power:
        actor.sheet.bout.drained = max(0, actor.sheet.bout.drained - 1)
