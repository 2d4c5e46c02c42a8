"""The start and the end of a turn, and of a fight."""

from engine.rules.conditions import cure, lift
from engine.rules.mechanoids import body, budget, checks, links, power, reactions, wounds
from engine.rules.mechanoids.cards import JOKER
from engine.rules.mechanoids.knockback import Rise
from engine.rules.mechanoids.sheet import NO_CARD, PRONE, SHAKEN, SURPRISED, Mech, MechStage, Turn
from engine.world.commands import Prompt

_KEPT_FOR_SOAKING = 2
"""By default, bennies go on being Shaken only while there are more than this."""
_KEEP = Prompt(
    "shaken",
    "Being Shaken has cost your action. Spend a benny to have it back?",
    ("Keep it", "Spend it"),
)
_SPEND = _KEEP._replace(default=1)


async def begin_turn(stage: MechStage, actor: Mech) -> None:
    sheet = actor.sheet
    if stage.scene.fight:
        await reactions.between_turns(stage)
    sheet.turn = Turn()
    if actor.status == "down":
        await wounds.restart(stage, actor)
        sheet.turn.denied = "Restarting"
        return
    if sheet.link:
        await links.keep_running(stage, actor)
    if actor.status != "up":
        return
    if sheet.card >= JOKER:
        stage.say(actor, "play a Joker, for +2 to every roll", success=True)
    if SURPRISED in actor.conditions and not await _come_to(stage, actor):
        sheet.turn.denied = "Surprised"
        return
    denied = await _recover(stage, actor) if SHAKEN in actor.conditions else ""
    sheet.turn = budget.fresh_turn(stage, actor)
    if denied:
        sheet.turn.actions, sheet.turn.denied = 0, denied
    if sheet.link and sheet.link.synchronous:
        if PRONE in actor.conditions:
            await Rise().perform(stage, actor, actor.cell)
        await links.keep_station(stage, actor)
        sheet.turn = Turn(denied="Synchronous")


def end_turn(actor: Mech) -> None:
    """The multi-action penalty ends with the turn, unless part of the turn is on Hold."""
    turn = actor.sheet.turn
    turn.extra *= turn.holding


def stand_down(stage: MechStage, actor: Mech) -> None:
    sheet = actor.sheet
    sheet.card, sheet.discards = NO_CARD, []
    if actor.conditions:
        lift(stage, actor, SHAKEN, SURPRISED)
    links.recall(stage, actor)
    power.regain(stage, actor)
    sheet.turn = budget.fresh_turn(stage, actor)


def shake_off(stage: MechStage, actor: Mech) -> None:
    actor.sheet.bennies -= 1
    cure(stage, actor, SHAKEN, quietly=True)
    stage.say(actor, "spend a benny to act at once", success=True)


async def _come_to(stage: MechStage, actor: Mech) -> bool:
    """The surprised lose their first turn, unless they make a Notice roll."""
    cure(stage, actor, SURPRISED, quietly=True)
    ready, rolls = await checks.make(stage, actor, body.skill(stage, actor, "notice", "notice"))
    stage.say(actor, "react in time" if ready else "lose a turn to surprise", None, rolls)
    return ready > 0


async def _recover(stage: MechStage, actor: Mech) -> str:
    """A Spirit roll clears Shaken, but only a raise leaves the action. Says why it is lost."""
    rallied, rolls = await checks.make(stage, actor, body.attribute(stage, actor, "spirit"))
    says = ("stay Shaken", "spend the action on recovering", "recover at once")[min(2, rallied)]
    stage.say(actor, says, None, rolls, rallied > 0)
    if rallied:
        cure(stage, actor, SHAKEN, quietly=True)
    if rallied > 1:
        return ""
    prompt = _SPEND if actor.sheet.bennies > _KEPT_FOR_SOAKING else _KEEP
    if actor.sheet.bennies and stage.scene.fight and await stage.ask(actor, prompt):
        shake_off(stage, actor)
        return ""
    return "Recovering" if rallied else "Shaken"
