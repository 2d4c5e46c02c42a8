"""Putting the chart's results on people; wounds that worsen; and getting better."""

from engine.rules.conditions import afflict, cure, drop, get_up
from engine.rules.display import counted
from engine.rules.luck import has_close_call
from engine.rules.uber import chart
from engine.rules.uber.build import block_of, build_of, mighty_dice
from engine.rules.uber.chart import DAZED, INCAPACITATED, KILLED, WOUNDED, Body, Fate
from engine.rules.uber.entries import Attribute, Effect, Type
from engine.rules.uber.hero_points import choose_lessening, fate_text, points_text
from engine.rules.uber.sheet import Fighter, Guard, UberStage
from engine.world.events import Harmed, Roll

_ROUNDS_OUT = {DAZED: 0, chart.SHOCKED: 60, chart.UNCONSCIOUS: 360, chart.COMATOSE: 8640}
"""A round is ten seconds. The Dazed come round as soon as the fight is over."""
_FALLS = {
    DAZED: "be Dazed, and out of the fight",
    chart.SHOCKED: "fold up, Shocked",
    chart.UNCONSCIOUS: "drop Unconscious",
    chart.COMATOSE: "be knocked Comatose",
}
_HEALING_A_LEVEL = 3


def fights_on(stage: UberStage, actor: Fighter) -> bool:
    """It stays in the fight when it is Incapacitated."""
    return actor.is_member or stage.has(actor, "painless")


def body_of(
    stage: UberStage,
    actor: Fighter,
    type: Type = "lethal",
    effect: Effect = "special",
    resisted_by: Attribute = "constitution",
) -> Body:
    build, sheet = build_of(stage.library, actor), actor.sheet
    return Body(
        build.attribute(resisted_by),
        "subdual" if type == "lethal" and effect == build.block.true_armour else type,
        sheet.wound,
        max(0, build.block.mass - sheet.bout.absorbed),
        build.is_automaton,
        fights_on(stage, actor),
        sheet.hero_points,
        mighty_dice(stage.library, actor) if type == "drain" else 0,
        sheet.hero_points > 1 and sheet.bout.is_pressed,
    )


async def inflict(
    stage: UberStage,
    actor: Fighter,
    body: Body,
    successes: int,
    cause: str = "",
    rolls: tuple[Roll, ...] = (),
    softened: int = 0,
) -> Fate:
    """Reads successes on the chart, `softened` by some levels, and then by Hero points."""
    level = chart.lessened(chart.level_of(successes, body.attribute), softened)
    if stage.is_played(actor):
        fate, spent = await choose_lessening(stage, actor, body, level)
    else:
        fate, spent = body.settle(level)
    if fate.out and has_close_call(stage, actor):
        return body.settle(0)[0]
    actor.sheet.hero_points -= spent
    if stage.watched:
        stopped = [f"{points_text(spent)} spent"] * bool(spent)
        stopped += ["too massive to care"] * fate.absorbed
        state = "" if fate.out else fate_text(fate, body.wound)
        harm = f"{successes} {body.type}" if level else ""
        stage.report(Harmed(stage.who(actor), harm, state, ", ".join(stopped), cause, rolls))
    suffer(stage, actor, fate)
    if fate.senseless == chart.COMATOSE:
        surplus = successes - chart.thresholds(body.attribute)[1] - (chart.COMATOSE - chart.SHOCKED)
        actor.sheet.wakes_at += surplus * _ROUNDS_OUT[chart.COMATOSE]
    return fate


def suffer(stage: UberStage, actor: Fighter, fate: Fate) -> None:
    sheet = actor.sheet
    sheet.bout.drained += fate.drained
    sheet.bout.absorbed += fate.absorbed
    levels = max(fate.wound - sheet.wound, fate.senseless, int(fate.stunned or fate.absorbed))
    stage.ledger.harm(actor, levels)
    if fate.wound != sheet.wound:
        sheet.wound, sheet.strain, sheet.treated = fate.wound, 0, False
    if fate.out or fate.stunned:
        sheet.guard = Guard()
        sheet.turn.held = sheet.turn.aiming = False
    if fate.out:
        _fall(stage, actor, fate)
    elif fate.stunned:
        sheet.bout.stun = "due"
        afflict(stage, actor, "stunned", quietly=True)


def _fall(stage: UberStage, actor: Fighter, fate: Fate) -> None:
    sheet = actor.sheet
    sheet.senseless, sheet.bout.stun = fate.senseless, ""
    sheet.wakes_at = stage.round + _ROUNDS_OUT.get(fate.senseless, 0)
    if fate.wound < KILLED:
        drop(stage, actor, _FALLS.get(fate.senseless, "go down, Incapacitated"))
    elif actor.is_npc:
        wrecked = build_of(stage.library, actor).is_automaton
        drop(stage, actor, "be wrecked" if wrecked else "be Killed", dead=True)
    else:
        sheet.treated = not stage.scene.lethal
        drop(stage, actor, "collapse, dying" if stage.scene.lethal else "collapse")


def recover_from_stun(stage: UberStage, actor: Fighter) -> None:
    actor.sheet.bout.stun = ""
    cure(stage, actor, "stunned", quietly=True)


def is_worsening(stage: UberStage, actor: Fighter) -> bool:
    is_open = actor.sheet.wound and not actor.sheet.treated
    return bool(is_open) and not build_of(stage.library, actor).is_automaton


def is_dying(stage: UberStage, actor: Fighter) -> bool:
    """Left alone, the Incapacitated have minutes. The Wounded have hours, which a coma outlasts."""
    is_grave = actor.sheet.wound >= INCAPACITATED or actor.sheet.senseless == chart.COMATOSE
    return is_grave and is_worsening(stage, actor)


def rounds_to_worsen(stage: UberStage, actor: Fighter) -> int:
    return max(1, block_of(stage.library, actor).attributes.constitution) - actor.sheet.strain


def worsen(stage: UberStage, actor: Fighter) -> None:
    """The wound goes a level deeper, with no new stun."""
    fate = body_of(stage, actor)._replace(mass=0).fate(WOUNDED)._replace(stunned=False)
    stage.say(actor, "feel the wound open", success=False)
    if not fate.out:
        stage.say(actor, f"be {chart.LETHAL[fate.wound]}")
    suffer(stage, actor, fate)


def fight_on(stage: UberStage, actor: Fighter) -> None:
    """An untreated wound worsens after as many rounds of fighting as its owner's Constitution."""
    if is_worsening(stage, actor):
        if rounds_to_worsen(stage, actor) <= 0:
            worsen(stage, actor)
        else:
            actor.sheet.strain += 1


def lie_there(stage: UberStage, actor: Fighter) -> None:
    """A round passes for one of the fallen. Beaten foes stay down."""
    sheet = actor.sheet
    if sheet.wound == KILLED and is_worsening(stage, actor):
        left = rounds_to_worsen(stage, actor)
        sheet.strain += 1
        if left > 0:
            stage.say(actor, f"be dying, with {counted(left, 'round')} left for First Aid")
        else:
            perish(stage, actor)
    elif not stage.scene.fight:
        come_round(stage, actor)


def come_round(stage: UberStage, actor: Fighter) -> None:
    sheet = actor.sheet
    wakes = sheet.senseless and sheet.wound < KILLED and stage.round >= sheet.wakes_at
    if wakes and actor.side == "party":
        rouse(stage, actor)


def rouse(stage: UberStage, actor: Fighter) -> None:
    actor.sheet.senseless = 0
    get_up(stage, actor)


def perish(stage: UberStage, actor: Fighter) -> None:
    if actor.sheet.hero_points:
        actor.sheet.hero_points -= 1
        actor.sheet.treated = True
        stage.say(actor, "spend a Hero point to cling to life")
    else:
        drop(stage, actor, "die", dead=True)


def _mended(wound: int) -> int:
    return wound - 1 if wound > WOUNDED else chart.NO_EFFECT


def heal(stage: UberStage, actor: Fighter, amount: int) -> None:
    """Every three points, or part of three, mend a level. What is left does not worsen."""
    sheet, before = actor.sheet, actor.sheet.wound
    for _ in range(0, amount, _HEALING_A_LEVEL):
        sheet.wound = _mended(sheet.wound)
    sheet.treated, sheet.strain = True, 0
    if sheet.wound != before:
        now = f"be now only {chart.LETHAL[sheet.wound]}" if sheet.wound else "be whole again"
        stage.say(actor, now, success=True)
    rouse(stage, actor)


def rest(actor: Fighter, *, by_the_book: bool) -> None:
    """By the book wounds take weeks, so a rest only stops them from getting worse."""
    sheet = actor.sheet
    sheet.wound = min(sheet.wound, INCAPACITATED) if by_the_book else chart.NO_EFFECT
    sheet.treated, sheet.strain, sheet.senseless = True, 0, 0
