"""Hero points: spent after the dice are seen, on a success or on a level less of damage."""

from engine.rules.display import counted
from engine.rules.uber.chart import LETHAL, NO_EFFECT, SUBDUAL, Body, Fate, lessened
from engine.rules.uber.sheet import Fighter, UberStage
from engine.world.commands import Prompt

MOST_POINTS = 6


def points_text(count: int) -> str:
    return counted(count, "Hero point")


def earn_point(actor: Fighter) -> str:
    """Says what was earned; empty if it was lost, for being over the limit."""
    if actor.sheet.hero_points >= MOST_POINTS:
        return ""
    actor.sheet.hero_points += 1
    return points_text(1)


def fate_text(fate: Fate, before: int) -> str:
    """What is new about someone's state; empty if nothing is."""
    words = [LETHAL[fate.wound]] * (fate.wound != before)
    words += [SUBDUAL[fate.senseless]] * bool(fate.senseless) + ["Stunned"] * fate.stunned
    return " and ".join(words) or f"{fate.drained} MDP the poorer" * bool(fate.drained)


async def buy_success(stage: UberStage, actor: Fighter, to: str) -> bool:
    """Nobody does this unasked: points are kept for staying alive."""
    if not actor.sheet.hero_points or not stage.is_played(actor):
        return False
    question = f"One more success would {to}. Spend a Hero point?"
    bought = await stage.ask(actor, Prompt("success", question, ("Keep it", "Spend it"))) == 1
    if bought:
        actor.sheet.hero_points -= 1
        stage.say(actor, "spend a Hero point on one more success")
    return bought


async def choose_lessening(
    stage: UberStage, actor: Fighter, body: Body, level: int
) -> tuple[Fate, int]:
    """Each point takes a level from the damage. Gives what is left, and the points to spend."""
    fates = [body.fate(level)]
    while len(fates) <= body.hero_points and fates[-1] != body.fate(NO_EFFECT):
        fates.append(body.fate(lessened(level, len(fates))))
    spent = 0
    if fates[1:]:
        options = tuple(
            f"{points_text(count)}: {fate_text(fate, body.wound) or 'unharmed'}"
            for count, fate in enumerate(fates)
        )
        question = f"You are hit, and have {points_text(body.hero_points)}. Spend how many?"
        prompt = Prompt("lessen", question, options, body.points_to_spend(level))
        spent = await stage.ask(actor, prompt)
    return fates[spent], spent
